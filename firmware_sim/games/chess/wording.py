"""What chess says."""

import chess

from firmware_sim.core.texts import Text
from firmware_sim.core.wording import PieceName, Wording

WRONG_WAY = {
    "K": Text("a king moves one square"),
    "Q": Text("a queen moves straight or diagonally, and leaps over nothing"),
    "R": Text("a rook moves straight, and leaps over nothing"),
    "B": Text("a bishop moves diagonally, and leaps over nothing"),
    "N": Text("a knight leaps two squares on and one aside"),
    "P": Text("a pawn steps forward to a free square, and captures diagonally"),
}
STAYS_IN_CHECK = Text("that leaves the king in check")
INTO_CHECK = Text("that would put the king in check")
CASTLING_LOST = Text("castling needs a king and a rook that have not moved")
CASTLING_BLOCKED = Text("castling needs empty squares between king and rook")
CASTLING_IN_CHECK = Text("the king may not castle out of, through or into check")

FAULTS = {
    chess.STATUS_NO_WHITE_KING: Text("there is no white king"),
    chess.STATUS_NO_BLACK_KING: Text("there is no black king"),
    chess.STATUS_TOO_MANY_KINGS: Text("there are too many kings"),
    chess.STATUS_PAWNS_ON_BACKRANK: Text("a pawn stands on the first or last rank"),
    chess.STATUS_OPPOSITE_CHECK: Text("the side that is not to move is in check"),
}

CHECKMATE = Text("Checkmate: {winner} wins.")
STALEMATE = Text("A draw by stalemate: there is no legal move, and no check.")
NO_MATERIAL = Text("A draw: neither side has the pieces to give mate.")
FIFTY_MOVES = Text("A draw: 50 moves with no capture and no pawn move.")

WORDING = Wording(
    aim=Text("Checkmate the other king."),
    rules=(
        Text(
            "A king that is attacked is in check, and must get out of it at once. If it cannot, "
            "that is checkmate, and its side has lost."
        ),
        Text(
            "The rook moves straight, the bishop diagonally, the queen both ways, the king one "
            "square. The knight leaps two squares on and one aside. A pawn steps forward, at "
            "first also two squares, and captures diagonally. A piece captures by taking "
            "another's place."
        ),
        Text(
            "Press your piece, then its target. To castle, move the king two squares; the rook's "
            "squares then blink, as does a pawn taken en passant. On the last rank a pawn becomes "
            "a queen: E confirms, ▼ offers the others."
        ),
        Text(
            "Stalemate, a third repetition, 50 moves without a capture or pawn move, and too few "
            "pieces to mate are draws."
        ),
    ),
    kinds={
        "K": PieceName(Text("King"), Text("a king")),
        "Q": PieceName(Text("Queen"), Text("a queen")),
        "R": PieceName(Text("Rook"), Text("a rook")),
        "B": PieceName(Text("Bishop"), Text("a bishop")),
        "N": PieceName(Text("Knight"), Text("a knight")),
        "P": PieceName(Text("Pawn"), Text("a pawn")),
    },
    lead_unit=Text("pawns"),
)
