"""The hourglass turns: the engine looks for the computer's move, or for a hint."""

from dataclasses import dataclass
from typing import ClassVar, Self

from firmware_sim.core.board import Square
from firmware_sim.core.refusals import Refusal
from firmware_sim.machine.effects import SearchOrder
from firmware_sim.machine.events import Key
from firmware_sim.machine.modes.mode import Cue, Mode, text_between_moves
from firmware_sim.machine.scene import Scene, Situation
from firmware_sim.machine.session import Session


@dataclass(frozen=True)
class Searching(Mode):
    situation: ClassVar[Situation]

    def on_square(self, session: Session, square: Square) -> Self:
        return self.refusing(session, Refusal.THINKING)

    def on_key(self, session: Session, key: Key) -> Self | Cue:
        match key:
            case Key.DOWN:
                return self.taking_back(session)
            case Key.SWAP:
                session.effects.append(SearchOrder.DECIDE_NOW)
            case Key.UP | Key.HINT | Key.LEGAL:
                session.refuse(Refusal.THINKING)
        return self

    def scene(self, session: Session) -> Scene:
        move = session.thought.move if session.thought else None
        text = move.origin + move.target if move else text_between_moves(session)
        position = session.position
        return Scene(self.situation, text, position.turn, position.stones, hourglass=True)


class Thinking(Searching):
    situation = Situation.THINKING

    @property
    def allows_amending(self) -> bool:
        return True


class SeekingHint(Searching):
    situation = Situation.SEEKING_HINT

    def on_key(self, session: Session, key: Key) -> Self | Cue:
        return Cue.CANCELLED if key is Key.ESC else super().on_key(session, key)
