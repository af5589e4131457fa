"""What the plain engines of all Halma boards share: the network, the distance, and the race."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from firmware_sim.core.board import Side, Square
from firmware_sim.core.position import PASS, Move, Position
from firmware_sim.games.halma.rules import Halma
from firmware_sim.games.halma.weights import TO_SCORE, Weights
from firmware_sim.search.interface import DECISIVE, MOVE_SCORE, WIN_SCORE, Limits, Report, Stop
from firmware_sim.search.plain import PlainEngine
from firmware_sim.search.weights import screlu

Formation = frozenset[Square]
"""The squares of one side's stones."""

_Integers = NDArray[np.int64]
_SETBACK = MOVE_SCORE // 4
"""A race looks no further along a later move that raises the distance by more than this."""


class Distance:
    """A hand-made estimate of the moves that a side still needs, in hundredths.

    It adds up each stone's square cost, a charge for the rearmost stone, and one for each stone
    whose parity class, which no jump changes, has no square left for it in the goal.
    """

    def __init__(
        self,
        rules: Halma,
        side: Side,
        costs: Mapping[Square, int],
        rear_costs: Mapping[Square, int],
        parity_cost: int,
    ) -> None:
        points = rules.board.points
        self._side, self._parity_cost = side, parity_cost
        self._numbers = {square: number for number, square in enumerate(points)}
        self._rear_costs = np.array([rear_costs[square] for square in points])
        # For each square its cost, and then a 1 for its parity class.
        self._terms = np.zeros((len(points), 5), np.int64)
        for number, (square, (file, rank)) in enumerate(points.items()):
            self._terms[number, [0, 1 + file % 2 * 2 + rank % 2]] = costs[square], 1
        self._goal_classes = self._terms[self._indices([*rules.goals[side]]), 1:].sum(axis=0)

    def of(self, position: Position) -> int:
        stones = self._indices(position.squares_of(self._side))
        return int(self._total(self._terms[stones].sum(axis=0), self._rear_costs[stones].max()))

    def after(self, position: Position, moves: Sequence[Move]) -> _Integers:
        """The distance after each of these moves of the side."""
        stones = self._indices(position.squares_of(self._side))
        origins = self._indices([move.path[0] for move in moves])
        targets = self._indices([move.path[-1] for move in moves])
        terms = self._terms[stones].sum(axis=0) - self._terms[origins] + self._terms[targets]
        moved = np.where(stones == origins[:, None], targets[:, None], stones)
        return self._total(terms, self._rear_costs[moved].max(axis=1))

    def _total(self, terms: _Integers, rear_cost: _Integers) -> _Integers:
        misfits = np.maximum(terms[..., 1:] - self._goal_classes, 0).sum(axis=-1)
        total: _Integers = terms[..., 0] + rear_cost + self._parity_cost * misfits
        return total

    def _indices(self, squares: Sequence[Square]) -> _Integers:
        return np.array([self._numbers[square] for square in squares], np.int64)


class Race(NamedTuple):
    """How to search for the quickest way into the goal, as if the rivals stood still."""

    width: int
    moves: int
    is_undisturbed: bool
    """Whether the rivals are out of the way, so that a plan can be followed to its end."""


class _Plan(NamedTuple):
    rank: int
    first_move: Move
    position: Position
    last_move: Move


class PlainHalma(PlainEngine):
    """It looks one ply ahead, at all moves at once, and ends a game by a race."""

    rules: Halma

    def __init__(
        self,
        rules: Halma,
        weights: Weights,
        features: Mapping[Side, Mapping[Side, Mapping[Square, int]]],
        distances: Mapping[Side, Distance],
    ) -> None:
        """`features` is the network's input for a stone, by the mover, its owner and its square."""
        super().__init__(rules)
        self._weights, self._features, self.distances = weights, features, distances

    @abstractmethod
    def leads(self, position: Position, moves: Sequence[Move]) -> _Integers:
        """The mover's lead after each move, where that does not end the game."""

    @abstractmethod
    def race_for(self, history: Sequence[Position]) -> Race | None:
        """The race that decides the move, if the evaluation is not to."""

    def input_weights_for(self, position: Position) -> NDArray[np.int16]:
        return self._weights.input_weights

    def network_outputs(self, position: Position, mover: Side, moves: Sequence[Move]) -> _Integers:
        """The network's output after each move of the mover. After a pass it is the position's."""
        features, weights = self._features[mover], self._weights
        rows = self.input_weights_for(position).reshape(-1, len(weights.unit_biases))
        stones = [features[stone.side or mover][at] for at, stone in position.pieces.items()]
        accumulator = (weights.unit_biases + rows[stones].sum(axis=0))[None]
        if PASS not in moves:
            own = features[mover]
            lifted = rows[[own[move.path[0]] for move in moves]]
            accumulator = accumulator - lifted + rows[[own[move.path[-1]] for move in moves]]
        totals = screlu(accumulator) @ weights.output_weights.astype(np.int64)
        outputs: _Integers = (totals * TO_SCORE >> 32) + int(weights.output_bias)
        return outputs

    def static_scores(self, position: Position, moves: Sequence[Move]) -> list[int]:
        if PASS in moves:
            return [0]
        endings = self.endings(position, moves)
        leads: list[int] = self.leads(position, moves).tolist()
        return [endings.get(move, lead) for move, lead in zip(moves, leads, strict=True)]

    def endings(self, position: Position, moves: Sequence[Move]) -> dict[Move, int]:
        """The scores of the moves that end the game. Only one that leaves a goal full can."""
        rules, scores = self.rules, {}
        gaps = [goal - position.pieces.keys() for goal in rules.goals.values()]
        last_gaps = {square for squares in gaps if len(squares) == 1 for square in squares}
        for move in moves:
            may_end = move.path[-1] in last_gaps or not all(gaps)
            if may_end and (outcome := rules.outcome(rules.play(position, move))):
                scores[move] = WIN_SCORE - 1 if outcome.winner is position.turn else 1 - WIN_SCORE
        return scores

    def deepen(
        self, history: Sequence[Position], biases: Mapping[Move, int], limits: Limits, stop: Stop
    ) -> Iterator[Report]:
        race = None if PASS in biases else self.race_for(history)
        for report in super().deepen(history, biases, limits, stop):
            if race and abs(report.score) < DECISIVE:
                yield replace(report, line=(self._first_move_of(race, history[-1], biases),))
                return
            yield report

    def _first_move_of(self, race: Race, position: Position, biases: Mapping[Move, int]) -> Move:
        """A beam search, which keeps only the nearest few formations after each move."""
        side = position.turn
        beam, seen = [_Plan(0, PASS, position, PASS)], {formation_of(position, side)}
        best, best_value = next(iter(biases)), WIN_SCORE
        for length in range(1, race.moves + 1):
            candidates, wins = [], []
            for plan in beam:
                for move, distance in self._continuations(plan, biases):
                    first = move if length == 1 else plan.first_move
                    if distance is None:
                        wins.append(first)
                        continue
                    value = distance + length - biases[first]
                    if race.is_undisturbed:  # Of two ways to one formation, the one gaining early.
                        rank = value + plan.rank // 4
                    else:  # Late gains may never come, so the mean along the way counts.
                        rank = value + plan.rank
                        value = rank // length
                    candidates.append(_Plan(rank, first, plan.position, move))
                    if value < best_value:
                        best, best_value = first, value
            if wins:
                return max(wins, key=biases.__getitem__)
            beam = []
            for plan in sorted(candidates, key=lambda plan: plan.rank):
                after = replace(self.rules.play(plan.position, plan.last_move), turn=side)
                if (formation := formation_of(after, side)) not in seen:
                    seen.add(formation)
                    beam.append(plan._replace(position=after))
                if len(beam) == race.width:
                    break
        return best

    def _continuations(
        self, plan: _Plan, first_moves: Mapping[Move, int]
    ) -> Iterator[tuple[Move, int | None]]:
        """The moves that may go on with a plan, each with its distance: None if it wins."""
        position, is_first = plan.position, plan.first_move == PASS
        moves = sorted_moves(first_moves if is_first else self.rules.legal_moves(position))
        distance, endings = self.distances[position.turn], self.endings(position, moves)
        farthest = WIN_SCORE if is_first else distance.of(position) + _SETBACK
        for move, left in zip(moves, distance.after(position, moves).tolist(), strict=True):
            if endings and move in endings:
                if endings[move] > 0:
                    yield move, None
            elif left <= farthest:
                yield move, left


def sorted_moves(moves: Iterable[Move]) -> list[Move]:
    """In an order that does not depend on how the position was reached."""
    return sorted(moves, key=lambda move: move.path)


def formation_of(position: Position, side: Side) -> Formation:
    return frozenset(position.squares_of(side))


def earlier_turns(history: Sequence[Position]) -> list[Position]:
    """The positions in which the side to move had its previous turns, oldest first."""
    return [past for past in history[:-1] if past.turn is history[-1].turn]


def moves_back(history: Sequence[Position]) -> Iterator[tuple[Square, Square]]:
    """Origin and target of each move that would repeat a formation, as often as it has stood."""
    side = history[-1].turn
    now = formation_of(history[-1], side)
    for then in (formation_of(past, side) for past in earlier_turns(history)):
        if len(now - then) == 1:
            (origin,), (target,) = now - then, then - now
            yield origin, target
