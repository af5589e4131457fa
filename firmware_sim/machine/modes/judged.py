"""A problem is solved, or the solver's move is wrong."""

from dataclasses import dataclass
from typing import Self

from firmware_sim.core.board import Square
from firmware_sim.core.texts import Text
from firmware_sim.machine import texts
from firmware_sim.machine.events import Key
from firmware_sim.machine.modes.mode import Cue, Mode, text_between_moves
from firmware_sim.machine.scene import Scene, Situation
from firmware_sim.machine.session import Session
from firmware_sim.teaching.problems import Solved

_SOLVED, _WRONG = Text("SOLVED"), Text("WRONG")
_IS_SOLVED = Text("this one is solved")


@dataclass(frozen=True, slots=True)
class Judged(Mode):
    """▲ steps through what would follow. After a wrong move, any other press tries again."""

    def on_square(self, session: Session, square: Square) -> Self | Cue:
        return self.refusing(session, _IS_SOLVED) if _is_solved(session) else Cue.TRY_AGAIN

    def on_key(self, session: Session, key: Key) -> Self | Cue:
        match key:
            case Key.UP if session.game.next_move:
                return Cue.REPLAY
            case Key.UP:
                return self.refusing(session, texts.NOTHING_TO_REPLAY)
            case _ if not _is_solved(session):
                session.relayed_key = key if key in (Key.HINT, Key.SWAP) else None
                return Cue.TRY_AGAIN
            case Key.E:
                return Cue.NEXT_PROBLEM
            case Key.ESC:
                return Cue.BACK_TO_GAME
            case Key.DOWN:
                return Cue.TAKE_BACK
            case _:
                return self.refusing(session, _IS_SOLVED)

    def scene(self, session: Session) -> Scene:
        attempt, is_solved = session.attempt, _is_solved(session)
        assert attempt
        assert attempt.verdict
        text = (_SOLVED if is_solved else _WRONG)(session.settings.language)
        return Scene(
            Situation.SOLVED if is_solved else Situation.FAILED,
            text if session.game.ply == attempt.verdict_ply else text_between_moves(session),
            None,
            session.position.pieces,
            subject=attempt.verdict.text,
        )


def _is_solved(session: Session) -> bool:
    return bool(session.attempt and isinstance(session.attempt.verdict, Solved))
