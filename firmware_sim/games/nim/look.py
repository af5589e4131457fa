"""What Nim looks like."""

from firmware_sim.core.look import Example, Ground, Look
from firmware_sim.core.texts import Text

LOOK = Look(
    title=Text("Nim"),
    ground=Ground.COLUMNS,
    has_gravity=True,
    examples=(
        Example(Text("Press here…"), "..O./.OO./.OOO/OOOO", ("C2",)),
        Example(Text("…and three are gone"), "..../.O../.O.O/OOOO"),
    ),
)
