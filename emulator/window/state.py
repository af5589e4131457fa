"""What the window shows beyond the device itself. None of it is part of the game."""

from dataclasses import dataclass

from emulator.captions import Hands
from emulator.view import Key, Square
from emulator.window.board.motion import Motion
from emulator.window.game_list import GameList
from emulator.window.shapes import Spot


@dataclass(frozen=True, slots=True)
class Drag:
    square: Square
    pointer: Spot


@dataclass(slots=True)
class WindowState:
    drag: Drag | None = None
    motion: Motion | None = None
    key_down: Key | None = None
    buzzing: bool = False
    compiling: bool = False
    hands: Hands = Hands.PRESS
    typed: str = ""
    message: str = ""
    help_open: bool = False
    game_list: GameList | None = None

    @property
    def covers_lcd(self) -> bool:
        return bool(self.drag or self.message or self.help_open or self.game_list)
