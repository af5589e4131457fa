"""The plain engine of chess, on python-chess."""

from collections.abc import Iterator, Sequence

import chess
import numpy as np

from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.games.chess.engine.human.strength import (
    LEVELS_WITHOUT_SEARCH,
    faces_bare_king,
    likings,
)
from firmware_sim.games.chess.engine.plain_network import network_outputs
from firmware_sim.games.chess.engine.weights import MATERIAL, MOST_MATERIAL, SURE_WIN
from firmware_sim.games.chess.translation import board_of, our_move
from firmware_sim.search.interface import UNHURRIED, Pace, Stop
from firmware_sim.search.levels import Level
from firmware_sim.search.plain import PlainEngine

_VALUES = dict(zip(chess.PIECE_TYPES, (*MATERIAL, 0), strict=True))

_PLIES_OF_ALL_CAPTURES = 2
"""Further past the horizon, only captures that win material at first sight are tried."""
_MATING_DEPTH = 3


def evaluate(board: chess.Board) -> int:
    """The static evaluation for the side to move: material, the network, and known endings."""
    own, rival = _material(board, board.turn), _material(board, not board.turn)
    if min(own, rival) == 0 and (mating := _mop_up(board, board.turn == bool(own))):
        return own + mating if own else -rival - mating
    score = own - rival + _network_output(board)
    leader, force = (board.turn, own) if score > 0 else (not board.turn, rival)
    # Without pawns, neither one minor piece nor two knights can force a mate.
    is_too_little = force <= _VALUES[chess.BISHOP] or (
        force == 2 * _VALUES[chess.KNIGHT] and min(own, rival) == 0
    )
    return int(score / 16) if is_too_little and not board.pieces_mask(chess.PAWN, leader) else score


def _material(board: chess.Board, side: chess.Color) -> int:
    values = (value * board.pieces_mask(kind, side).bit_count() for kind, value in _VALUES.items())
    return min(sum(values), MOST_MATERIAL)


def _king(board: chess.Board, side: chess.Color) -> chess.Square:
    return chess.msb(board.kings & board.occupied_co[side])


def _mop_up(board: chess.Board, winner: chess.Color) -> int:
    """Against a bare king: a score for driving it to a corner, or 0 if pieces alone cannot mate."""
    prey = _king(board, not winner)
    file, rank = chess.square_file(prey), chess.square_rank(prey)
    score = SURE_WIN + 8 * (14 - chess.square_manhattan_distance(_king(board, winner), prey))
    light, dark = board.bishops & chess.BB_LIGHT_SQUARES, board.bishops & chess.BB_DARK_SQUARES
    if board.rooks | board.queens or (light and dark):
        return score + 10 * (abs(2 * file - 7) + abs(2 * rank - 7))
    if board.knights and board.bishops:  # Only the bishop's own corners will do.
        return score + 30 * abs(file - rank if light else file + rank - 7)
    return 0


def _network_output(board: chess.Board) -> int:
    sides = board.turn, not board.turn
    men = [[[board.pieces_mask(kind, side)] for kind in chess.PIECE_TYPES] for side in sides]
    bitboards = np.array(men, np.uint64)
    return int(network_outputs(*(bitboards if board.turn else bitboards.byteswap()))[0])


class ChessPlain(PlainEngine):
    levels = dict.fromkeys(range(1, LEVELS_WITHOUT_SEARCH + 1), Level())
    has_quiescence = True

    def evaluate(self, position: Position) -> int:
        """The evaluation fades as the fifty moves run out, so that the winner gets on with it."""
        board = board_of(position)
        return evaluate(board) * (256 - min(board.halfmove_clock, 100)) + 128 >> 8

    def ordered_moves(self, position: Position) -> list[Move]:
        board = board_of(position)
        moves = sorted(board.legal_moves, key=lambda move: _mvv_lva(board, move), reverse=True)
        return list(map(our_move, moves))

    def is_quiet(self, position: Position) -> bool:
        return not self.rules.in_check(position)

    def captures(self, position: Position, plies_past_horizon: int) -> Iterator[Move]:
        board = board_of(position)
        promotions = board.generate_legal_moves(board.pawns, chess.BB_BACKRANKS & ~board.occupied)
        moves = [*board.generate_legal_captures(), *promotions]
        for move in sorted(moves, key=lambda move: _mvv_lva(board, move), reverse=True):
            gain, minus_attacker = _mvv_lva(board, move)
            if board.is_attacked_by(not board.turn, move.to_square):
                gain += minus_attacker
            is_sound = gain > 0 or (gain > -20 and plies_past_horizon < _PLIES_OF_ALL_CAPTURES)
            if is_sound and move.promotion in (None, chess.QUEEN):
                yield our_move(move)

    def play(
        self, history: Sequence[Position], level: int, seed: int, stop: Stop, pace: Pace = UNHURRIED
    ) -> Iterator[Move]:
        return self.play_at_rating(history, self.rules.ratings[level - 1], seed, stop, pace)

    def play_at_rating(
        self,
        history: Sequence[Position],
        rating: int,
        seed: int,
        stop: Stop,
        pace: Pace = UNHURRIED,
    ) -> Iterator[Move]:
        """Draw a move from the model of people's play, with no search whatever the rating."""
        if faces_bare_king(history[-1]):
            *_, report = self.search(history, pace.limits(None, _MATING_DEPTH), Stop())
            yield report.line[0]
        else:
            liked = likings(self.rules, history, rating, seed)
            yield max(liked, key=liked.__getitem__)


def _mvv_lva(board: chess.Board, move: chess.Move) -> tuple[int, int]:
    """Most valuable victim, least valuable attacker: https://www.chessprogramming.org/MVV-LVA"""
    victim = chess.PAWN if board.is_en_passant(move) else board.piece_type_at(move.to_square)
    gain = sum(_VALUES[kind] for kind in (victim, move.promotion) if kind)
    return gain, -_VALUES[board.piece_type_at(move.from_square) or chess.PAWN]


def create(rules: Rules) -> PlainEngine:
    return ChessPlain(rules)
