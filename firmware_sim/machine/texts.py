"""Everything that the text line can say, in at most twelve characters."""

from typing import NamedTuple

from firmware_sim.core.board import Side
from firmware_sim.machine.events import Trouble
from firmware_sim.machine.settings import Language

LINE_LENGTH = 12


class Text(NamedTuple):
    english: str
    german: str

    def __call__(self, language: Language, /, **values: object) -> str:
        return (self.german if language is Language.GERMAN else self.english).format(**values)


GAME_TITLES = {
    "halma": Text("HALMA", "HALMA"),
    "classic2": Text("HALMA 2x19", "HALMA 2x19"),
    "classic4": Text("HALMA 4x13", "HALMA 4x13"),
    **{f"star{sides}": Text(f"STAR {sides}", f"STERN {sides}") for sides in range(2, 7)},
}

COLOURS = {
    Side.WHITE: Text("WHITE", "WEISS"),
    Side.RED: Text("RED", "ROT"),
    Side.YELLOW: Text("YELLOW", "GELB"),
    Side.BLACK: Text("BLACK", "SCHWARZ"),
    Side.GREEN: Text("GREEN", "GRÜN"),
    Side.PURPLE: Text("PURPLE", "LILA"),
}

TROUBLES = {
    Trouble.BOARD_GONE: Text("No board", "Kein Brett"),
    Trouble.BOARD_SILENT: Text("Board silent", "Brett stumm"),
    Trouble.WRONG_SQUARES: Text("?", "?"),
    Trouble.NEEDS_START_POSITION: Text("Set stones", "Aufbauen"),
    Trouble.GAME_TOO_LARGE: Text("8x8 only", "Nur 8x8"),
}

BACK = Text("Back", "Zurück")
