"""Principal-variation search with a hash table and late-move reductions."""

from numba import int64, void

from firmware_sim.engine.compiling import compiled
from firmware_sim.engine.interface import WIN_SCORE
from firmware_sim.engine.small_board.geometry import PROGRESS, STONES, Bitboard
from firmware_sim.engine.small_board.handmade import handmade_lead
from firmware_sim.engine.small_board.machine import byte_at, call_clock, lowest_bit
from firmware_sim.engine.small_board.moves import NO_MOVE, after, find_targets, list_moves, result
from firmware_sim.engine.small_board.network import compute_sums, learnt_lead, update_sums
from firmware_sim.engine.small_board.scores import DECISIVE, INFINITE
from firmware_sim.engine.small_board.table import (
    EXACT,
    LOWER_BOUND,
    UPPER_BOUND,
    look_up,
    position_key,
    remember,
)
from firmware_sim.engine.small_board.workspace import WORKSPACE, Workspace

_POLL_NODES = 1024


@compiled(_nrt=False)
def _poll(work: Workspace) -> None:
    work.next_poll = min(work.nodes + _POLL_NODES, work.node_limit)
    work.halted = (
        work.nodes >= work.node_limit
        or (work.stop_address != 0 and byte_at(work.stop_address) != 0)
        or (work.clock_address != 0 and call_clock(work.clock_address) >= work.deadline)
    )


@compiled(forceinline=True, _nrt=False)
def _evaluate(work: Workspace, own: Bitboard, rival: Bitboard, ply: int) -> int:
    return learnt_lead(work, ply) if work.has_network else handmade_lead(own, rival)


@compiled(_nrt=False)
def _extend_line(work: Workspace, ply: int, move: int) -> None:
    length = work.line_lengths[ply + 1]
    work.lines[ply, 0] = move
    for index in range(length):
        work.lines[ply, index + 1] = work.lines[ply + 1, index]
    work.line_lengths[ply] = length + 1


@compiled(_nrt=False)
def _keyed_moves(work: Workspace, own: Bitboard, rival: Bitboard, ply: int, first: int) -> int:
    find_targets(own, rival, work.targets)
    count = 0
    for stone in range(STONES):
        origin = lowest_bit(own)
        own &= own - 1
        remaining = work.targets[stone]
        while remaining:
            target = lowest_bit(remaining)
            remaining &= remaining - 1
            move = origin << 6 | target
            gain = PROGRESS[target] - PROGRESS[origin]
            key = gain * 1024 - PROGRESS[origin] * 64 + work.history[ply & 1, move]
            work.moves[ply, count] = (1 << 30 if move == first else key) << 12 | move
            count += gain >= -1
    return count


@compiled(int64(WORKSPACE, int64, int64, int64, int64, int64, int64), _nrt=False)
def _search(
    work: Workspace, own: Bitboard, rival: Bitboard, ply: int, depth: int, alpha: int, beta: int
) -> int:
    work.nodes += 1
    work.line_lengths[ply] = 0
    ending = result(own, rival, work.first_moves - ply)
    if ending:
        return ending * (WIN_SCORE - ply)
    if depth <= 0:
        return _evaluate(work, own, rival, ply)
    if work.nodes >= work.next_poll:
        _poll(work)
    if work.halted:
        return 0

    key = position_key(own, rival)
    best_move, known_depth, bound, known = look_up(work, key, ply)
    if (
        beta - alpha == 1
        and known_depth >= depth
        and bound & (LOWER_BOUND if known >= beta else UPPER_BOUND)
    ):
        return known

    moves = work.moves[ply]
    count = _keyed_moves(work, own, rival, ply, best_move)
    if count == 0:
        return _evaluate(work, own, rival, ply)
    best, bound = -INFINITE, UPPER_BOUND
    for index in range(count):
        move = moves[index]
        for other in range(index + 1, count):
            move, moves[other] = max(move, moves[other]), min(move, moves[other])
        move &= 0xFFF
        update_sums(work, ply, move)
        moved = after(own, move)
        score = alpha + 1
        if index > 0 and depth > 1:
            reduction = (index >= 3) + (index >= 10 and depth >= 4) if depth >= 3 else 0
            score = -_search(work, rival, moved, ply + 1, depth - 1 - reduction, -alpha - 1, -alpha)
        if score > alpha:
            score = -_search(work, rival, moved, ply + 1, depth - 1, -beta, -alpha)
        if work.halted:
            return 0
        best = max(best, score)
        if score >= beta:
            best_move, bound = move, LOWER_BOUND
            work.history[ply & 1, move] += (
                depth * depth * (2048 - work.history[ply & 1, move]) >> 11
            )
            break
        if score > alpha:
            alpha, best_move, bound = score, move, EXACT
            _extend_line(work, ply, move)
    remember(work, key, ply, best_move, depth, bound, best)
    return best


@compiled(void(WORKSPACE, int64, int64, int64), _nrt=False)
def begin(work: Workspace, own: Bitboard, rival: Bitboard, first_moves: int) -> None:
    """Make this position the root."""
    work.own, work.rival, work.first_moves = own, rival, first_moves
    work.root_move_count = list_moves(own, rival, work.targets, work.moves[0])
    compute_sums(work, own, rival)
    work.nodes = work.next_poll = 0
    work.halted = False
    work.lines[0, 0] = NO_MOVE
    work.line_lengths[0] = 0


@compiled(_nrt=False)
def _shifted(score: int, bias: int) -> int:
    return score if abs(score) > DECISIVE else score + bias


@compiled(void(WORKSPACE, int64), _nrt=False)
def deepen(work: Workspace, depth: int) -> None:
    """Search the root to this depth. If halted, keep the best of what was finished."""
    moves = work.moves[0]
    best = -INFINITE
    for index in range(work.root_move_count):
        move = moves[index]
        moved, bias = after(work.own, move), work.bias[move]
        update_sums(work, 0, move)
        alpha = _shifted(best, -bias)
        score = alpha + 1
        if index > 0 and depth > 1:
            reduction = (index >= 3) + (index >= 10 and depth >= 4) if depth >= 3 else 0
            score = -_search(work, work.rival, moved, 1, depth - 1 - reduction, -alpha - 1, -alpha)
        if score > alpha:
            score = -_search(work, work.rival, moved, 1, depth - 1, -INFINITE, -alpha)
        if work.halted:
            return
        if score > alpha:
            best = work.score = _shifted(score, bias)
            _extend_line(work, 0, move)
            for later in range(index, 0, -1):
                moves[later] = moves[later - 1]
            moves[0] = move
