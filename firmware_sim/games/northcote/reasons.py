"""Why a move of Northcote's game loses: the gaps between the pieces are the piles of Nim."""

from firmware_sim.core.position import Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.games.northcote.rules import columns_of
from firmware_sim.teaching.explainer import Explainer
from firmware_sim.teaching.grades import Curve
from firmware_sim.teaching.nim_sum import NimSumExplainer


class NorthcoteExplainer(NimSumExplainer):
    curve = Curve(half_life=10)
    heaps_name = Text("gaps")

    def heaps(self, position: Position) -> list[int]:
        return [column.gap for column in columns_of(position)]


def create(rules: Rules) -> Explainer:
    return NorthcoteExplainer(rules)
