"""The plain engine of the large boards, which plays levels 1 to 4."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from firmware_sim.core.board import Side
from firmware_sim.core.position import PASS, Move, Position
from firmware_sim.games.halma.large_board.grid import cell_at, features_of, network_variant
from firmware_sim.games.halma.large_board.levels import PLAIN_LEVELS
from firmware_sim.games.halma.large_board.root_filters import RootFilters
from firmware_sim.games.halma.large_board.square_costs import straggler_costs, terms_for
from firmware_sim.games.halma.plain import Distance, PlainHalma, Race
from firmware_sim.games.halma.rules import Halma
from firmware_sim.games.halma.weights import shipped_weights
from firmware_sim.search.levels import Level

_RACE_WIDTH, _RACE_MOVES = 4, 3


class LargeBoardPlain(PlainHalma):
    levels = PLAIN_LEVELS
    max_depth = 1

    def __init__(self, rules: Halma) -> None:
        board, variant, terms = rules.board, network_variant(rules), terms_for(rules.board)
        self._filters = RootFilters(rules)
        distances = {
            side: Distance(
                rules, side, costs, straggler_costs(board, rules.goals[side], terms), terms.misfit
            )
            for side, costs in self._filters.costs.items()
        }
        inputs = features_of(variant, rules.sides)[..., list(map(cell_at, board.points.values()))]
        features = {
            mover: {
                owner: dict(zip(board.points, inputs[view, number].tolist(), strict=True))
                for number, owner in enumerate(rules.sides)
            }
            for view, mover in enumerate(rules.sides)
        }
        super().__init__(rules, shipped_weights(variant.name), features, distances)

    def evaluate(self, position: Position) -> int:
        """Minus the lead of the side that has just moved, as negamax would have it."""
        sides = self.rules.sides
        mover = sides[sides.index(position.turn) - 1]
        lead = self._rivals_distance(position, mover) - self.distances[mover].of(position)
        return -lead - int(self.network_outputs(position, mover, [PASS])[0])

    def leads(self, position: Position, moves: Sequence[Move]) -> NDArray[np.int64]:
        side = position.turn
        ahead = self._rivals_distance(position, side) - self.distances[side].after(position, moves)
        return ahead + self.network_outputs(position, side, moves)

    def race_for(self, history: Sequence[Position]) -> Race | None:
        if not self._filters.should_race(history):
            return None
        return Race(_RACE_WIDTH, _RACE_MOVES, self._filters.has_passed_all_rivals(history[-1]))

    def root_biases(
        self, history: Sequence[Position], moves: Sequence[Move], level: Level, seed: int
    ) -> dict[Move, int]:
        if PASS in moves:
            return {PASS: 0}
        return self._filters.biases(history, moves, level.noise, seed)

    def _rivals_distance(self, position: Position, side: Side) -> int:
        """The mean of the rivals' distances."""
        rivals = [each.of(position) for rival, each in self.distances.items() if rival is not side]
        return sum(rivals) // len(rivals)


def create(rules: Halma) -> LargeBoardPlain:
    return LargeBoardPlain(rules)
