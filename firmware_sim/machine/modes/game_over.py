"""The game is decided."""

from dataclasses import dataclass
from typing import Self

from firmware_sim.core import refusals
from firmware_sim.core.board import Square
from firmware_sim.machine.events import Key
from firmware_sim.machine.modes.mode import Cue, Mode
from firmware_sim.machine.scene import Scene, Situation
from firmware_sim.machine.session import Session
from firmware_sim.machine.texts import WINNERS


@dataclass(frozen=True, slots=True)
class GameOver(Mode):
    def on_square(self, session: Session, square: Square) -> Self:
        return self.refusing(session, refusals.GAME_OVER)

    def on_key(self, session: Session, key: Key) -> Self | Cue:
        match key:
            case Key.DOWN if session.game.has_fallen_flag and session.clocks:
                session.play_on_without_clocks()
                return Cue.CANCELLED
            case Key.DOWN if session.game.declared and not session.game.last_move:
                session.resume()  # There is nothing else to take back.
                return Cue.CANCELLED
            case Key.DOWN:
                return self.taking_back(session)
            case Key.E | Key.ESC:
                return self
            case _:
                return self.refusing(session, refusals.GAME_OVER)

    def scene(self, session: Session) -> Scene:
        outcome = session.game.outcome()
        assert outcome
        sides = session.all_sides
        if outcome.winner is None:
            text = "1/2:1/2"
        elif len(sides) == 2:
            text = "1:0" if outcome.winner is sides[0] else "0:1"
        else:
            text = WINNERS[outcome.winner](session.settings.language)
        return Scene(Situation.GAME_OVER, text, None, session.position.pieces)
