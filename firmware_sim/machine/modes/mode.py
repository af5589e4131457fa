"""What all modes have in common. None knows another: `transitions` joins them by their cues."""

from abc import ABC, abstractmethod
from enum import Enum
from typing import Self

from firmware_sim.core.board import Square
from firmware_sim.core.refusals import Refusal
from firmware_sim.machine.events import Key, Press
from firmware_sim.machine.scene import Scene
from firmware_sim.machine.session import Session
from firmware_sim.machine.texts import GAME_TITLES


class Cue(Enum):
    """Why a mode ends. The values label the arrows of the state diagram."""

    START = "START"
    MOVE_MADE = "last press"
    CANCELLED = "cancelled"
    SWAP = "SWAP"
    HINT = "HINT"
    TAKE_BACK = "▼"
    REPLAY = "▲"
    DECIDED = "engine decides"
    AMENDED = "move amended"
    GAME_CHANGED = "new game or result"
    TURN_CHANGED = "players or rule changed"
    SET_UP = "Set-up"


class Mode(ABC):
    __slots__ = ()

    @abstractmethod
    def on_square(self, session: Session, square: Square) -> Self | Cue: ...

    @abstractmethod
    def on_key(self, session: Session, key: Key) -> Self | Cue:
        """Any key but START, which means the same everywhere."""

    @abstractmethod
    def scene(self, session: Session) -> Scene: ...

    def presses_to_carry(self, session: Session, origin: Square, target: Square) -> list[Press]:
        """The presses that take a stone to `target`, or that buzz with the reason why not."""
        return [origin]

    @property
    def allows_amending(self) -> bool:
        """Whether nothing has been begun yet that builds on the last move."""
        return False

    def refusing(self, session: Session, reason: Refusal) -> Self:
        session.refuse(reason)
        return self

    def taking_back(self, session: Session) -> Self | Cue:
        if session.game.last_move:
            return Cue.TAKE_BACK
        return self.refusing(session, Refusal.NOTHING_TO_TAKE_BACK)


def text_between_moves(session: Session) -> str:
    """The last hop, or the game's name before any move."""
    if move := session.game.last_move:
        return "".join(move.path[-2:])
    return GAME_TITLES[session.rules.name](session.settings.language)
