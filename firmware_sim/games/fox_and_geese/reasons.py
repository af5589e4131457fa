"""Why a move of Fox and Geese loses: the geese win for as long as their line has no gap."""

from collections.abc import Iterator

from firmware_sim.core.board import Side
from firmware_sim.core.position import Path, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.games.fox_and_geese.engine import LEVELS, FoxAndGeeseEngine
from firmware_sim.games.fox_and_geese.rules import fox_in, rank_of
from firmware_sim.search.interface import DECISIVE
from firmware_sim.teaching.explainer import WEAK, Explainer
from firmware_sim.teaching.findings import (
    Arrow,
    ArrowRole,
    Comparison,
    Motif,
    Reason,
    ScoredLine,
    Theme,
)
from firmware_sim.teaching.grades import Curve

_LONGEST_ARROW = 5

_GAP = Theme("gap", Text("The line of geese has a weak spot: head for it."), Text("GAP"))
_CLOSED = Theme("closed-line", Text("Keep the geese side by side, with no gap."), WEAK)
_HEADS_FOR_GAP = Text("{line}, after which the fox gets past the geese")
_KEEPS_CLOSED = Text("{line}, which keeps the line closed")
_OPENS = Text(
    "{move} breaks the line of geese: after {reply} they cannot keep it closed, and with best play "
    "the fox gets past them on {square}."
)
_LETS_CLOSE = Text(
    "{move} gives the geese time: with {reply} they close their line, and the fox cannot pass."
)


class FoxExplainer(Explainer):
    curve = Curve(half_life=5)

    def ideas(self, position: Position, line: ScoredLine) -> list[Motif]:
        """The rule comes first, as it says how to find the win."""
        return super().ideas(position, line)[::-1]

    def tactics(self, position: Position, line: ScoredLine) -> Iterator[Motif]:
        move = line.moves[0]
        if line.score < DECISIVE or not (fox := fox_in(position)) or _is_past(position, fox):
            return
        name = self.name(position, move)
        if position.turn is Side.WHITE:
            yield Motif(_CLOSED, _KEEPS_CLOSED.given(line=name), (move.path,))
        elif self._way_past(position):
            yield Motif(_GAP, _HEADS_FOR_GAP.given(line=name), (move.path,))

    def faults(self, case: Comparison) -> Iterator[Reason]:
        if not (case.best.score > 0 > case.played.score and case.refutation.moves):
            return
        if case.before.turn is Side.BLACK:
            arrow = Arrow(case.refutation.moves[0].path, ArrowRole.THREAT)
            yield Reason(_CLOSED.word, self.about(case, _LETS_CLOSE), WEAK, (arrow,))
        elif way := self._way_past(case.after):
            arrow = Arrow(way if len(way) <= _LONGEST_ARROW else way[-1:], ArrowRole.THREAT)
            text = self.about(case, _OPENS, square=way[-1].lower())
            yield Reason(_GAP.word, text, _GAP.alarm, (arrow,), len(way) <= _LONGEST_ARROW)

    def _way_past(self, position: Position) -> Path:
        """The fox's squares in perfect play until it is level with the last goose, if ever."""
        solver, way = FoxAndGeeseEngine(self.rules, LEVELS), [fox_in(position) or ""]
        while not _is_past(position, way[-1]):
            if self.rules.outcome(position):
                return ()
            followers = (
                self.rules.play(position, move) for move in self.rules.legal_moves(position)
            )
            position = min(followers, key=solver.score)
            if position.turn is Side.WHITE:
                way.append(fox_in(position) or "")
        return tuple(way)


def _is_past(position: Position, fox: str) -> bool:
    return all(rank_of(fox) >= rank_of(goose) for goose in position.squares_of(Side.WHITE))


def create(rules: Rules) -> Explainer:
    return FoxExplainer(rules)
