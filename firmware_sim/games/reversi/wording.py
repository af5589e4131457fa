"""What Reversi says."""

from firmware_sim.core.texts import Text
from firmware_sim.core.wording import PieceName, Wording

TOUCHES_NO_RIVAL = Text("{square} is not next to a disc of the other colour")
ENCLOSES_NOTHING = Text(
    "a disc on {square} would turn nothing over: no row from there ends in one of yours"
)

MORE_DISCS = Text("{winner} wins, {more} to {fewer}.")
AS_MANY_DISCS = Text("A draw, {each} to {each}.")

NO_SUCH_MARK = Text(
    "{mark!r} is not a mark in reversi, which has X for Black, O for White and - for no disc"
)
WRONG_MARK_COUNT = Text(
    "the position has {found} marks, but needs 64 for the squares and then X or O for the side "
    "to move"
)
NOBODY_TO_MOVE = Text("the position must end in X or O, for the side to move")

WORDING = Wording(
    aim=Text("Turn the other side's discs over by enclosing them, and have more at the end."),
    rules=(
        Text(
            "Black begins. Press an empty square to put a disc there. It must enclose a straight "
            "row of the other colour between itself and one of your discs: across, up, down or "
            "diagonally, with no gap."
        ),
        Text(
            "Every row that the new disc encloses turns over to your colour, without a press. A "
            "side that can enclose nothing passes by itself."
        ),
        Text(
            "When neither side can move, the one with more discs wins. A disc in a corner is "
            "never turned over, so beware of the squares next to an empty corner."
        ),
    ),
    kinds={"": PieceName(Text("Disc"), Text("a disc"))},
    lead_unit=Text("discs"),
    choose_piece=Text(
        "{colour} to move: press an empty square that encloses discs of the other colour."
    ),
)
