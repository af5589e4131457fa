"""The LCD dictates a move, one blinking square at a time."""

from dataclasses import dataclass, replace
from enum import StrEnum

from firmware_sim.core.board import Square
from firmware_sim.core.position import Move, Path, carried
from firmware_sim.core.refusals import Refusal
from firmware_sim.machine.events import Key, Press
from firmware_sim.machine.modes.mode import Cue, Mode
from firmware_sim.machine.scene import Scene, Situation, without
from firmware_sim.machine.session import Session


class Purpose(StrEnum):
    COMPUTER_MOVE = "computer move"
    TAKE_BACK = "take-back"
    REPLAY = "replay"


@dataclass(frozen=True, slots=True)
class Prompt(Mode):
    purpose: Purpose
    route: Path
    """The squares to press. For a take-back that is the move's path, backwards."""
    pressed: int = 0

    def on_square(self, session: Session, square: Square) -> "Prompt | Cue":
        if square != self.route[self.pressed]:
            return self.refusing(session, Refusal.NOT_PROMPTED)
        if self.pressed + 1 < len(self.route):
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
                return self.refusing(session, Refusal.NOT_PROMPTED)

    def presses_to_carry(self, session: Session, origin: Square, target: Square) -> list[Press]:
        if origin != self.route[max(self.pressed - 1, 0)]:
            return [origin]
        if target not in self.route[self.pressed :]:
            return [target] if self.pressed else [origin, target]
        return list(self.route[self.pressed : self.route.index(target) + 1])

    @property
    def allows_amending(self) -> bool:
        return self.purpose is Purpose.COMPUTER_MOVE and not self.pressed

    def scene(self, session: Session) -> Scene:
        path = self.route[: self.pressed]
        stones = carried(session.position.stones, path)
        hop = self.route[max(self.pressed - 1, 0) :][:2]
        # The stone blinks until it is picked up, and then hops to and fro.
        frames = (carried(stones, hop), stones) if path else (stones, without(stones, hop[0]))
        return Scene(
            Situation[self.purpose.name],
            "".join(hop),
            session.position.turn,
            stones,
            path=path,
            route=self.route,
            blinking=self.route[self.pressed],
            frames=frames,
        )

    def _complete(self, session: Session) -> Cue:
        match self.purpose:
            case Purpose.COMPUTER_MOVE:
                session.play(Move(self.route), by_player=False)
            case Purpose.TAKE_BACK:
                session.take_back()
            case Purpose.REPLAY:
                session.replay()
        return Cue.MOVE_MADE
