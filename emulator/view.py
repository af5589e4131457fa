"""What front ends may know about the device at one moment, and the types that it comes in."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from firmware_sim.core.board import Board, Side, Square
from firmware_sim.core.position import Ending, Move, Outcome, Path, Position, Stones, carried
from firmware_sim.core.refusals import Refusal
from firmware_sim.core.rules import Refused, Rules
from firmware_sim.games.halma.variants import HALMA
from firmware_sim.machine.effects import Tone
from firmware_sim.machine.events import Key, Notice, Press, Trouble
from firmware_sim.machine.firmware import Firmware
from firmware_sim.machine.scene import Scene, Situation
from firmware_sim.machine.settings import Language, Settings
from firmware_sim.machine.texts import Text

__all__ = [
    "HALMA_BOARD",
    "HALMA_START",
    "Board",
    "Ending",
    "Key",
    "Language",
    "Move",
    "Notice",
    "Path",
    "Refusal",
    "Side",
    "Situation",
    "Square",
    "Stones",
    "Text",
    "Tone",
    "Trouble",
    "View",
    "carried",
]

HALMA_BOARD = HALMA.board
HALMA_START = HALMA.start().stones

_ENTERING = {
    Situation.CHOOSE_STONE,
    Situation.COMPUTER_WAITS,
    Situation.CHOOSE_TARGET,
    Situation.IN_CHAIN,
    Situation.SHOWING_HINT,
    Situation.SHOWING_LEGAL_MOVE,
}


@dataclass(frozen=True, eq=False)
class View:
    """`Handheld.view` is the same object until something changes."""

    scene: Scene
    settings: Settings
    human_sides: tuple[Side, ...]
    outcome: Outcome | None
    last_move: Move | None
    notice: Notice
    refusal: Refusal | None
    """Why `last_press` buzzed, if it did."""
    last_press: Press | None
    position: Position
    """After the completed moves. `scene.stones` also follows a move that has been begun."""
    _rules: Rules

    @classmethod
    def of(cls, firmware: Firmware) -> "View":
        session = firmware.session
        return cls(
            firmware.scene(),
            session.settings,
            session.human_sides,
            session.game.outcome(),
            session.game.last_move,
            firmware.notice,
            session.refusal,
            firmware.last_press,
            session.position,
            session.rules,
        )

    @property
    def game(self) -> str:
        return self._rules.name

    @property
    def board(self) -> Board:
        return self._rules.board

    @property
    def homes(self) -> Mapping[Side, frozenset[Square]]:
        return self._rules.homes

    @property
    def contrast(self) -> int:
        return self.scene.contrast or self.settings.contrast

    @property
    def is_entering(self) -> bool:
        """Whether a player may begin or continue a move."""
        return self.scene.situation in _ENTERING

    @property
    def in_menu(self) -> bool:
        return self.scene.situation in (Situation.MENU, Situation.SUBMENU)

    @property
    def repeats_keys(self) -> bool:
        """A held arrow key runs through a list, but never through the game."""
        return self.in_menu or self.scene.situation is Situation.SET_UP_COMMAND

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """The player's legal moves; once a move is begun, those that continue it."""
        if not self.is_entering:
            return ()
        if self.scene.path:
            return tuple(self._rules.completions(self.position, self.scene.path))
        return tuple(self._rules.legal_moves(self.position))

    @cached_property
    def next_landings(self) -> frozenset[Square]:
        """Where the stone in hand can be pressed next."""
        path = self.scene.path
        if not (path and self.is_entering):
            return frozenset()
        around = (*self.board.neighbours[path[-1]], *dict(self.board.jumps[path[-1]]).values())
        return frozenset(
            square
            for square in around
            if not isinstance(self._rules.press(self.position, path, square), Refused)
        )
