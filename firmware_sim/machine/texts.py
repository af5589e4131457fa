"""What the device says in every game."""

from typing import NamedTuple

from firmware_sim.core.position import Move
from firmware_sim.core.texts import COLOURS, Text
from firmware_sim.machine.events import Trouble

TROUBLES = {
    Trouble.BOARD_GONE: Text("No board", "Kein Brett"),
    Trouble.BOARD_SILENT: Text("Board silent", "Brett stumm"),
    Trouble.WRONG_SQUARES: Text("?", "?"),
    Trouble.NEEDS_START_POSITION: Text("Set pieces", "Aufbauen"),
    Trouble.GAME_UNFIT: Text("Not on board", "Passt nicht"),
}

WINNERS = {
    side: Text(colour.english.upper(), colour.german.upper()) for side, colour in COLOURS.items()
}


class Remark(NamedTuple):
    """Covers the text line until the next press."""

    line: Text
    sentence: Text


DRAW_DECLINED = Remark(
    Text("No draw", "Kein Remis"),
    Text("The computer declines the draw.", "Der Computer lehnt das Remis ab."),
)

# Refusals that come from the state that the device is in, and not from the rules.
THINKING = Text("one moment, please", "einen Moment, bitte")
NOT_PROMPTED = Text("first make the move on the display", "führe zuerst den angezeigten Zug aus")
NOT_BLINKING = Text("{square} is not the blinking square", "{square} blinkt nicht")
IN_MENU = Text("the menu is open", "das Menü ist offen")
MOVE_UNFINISHED = Text(
    "finish this move first, or cancel it with ESC",
    "beende erst diesen Zug, oder brich ihn mit ESC ab",
)
NOTHING_TO_TAKE_BACK = Text("there is no move to take back", "es gibt keinen Zug zum Zurücknehmen")
NOTHING_TO_REPLAY = Text("there is no move to replay", "es gibt keinen Zug zum Wiederholen")
NO_LEGAL_MOVE = Text("there is no legal move", "es gibt keinen erlaubten Zug")
NO_SQUARE_CHOSEN = Text("that does nothing yet", "das bewirkt noch nichts")
SIDE_HAS_LEFT = Text(
    "a side has left this game, so start a new one first",
    "eine Seite ist schon ausgeschieden; beginne erst eine neue Partie",
)
NOBODY_TO_OFFER = Text("only a player can offer a draw", "nur ein Mensch kann ein Remis anbieten")


def ends_text(move: Move) -> str:
    """A whole move, as a hint shows it."""
    return "".join((*move.path[:-1][:1], move.target, move.choice))
