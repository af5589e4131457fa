"""What Northcote's game looks like."""

from firmware_sim.core.look import Example, Ground, Look
from firmware_sim.core.texts import Text

LOOK = Look(
    title=Text("Northcote's game"),
    ground=Ground.COLUMNS,
    examples=(
        Example(Text("Slide up or down"), "BBB/.W./.../W.W", ("A1 A3", "B3 B2")),
        Example(Text("Black cannot move"), "BBB/WWW/.../..."),
    ),
)
