"""A textbook alpha-beta search, as a baseline to measure the engine against."""

from collections.abc import Sequence
from random import Random

from firmware_sim.core.position import PASS, Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.games.halma.small_board.geometry import PROGRESS, Bitboard, encode_position
from firmware_sim.games.halma.small_board.moves import after, legal_moves, result
from firmware_sim.jit.compiling import compiled, typed
from firmware_sim.jit.intrinsics import lowest_bit
from firmware_sim.search.interface import INFINITE, WIN_SCORE

_DEPTH = 3


@compiled()
def _progress(stones: Bitboard) -> int:
    total = 0
    while stones:
        total += PROGRESS[lowest_bit(stones)]
        stones &= stones - 1
    return total


@typed(allocates=True)
def _alpha_beta(
    own: Bitboard, rival: Bitboard, first_moves: int, depth: int, alpha: int, beta: int
) -> int:
    ending = result(own, rival, first_moves)
    if ending:
        return ending * (WIN_SCORE - _DEPTH + depth)
    if depth == 0:
        return _progress(own) - _progress(rival)
    for move in legal_moves(own, rival):
        score = -_alpha_beta(rival, after(own, move), first_moves - 1, depth - 1, -beta, -alpha)
        alpha = max(alpha, score)
        if alpha >= beta:
            break
    return alpha


def textbook_move(rules: Rules, history: Sequence[Position], seed: int) -> Move:
    """Alpha-beta to depth 3 on the stones' distance from the far corner. The seed breaks ties."""
    position = history[-1]
    moves = sorted(rules.legal_moves(position), key=lambda move: move.path)
    Random(f"{seed} {position.move_number}").shuffle(moves)
    best, best_score = PASS, -INFINITE
    for move in moves:
        reply = encode_position(rules.play(position, move))
        score = -_alpha_beta(*reply, _DEPTH - 1, -INFINITE, -best_score)
        if score > best_score:
            best, best_score = move, score
    return best
