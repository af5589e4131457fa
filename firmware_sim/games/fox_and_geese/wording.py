"""What Fox and Geese says."""

from firmware_sim.core.texts import Text
from firmware_sim.core.wording import PieceName, Wording

NOT_A_DEN = Text("the fox begins on a1, c1, e1 or g1")
NO_GOOSE = Text("there is no goose on {square}")
OCCUPIED = Text("{square} is occupied, and nothing is captured")
FOX_STEPS = Text("the fox goes one square diagonally, and so not to {square}")
GOOSE_STEPS = Text("a goose goes one square diagonally towards rank 1, and so not to {square}")

LIGHT_SQUARE = Text("{square} is a light square, but fox and geese keep to the dark ones")
WRONG_NUMBERS = Text("there are one to four white geese, and at most one black fox")
FOX_NOT_PLACED = Text("the geese cannot move before the fox is placed")

FOX_IS_THROUGH = Text("{winner} wins: the fox has reached rank 8.")
FOX_IS_CAUGHT = Text("{winner} wins: the fox cannot move.")
GEESE_ARE_STUCK = Text("{winner} wins: no goose can move.")

_AIM = Text("The fox must get through to rank 8; the geese must hem it in.")

WORDING = Wording(
    aim=_AIM,
    rules=(
        _AIM,
        Text(
            "Black is the fox and White the geese. Every move is one square diagonally: the fox "
            "goes either way, a goose only towards rank 1. Nothing is jumped or captured, and "
            "whoever cannot move loses."
        ),
        Text(
            "The fox begins: press A1, C1, E1 or G1 and then E to place it. From then on press "
            "only the square that it should go to. For a goose, press the goose and then its "
            "square. Geese that leave no gap always win."
        ),
    ),
    kinds={"": PieceName(Text("Piece"), Text("a piece"))},
    lead_unit=Text("moves"),
    choosing=Text(
        "E or {held} again places the fox there. You can still press another square, or ESC."
    ),
)

TO_PLACE_FOX = Text("{colour} places the fox: press A1, C1, E1 or G1, and then E.")
TO_MOVE_FOX = Text("{colour} to move: press the square that the fox should go to.")
TO_MOVE_GOOSE = Text("{colour} to move: press one of the geese.")
