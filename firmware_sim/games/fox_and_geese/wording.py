"""What Fox and Geese says."""

from firmware_sim.core.texts import Text
from firmware_sim.core.wording import Kind, Wording

NOT_A_DEN = Text("the fox begins on a1, c1, e1 or g1", "der Fuchs beginnt auf a1, c1, e1 oder g1")
NO_GOOSE = Text("there is no goose on {square}", "auf {square} steht keine Gans")
OCCUPIED = Text(
    "{square} is occupied, and nothing is captured",
    "{square} ist besetzt, und geschlagen wird nicht",
)
FOX_STEPS = Text(
    "the fox goes one square diagonally, and so not to {square}",
    "der Fuchs zieht ein Feld schräg, also nicht nach {square}",
)
GOOSE_STEPS = Text(
    "a goose goes one square diagonally towards rank 1, and so not to {square}",
    "eine Gans zieht ein Feld schräg auf Reihe 1 zu, also nicht nach {square}",
)

LIGHT_SQUARE = Text(
    "{square} is a light square, but fox and geese keep to the dark ones",
    "{square} ist ein helles Feld, aber Fuchs und Gänse bleiben auf den dunklen",
)
WRONG_NUMBERS = Text(
    "there are one to four white geese, and at most one black fox",
    "es gibt eine bis vier weiße Gänse und höchstens einen schwarzen Fuchs",
)
FOX_NOT_PLACED = Text(
    "the geese cannot move before the fox is placed",
    "die Gänse können nicht ziehen, bevor der Fuchs gesetzt ist",
)

FOX_IS_THROUGH = Text(
    "{winner} wins: the fox has reached rank 8.",
    "{winner} gewinnt: Der Fuchs hat Reihe 8 erreicht.",
)
FOX_IS_CAUGHT = Text(
    "{winner} wins: the fox cannot move.", "{winner} gewinnt: Der Fuchs kann nicht mehr ziehen."
)
GEESE_ARE_STUCK = Text(
    "{winner} wins: no goose can move.", "{winner} gewinnt: Keine Gans kann mehr ziehen."
)

_AIM = Text(
    "The fox must get through to rank 8; the geese must hem it in.",
    "Der Fuchs muss Reihe 8 erreichen; die Gänse müssen ihn einschließen.",
)

WORDING = Wording(
    aim=_AIM,
    rules=(
        _AIM,
        Text(
            "Black is the fox and White the geese. Every move is one square diagonally: the fox "
            "goes either way, a goose only towards rank 1. Nothing is jumped or captured, and "
            "whoever cannot move loses.",
            "Schwarz ist der Fuchs, Weiß sind die Gänse. Jeder Zug geht ein Feld schräg: der "
            "Fuchs vor oder zurück, eine Gans nur auf Reihe 1 zu. Es wird weder gesprungen noch "
            "geschlagen, und wer nicht ziehen kann, verliert.",
        ),
        Text(
            "The fox begins: press A1, C1, E1 or G1 and then E to place it. From then on press "
            "only the square that it should go to. For a goose, press the goose and then its "
            "square. Geese that leave no gap always win.",
            "Der Fuchs beginnt: Drücke A1, C1, E1 oder G1 und dann E, um ihn zu setzen. Danach "
            "drückst du nur noch sein Zielfeld. Bei den Gänsen drückst du erst die Gans, dann ihr "
            "Zielfeld. Gänse, die keine Lücke lassen, gewinnen immer.",
        ),
    ),
    kinds={"": Kind(Text("Piece", "Figur"), Text("a piece", "eine Figur"))},
    lead_unit=Text("moves", "Zügen"),
    choosing=Text(
        "E or {held} again places the fox there. You can still press another square, or ESC.",
        "E oder nochmals {held} setzt den Fuchs dorthin. Du kannst noch ein anderes Feld drücken, "
        "oder ESC.",
    ),
)

TO_PLACE_FOX = Text(
    "{colour} places the fox: press A1, C1, E1 or G1, and then E.",
    "{colour} setzt den Fuchs: Drücke A1, C1, E1 oder G1 und dann E.",
)
TO_MOVE_FOX = Text(
    "{colour} to move: press the square that the fox should go to.",
    "{colour} ist am Zug: Drücke das Feld, auf das der Fuchs soll.",
)
TO_MOVE_GOOSE = Text(
    "{colour} to move: press one of the geese.", "{colour} ist am Zug: Drücke eine der Gänse."
)
