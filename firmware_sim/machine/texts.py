"""What the device says in every game."""

from typing import NamedTuple

from firmware_sim.core.board import Side
from firmware_sim.core.position import Move
from firmware_sim.core.texts import Text
from firmware_sim.machine.events import Trouble

TROUBLES = {
    Trouble.BOARD_GONE: Text("No board"),
    Trouble.BOARD_SILENT: Text("Board silent"),
    Trouble.WRONG_SQUARES: Text("?"),
    Trouble.NEEDS_START_POSITION: Text("Set pieces"),
    Trouble.GAME_UNFIT: Text("Not on board"),
}

WINNERS = {
    Side.WHITE: Text("WHITE"),
    Side.RED: Text("RED"),
    Side.YELLOW: Text("YELLOW"),
    Side.BLACK: Text("BLACK"),
    Side.GREEN: Text("GREEN"),
    Side.PURPLE: Text("PURPLE"),
}


class Remark(NamedTuple):
    """A message: a line that covers the LCD's text until the next press, and its caption."""

    line: Text
    sentence: Text
    is_warning: bool = False
    """It also hides the computer's reply, and E or ESC does nothing but dismiss it."""


DRAW_DECLINED = Remark(Text("No draw"), Text("The computer declines the draw."))

# Refusals that come from the state that the device is in, and not from the rules.
THINKING = Text("one moment, please")
NOT_PROMPTED = Text("first make the move on the display")
NOT_BLINKING = Text("{square} is not the blinking square")
IN_MENU = Text("the menu is open")
MOVE_UNFINISHED = Text("finish this move first, or cancel it with ESC")
NOTHING_TO_TAKE_BACK = Text("there is no move to take back")
NOTHING_TO_REPLAY = Text("there is no move to replay")
NO_LEGAL_MOVE = Text("there is no legal move")
NO_SQUARE_CHOSEN = Text("that does nothing yet")
SIDE_HAS_LEFT = Text("a side has left this game, so start a new one first")
NOBODY_TO_OFFER = Text("only a player can offer a draw")


def ends_text(move: Move) -> str:
    """A move's first and last square, as the LCD shows a hint."""
    return "".join((*move.path[:-1][:1], move.target, move.choice))
