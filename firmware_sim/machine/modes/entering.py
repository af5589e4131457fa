"""A player enters a move."""

from dataclasses import dataclass

from firmware_sim.core.board import Square
from firmware_sim.core.checking import Choose, Finished, Refused, Unfinished
from firmware_sim.core.position import Move, Path, Pieces
from firmware_sim.core.steps import half_moved
from firmware_sim.machine import texts
from firmware_sim.machine.events import Key, Press
from firmware_sim.machine.modes.mode import Cue, Mode, entered, text_between_moves
from firmware_sim.machine.scene import Scene, Situation
from firmware_sim.machine.session import Session


@dataclass(frozen=True, slots=True)
class Entering(Mode):
    """A player is to move, and has pressed the squares of `path` so far."""

    path: Path = ()
    shown: Move | None = None
    """A hint or a legal move, on show until the next press."""
    shown_as_hint: bool = False

    def on_square(self, session: Session, square: Square) -> "Entering | Cue":
        match session.rules.press(session.position, self.path, square):
            case Unfinished(path):
                return Entering(path)
            case Refused(reason, path):
                return Entering(path).refusing(session, reason)
            case Choose(moves):
                session.relayed_moves = moves
                return Cue.CHOOSE
            case Finished(move, chain_ran_out):
                session.spare_press = move.target if chain_ran_out else None
                return entered(session, move)

    def on_key(self, session: Session, key: Key) -> "Entering | Cue":
        in_chain = len(self.path) > 1
        match key:
            case Key.E:
                return self.on_square(session, self.path[-1]) if in_chain else Entering(self.path)
            case Key.ESC:
                return Entering()
            case Key.LEGAL:
                return self._next_legal_move(session)
            case _ if in_chain:
                return self.refusing(session, texts.MOVE_UNFINISHED)
            case Key.DOWN:
                return self.taking_back(session)
            case Key.UP if session.game.next_move:
                return Cue.REPLAY
            case Key.UP:
                return self.refusing(session, texts.NOTHING_TO_REPLAY)
            case _ if not session.game.can_move():
                return self.refusing(session, texts.NO_LEGAL_MOVE)
            case _:
                return Cue.SWAP if key is Key.SWAP else Cue.HINT

    def presses_to_carry(self, session: Session, origin: Square, target: Square) -> list[Press]:
        rules, position = session.rules, session.position
        presses: list[Press] = []
        path = self.path
        if origin not in path[-1:]:
            presses, path = ([Key.ESC, origin] if path else [origin]), (origin,)
            if rules.press(position, (), origin) != Unfinished(path):
                return presses  # That buzzes, or is a whole move.
        for move in rules.completions(position, path):
            if move.target == target:
                goes_on = isinstance(rules.press(position, move.path[:-1], target), Unfinished)
                return [*presses, *move.path[len(path) :], *[target] * goes_on]
        return [*presses, target]

    def scene(self, session: Session) -> Scene:
        position = session.position
        if self.shown:
            text = texts.ends_text(self.shown)
        else:
            text = "".join(self.path[-2:]) or text_between_moves(session)
        return Scene(
            self._situation(session),
            text,
            position.turn,
            half_moved(position.pieces, self.path),
            path=self.path,
            route=self.shown.path if self.shown else (),
            move=self.shown,
            frames=_pictures(session, self.shown) if self.shown else (),
        )

    def _situation(self, session: Session) -> Situation:
        if self.shown:
            return Situation.SHOWING_HINT if self.shown_as_hint else Situation.SHOWING_LEGAL_MOVE
        if self.path:
            return Situation.IN_CHAIN if len(self.path) > 1 else Situation.CHOOSE_TARGET
        if not session.game.can_move():
            return Situation.NOBODY_CAN_MOVE
        if session.position.turn not in session.human_sides:
            return Situation.COMPUTER_WAITS
        return Situation.CHOOSE_PIECE

    def _next_legal_move(self, session: Session) -> "Entering":
        rules, position = session.rules, session.position
        found = rules.completions(position, self.path) if self.path else rules.legal_moves(position)
        points = rules.board.points
        moves = sorted(found, key=lambda move: (points[move.origin], points[move.target]))
        if not moves:
            return self.refusing(session, texts.NO_LEGAL_MOVE)
        stepping = self.shown in moves and not self.shown_as_hint
        index = moves.index(self.shown) + 1 if self.shown and stepping else 0
        return Entering(self.path, moves[index % len(moves)])


def _pictures(session: Session, move: Move) -> tuple[Pieces, ...]:
    """The board before the move, after each hop, and at the end."""
    before = session.position
    hops = (half_moved(before.pieces, move.path[:end]) for end in range(2, len(move.path)))
    return before.pieces, *hops, session.rules.play(before, move).pieces
