"""The plain engine of checkers, which plays levels 1 to 4."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from math import comb
from random import Random
from typing import Self

from firmware_sim.core.board import Side
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.games.checkers.board import KING, NUMBERS
from firmware_sim.games.checkers.engine.levels import PLAIN_LEVELS, PlainLevel, easily_missed
from firmware_sim.games.checkers.engine.weights import (
    KING_SCORE,
    KINGS_ONLY,
    PER_POINT,
    SHIPPED,
    SPANS,
    shipped_weights,
)
from firmware_sim.games.checkers.rules import captured_by, captures
from firmware_sim.search.interface import MOVE_SCORE, WIN_SCORE
from firmware_sim.search.levels import Level, random_below
from firmware_sim.search.plain import PlainEngine
from firmware_sim.search.weights import screlu


class CheckersPlain(PlainEngine):
    levels = PLAIN_LEVELS
    has_quiescence = True

    _known_pieces = KINGS_ONLY
    """The tablebase is probed in positions with no more pieces than this."""

    def evaluate(self, position: Position) -> int:
        weights, features, material = shipped_weights(), [], 0
        for square, piece in position.pieces.items():
            is_king, is_rivals = piece.kind == KING, piece.side is not position.turn
            features.append(64 * is_king + 32 * is_rivals + _seen_by(position.turn, square))
            material += (KING_SCORE if is_king else MOVE_SCORE) * (-1 if is_rivals else 1)
        bucket = (len(features) - 1) // 4
        accumulator = weights.unit_biases[bucket] + weights.input_weights[features].sum(axis=0)
        output = int(screlu(accumulator) @ weights.output_weights[bucket])
        return material + (output + PER_POINT // 2) // PER_POINT

    def exact_score(self, position: Position) -> int | None:
        score = super().exact_score(position)
        if score is not None or self._balance(position) not in SHIPPED or any(captures(position)):
            return score
        plies = int(shipped_weights().endings[_table_index(position)]) - 1
        return 0 if plies < 0 else WIN_SCORE - plies if plies % 2 else plies - WIN_SCORE

    def is_quiet(self, position: Position) -> bool:
        """Neither side has a capture, and the tablebase is not a ply away."""
        passed = replace(position, turn=self.rules.side_after(position.turn))
        return not (any(captures(position)) or any(captures(passed)) or self._balance(position))

    def handicapped(self, position: Position, level: Level, chance: Random) -> Self:
        assert isinstance(level, PlainLevel)
        engine = copy(self)
        engine._known_pieces = level.known_pieces
        if (
            len(position.pieces) > level.known_pieces
            and random_below(100, chance) < level.carelessness
        ):
            engine.has_quiescence, engine.max_depth = False, 1
        return engine

    def root_biases(
        self, history: Sequence[Position], moves: Sequence[Move], level: Level, seed: int
    ) -> dict[Move, int]:
        position = history[-1]
        biases = level.biases(
            moves,
            self.chance(position, seed),
            lambda move: easily_missed(self.rules, position, move),
        )
        return {move: bias + level.greed * len(captured_by(move.path)) for move, bias in biases}

    def _balance(self, position: Position) -> tuple[int, int] | None:
        """How many pieces the mover and its rival have, if the tablebase has that ending."""
        pieces = position.pieces.values()
        if len(pieces) > self._known_pieces:
            return None
        own = len(position.squares_of(position.turn))
        is_known = len(pieces) < KINGS_ONLY or all(piece.kind == KING for piece in pieces)
        return balance if is_known and (balance := (own, len(pieces) - own)) in SPANS else None


def _seen_by(side: Side, square: str) -> int:
    """The square's number from 0 to 31, counted from this side's back rank."""
    return NUMBERS[square] - 1 if side is Side.BLACK else 32 - NUMBERS[square]


def _table_index(position: Position) -> int:
    """By the pieces' kinds, and the rank of each side's squares among all sets of that size."""
    own, rival = (
        sorted(
            (_seen_by(position.turn, square), piece.kind != KING)
            for square, piece in position.pieces.items()
            if (piece.side is position.turn) is is_own
        )
        for is_own in (True, False)
    )
    index = 0
    for _, is_man in own + rival:
        index = 2 * index + is_man
    for pieces in (own, rival):
        rank = sum(comb(square, count) for count, (square, _) in enumerate(pieces, 1))
        index = index * comb(32, len(pieces)) + rank
    return SPANS[len(own), len(rival)].start + index


def create(rules: Rules) -> PlainEngine:
    return CheckersPlain(rules)
