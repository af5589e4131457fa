"""Chess's first lessons: each piece, the special moves, the basic mates, and king and pawn."""

from firmware_sim.core.position import Position
from firmware_sim.core.texts import Text, in_context
from firmware_sim.teaching.lessons import Drill, Ending

_MATED = Text("Checkmate, against the best defence.")


def _has_promoted(position: Position) -> bool:
    return any(piece.kind in ("Q", "R") for piece in position.pieces.values())


LESSONS = (
    Drill(
        "pawn",
        in_context("lesson", "The pawn"),
        Text(
            "A pawn goes one square ahead, or two at first, and captures diagonally. "
            "Press E2 and E4, then the blinking squares for Black, and then capture on D5."
        ),
        Text("A captured piece leaves the board, and yours takes its square."),
        line="e2e4 d7d5 e4d5",
    ),
    Drill(
        "knight",
        in_context("lesson", "The knight"),
        Text("A knight leaps two squares one way and one to the side. Press G1, then F3."),
        Text("The knight is the only piece that leaps over others."),
        line="g1f3",
        accepts=lambda move: move.origin in ("B1", "G1"),
    ),
    Drill(
        "rook",
        in_context("lesson", "The rook"),
        Text("A rook goes straight, as far as the way is free. Capture the pawn: A1, then A6."),
        Text("A rook is worth about five pawns."),
        "4k3/8/p7/8/8/8/8/R3K3 w - - 0 1",
        line="a1a6",
    ),
    Drill(
        "bishop",
        in_context("lesson", "The bishop"),
        Text("A bishop goes diagonally, as far as the way is free. Capture the pawn: C1, then H6."),
        Text("A bishop stays on its colour. Like a knight, it is worth about three pawns."),
        "4k3/8/7p/8/8/8/P7/2B1K3 w - - 0 1",
        line="c1h6",
    ),
    Drill(
        "queen",
        in_context("lesson", "The queen"),
        Text("The queen goes straight or diagonally. Capture both pawns: first on H5, then on A5."),
        Text("The queen is the strongest piece, and worth about nine pawns."),
        "1k6/8/8/p6p/8/8/8/3QK3 w - - 0 1",
        line="d1h5 b8b7 h5a5",
    ),
    Drill(
        "king",
        in_context("lesson", "The king"),
        Text(
            "The king goes one square in any direction. The rook attacks it: that is check, "
            "which you must end at once. Step aside."
        ),
        Text("You can also end a check by capturing, or by putting a piece in the way."),
        "4r1k1/8/8/8/8/8/P7/4K3 w - - 0 1",
        line="e1d2",
        accepts=lambda move: True,
    ),
    Drill(
        "castling",
        in_context("lesson", "Castling"),
        Text(
            "To castle, the king goes two squares towards a rook, which then hops over it. "
            "Press E1 and G1, and then the blinking squares."
        ),
        Text("Neither may have moved before, and the king may not leave, cross or enter check."),
        "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1",
        line="e1g1",
        accepts=lambda move: move.path == ("E1", "C1"),
    ),
    Drill(
        "en-passant",
        in_context("lesson", "En passant"),
        Text(
            "A pawn that passes yours with a double step can be captured as if it had gone one "
            "square. Play E4 to E5, and after the reply E5 to D6."
        ),
        Text("That was en passant. It is allowed only in the very next move."),
        "4k3/3p4/8/8/4P3/8/8/4K3 w - - 0 1",
        line="e4e5 d7d5 e5d6",
    ),
    Drill(
        "promotion",
        in_context("lesson", "Promotion"),
        Text("On the last rank a pawn becomes another piece. Press A7 and A8, and choose one."),
        Text("Nearly always the queen is the best choice."),
        "8/P7/8/8/8/4k3/8/4K3 w - - 0 1",
        line="a7a8q",
        accepts=lambda move: bool(move.choice),
    ),
    Drill(
        "checkmate",
        in_context("lesson", "Checkmate"),
        Text("A check that cannot be ended is checkmate, and wins. Find it with your rook."),
        Text("Checkmate: the king's own pawns bar its way."),
        "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1",
        line="a1a8",
        is_guided=False,
    ),
    Ending(
        "two-rooks",
        in_context("lesson", "Two rooks"),
        Text(
            "Mate with two rooks. One guards a rank while the other checks on the next, up to "
            "the edge. Keep them far from the king."
        ),
        _MATED,
        "8/8/8/4k3/8/8/1R6/R3K3 w - - 0 1",
    ),
    Ending(
        "queen-mate",
        in_context("lesson", "Queen's mate"),
        Text(
            "Mate with the queen. Drive the king to the edge from a knight's leap away, then bring "
            "your own king. Always leave it a move, or it is stalemate."
        ),
        _MATED,
        "8/8/8/4k3/8/8/8/3QK3 w - - 0 1",
    ),
    Ending(
        "rook-mate",
        in_context("lesson", "Rook's mate"),
        Text(
            "Mate with one rook. Fence the king in and bring your own. When the kings face each "
            "other, a check drives it back."
        ),
        _MATED,
        "8/8/4k3/8/8/4K3/8/R7 w - - 0 1",
    ),
    Ending(
        "two-bishops",
        in_context("lesson", "Two bishops"),
        Text(
            "Mate with two bishops. Side by side they make a wall. With your king's help, push "
            "the other king into a corner."
        ),
        _MATED,
        "8/4k3/8/8/3BB3/4K3/8/8 w - - 0 1",
    ),
    Ending(
        "pawn-wins",
        in_context("lesson", "King + pawn"),
        Text(
            "Promote the pawn. Lead with your king, and face the other with one square between: "
            "that is the opposition, and it must give way."
        ),
        Text("The pawn is through, and you know how to mate from here."),
        "8/8/4k3/8/8/3K4/4P3/8 w - - 0 1",
        is_decided=_has_promoted,
    ),
    Ending(
        "pawn-is-held",
        in_context("lesson", "Hold a draw"),
        Text(
            "Now defend. Stay in front of the pawn, go straight back when you must, and face the "
            "other king whenever it steps up."
        ),
        Text("A draw: the pawn could not get through."),
        "8/8/8/4k3/4p3/4K3/8/8 w - - 0 1",
        is_decided=_has_promoted,
        setback=Text("The pawn is through."),
    ),
)
