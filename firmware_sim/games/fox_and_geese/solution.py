"""The exact score of every position, by retrograde analysis for all squares of the fox at once.

See https://www.chessprogramming.org/Retrograde_Analysis.
"""

from functools import cache
from itertools import chain, combinations
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from firmware_sim.core.board import Square
from firmware_sim.games.fox_and_geese.rules import BOARD, DARK_SQUARES, GOAL, rank_of, steps_down
from firmware_sim.search.interface import WIN_SCORE

_Scores: TypeAlias = NDArray[np.int16]

_IMPOSSIBLE = WIN_SCORE + 1
"""The score with two pieces on one square. A move that leads there is a loss at once."""
_INDEX = {square: index for index, square in enumerate(DARK_SQUARES)}
_BITS = np.int64(1) << np.arange(len(DARK_SQUARES))


def _indices(squares: list[Square], count: int) -> list[int]:
    """At the edge of the board, a step is listed several times."""
    return [_INDEX[square] for square in (squares * count)[:count]]


_FOX_STEPS = np.array([_indices(list(BOARD.neighbours[at]), 4) for at in DARK_SQUARES])
# A goose that cannot go on steps onto itself, which is never free.
_GOOSE_STEPS = np.array([_indices(steps_down(at) or [at], 2) for at in DARK_SQUARES])


class Solution(NamedTuple):
    flocks: NDArray[np.int64]
    """Each set of squares that the geese can stand on, as bits, in rising order."""
    fox_to_move: _Scores
    geese_to_move: _Scores
    """Both by flock and by the fox's square."""

    def score(self, fox: Square, geese: list[Square], is_foxs_turn: bool) -> int:
        flock = self.flocks.searchsorted(sum(1 << _INDEX[goose] for goose in geese))
        return int((self.fox_to_move if is_foxs_turn else self.geese_to_move)[flock, _INDEX[fox]])


@cache
def solution_for(goose_count: int) -> Solution:
    squares = combinations(range(len(DARK_SQUARES)), goose_count)
    geese = np.fromiter(chain.from_iterable(squares), np.intp).reshape(-1, goose_count)
    geese = geese[_BITS[geese].sum(axis=1).argsort()]
    flocks = _BITS[geese].sum(axis=1)
    # One more row than there are flocks: that is where a step onto another goose leads.
    shape = 2, len(flocks) + 1, len(DARK_SQUARES)
    fox_to_move, geese_to_move = np.full(shape, _IMPOSSIBLE, np.int16)
    # Each move of a goose leads to a flock that stands one rank lower in all.
    heights = np.array([rank_of(square) for square in DARK_SQUARES])[geese].sum(axis=1)
    for height in range(heights.min(), heights.max() + 1):
        layer = np.flatnonzero(heights == height)
        flock, standing = flocks[layer], geese[layer].T
        origins = _BITS[standing].repeat(2, axis=0)
        targets = _BITS[_GOOSE_STEPS[standing].swapaxes(1, 2)].reshape(origins.shape)
        successors = np.where(flock & targets, -1, flocks.searchsorted(flock ^ origins | targets))
        fox_on_goose = np.arange(len(layer)), standing

        scores = _best(fox_to_move[successors])
        scores[:, [_INDEX[square] for square in GOAL]] = -WIN_SCORE
        scores[fox_on_goose] = _IMPOSSIBLE
        geese_to_move[layer] = scores

        scores = _best(scores.T.copy()[_FOX_STEPS.T]).T
        scores[fox_on_goose] = _IMPOSSIBLE
        fox_to_move[layer] = scores
    return Solution(flocks, fox_to_move, geese_to_move)


def _best(successors: _Scores) -> _Scores:
    """The best score among the moves, which lie along the first axis. With none, it is a loss."""
    lowest: _Scores = successors.min(axis=0)
    return np.sign(lowest) - lowest
