"""The groups of squares that the evaluation knows, and how their contents are numbered.

A pattern's contents are a number in base 3: 0 for an empty square, 1 for a disc of the side to
move and 2 for its rival's. A feature is that number, counted on from the shapes before it.
"""

from functools import cache
from itertools import accumulate, product
from typing import TypeAlias

import numpy as np

from firmware_sim.jit.structs import Array

_Pattern: TypeAlias = tuple[int, ...]

_SHAPES = [
    tuple(8 * int(name[1]) - 8 + "abcdefgh".index(name[0]) for name in names.split())
    for names in (
        "a1 b1 c1 a2 b2 c2 a3 b3 c3",
        "b2 a1 b1 c1 d1 e1 f1 g1 h1 g2",
        "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2",
        "a2 b2 c2 d2 e2 f2 g2 h2",
        "a3 b3 c3 d3 e3 f3 g3 h3",
        "a4 b4 c4 d4 e4 f4 g4 h4",
        "a1 b2 c3 d4 e5 f6 g7 h8",
        "b1 c2 d3 e4 f5 g6 h7",
        "c1 d2 e3 f4 g5 h6",
        "d1 e2 f3 g4 h5",
        "e1 f2 g3 h4",
    )
]

MOVE_COUNTS = 20
"""Two more features are no patterns: both sides' counts of moves, and the count of empties."""
_COUNTED = (MOVE_COUNTS**2, 65)


def _images(shape: _Pattern) -> list[_Pattern]:
    """Under the board's eight symmetries."""
    return [
        tuple((at % 8 * 8 + at // 8 if is_transposed else at) ^ mirror for at in shape)
        for is_transposed, mirror in product((False, True), (0o00, 0o07, 0o70, 0o77))
    ]


_PATTERNS = [
    (number, pattern)
    for number, shape in enumerate(_SHAPES)
    for pattern in {frozenset(image): image for image in _images(shape)}.values()
]
*_FIRSTS, FEATURES = accumulate((0, *(3 ** len(shape) for shape in _SHAPES), *_COUNTED))

FIRST_FEATURES = np.array([*(_FIRSTS[shape] for shape, _ in _PATTERNS), *_FIRSTS[-2:]], np.uint32)
LANES = len(FIRST_FEATURES)
"""A position has one feature in each."""
MOBILITY_LANE, EMPTIES_LANE = LANES - 2, LANES - 1


def digits_by_rank() -> Array:
    """For each rank and each set of discs on it, what they add to every pattern's number."""
    powers = np.zeros((64, LANES), np.uint16)
    for lane, (_, pattern) in enumerate(_PATTERNS):
        powers[list(pattern), lane] = 3 ** np.arange(len(pattern))
    discs = np.arange(256)[:, None] >> np.arange(8) & 1
    return np.array(discs @ powers.reshape(8, 8, LANES), np.uint16)


@cache
def weight_numbers() -> Array:
    """Which weight each feature has. Mirror images share theirs."""
    twins = np.arange(FEATURES)
    for shape, first in zip(_SHAPES, _FIRSTS, strict=False):
        numbers = twins[first : first + 3 ** len(shape)]
        for image in _images(shape):
            if image != shape and set(image) == set(shape):
                order = [shape.index(square) for square in image]
                digits = (numbers - first)[:, None] // 3 ** np.array(order) % 3
                numbers[:] = np.minimum(numbers, first + digits @ 3 ** np.arange(len(shape)))
                break
    return np.array(np.cumsum(twins == np.arange(FEATURES))[twins] - 1, np.uint32)
