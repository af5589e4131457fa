"""The plain engine of the handheld's Halma, which plays levels 1 to 4."""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from firmware_sim.core.position import PASS, Move, Position
from firmware_sim.games.halma.plain import (
    Distance,
    PlainHalma,
    Race,
    earlier_turns,
    moves_back,
)
from firmware_sim.games.halma.rules import Halma
from firmware_sim.games.halma.small_board.geometry import BITS, PROGRESS, stage_of, stones_of
from firmware_sim.games.halma.small_board.levels import (
    MOVES_UNTIL_STUCK,
    PLAIN_LEVELS,
    at_move,
    jumps_of,
)
from firmware_sim.games.halma.small_board.terms import (
    HOPELESS,
    IDLING_PENALTY,
    LAST_STONE_PERCENT,
    LAST_STRAGGLER_DIAGONAL,
    LAST_WALL_DIAGONAL,
    MOST_IDLING_PENALTIES,
    PATIENCE,
    REPETITION_PENALTY,
    SQUARE_COSTS,
    TEMPO,
    WRONG_CLASS,
)
from firmware_sim.games.halma.weights import shipped_weights
from firmware_sim.search.levels import Level

_RACE_WHEN_STUCK = Race(width=12, moves=4, is_undisturbed=True)
"""One ply may never find the two or three moves that would end the game."""


class SmallBoardPlain(PlainHalma):
    levels = PLAIN_LEVELS

    def __init__(self, rules: Halma) -> None:
        features = {
            mover: {
                owner: {square: 64 * (owner is mover) + bit for square, bit in BITS[owner].items()}
                for owner in rules.sides
            }
            for mover in rules.sides
        }
        distances = {}
        for side in rules.sides:
            costs = {square: int(SQUARE_COSTS[bit]) for square, bit in BITS[side].items()}
            rear = {square: cost * LAST_STONE_PERCENT // 100 for square, cost in costs.items()}
            distances[side] = Distance(rules, side, costs, rear, WRONG_CLASS)
        super().__init__(rules, shipped_weights(rules.name), features, distances)

    def input_weights_for(self, position: Position) -> NDArray[np.int16]:
        weights: NDArray[np.int16] = super().input_weights_for(position)[stage_of(position)]
        return weights

    def evaluate(self, position: Position) -> int:
        return int(self.network_outputs(position, self.rules.side_after(position.turn), [PASS])[0])

    def leads(self, position: Position, moves: Sequence[Move]) -> NDArray[np.int64]:
        return -self.network_outputs(position, position.turn, moves)

    def race_for(self, history: Sequence[Position]) -> Race | None:
        _, idle_moves = self._nearest_approach(history)
        return _RACE_WHEN_STUCK if idle_moves >= MOVES_UNTIL_STUCK else None

    def chance(self, position: Position, seed: int | str) -> Random:
        sides = position.turn, self.rules.side_after(position.turn)
        return Random(" ".join([str(seed), *(str(stones_of(position, side)) for side in sides)]))

    def root_biases(
        self, history: Sequence[Position], moves: Sequence[Move], level: Level, seed: int
    ) -> dict[Move, int]:
        """The level's errors, and the rules against walls and idling that `root_filters` has."""
        position, side = history[-1], history[-1].turn
        if PASS in moves:
            return {PASS: 0}
        level = at_move(level, position.move_number)
        biases = dict(level.biases(moves, self.chance(position, seed), jumps_of))
        if wins := [move for move, score in self.endings(position, moves).items() if score > 0]:
            return {move: biases[move] for move in biases if move in wins}

        distance, moves = self.distances[side], list(biases)
        nearest, idle_moves = self._nearest_approach(history)
        rival_distance = self.distances[self.rules.side_after(side)].of(position)
        if rival_distance - distance.of(position) + TEMPO <= HOPELESS:
            moves = _advancing(position, moves, LAST_WALL_DIAGONAL)
        if idle_moves >= PATIENCE:
            moves = _advancing(position, moves, LAST_STRAGGLER_DIAGONAL)

        for_idling = IDLING_PENALTY * min(idle_moves, MOST_IDLING_PENALTIES)
        repeating = list(moves_back(history))
        # A beginner misses good moves, but does not go backwards or sideways for no reason.
        now = distance.of(position)
        return {
            move: (biases[move] if left < now else min(biases[move], 0))
            - for_idling * (left >= nearest)
            - REPETITION_PENALTY * repeating.count((move.origin, move.target))
            for move, left in zip(moves, distance.after(position, moves).tolist(), strict=True)
        }

    def _nearest_approach(self, history: Sequence[Position]) -> tuple[int, int]:
        """The mover's least distance so far, and how many moves ago it was first reached."""
        turns = [*earlier_turns(history), history[-1]]
        distances = list(map(self.distances[history[-1].turn].of, turns))
        return min(distances), len(turns) - 1 - distances.index(min(distances))


def _advancing(position: Position, moves: list[Move], last_diagonal: int) -> list[Move]:
    """The forward moves of the stones up to this diagonal, or all moves if there are none."""
    bits = BITS[position.turn]
    forward = [
        move
        for move in moves
        if PROGRESS[bits[move.origin]] <= min(last_diagonal, PROGRESS[bits[move.target]] - 1)
    ]
    return forward or moves


def create(rules: Halma) -> SmallBoardPlain:
    return SmallBoardPlain(rules)
