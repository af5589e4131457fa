"""Proves the shortest win by a full-width search, like a mate search in chess.

The selective search cannot be trusted with this. To the evaluation, a move that holds up the rival
is as good as one that ends the game sooner, and the quiet first move of a win looks like neither.
"""

from firmware_sim.games.halma.small_board.candidates import put_first
from firmware_sim.games.halma.small_board.geometry import ANYWHERE, GOAL, STONES, Bitboard
from firmware_sim.games.halma.small_board.moves import after, list_moves, result
from firmware_sim.games.halma.small_board.workspace import Workspace
from firmware_sim.jit.compiling import typed
from firmware_sim.jit.intrinsics import count_bits, reverse_bits
from firmware_sim.search.budget import must_halt
from firmware_sim.search.interface import WIN_SCORE
from firmware_sim.search.pv import update_pv


@typed()
def _list_tries(work: Workspace, own: Bitboard, rival: Bitboard, onto: Bitboard, ply: int) -> int:
    """List the moves and count them. The last that decided this ply comes first, as a killer."""
    count = list_moves(own, rival, onto, work.targets, work.candidates[ply])
    put_first(work.candidates[ply], count, work.pv.moves[ply, 0])
    work.budget.nodes += 1
    return count


@typed()
def _wins(work: Workspace, own: Bitboard, rival: Bitboard, ply: int, moves: int) -> bool:
    """Whether the side to move can force a win in so many moves. Also false if it is halted."""
    unclaimed = GOAL & ~reverse_bits(rival)
    moves_to_spare = moves - count_bits(unclaimed & ~own)
    if moves_to_spare < 0:
        return False
    for index in range(_list_tries(work, own, rival, ANYWHERE if moves_to_spare else GOAL, ply)):
        move = work.candidates[ply, index]
        moved = after(own, move)
        if count_bits(unclaimed & ~moved) >= moves:
            continue
        work.pv.lengths[ply + 1] = 0
        ending = result(rival, moved, work.first_moves - ply - 1)
        succeeds = ending < 0
        if not ending and moves > 1:
            if must_halt(work.budget):
                return False
            for reply_index in range(_list_tries(work, rival, moved, ANYWHERE, ply + 1)):
                reply = work.candidates[ply + 1, reply_index]
                replied = after(rival, reply)
                work.pv.lengths[ply + 2] = 0
                ending = result(moved, replied, work.first_moves - ply - 2)
                succeeds = ending > 0 if ending else _wins(work, moved, replied, ply + 2, moves - 1)
                is_longest_defence = work.pv.lengths[ply + 2] >= work.pv.lengths[ply + 1]
                if is_longest_defence or not succeeds:
                    update_pv(work.pv, ply + 1, reply)
                if not succeeds:
                    break
        if succeeds:
            update_pv(work.pv, ply, move)
            return True
    return False


@typed()
def may_win_soon(work: Workspace) -> bool:
    """Whether a proof is worth its time. A rival's stones in the goal do not count: they leave."""
    return bool(work.score > 0 and count_bits(work.own & GOAL) >= STONES // 2)


@typed()
def prove_shortest_win(work: Workspace, most_moves: int) -> bool:
    """Look for a win within these moves, and make it the root's score and line."""
    for ply in range(1, 2 * most_moves):
        work.pv.moves[ply, 0] = 0  # Or an earlier search would decide the order of the tries.
    for moves in range(1, most_moves + 1):
        if _wins(work, work.own, work.rival, 0, moves):
            work.score = WIN_SCORE - (2 * moves - 1)
            return True
    return False
