"""The first lessons of Northcote's game."""

from firmware_sim.core.texts import Text, in_context
from firmware_sim.teaching.lessons import Drill

LESSONS = (
    Drill(
        "slide",
        in_context("lesson", "The slide"),
        Text("You play White. A stone slides up or down its column. Press only where it goes: B5."),
        Text("It may go as far as you like, but neither onto nor past its rival."),
        "BB6/2B5/8/8/8/W7/1W6/2W5 w 1",
        line="b2b5",
        accepts=lambda move: True,
    ),
    Drill(
        "hem-in",
        in_context("lesson", "Hem in"),
        Text("Whoever cannot move loses. Hem in Black's last free stone."),
        Text("Black has no move left, and you have won."),
        "BBB5/WW6/8/8/8/8/2W5/8 w 6",
        line="c2c7",
        is_guided=False,
    ),
    Drill(
        "mirror",
        in_context("lesson", "Mirror"),
        Text(
            "Make the two gaps equal: press C5. Press the blinking squares for the reply, and "
            "then make them equal again."
        ),
        Text("Whoever keeps the gaps equal wins. If Black retreats, follow just as far."),
        "BBB5/W7/8/1W6/8/8/2W5/8 w 4",
        line="c2c5 b8b7 c5c6",
    ),
)
