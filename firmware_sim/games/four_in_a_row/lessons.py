"""The first lessons of Four in a row."""

from firmware_sim.core.texts import Text, in_context
from firmware_sim.teaching.lessons import Drill

LESSONS = (
    Drill(
        "drop",
        in_context("lesson", "The drop"),
        Text("You play White. Press anywhere in column D, and your disc drops to the bottom."),
        Text("The middle column is the best: it lies on the most lines."),
        line="d1",
        accepts=lambda move: True,
    ),
    Drill(
        "four",
        in_context("lesson", "Make four"),
        Text("Four of your discs in a line win. Complete the line."),
        Text("Four across. A vertical or a diagonal line wins too."),
        "7/7/7/7/1BB4/BWWW3 w 4",
        line="e1",
        is_guided=False,
    ),
    Drill(
        "slant",
        in_context("lesson", "Slanting"),
        Text("A diagonal line is easily overlooked. Find the square that completes yours."),
        Text("Four from A1 to D4."),
        "7/7/7/2WW3/1WBB3/WBWB2B w 6",
        line="d4",
        is_guided=False,
    ),
    Drill(
        "block",
        in_context("lesson", "The block"),
        Text("Black has three in a line. Block the fourth square."),
        Text("Before each move, look for what your rival threatens."),
        "7/7/7/4B2/2W1B2/1WW1B2 w 4",
        line="e4",
        is_guided=False,
    ),
    Drill(
        "double-threat",
        in_context("lesson", "Two threats"),
        Text(
            "Press E1, for a line of three with both ends open. Press the blinking square for "
            "Black, and then win."
        ),
        Text("Nobody can block two threats at once."),
        "7/7/7/7/2BB3/2WW3 w 3",
        line="e1 b1 f1",
    ),
)
