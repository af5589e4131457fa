"""Why a move of Nim loses: Bouton's rule, and its exception where the last stone loses."""

from collections.abc import Iterator

from firmware_sim.core.position import Position
from firmware_sim.core.texts import Text
from firmware_sim.games.nim.rules import Nim, heights
from firmware_sim.teaching.explainer import WEAK, Explainer
from firmware_sim.teaching.findings import Comparison, Motif, Reason, ScoredLine, Theme
from firmware_sim.teaching.grades import Curve
from firmware_sim.teaching.nim_sum import NimSumExplainer

_SINGLES = Theme("single-stones", Text("Leave an odd number of piles with one stone each."), WEAK)
_LEAVES_SINGLES = Text("{line}, which leaves an odd number of single stones")
_NOT_ODD = Text(
    "{move} gives the win away: when the last stone loses, the winner leaves an odd number of "
    "single stones and no larger pile."
)


class NimExplainer(NimSumExplainer):
    rules: Nim
    curve = Curve(half_life=2)
    heaps_name = Text("piles")

    def heaps(self, position: Position) -> list[int]:
        return heights(position)

    def tactics(self, position: Position, line: ScoredLine) -> Iterator[Motif]:
        move = line.moves[0]
        if not self._is_misere_ending(position):
            yield from super().tactics(position, line)
        elif line.score > 0:
            phrase = _LEAVES_SINGLES.given(line=self.name(position, move))
            yield Motif(_SINGLES, phrase, (move.path,))

    def faults(self, case: Comparison) -> Iterator[Reason]:
        if not self._is_misere_ending(case.before):
            yield from super().faults(case)
        elif case.best.score > 0 > case.played.score:
            text = self.about(case, _NOT_ODD)
            yield Reason(_SINGLES.word, text, self.win_theme.alarm, is_grave=True)

    def _is_misere_ending(self, position: Position) -> bool:
        return self.rules.last_stone_loses and sum(pile > 1 for pile in heights(position)) <= 1


def create(rules: Nim) -> Explainer:
    return NimExplainer(rules)
