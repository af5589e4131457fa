"""The hourglass turns: the engine looks for a move or a hint, or weighs a draw."""

from dataclasses import dataclass
from typing import ClassVar, Self

from firmware_sim.core.board import Square
from firmware_sim.machine import texts
from firmware_sim.machine.effects import SearchOrder
from firmware_sim.machine.events import Key
from firmware_sim.machine.modes.mode import Cue, Mode, text_between_moves
from firmware_sim.machine.scene import Scene, Situation
from firmware_sim.machine.session import Session


@dataclass(frozen=True)
class Searching(Mode):
    """Any mode that waits for the engine."""

    situation: ClassVar[Situation]

    def on_square(self, session: Session, square: Square) -> Self:
        return self.refusing(session, texts.THINKING)

    def on_key(self, session: Session, key: Key) -> Self | Cue:
        match key:
            case Key.DOWN:
                return self.taking_back(session)
            case Key.SWAP:
                session.effects.append(SearchOrder.DECIDE_NOW)
            case Key.UP | Key.HINT | Key.LEGAL:
                session.refuse(texts.THINKING)
        return self

    def scene(self, session: Session) -> Scene:
        move = session.search.move if session.search and not session.attempt else None
        text = texts.ends_text(move) if move and move.path else text_between_moves(session)
        position = session.position
        return Scene(self.situation, text, position.turn, position.pieces, hourglass=True)


class Thinking(Searching):
    """The engine looks for the computer's move."""

    situation = Situation.THINKING


class OnRequest(Searching):
    """A search that the player has asked for, and may call off."""

    def on_key(self, session: Session, key: Key) -> Self | Cue:
        return Cue.CANCELLED if key is Key.ESC else super().on_key(session, key)


class SeekingHint(OnRequest):
    situation = Situation.SEEKING_HINT


class WeighingDraw(OnRequest):
    situation = Situation.WEIGHING_DRAW


class Checking(Searching):
    """The engine looks at a solver's move that is not the problem's own."""

    situation = Situation.CHECKING
