"""First lessons: positions in which a newcomer makes each kind of move once.

A game lists its own as `LESSONS`, in a `lessons.py` beside its rules.
"""

import importlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib.util import find_spec
from typing import Self

from firmware_sim.core.game import Game
from firmware_sim.core.position import Move, Path, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import COLOURS, Text
from firmware_sim.teaching.findings import ScoredLine
from firmware_sim.teaching.problems import Failed, Problem, Reply, Solved

_OTHER_MOVE = Text("That move is allowed, but this lesson is about another one.")
_SLIPPED = Text("{reason} The mistake may lie earlier: ▼ takes back move after move.")


@dataclass(eq=False)
class Lesson(Problem):
    """It is posed once `under` has given it its rules."""

    key: str
    """The stable name, by which a player's progress knows it."""
    title: Text
    task: Text
    praise: Text
    position: str | None = None
    """Without one, it is the usual start."""

    def under(self, rules: Rules) -> Self:
        lesson = replace(self)
        lesson.rules = rules
        return lesson

    def start(self) -> Game:
        rules, text = self.rules, self.position
        return Game(rules, rules.notation.parse_position(text) if text else rules.start())

    def guide(self, game: Game) -> Path:
        """The squares to point out to the newcomer, who is to move."""
        return ()


@dataclass(eq=False, kw_only=True)
class Drill(Lesson):
    """A move or a few, which the task spells out."""

    line: str
    """The newcomer's moves and the replies as in UCI, without passes."""
    accepts: Callable[[Move], bool] = lambda move: False
    """Which other moves are of the same kind as the line's last one."""
    is_guided: bool = True
    """False where the newcomer is to find the move."""

    def judge(self, game: Game) -> Reply | Solved | Failed | None:
        model, ply = self._model(), game.ply
        is_last = game.noted_ply == model.noted_ply
        is_as_shown = game.position == model.positions[min(ply, model.ply)]
        if not (is_as_shown or (is_last and self.accepts(game.node.move))):
            return Failed(_OTHER_MOVE)
        if is_last:
            return Solved(self.praise)
        return None if game.position.turn is game.positions[0].turn else Reply(model.moves[ply])

    def solution(self, game: Game) -> ScoredLine:
        return ScoredLine(tuple(self._model().moves[game.ply :]), 0)

    def guide(self, game: Game) -> Path:
        moves = self.solution(game).moves
        return moves[0].path if moves and self.is_guided else ()

    def _model(self) -> Game:
        game = self.start()
        for word in self.line.split():
            moves = self.rules.legal_moves(game.position)
            game.play(next(m for m in moves if "".join((*m.path, m.choice)).lower() == word))
        return game


@dataclass(eq=False, kw_only=True)
class Ending(Lesson):
    """A position that is played out against the computer at full strength."""

    is_decided: Callable[[Position], bool] = lambda position: False
    """Whether, with the newcomer to move, the stronger side has as good as won."""
    setback: Text | None = None
    """If the newcomer defends, and a draw is enough: what to say once the position is decided."""

    def judge(self, game: Game) -> Solved | Failed | None:
        own, outcome = game.positions[0].turn, game.outcome()
        if outcome and (outcome.winner is own or (self.setback and not outcome.winner)):
            return Solved(self.praise)
        if outcome:
            sides = {"winner": outcome.winner, "loser": outcome.loser}
            names = {role: COLOURS[side] if side else "" for role, side in sides.items()}
            return Failed(_SLIPPED.given(reason=outcome.reason.given(**names)))
        if game.position.turn is own and self.is_decided(game.position):
            setback = self.setback
            return Failed(_SLIPPED.given(reason=setback)) if setback else Solved(self.praise)
        return None


def lessons_for(rules: Rules) -> tuple[Lesson, ...]:
    module = f"{type(rules).__module__.rpartition('.')[0]}.lessons"
    listed = importlib.import_module(module).LESSONS if find_spec(module) else ()
    return tuple(lesson.under(rules) for lesson in listed)
