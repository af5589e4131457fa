"""Principal-variation search, which goes deep where the evaluation sees promise."""

from firmware_sim.games.halma.selectivity import (
    ASPIRATION_WIDTH,
    PLY,
    bring_forward,
    cutoff_estimate,
    promise_needed,
    reduction,
)
from firmware_sim.games.halma.small_board.candidates import (
    MOVE_MASK,
    keep_promising,
    put_first,
    score_moves,
)
from firmware_sim.games.halma.small_board.geometry import GOAL, HOME, STONES, Bitboard
from firmware_sim.games.halma.small_board.moves import after, find_targets
from firmware_sim.games.halma.small_board.network import update_sums
from firmware_sim.games.halma.small_board.workspace import MOVE_BITS, Workspace
from firmware_sim.search.budget import must_halt
from firmware_sim.search.compiling import compiled, typed
from firmware_sim.search.interface import DECISIVE, INFINITE, WIN_SCORE
from firmware_sim.search.intrinsics import count_bits, reverse_bits
from firmware_sim.search.lines import extend_line
from firmware_sim.search.table import (
    EXACT,
    LOWER_BOUND,
    UPPER_BOUND,
    look_up,
    mixed,
    prefetch,
    remember,
)


@typed(forceinline=True)
def _biased(score: int, bias: int) -> int:
    """No bias makes a win look worse, or a loss better."""
    return score if abs(score) >= DECISIVE else score + bias


@compiled(_nrt=False)
def _score_root_moves(work: Workspace) -> int:
    for stone in range(STONES):
        work.targets[stone] = work.root_targets[stone]
    candidates = work.candidates[0]
    count = score_moves(work, work.own, work.rival, 0, 0, INFINITE)
    for index in range(count):
        move, estimate = candidates[index] & MOVE_MASK, candidates[index] >> MOVE_BITS
        candidates[index] = _biased(estimate, work.bias[move]) << MOVE_BITS | move
    bring_forward(candidates, 0, count)
    return count


@typed()
def _search(
    work: Workspace,
    own: Bitboard,
    rival: Bitboard,
    estimate: int,
    ply: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """The score of an undecided position that the evaluation put at `estimate`."""
    candidates = work.candidates[ply]
    key = mixed(own, rival)
    work.lines.lengths[ply + 1] = best_move = 0

    if ply == 0:
        count = _score_root_moves(work)
        if work.lines.lengths[0]:
            best_move = work.lines.moves[0, 0]
    else:
        work.lines.lengths[ply] = 0
        if must_halt(work.budget):
            return 0

        # A move fills one square at most, which bounds how soon either side can win.
        free = ~(own | reverse_bits(rival))
        soonest_win = WIN_SCORE - (ply + 2 * count_bits(free & GOAL) - 1)
        soonest_loss = ply + 2 * count_bits(free & HOME) - WIN_SCORE
        if soonest_win <= alpha:
            return soonest_win
        if soonest_loss >= beta:
            return soonest_loss

        if depth > PLY:
            best_move, known_depth, bound, known = look_up(work.table, key, ply)
            suffices = bound & (LOWER_BOUND if known >= beta else UPPER_BOUND)
            if suffices and known_depth >= depth and beta - alpha == 1:
                return known

        find_targets(own, rival, work.targets)
        # Where a win or a loss is at stake every move counts, even a long retreat to block.
        if abs(alpha) < DECISIVE and soonest_win < WIN_SCORE - ply - 1:
            keep_promising(work, own, ply, promise_needed(depth, estimate, alpha))
        enough = cutoff_estimate(depth, beta)
        count = score_moves(work, own, rival, ply, estimate, enough)
        if count == 0:
            return estimate
        if depth <= PLY or candidates[0] >> MOVE_BITS >= min(enough, DECISIVE):
            extend_line(work.lines, ply, candidates[0] & MOVE_MASK)
            return int(candidates[0] >> MOVE_BITS)

    best_estimate = candidates[0] >> MOVE_BITS
    put_first(candidates, count, best_move)

    # A position in which moves may have been left out is never called lost.
    best = -DECISIVE if ply and abs(alpha) < DECISIVE else -INFINITE
    bound = UPPER_BOUND
    for rank in range(count):
        if rank:
            bring_forward(candidates, rank, count)
        move, score = candidates[rank] & MOVE_MASK, candidates[rank] >> MOVE_BITS
        full = reduced = 0 if abs(score) > DECISIVE else depth - PLY
        if rank:
            reduced -= reduction(depth, rank, score, best_estimate, alpha)
            if reduced <= 0 and score <= alpha:  # The moves after it look no better.
                best = max(best, score)
                break

        work.lines.lengths[ply + 1] = 0
        if full > 0:
            moved, bias = after(own, move), work.bias[move] if ply == 0 else 0
            prefetch(work.table, mixed(rival, moved))
            update_sums(work, ply, move)
            reply, low, high = bias - score, _biased(alpha, -bias), _biased(beta, -bias)
            score = low + 1
            if rank and reduced > 0:
                score = -_search(work, rival, moved, reply, ply + 1, reduced, -low - 1, -low)
            if score > low:
                score = -_search(work, rival, moved, reply, ply + 1, full, -high, -low)
            if work.budget.halted:
                return 0
            score = _biased(score, bias)

        best = max(best, score)
        if score > alpha:
            alpha, best_move, bound = score, move, EXACT
            extend_line(work.lines, ply, move)
            if ply == 0 and abs(score) != DECISIVE:  # That only says that the end may be near.
                work.score = score
            if score >= beta:
                bound = LOWER_BOUND
                break

    if ply:  # The root's score includes a bias, which is not for later searches.
        remember(work.table, key, ply, best_move, depth, bound, best)
    return best


@typed()
def deepen(work: Workspace, plies: int) -> tuple[int, int, bool]:
    """Search the root, leaving its score and line. If halted, keep the best that was finished.

    Returns the score, the nodes so far and whether it was halted, as Python reads a record slowly.
    """
    alpha, beta, width = -INFINITE, INFINITE, ASPIRATION_WIDTH
    if plies > 3 and abs(work.score) < DECISIVE:
        alpha, beta = work.score - width, work.score + width
    while True:
        score = _search(work, work.own, work.rival, 0, 0, plies * PLY, alpha, beta)
        if work.budget.halted or alpha < score < beta or score == -INFINITE:
            return work.score, work.budget.nodes, work.budget.halted
        width *= 2
        in_sight = abs(score) + width >= DECISIVE
        if score <= alpha:
            alpha = -INFINITE if in_sight else score - width
        else:
            beta = INFINITE if in_sight else score + width
