"""The LCD dictates a move, one blinking square at a time."""

from dataclasses import dataclass, replace
from enum import StrEnum

from firmware_sim.core.board import Square
from firmware_sim.core.checking import Finished
from firmware_sim.core.position import Move, Path, without
from firmware_sim.core.steps import Step, StepAction
from firmware_sim.machine import texts
from firmware_sim.machine.events import Key, Press
from firmware_sim.machine.modes.mode import Cue, Mode
from firmware_sim.machine.scene import Scene, Situation
from firmware_sim.machine.session import Session


class Purpose(StrEnum):
    """Why a move is being prompted."""

    COMPUTER_MOVE = "computer move"
    OWN_MOVE = "own move"
    """The player has pressed its path, and other squares are left, as in castling."""
    TAKE_BACK = "take-back"
    REPLAY = "replay"


@dataclass(frozen=True, slots=True)
class Prompt(Mode):
    """The `steps` of a move, of which so many have been `pressed`."""

    purpose: Purpose
    move: Move
    steps: tuple[Step, ...]
    pressed: int = 0

    @classmethod
    def of(cls, session: Session, purpose: Purpose, move: Move, pressed: int = 0) -> "Prompt":
        rules, now = session.rules, session.position
        if purpose is Purpose.TAKE_BACK:
            steps = rules.presses(now, session.game.position_before_last_move, move.path[::-1])
        else:
            steps = rules.presses(now, rules.play(now, move), move.path)
        return cls(purpose, move, steps, pressed)

    def on_square(self, session: Session, square: Square) -> "Prompt | Cue":
        if square != self.steps[self.pressed].square:
            if self._is_made_by(session, square):
                return self._complete(session)
            return self.refusing(session, texts.NOT_BLINKING)
        if self.pressed + 1 < len(self.steps):
            return replace(self, pressed=self.pressed + 1)
        return self._complete(session)

    def on_key(self, session: Session, key: Key) -> "Prompt | Cue":
        match key, self.purpose:
            case Key.E, _:
                return self._complete(session)
            case Key.ESC, Purpose.COMPUTER_MOVE:
                return replace(self, pressed=0)
            case Key.ESC, _:
                return Cue.CANCELLED
            case Key.DOWN, _ if not self.pressed:
                return self.taking_back(session)
            case Key.UP, Purpose.TAKE_BACK if not self.pressed:
                return Cue.CANCELLED
            case _:
                return self.refusing(session, texts.NOT_PROMPTED)

    def presses_to_carry(self, session: Session, origin: Square, target: Square) -> list[Press]:
        route, done = self._current_route()
        if origin != route[max(done - 1, 0)]:
            return [origin]
        if target == route[-1]:
            return [step.square for step in self.steps[self.pressed :]]
        if target not in route[done:]:
            return [target] if done else [origin, target]
        return list(route[done : route.index(target) + 1])

    def scene(self, session: Session) -> Scene:
        step, (route, done) = self.steps[self.pressed], self._current_route()
        pieces = self.steps[self.pressed - 1].picture if self.pressed else session.position.pieces
        # A piece blinks until it is picked up, and then hops to and fro.
        frames = (step.picture, pieces)
        if step.action in (StepAction.LIFT, StepAction.REMOVE):
            frames = (pieces, without(pieces, step.square))
        hop = route[max(done - 1, 0) :][:2]
        start = len(hop[0]) if done else 0
        names_choice = self.purpose is not Purpose.TAKE_BACK and route == self.move.path
        return Scene(
            Situation[self.purpose.name],
            "".join(hop) + self.move.choice * names_choice,
            session.position.turn,
            pieces,
            path=route[:done],
            route=route,
            move=self.move,
            steps=self.steps[self.pressed :],
            blinking_span=(start, start + len(step.square)),
            frames=frames,
        )

    def _is_made_by(self, session: Session, square: Square) -> bool:
        """A press that would make the whole move for a player does so for the computer too."""
        if self.pressed or self.purpose is Purpose.TAKE_BACK:
            return False
        return session.rules.press(session.position, (), square) == Finished(self.move)

    def _current_route(self) -> tuple[Path, int]:
        """The squares of the piece that is now prompted, and how many of them have been pressed."""
        lands = [step.action is StepAction.LAND for step in self.steps]
        first = max(index for index in range(self.pressed + 1) if not lands[index])
        end = [*lands, False].index(False, first + 1)
        return tuple(step.square for step in self.steps[first:end]), self.pressed - first

    def _complete(self, session: Session) -> Cue:
        match self.purpose:
            case Purpose.COMPUTER_MOVE | Purpose.OWN_MOVE:
                session.play(self.move, by_player=self.purpose is Purpose.OWN_MOVE)
            case Purpose.TAKE_BACK:
                session.take_back()
            case Purpose.REPLAY:
                session.replay()
        return Cue.MOVE_MADE
