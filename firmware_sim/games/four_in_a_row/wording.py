"""What Four in a row says."""

from firmware_sim.core.options import Option
from firmware_sim.core.texts import Text
from firmware_sim.core.wording import PieceName, Wording

ROWS = Option(
    "rows",
    Text("How high the columns are."),
    {count: Text("ROWS {count}").given(count=count) for count in (6, 7, 8)},
    title=Text("Rows"),
)

COLUMN_FULL = Text("column {file} is full")
NO_SUCH_COLUMN = Text("there is no column {digit}; they are numbered 1 to 7")
LANDS_ELSEWHERE = Text("a disc in that column lands on {square}")
WRONG_DISC = Text("disc {number} of the position cannot be played: {cause}")
IN_THE_AIR = Text("the disc on {square} rests on nothing")
BOTH_HAVE_FOUR = Text("both sides have four in a row")

HAS_FOUR = Text("{winner} wins with four in a row.")
BOARD_FULL = Text("A draw: the board is full, and nobody has four in a row.")

_AIM = Text("Get four of your discs in a line: horizontal, vertical or diagonal.")

WORDING = Wording(
    aim=_AIM,
    rules=(
        _AIM,
        Text(
            "In your turn press anywhere in a column. Your disc drops to its lowest free square. "
            "If the board fills up and nobody has four in a row, it is a draw."
        ),
        Text(
            "Block a line of three at once, and never fill the square just below one that your "
            "opponent needs. The middle column lies on the most lines."
        ),
    ),
    kinds={"": PieceName(Text("Disc"), Text("a disc"))},
    lead_unit=Text("threats"),
    choose_piece=Text("{colour} to move: press anywhere in a column, to drop a disc into it."),
)
