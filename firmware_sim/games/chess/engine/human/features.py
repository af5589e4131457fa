"""What a person might notice about each legal move, as the inputs of the policy network.

Every position is turned so that the side to move plays up the board. Nothing here searches: the
only look ahead is at what stands en prise after the move, and at the static evaluation there.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import chess
import numpy as np
from numpy.typing import NDArray

from firmware_sim.games.chess.engine.attack_maps import (
    BISHOP,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    VALUES,
    Bitboards,
    Men,
    attacks_of,
    count,
    union,
)
from firmware_sim.games.chess.engine.plain_network import network_outputs
from firmware_sim.games.chess.engine.weights import MATERIAL

Column: TypeAlias = NDArray[Any]
"""One number or truth value for each move."""

_ONE = np.uint64(1)
_PAWN_SCORE = MATERIAL[PAWN]


class Choice(NamedTuple):
    """A position in which a player has to choose, in plain numbers."""

    men: tuple[int, ...]
    """The mover's six bitboards, then the rival's."""
    footprints: tuple[int, ...]
    """Where the rival's last move began and ended, then the mover's own; 0 if it is not known."""
    circumstances: tuple[int, ...]
    """The rating in steps of 25 from 1500, and other small numbers that hold for every move."""
    moves: tuple[tuple[int, int, int, bool], ...]
    """Each one's origin, target, the kind that a pawn becomes or 0, and whether it mates."""


class Inputs(NamedTuple):
    """The network's inputs for some choices, whose moves follow one another."""

    move_counts: NDArray[np.int64]
    """By choice."""
    men: Men
    """The twelve bitboards, by choice."""
    squares: NDArray[np.int16]
    """By move: its origin and its target, each numbered together with the kind that moves."""
    facts: NDArray[np.int8]
    """By move and fact."""


def choice_in(
    boards: Sequence[chess.Board], moves: Sequence[chess.Move], rating: int, is_bullet: bool = False
) -> Choice:
    """The choice among these moves on the last board. The two boards before it are of use too."""
    board, before = boards[-1], boards[max(-len(boards), -2)]
    own, rival = board.turn, not board.turn
    men = [board.pieces_mask(kind, side) for side in (own, rival) for kind in chess.PIECE_TYPES]
    footprints = []
    for side, old, new in ((rival, before, board), (own, boards[max(-len(boards), -3)], before)):
        left, reached = old.occupied_co[side], new.occupied_co[side]
        footprints += [left & ~reached, reached & ~left]
    turned = 0 if own == chess.WHITE else 56
    if turned:
        men, footprints = ([chess.flip_vertical(each) for each in row] for row in (men, footprints))
    captured = sum(
        value * (before.pieces_mask(kind, own) & ~board.occupied_co[own]).bit_count()
        for kind, value in zip(chess.PIECE_TYPES, VALUES, strict=True)
    )
    circumstances = (
        (rating - 1500) // 25,
        is_bullet,
        captured,
        min(board.ply(), 100),
        min(board.ply(), 12),
        len(moves) // 2,
        board.has_castling_rights(own),
    )
    return Choice(
        tuple(men),
        tuple(footprints),
        circumstances,
        tuple(
            (
                move.from_square ^ turned,
                move.to_square ^ turned,
                (move.promotion or 1) - 1,
                _mates(board, move),
            )
            for move in moves
        ),
    )


def inputs_for(choices: Sequence[Choice]) -> Inputs:
    counts = np.array([len(choice.moves) for choice in choices])
    men = np.array([choice.men for choice in choices], np.uint64).T
    moves = _Moves(choices, men, counts)
    circumstances = np.array([choice.circumstances for choice in choices]).repeat(counts, axis=0)
    columns = [*circumstances.T, *moves.facts()]
    facts = np.array([np.clip(column, -127, 127) for column in columns], np.int8).T
    squares = np.array([moves.origin, moves.target + 6 * 64]) + 64 * moves.kind
    return Inputs(counts, men, squares.T.astype(np.int16), np.ascontiguousarray(facts))


def _mates(board: chess.Board, move: chess.Move) -> bool:
    """Most moves are ruled out by geometry, which is much quicker than making them."""
    king = chess.msb(board.kings & board.occupied_co[not board.turn])
    is_near = chess.BB_KNIGHT_ATTACKS[king] & chess.BB_SQUARES[move.to_square]
    is_in_line = chess.BB_RAYS[king][move.to_square] or chess.BB_RAYS[king][move.from_square]
    if not (is_near or is_in_line or board.is_castling(move) or board.is_en_passant(move)):
        return False
    board.push(move)
    is_mate = board.is_checkmate()
    board.pop()
    return is_mate


class _Side:
    """One side's men in many positions, and the dangers that they are in."""

    def __init__(self, men: Men, occupied: Bitboards, forward: int) -> None:
        self.men, self.all = men, union(men)
        self.attacks = attacks_of(men, occupied, forward)
        self.checks = attacks_of(np.tile(men[KING], (6, 1)), occupied, forward).by_kind
        """By kind: from where the rival's would give check."""
        self.rival: _Side = self

    @cached_property
    def exposure(self) -> tuple[Bitboards, Column]:
        """The men that are en prise, and the most pawns that one capture and recapture cost."""
        own, rival = self.attacks, self.rival.attacks
        en_prise, worst = np.zeros_like(self.all), np.zeros(len(self.all), np.int64)
        weak = rival.once & ~own.once
        outnumbered = rival.twice & ~own.twice
        for victim in range(KING):
            losses = [(weak, VALUES[victim])]
            for attacker in range(KING):
                if (gain := VALUES[victim] - VALUES[attacker]) > 0:
                    losses.append((rival.by_kind[attacker], gain))
                elif gain == 0:
                    losses.append((rival.by_kind[attacker] & outnumbered, 1))
            for squares, loss in losses:
                exposed = self.men[victim] & squares
                en_prise |= exposed
                worst = np.maximum(worst, loss * (exposed != 0))
        return en_prise, worst

    def dangers(self) -> Iterator[Column]:
        own, rival, ring = self.attacks, self.rival.attacks, self.attacks.by_kind[KING]
        checks = self.checks & rival.by_kind & ~self.rival.all
        unguarded = ~own.once | (ring & ~own.twice & rival.twice)
        yield self.exposure[1]
        yield count(self.exposure[0])
        yield self.men[KING] & rival.once != 0
        yield count(union(checks[KNIGHT:KING]) & unguarded)
        yield checks[QUEEN] & ring & unguarded != 0
        yield count(ring & ~self.all & ~rival.once)
        yield count(ring & rival.once)
        yield count(own.once & ~self.all)
        yield count(self.all & ~own.once)

    def about(self, square: Bitboards) -> Iterator[Column]:
        """Who attacks a square, and who defends it."""
        own, rival = self.attacks, self.rival.attacks
        by_kind = rival.by_kind
        attackers = by_kind[PAWN], by_kind[KNIGHT] | by_kind[BISHOP], *by_kind[ROOK:], rival.twice
        for squares in (*attackers, own.once, own.twice, own.by_kind[PAWN]):
            yield squares & square != 0
        yield (self.exposure[0] | self.rival.exposure[0]) & square != 0


def _mover_in(own: Men, rival: Men) -> _Side:
    occupied = union(own) | union(rival)
    mover, other = _Side(own, occupied, 1), _Side(rival, occupied, -1)
    mover.rival, other.rival = other, mover
    return mover


class _Moves:
    """All the moves of some choices, each with the position before it and after it."""

    def __init__(self, choices: Sequence[Choice], men: Men, counts: NDArray[np.int64]) -> None:
        moves = np.array([move for choice in choices for move in choice.moves], np.int64)
        self.origin, self.target, self._promotion, self._is_mate = moves.T
        self._counts = counts
        self._from, self._to = _bit(self.origin), _bit(self.target)
        footprints = np.array([choice.footprints for choice in choices], np.uint64).T
        self._footprints = footprints.repeat(counts, axis=1)
        own, rival = np.split(men.repeat(counts, axis=1), 2)
        self.kind = (own & self._from != 0).argmax(axis=0)
        self._is_castling = (self.kind == KING) & (abs(self.target - self.origin) == 2)
        self._before = _mover_in(own, rival)
        self._after = _mover_in(*self._played(own, rival))

    def facts(self) -> Iterator[Column]:
        before, after = self._before, self._after
        for old, new in ((before, after), (before.rival, after.rival)):
            for was, now in zip(old.dangers(), new.dangers(), strict=True):
                yield from (was, now.astype(np.int64) - was)
        yield from before.about(self._from)
        yield from before.about(self._to)
        yield from after.about(self._to)
        yield from self._nature()
        yield from self._aims()
        yield from self._scores()

    def _played(self, own: Men, rival: Men) -> tuple[Men, Men]:
        arriving = np.maximum(self.kind * (self._promotion == 0), self._promotion)
        own = own & ~self._from | self._to * (np.arange(6)[:, None] == arriving)
        rooks_path = np.where(self.target == chess.G1, 0b10100000, 0b1001) * self._is_castling
        own[ROOK] ^= rooks_path.astype(np.uint64)
        is_diagonal = (self.kind == PAWN) & (self.target % 8 != self.origin % 8)
        is_en_passant = is_diagonal & (union(rival) & self._to == 0)
        return own, rival & ~_bit(self.target - 8 * is_en_passant)

    def _nature(self) -> Iterator[Column]:
        """What moves, how far, and what it takes."""
        before, after = self._before, self._after
        taken = before.rival.men != after.rival.men
        gain = np.array(VALUES) @ taken
        is_contested = after.rival.attacks.once & self._to != 0
        yield from (self.kind == kind for kind in range(6))
        yield from taken[:KING]
        yield from (gain, gain - np.array(VALUES)[self.kind] * is_contested)
        yield gain - after.exposure[1]
        yield from (self._is_mate, self._is_castling, self._promotion == QUEEN, self._promotion > 0)
        yield _distance(self.origin, self.target)
        yield self.target // 8 - self.origin // 8
        yield self.target // 8 < self.origin // 8
        for king in (before.men[KING], before.rival.men[KING]):
            near = _distance(self.target, _square(king))
            yield from (near, near - _distance(self.origin, _square(king)))
        ahead = np.uint64(0x0101010101010100) << self.target.astype(np.uint64)
        stoppers = after.rival.men[PAWN] | after.rival.attacks.by_kind[PAWN]
        yield from (stoppers & ahead == 0, after.men[PAWN] & ahead == 0)
        yield np.array(VALUES) @ count(before.rival.men)

    def _aims(self) -> Iterator[Column]:
        """What the piece attacks and defends from its new square, and how it answers the rival."""
        before, after = self._before, self._after
        left, reached, own_left, own_reached = self._footprints
        occupied = after.all | after.rival.all
        aims = attacks_of(after.men & self._to, occupied, 1).once
        behind = attacks_of(after.men & self._to, occupied & ~aims, 1).once & ~aims
        threats = attacks_of(before.rival.men & reached, before.all | before.rival.all, -1).once
        yield from (count(aims & men) for men in after.rival.men)
        yield from (behind & men != 0 for men in after.rival.men[ROOK:])
        yield from (count(aims & ~after.all), count(aims & after.rival.exposure[0]))
        yield count(aims & after.rival.attacks.by_kind[KING])
        yield aims & before.exposure[0] != 0
        yield aims & before.attacks.by_kind[KING] & before.rival.attacks.once != 0
        yield from (aims & reached != 0, threats & self._from != 0, threats & self._to != 0)
        yield from (threats & before.exposure[0] != 0, threats & after.exposure[0] != 0)
        yield from (self._to & reached != 0, self._to & left != 0)
        yield from (self._from & own_reached != 0, self._to & own_left != 0)
        for footprint in (reached, own_reached):
            for square in (self.origin, self.target):
                yield np.where(footprint, _distance(square, _square(footprint)), 4)

    def _scores(self) -> Iterator[Column]:
        """The static evaluation after each move, as it is and less what then stands en prise."""
        static = -_evaluations(self._after.rival.men.byteswap(), self._after.men.byteswap())
        settled = static - _PAWN_SCORE * self._after.exposure[1]
        starts = self._counts.cumsum() - self._counts
        for scores in (static, settled):
            best = np.maximum.reduceat(scores, starts).repeat(self._counts)
            shortfall = best - scores
            yield from (best // 16, shortfall // 12, np.minimum(shortfall // 2, 60), shortfall == 0)


def _evaluations(own: Men, rival: Men) -> NDArray[np.int64]:
    """The engine's network and material, for `own` to move and playing up the board."""
    material = sum(value * (count(own[k]) - count(rival[k])) for k, value in enumerate(MATERIAL))
    return network_outputs(own, rival) + material


def _bit(squares: Column) -> Bitboards:
    return _ONE << squares.astype(np.uint64)


def _square(bits: Bitboards) -> Column:
    """The lowest square of each bitboard."""
    return count((bits & (~bits + _ONE)) - _ONE)


def _distance(one: Column, other: Column) -> Column:
    """In moves of a king."""
    steps: Column = np.maximum(abs(one % 8 - other % 8), abs(one // 8 - other // 8))
    return steps
