"""The shortest forced win by plain recursion, on the moves that test_moves.py checks."""

from firmware_sim.core.position import Move, Position
from firmware_sim.games.halma.small_board.geometry import GOAL, encode_position
from firmware_sim.games.halma.small_board.moves import after, legal_moves, result
from firmware_sim.games.halma.variants import HALMA
from firmware_sim.jit.compiling import typed
from firmware_sim.jit.intrinsics import count_bits, reverse_bits


@typed(allocates=True)
def _is_forced(own: int, rival: int, plies: int) -> bool:
    """Whether the side that makes the last of these plies has won by then."""
    is_attacker = plies % 2 == 1
    if is_attacker and count_bits(GOAL & ~own & ~reverse_bits(rival)) > (plies + 1) // 2:
        return False
    for move in legal_moves(own, rival):
        moved = after(own, move)
        ending = result(rival, moved, 0)
        if ending:
            attacker_wins = (ending < 0) == is_attacker
        else:
            attacker_wins = plies > 1 and _is_forced(rival, moved, plies - 1)
        if attacker_wins == is_attacker:
            return is_attacker
    return not is_attacker


def moves_to_win(position: Position, most: int) -> int | None:
    own, rival, _ = encode_position(position)
    return next((n for n in range(1, most + 1) if _is_forced(own, rival, 2 * n - 1)), None)


def wins_in(position: Position, move: Move, moves: int) -> bool:
    """Whether this move is the first of a forced win in so many."""
    played = HALMA.play(position, move)
    if outcome := HALMA.outcome(played):
        return outcome.winner is position.turn
    return moves > 1 and _is_forced(*encode_position(played)[:2], 2 * moves - 2)
