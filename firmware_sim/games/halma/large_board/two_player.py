"""The search for two sides: principal variation search, in the steps of `small_board.search`."""

from firmware_sim.games.halma.large_board.board import unmake
from firmware_sim.games.halma.large_board.engine import LargeBoardEngine, with_shipped_weights
from firmware_sim.games.halma.large_board.grid import MOVE_BITS, MOVE_MASK
from firmware_sim.games.halma.large_board.nnue import push_move, score_moves
from firmware_sim.games.halma.large_board.workspace import Workspace
from firmware_sim.games.halma.pruning import PLY, Tuning, futility_cutoff, reduction, select_best
from firmware_sim.games.halma.rules import Halma
from firmware_sim.jit.compiling import inner, typed
from firmware_sim.search.budget import must_halt
from firmware_sim.search.interface import DECISIVE, INFINITE
from firmware_sim.search.pv import update_pv
from firmware_sim.search.transposition import EXACT, LOWER_BOUND, UPPER_BOUND, tt_probe, tt_store

_TUNING = Tuning(
    behind_best=80,
    behind_alpha=72,
    late=28,
    late_and_deep=1,
    last_margin=0,
    margin=14,
    margin_a_ply=20,
)


@inner()
def _biased(work: Workspace, move: int, score: int, sign: int) -> int:
    """The score with a root move's bias added, or taken off, unless it is a win or a loss."""
    root = work.root
    for index in range(root.count):
        if root.moves[index] == move and abs(score) < DECISIVE:
            return int(score + sign * root.biases[index])
    return score


@inner()
def _push_root_moves(work: Workspace) -> int:
    """Put the root moves on the stack with their biased evals, and return their number."""
    root = work.root
    for index in range(root.count):
        score = root.scores[index]
        score += root.biases[index] * (abs(score) < DECISIVE)
        work.stack.moves[index] = score << MOVE_BITS | root.moves[index]
    select_best(work.stack.moves, 0, root.count)
    return root.count


@typed()
def _search(
    work: Workspace, start: int, static_eval: int, ply: int, depth: int, alpha: int, beta: int
) -> int:
    """The fail-soft score of an undecided position. Its moves go on the stack at `start`."""
    board, moves, side = work.board, work.stack.moves, work.root.side ^ ply & 1
    # Cell 0 lies in the margin, so its keys are free to stand for the side to move.
    key = board.key ^ board.variant.stone_keys[side, 0]
    work.pv.lengths[ply + 1] = best_move = 0

    if ply == 0:
        end = _push_root_moves(work)
        work.budget.nodes += end
        if depth > PLY:
            best_move = work.pv.moves[0, 0]
    else:
        work.pv.lengths[ply] = 0
        if must_halt(work.budget):
            return 0
        if depth > PLY:
            best_move, tt_depth, bound, tt_score = tt_probe(work.tt, key, ply)
            bound_cuts = bound & (LOWER_BOUND if tt_score >= beta else UPPER_BOUND)
            if bound_cuts and tt_depth >= depth and beta - alpha == 1:
                return tt_score
        enough = futility_cutoff(_TUNING, depth, beta)
        end = score_moves(board, work.network, work.stack, start, ply, side, enough)
        work.budget.nodes += end - start
        if end == start:
            return static_eval
        if depth <= PLY or moves[start] >> MOVE_BITS >= min(enough, DECISIVE):
            update_pv(work.pv, ply, moves[start] & MOVE_MASK)
            return int(moves[start] >> MOVE_BITS)

    best_eval = moves[start] >> MOVE_BITS
    for index in range(start + 1, end):
        if moves[index] & MOVE_MASK == best_move:
            moves[start], moves[index] = moves[index], moves[start]

    best, bound = -INFINITE, UPPER_BOUND
    for rank in range(end - start):
        if rank:
            select_best(work.stack.moves, start + rank, end)
        move, score = moves[start + rank] & MOVE_MASK, moves[start + rank] >> MOVE_BITS
        full_depth = reduced_depth = 0 if abs(score) > DECISIVE else depth - PLY
        if rank:
            reduced_depth -= reduction(_TUNING, depth, rank, score, best_eval, alpha)
            if reduced_depth <= 0 and score <= alpha:  # The moves after it look no better.
                best = max(best, score)
                break

        work.pv.lengths[ply + 1] = 0
        if full_depth > 0:
            reply_eval, low, high = -score, alpha, beta
            if ply == 0:
                reply_eval = -_biased(work, move, score, -1)
                low, high = _biased(work, move, alpha, -1), _biased(work, move, beta, -1)
            push_move(board, work.network, ply, move)
            score = low + 1
            if rank and reduced_depth > 0:
                score = -_search(work, end, reply_eval, ply + 1, reduced_depth, -low - 1, -low)
            if score > low:
                score = -_search(work, end, reply_eval, ply + 1, full_depth, -high, -low)
            unmake(board, move)
            if work.budget.halted:
                return 0
            if ply == 0:
                score = _biased(work, move, score, 1)

        best = max(best, score)
        if score > alpha:
            alpha, best_move, bound = score, move, EXACT
            update_pv(work.pv, ply, move)
            if ply == 0:
                work.score = _biased(work, move, score, -1)
            if score >= beta:
                bound = LOWER_BOUND
                break

    if ply:  # The root's score includes a bias, which is not for later searches.
        tt_store(work.tt, key, ply, best_move, depth, bound, best)
    return best


def search_root(work: Workspace, plies: int) -> None:
    """Search the root, leaving its score and line. If halted, keep the best that was finished."""
    _search(work, 0, 0, 0, plies * PLY, -INFINITE, INFINITE)


def create(rules: Halma) -> LargeBoardEngine:
    return with_shipped_weights(rules, search_root)
