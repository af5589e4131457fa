"""What the window shows beyond the device itself. None of it is part of the game."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from emulator.app.captions import Hands
from emulator.window.board.motion import Motion
from emulator.window.game_list import GameList
from emulator.window.shapes import Spot
from emulator.window.study.lesson import Lesson
from firmware_sim.core.board import Side, Square
from firmware_sim.machine.events import Key
from firmware_sim.machine.settings import Plan


@dataclass(frozen=True, slots=True)
class Drag:
    square: Square
    pointer: Spot


@dataclass(slots=True)
class WindowState:
    drag: Drag | None = None
    motion: Motion | None = None
    lesson: Lesson | None = None
    is_stamping: bool = False
    """In set-up a piece has been picked from the tray, and a click puts it on the board."""
    key_down: Key | None = None
    buzzing: bool = False
    compiling: bool = False
    opponent: str | None = None
    clocks: Mapping[Side, int] | None = field(default=None, compare=False)
    """The device's own. Their seconds are no reason to paint everything anew."""
    hands: Hands = Hands.PRESS
    typed: str = ""
    message: str = ""
    help_open: bool = False
    game_list: GameList | None = None
    plan: Plan | None = None
    """What is chosen on the start sheet, while that is open."""

    @property
    def has_sheet(self) -> bool:
        return bool(self.help_open or self.game_list or self.plan)

    def close_sheet(self) -> None:
        self.help_open, self.game_list, self.plan = False, None, None

    @property
    def covers_lcd(self) -> bool:
        return bool(self.drag or self.message or self.has_sheet)
