"""A player has pressed a move's squares, and now picks the piece that it ends with."""

from dataclasses import dataclass, replace

from firmware_sim.core.board import Square
from firmware_sim.core.checking import Choose
from firmware_sim.core.position import Move, without
from firmware_sim.machine import texts
from firmware_sim.machine.events import Key, Press
from firmware_sim.machine.modes.mode import Cue, Mode, entered
from firmware_sim.machine.scene import Scene, Situation
from firmware_sim.machine.session import Session


@dataclass(frozen=True, slots=True)
class Choosing(Mode):
    """The `moves` that share the pressed path, of which the one at `index` is on show."""

    moves: tuple[Move, ...]
    index: int = 0

    @property
    def move(self) -> Move:
        return self.moves[self.index]

    def on_square(self, session: Session, square: Square) -> "Choosing | Cue":
        if square == self.move.target:
            return entered(session, self.move)
        match session.rules.press(session.position, self.move.path[:-1], square):
            case Choose(moves):
                return Choosing(moves)
        return self.refusing(session, texts.MOVE_UNFINISHED)

    def on_key(self, session: Session, key: Key) -> "Choosing | Cue":
        match key:
            case Key.E:
                return entered(session, self.move)
            case Key.ESC:
                return Cue.CANCELLED
            case Key.UP | Key.DOWN if len(self.moves) > 1:
                index = self.index + (1 if key is Key.DOWN else -1)
                return replace(self, index=index % len(self.moves))
            case _:
                return self.refusing(session, texts.MOVE_UNFINISHED)

    def presses_to_carry(self, session: Session, origin: Square, target: Square) -> list[Press]:
        return [target]

    def scene(self, session: Session) -> Scene:
        move, position = self.move, session.position
        pictures = [session.rules.play(position, each).pieces for each in self.moves]
        pieces, text = pictures[self.index], texts.ends_text(move)
        return Scene(
            Situation.CHOOSING,
            text,
            position.turn,
            pieces,
            path=move.path,
            move=move,
            blinking_span=(len(text) - len(move.choice or move.target), len(text)),
            frames=(pieces, without(pieces, move.target)),
            piece=pieces[move.target],
            choices=tuple(picture[move.target] for picture in pictures),
        )
