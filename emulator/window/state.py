"""What the window shows beyond the device itself. None of it is part of the game."""

from collections.abc import Callable
from dataclasses import dataclass

from emulator.captions import Hands
from emulator.view import Key, Square
from emulator.window.board.motion import Motion
from emulator.window.shapes import Spot


@dataclass(frozen=True, slots=True)
class Drag:
    square: Square
    pointer: Spot


@dataclass(frozen=True, slots=True)
class GameList:
    """Records, or the games of one record, to choose from."""

    heading: str
    titles: tuple[str, ...]
    open: Callable[[int], None]
    chosen: int = 0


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
