"""What Nim looks like."""

from firmware_sim.core.look import Example, Ground, Look
from firmware_sim.core.texts import Text

LOOK = Look(
    title=Text("Nim", "Nim"),
    ground=Ground.COLUMNS,
    has_gravity=True,
    examples=(
        Example(Text("Press here…", "Drücke hier…"), "..O./.OO./.OOO/OOOO", ("C2",)),
        Example(Text("…and three are gone", "…und drei sind weg"), "..../.O../.O.O/OOOO"),
    ),
)
