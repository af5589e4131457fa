"""What chess says."""

import chess

from firmware_sim.core.texts import Text
from firmware_sim.core.wording import Kind, Wording

WRONG_WAY = {
    "K": Text("a king moves one square", "ein König zieht ein Feld weit"),
    "Q": Text(
        "a queen moves straight or diagonally, and leaps over nothing",
        "eine Dame zieht gerade oder schräg und überspringt nichts",
    ),
    "R": Text(
        "a rook moves straight, and leaps over nothing",
        "ein Turm zieht gerade und überspringt nichts",
    ),
    "B": Text(
        "a bishop moves diagonally, and leaps over nothing",
        "ein Läufer zieht schräg und überspringt nichts",
    ),
    "N": Text(
        "a knight leaps two squares on and one aside",
        "ein Springer springt zwei Felder vor und eins zur Seite",
    ),
    "P": Text(
        "a pawn steps forward to a free square, and captures diagonally",
        "ein Bauer geht auf ein freies Feld vor und schlägt schräg",
    ),
}
STAYS_IN_CHECK = Text("that leaves the king in check", "danach stünde der König noch im Schach")
INTO_CHECK = Text("that would put the king in check", "danach stünde der König im Schach")
CASTLING_LOST = Text(
    "castling needs a king and a rook that have not moved",
    "zur Rochade dürfen König und Turm noch nicht gezogen haben",
)
CASTLING_BLOCKED = Text(
    "castling needs empty squares between king and rook",
    "zur Rochade müssen die Felder zwischen König und Turm frei sein",
)
CASTLING_IN_CHECK = Text(
    "the king may not castle out of, through or into check",
    "der König darf nicht aus dem, durch das oder ins Schach rochieren",
)

FAULTS = {
    chess.STATUS_NO_WHITE_KING: Text("there is no white king", "der weiße König fehlt"),
    chess.STATUS_NO_BLACK_KING: Text("there is no black king", "der schwarze König fehlt"),
    chess.STATUS_TOO_MANY_KINGS: Text("there are too many kings", "es gibt zu viele Könige"),
    chess.STATUS_TOO_MANY_WHITE_PAWNS | chess.STATUS_TOO_MANY_BLACK_PAWNS: Text(
        "a side has more than eight pawns", "eine Seite hat mehr als acht Bauern"
    ),
    chess.STATUS_TOO_MANY_WHITE_PIECES | chess.STATUS_TOO_MANY_BLACK_PIECES: Text(
        "a side has more than sixteen pieces", "eine Seite hat mehr als sechzehn Figuren"
    ),
    chess.STATUS_PAWNS_ON_BACKRANK: Text(
        "a pawn stands on the first or last rank",
        "ein Bauer steht auf der ersten oder letzten Reihe",
    ),
    chess.STATUS_BAD_CASTLING_RIGHTS: Text(
        "a castling right has no king or rook at home",
        "zu einem Rochaderecht stehen König oder Turm nicht zu Hause",
    ),
    chess.STATUS_INVALID_EP_SQUARE: Text(
        "no pawn can just have passed the en passant square",
        "kein Bauer kann eben das En-passant-Feld überquert haben",
    ),
    chess.STATUS_OPPOSITE_CHECK: Text(
        "the side that is not to move is in check",
        "die Seite, die nicht am Zug ist, steht im Schach",
    ),
}
IMPOSSIBLE_CHECK = Text(
    "no move could have given this check", "kein Zug kann dieses Schach gegeben haben"
)

CHECKMATE = Text("Checkmate: {winner} wins.", "Schachmatt: {winner} gewinnt.")
STALEMATE = Text(
    "A draw by stalemate: there is no legal move, and no check.",
    "Remis durch Patt: Es gibt keinen erlaubten Zug und kein Schach.",
)
NO_MATERIAL = Text(
    "A draw: neither side has the pieces to give mate.",
    "Remis: Keine Seite hat noch genug Figuren zum Mattsetzen.",
)
FIFTY_MOVES = Text(
    "A draw: 50 moves with no capture and no pawn move.",
    "Remis: 50 Züge ohne Schlagen und ohne Bauernzug.",
)

WORDING = Wording(
    aim=Text("Checkmate the other king.", "Setze den anderen König matt."),
    rules=(
        Text(
            "A king that is attacked is in check, and must get out of it at once. If it cannot, "
            "that is checkmate, and its side has lost.",
            "Ein angegriffener König steht im Schach und muss sofort heraus. Geht das nicht, ist "
            "er matt, und seine Seite hat verloren.",
        ),
        Text(
            "The rook moves straight, the bishop diagonally, the queen both ways, the king one "
            "square. The knight leaps two squares on and one aside. A pawn steps forward, at "
            "first also two squares, and captures diagonally. A piece captures by taking "
            "another's place.",
            "Der Turm zieht gerade, der Läufer schräg, die Dame beides, der König ein Feld. Der "
            "Springer springt zwei Felder vor und eins zur Seite. Ein Bauer geht ein Feld vor, "
            "anfangs auch zwei, und schlägt schräg. Wer schlägt, nimmt den Platz ein.",
        ),
        Text(
            "Press your piece, then its target. To castle, move the king two squares; the rook's "
            "squares then blink, as does a pawn taken en passant. On the last rank a pawn becomes "
            "a queen: E confirms, ▼ offers the others.",
            "Drücke deine Figur, dann ihr Ziel. Zur Rochade zieht der König zwei Felder; dann "
            "blinken die des Turms, ebenso ein en passant geschlagener Bauer. Auf der letzten "
            "Reihe wird ein Bauer zur Dame: E bestätigt, ▼ bietet die anderen an.",
        ),
        Text(
            "Stalemate, a third repetition, 50 moves without a capture or pawn move, and too few "
            "pieces to mate are draws.",
            "Patt, die dritte Wiederholung, 50 Züge ohne Schlagen oder Bauernzug und zu wenige "
            "Figuren zum Matt sind remis.",
        ),
    ),
    kinds={
        "K": Kind(Text("King", "König"), Text("a king", "einen König")),
        "Q": Kind(Text("Queen", "Dame"), Text("a queen", "eine Dame")),
        "R": Kind(Text("Rook", "Turm"), Text("a rook", "einen Turm")),
        "B": Kind(Text("Bishop", "Läufer"), Text("a bishop", "einen Läufer")),
        "N": Kind(Text("Knight", "Springer"), Text("a knight", "einen Springer")),
        "P": Kind(Text("Pawn", "Bauer"), Text("a pawn", "einen Bauern")),
    },
    lead_unit=Text("pawns", "Bauern"),
)
