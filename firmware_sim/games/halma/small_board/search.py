"""Principal variation search, reduced and pruned by the static eval of each move.

See https://www.chessprogramming.org/Principal_Variation_Search.
"""

from firmware_sim.games.halma.pruning import (
    PLY,
    Tuning,
    futility_cutoff,
    reduction,
    select_best,
)
from firmware_sim.games.halma.small_board.candidates import (
    MOVE_MASK,
    prune_by_expected_gain,
    put_first,
    score_moves,
)
from firmware_sim.games.halma.small_board.geometry import GOAL, HOME, STONES, Bitboard
from firmware_sim.games.halma.small_board.moves import after, find_targets
from firmware_sim.games.halma.small_board.nnue import update_accumulator
from firmware_sim.games.halma.small_board.workspace import MOVE_BITS, Workspace
from firmware_sim.jit.compiling import compiled, typed
from firmware_sim.jit.intrinsics import count_bits, reverse_bits
from firmware_sim.search.budget import must_halt
from firmware_sim.search.interface import DECISIVE, INFINITE, WIN_SCORE
from firmware_sim.search.pv import update_pv
from firmware_sim.search.transposition import (
    EXACT,
    LOWER_BOUND,
    UPPER_BOUND,
    hash_pair,
    prefetch,
    tt_probe,
    tt_store,
)

# All these numbers were tuned by SPSA (https://www.chessprogramming.org/SPSA).
_TUNING = Tuning(
    behind_best=16,
    behind_alpha=280,
    late=23,
    late_and_deep=2,
    last_margin=16,
    margin=0,
    margin_a_ply=52,
)
_ASPIRATION_WIDTH = 10
_UNREDUCED, _UNREDUCED_AFTER_TT_MOVE = 2, 11
"""So much of a reduction is waived."""
_TT_SLACK = 12
"""An entry that is so much shallower than the search still causes a cutoff."""
_PARENT_SHARE = 5
"""In sixteenths, of a score at the last ply. The errors of two evals partly cancel."""


@typed(forceinline=True)
def _biased(score: int, bias: int) -> int:
    """The score with a root move's bias added, unless it is a win or a loss."""
    return score if abs(score) >= DECISIVE else score + bias


@compiled(allocates=False)
def _score_root_moves(work: Workspace) -> int:
    for stone in range(STONES):
        work.targets[stone] = work.root_targets[stone]
    candidates = work.candidates[0]
    count = score_moves(work, work.own, work.rival, 0, 0, INFINITE)
    for index in range(count):
        move, static_eval = candidates[index] & MOVE_MASK, candidates[index] >> MOVE_BITS
        candidates[index] = _biased(static_eval, work.bias[move]) << MOVE_BITS | move
    select_best(candidates, 0, count)
    return count


@typed()
def _search(
    work: Workspace,
    own: Bitboard,
    rival: Bitboard,
    static_eval: int,
    ply: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """The fail-soft score of an undecided position. Depth is in parts of a `PLY`."""
    candidates = work.candidates[ply]
    key = hash_pair(own, rival)
    work.pv.lengths[ply + 1] = best_move = 0

    if ply == 0:
        count = _score_root_moves(work)
        if work.pv.lengths[0]:
            best_move = work.pv.moves[0, 0]
    else:
        work.pv.lengths[ply] = 0
        if must_halt(work.budget):
            return 0

        # Step 1. Mate distance pruning: a move fills one square of the goal at most.
        free = ~(own | reverse_bits(rival))
        soonest_win = WIN_SCORE - (ply + 2 * count_bits(free & GOAL) - 1)
        soonest_loss = ply + 2 * count_bits(free & HOME) - WIN_SCORE
        if soonest_win <= alpha:
            return soonest_win
        if soonest_loss >= beta:
            return soonest_loss

        # Step 2. Generate the moves, while the TT entry arrives. Then the TT cutoff.
        update_accumulator(work, own, rival, ply, 1)
        find_targets(own, rival, work.targets)
        if depth > PLY:
            best_move, tt_depth, bound, tt_score = tt_probe(work.tt, key, ply)
            bound_cuts = bound & (LOWER_BOUND if tt_score >= beta else UPPER_BOUND)
            if bound_cuts and tt_depth + _TT_SLACK >= depth and beta - alpha == 1:
                return tt_score

        # Step 3. Prune the moves that are expected to gain too little. Where a win or a loss is at
        # stake every move counts, even a long retreat to block.
        if abs(alpha) < DECISIVE and soonest_win < WIN_SCORE - ply - 1:
            prune_by_expected_gain(work, own, ply, depth, alpha - static_eval)

        # Step 4. Evaluate them. At the last ply, or far above beta, the best eval is the score.
        enough = futility_cutoff(_TUNING, depth, beta)
        count = score_moves(work, own, rival, ply, static_eval, enough)
        if count == 0:
            return static_eval
        if depth <= PLY or candidates[0] >> MOVE_BITS >= min(enough, DECISIVE):
            update_pv(work.pv, ply, candidates[0] & MOVE_MASK)
            score: int = candidates[0] >> MOVE_BITS
            if depth <= PLY and max(abs(score), abs(beta)) < DECISIVE:
                score += (static_eval - score) * _PARENT_SHARE >> 4
            return score
        update_accumulator(work, own, rival, ply, 0)

    # Step 5. Try the moves: the TT move, and then by their evals.
    best_eval = candidates[0] >> MOVE_BITS
    put_first(candidates, count, best_move)
    unreduced = _UNREDUCED_AFTER_TT_MOVE if best_move else _UNREDUCED

    # A position in which moves may have been left out is never called lost.
    best = -DECISIVE if ply and abs(alpha) < DECISIVE else -INFINITE
    bound = UPPER_BOUND
    for rank in range(count):
        if rank:
            select_best(candidates, rank, count)
        move, score = candidates[rank] & MOVE_MASK, candidates[rank] >> MOVE_BITS

        # Step 6. Late move reductions. A move that is reduced to nothing keeps its eval.
        full_depth = reduced_depth = 0 if abs(score) > DECISIVE else depth - PLY
        if rank:
            amount = reduction(_TUNING, depth, rank, score, best_eval, alpha)
            reduced_depth -= max(0, amount - unreduced)
            if reduced_depth <= 0 and score <= alpha:  # The moves after it look no better.
                best = max(best, score)
                break

        # Step 7. A null window at the reduced depth, and a full search if that beats alpha.
        work.pv.lengths[ply + 1] = 0
        if full_depth > 0:
            moved, bias = after(own, move), work.bias[move] if ply == 0 else 0
            if reduced_depth > PLY:
                prefetch(work.tt, hash_pair(rival, moved))
            work.line[ply] = move
            reply_eval, low, high = bias - score, _biased(alpha, -bias), _biased(beta, -bias)
            score = low + 1
            if rank and reduced_depth > 0:
                score = -_search(
                    work, rival, moved, reply_eval, ply + 1, reduced_depth, -low - 1, -low
                )
            if score > low and (rank == 0 or reduced_depth < full_depth or high - low > 1):
                score = -_search(work, rival, moved, reply_eval, ply + 1, full_depth, -high, -low)
            if work.budget.halted:
                return 0
            score = _biased(score, bias)

        best = max(best, score)
        if score > alpha:
            alpha, best_move, bound = score, move, EXACT
            update_pv(work.pv, ply, move)
            if ply == 0 and abs(score) != DECISIVE:  # That only says that the end may be near.
                work.score = score
            if score >= beta:
                bound = LOWER_BOUND
                break

    # Step 8. Store the result.
    if ply:  # The root's score includes a bias, which is not for later searches.
        tt_store(work.tt, key, ply, best_move, depth, bound, best)
    return best


@typed()
def search_root(work: Workspace, plies: int) -> tuple[int, bool]:
    """Search the root in an aspiration window, and return its score and whether it halted.

    If halted, the root keeps the best move that was searched to the end.
    """
    alpha, beta, width = -INFINITE, INFINITE, _ASPIRATION_WIDTH
    if plies > 3 and abs(work.score) < DECISIVE:
        alpha, beta = work.score - width, work.score + width
    while True:
        score = _search(work, work.own, work.rival, 0, 0, plies * PLY, alpha, beta)
        if work.budget.halted or alpha < score < beta or score == -INFINITE:
            return work.score, work.budget.halted
        width *= 2
        within_horizon = abs(score) + width >= DECISIVE
        if score <= alpha:
            alpha = -INFINITE if within_horizon else score - width
        else:
            beta = INFINITE if within_horizon else score + width
