"""The static eval: the sum of the weights of a position's patterns, at its stage of the game."""

from typing import Annotated

import numpy as np

from firmware_sim.games.reversi.engine.bitboards import SQUARES, Bitboard, targets
from firmware_sim.games.reversi.engine.patterns import (
    EMPTIES_LANE,
    FEATURES,
    FIRST_FEATURES,
    LANES,
    MOBILITY_LANE,
    MOVE_COUNTS,
)
from firmware_sim.games.reversi.engine.weights import CURVE_BITS, CURVES, TERM_UNIT, TERMS
from firmware_sim.jit.compiling import inner
from firmware_sim.jit.intrinsics import count_bits
from firmware_sim.jit.structs import Array
from firmware_sim.jit.vectors import loader, multiply_pairs, store, total
from firmware_sim.search.interface import MOVE_SCORE

_MOST = SQUARES * MOVE_SCORE - 1
"""A game that is won with every disc is better than any that goes on."""

_by_lane, _by_term = loader(LANES), loader(TERMS)


class FeatureExtractor:
    digits: Annotated[Array, np.uint16, 8, 256, LANES]
    """See `patterns.digits_by_rank`."""
    numbers: Annotated[Array, np.uint16, 64]
    """The features of the last position, by lane."""


class Knowledge:
    extractor: FeatureExtractor
    terms: Annotated[Array, np.int16, FEATURES, TERMS]


@inner(forceinline=True)
def extract_features(extractor: FeatureExtractor, own: Bitboard, rival: Bitboard) -> int:
    """Put the position's features into `extractor.numbers`, and return its empty squares' count."""
    ours, theirs = (
        _by_lane(extractor.digits[0, own & 255]),
        _by_lane(extractor.digits[0, rival & 255]),
    )
    for rank in range(1, 8):
        ours = ours + _by_lane(extractor.digits[rank, own >> 8 * rank & 255])
        theirs = theirs + _by_lane(extractor.digits[rank, rival >> 8 * rank & 255])
    store(extractor.numbers, ours + theirs + theirs)
    own_moves = min(count_bits(targets(own, rival)), MOVE_COUNTS - 1)
    rival_moves = min(count_bits(targets(rival, own)), MOVE_COUNTS - 1)
    extractor.numbers[MOBILITY_LANE] = own_moves * MOVE_COUNTS + rival_moves
    extractor.numbers[EMPTIES_LANE] = empties = count_bits(~(own | rival))
    return empties


@inner()
def evaluate_patterns(knowledge: Knowledge, discs: tuple[Bitboard, Bitboard]) -> int:
    """The score for the side to move, in hundredths of a disc."""
    curves = _by_term(CURVES[extract_features(knowledge.extractor, discs[0], discs[1])])
    terms = curves & 0
    for lane in range(LANES):
        feature = FIRST_FEATURES[lane] + knowledge.extractor.numbers[lane]
        terms = terms + _by_term(knowledge.terms[feature])
    score: int = total(multiply_pairs(terms, curves)) * TERM_UNIT >> CURVE_BITS
    return max(-_MOST, min(score, _MOST))
