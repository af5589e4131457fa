"""The main search: principal variation search with pruning, reductions and extensions.

Each step bears its usual name. Those not linked here are in `pruning`, `history` and `quiescence`.
It is one function because numba cannot cache functions that call each other in a circle.
"""

from firmware_sim.games.chess.engine.board import Board, pieces_of, pieces_of_kind
from firmware_sim.games.chess.engine.encoding import KING, NO_FEATURE, NO_MOVE, PAWN
from firmware_sim.games.chess.engine.history import (
    capture_history,
    history_bonus,
    quiet_history,
    update_correction,
    update_history,
    update_on_cutoff,
)
from firmware_sim.games.chess.engine.move_picker import begin_moves, next_move
from firmware_sim.games.chess.engine.movegen import is_noisy
from firmware_sim.games.chess.engine.pruning import PLY, late_move_reduction, should_prune
from firmware_sim.games.chess.engine.quiescence import quiesce
from firmware_sim.games.chess.engine.stack import corrected_eval, is_drawn, push_move
from firmware_sim.games.chess.engine.workspace import MAX_TRIED, NOT_SEARCHED, Workspace
from firmware_sim.jit.compiling import inner, typed
from firmware_sim.jit.intrinsics import count_bits, recurse
from firmware_sim.search.budget import must_halt
from firmware_sim.search.interface import DECISIVE, INFINITE, WIN_SCORE
from firmware_sim.search.pv import MAX_PLY, update_pv
from firmware_sim.search.transposition import EXACT, LOWER_BOUND, UPPER_BOUND, tt_probe, tt_store

_SINGULAR_FROM_DEPTH = 6
_MAX_DOUBLE_EXTENSIONS = 6
_QUIESCENCE_NODES = 1000
"""For one quiescence search, which reads no clock, and among dozens of queens would never end."""


@inner(forceinline=True)
def _may_be_in_zugzwang(board: Board, ply: int) -> bool:
    """Whether the side to move has only pawns or, near the root, one piece besides."""
    pawns_and_kings = pieces_of_kind(board, PAWN) | pieces_of_kind(board, KING)
    return count_bits(pieces_of(board, board.turn) & ~pawns_and_kings) <= (ply <= 3)


@inner(forceinline=True)
def _biased(score: int, bias: int) -> int:
    """The score with a root move's bias added, unless it is a mate."""
    return score + bias if abs(score) < DECISIVE else score


@typed()
def search(work: Workspace, ply: int, depth: int, alpha: int, beta: int, cut_node: bool) -> int:
    """The fail-soft score of `work.nodes[ply]`. It means nothing once the budget has halted.

    `cut_node` says that the node is expected to fail high
    (https://www.chessprogramming.org/Node_Types).
    """
    # Step 1. At the horizon, drop into the quiescence search.
    if depth <= 0 or ply >= MAX_PLY - 1:
        work.quiescence_limit = work.budget.nodes + _QUIESCENCE_NODES
        return quiesce(work, ply, alpha, beta)
    node, child, histories = work.nodes[ply], work.nodes[ply + 1], work.histories
    board, excluded, is_pv = node.board, node.excluded, beta - alpha > 1

    # Step 2. Below the root: limits, draws, and mate distance pruning.
    # https://www.chessprogramming.org/Mate_Distance_Pruning
    if ply:
        if (work.root_depth > 1 and must_halt(work.budget)) or is_drawn(work, node, ply):
            return 0
        alpha, beta = max(alpha, ply - WIN_SCORE), min(beta, WIN_SCORE - ply - 1)
        if alpha >= beta:
            return alpha

    # Step 3. Transposition table cutoff, except near a fifty-move draw, which the key leaves out.
    tt_move, tt_depth, tt_bound, tt_score = tt_probe(work.tt, board.key, ply)
    if ply == 0:
        tt_move = work.pv.moves[0, 0]
    may_prune = not is_pv and excluded == NO_MOVE
    bound_cuts = tt_bound & (LOWER_BOUND if tt_score >= beta else UPPER_BOUND)
    if may_prune and bound_cuts and tt_depth >= depth and board.halfmove_clock < 90:
        return tt_score

    # Step 4. Static eval, and whether it is improving on that of two plies ago.
    # https://www.chessprogramming.org/Improving
    earlier_eval = work.nodes[ply - 2].static_eval if ply >= 2 else -INFINITE
    if excluded == NO_MOVE:
        node.static_eval = earlier_eval if board.checkers else corrected_eval(work, node, ply)
    improving = node.static_eval > earlier_eval
    child.killer, work.nodes[ply + 2].cutoffs = NO_MOVE, 0

    if may_prune and not board.checkers and abs(beta) < DECISIVE:
        # The table's score is the better guess where its bound points away from the static eval.
        guess: int = node.static_eval
        if abs(tt_score) < DECISIVE and tt_bound & (
            LOWER_BOUND if tt_score > guess else UPPER_BOUND
        ):
            guess = tt_score

        # Step 5. Reverse futility pruning: so far above beta, a shallow search would fail high.
        # https://www.chessprogramming.org/Reverse_Futility_Pruning
        if depth <= 8 and guess - 60 * depth + 45 * improving - 10 >= beta:
            return guess + beta >> 1

        # Step 6. Null move pruning: if even passing holds the position, a move will. Not twice
        # running, nor where zugzwang is likely.
        # https://www.chessprogramming.org/Null_Move_Pruning
        after_null = board.reached == NO_FEATURE
        if depth >= 3 and guess >= beta and not after_null and not _may_be_in_zugzwang(board, ply):
            null_depth = depth - 3 - depth // 3 - min((guess - beta) >> 7, 2)
            push_move(work, ply, NO_MOVE)
            score = -recurse(work, ply + 1, null_depth, -beta, -alpha, not cut_node)
            if score >= beta:
                return score if score < DECISIVE else beta

    # Step 7. Internal iterative reduction, at PV and cut nodes with no TT move.
    # https://www.chessprogramming.org/Internal_Iterative_Reductions
    if depth >= 4 and tt_move == NO_MOVE and may_prune == cut_node and not excluded:
        depth -= 1

    # Step 8. Singular extension: search the TT move deeper if no other move comes near it.
    # https://www.chessprogramming.org/Singular_Extensions
    extension = 0
    is_trusted = tt_bound & LOWER_BOUND and tt_depth >= depth - 3 and abs(tt_score) < DECISIVE
    may_extend = 0 < ply < 2 * work.root_depth and tt_move != NO_MOVE and excluded == NO_MOVE
    if depth >= _SINGULAR_FROM_DEPTH and is_trusted and may_extend:
        singular_beta, node.excluded = tt_score - depth, tt_move
        score = recurse(work, ply, depth - 1 >> 1, singular_beta - 1, singular_beta, cut_node)
        node.excluded = NO_MOVE
        if score < singular_beta:
            may_double = not is_pv and node.double_extensions < _MAX_DOUBLE_EXTENSIONS
            extension = 2 if may_double and score < singular_beta - 12 else 1
        elif singular_beta >= beta:  # Multi-cut: another move fails high as well.
            return singular_beta
        elif tt_score >= beta or cut_node:  # A negative extension: other moves will do too.
            extension = -1 - cut_node

    # Step 9. Try the moves, best first, until one fails high.
    best, best_move, bound, move_count, searched = -INFINITE, NO_MOVE, UPPER_BOUND, 0, 0
    is_tt_move_noisy = tt_move != NO_MOVE and is_noisy(board, tt_move)
    begin_moves(node, tt_move, True)
    while best < beta:
        move = next_move(histories, node)
        if move == NO_MOVE:
            break
        bias = work.biases[move] if ply == 0 else 0
        if move == excluded or bias == NOT_SEARCHED:
            continue
        is_quiet = not is_noisy(board, move)
        if is_quiet:
            history_score = quiet_history(histories, node, move)
        else:
            history_score = capture_history(histories, board, move)
        rank = move_count
        move_count += 1

        # Step 10. Once one move avoids mate, prune those that are futile.
        if ply and best > -DECISIVE:
            deficit = alpha - node.static_eval
            if should_prune(node, move, depth, rank, is_quiet, history_score, deficit, improving):
                continue

        # Step 11. Make the move, and extend checks.
        # https://www.chessprogramming.org/Check_Extensions
        push_move(work, ply, move)
        full_depth = depth - 1 + (extension if move == tt_move else 0)
        if child.board.checkers and ply < 2 * work.root_depth:
            full_depth = max(full_depth, depth)
        child.double_extensions += full_depth > depth

        # Step 12. Late move reductions, adjusted by half a ply for each sign that the move matters.
        new_depth = full_depth
        if depth >= 2 and searched > is_pv:
            half_plies = (
                3 * cut_node
                - 2 * is_pv
                + (not improving)
                + 2 * is_tt_move_noisy
                + (child.cutoffs > 2)
                - 2 * (move == node.killer)
                - (tt_bound == EXACT)
            )
            reduction = late_move_reduction(depth, rank, is_quiet, history_score)
            reduction += half_plies * (PLY // 2)
            new_depth = min(max(1, full_depth - (reduction >> 10)), full_depth)

        # Step 13. Principal variation search: after the first move, a null window. A move that
        # beats alpha is searched again, first without its reduction, then with the full window.
        # https://www.chessprogramming.org/Principal_Variation_Search
        low, high = _biased(alpha, -bias), _biased(beta, -bias)
        window_top = low + 1 if searched else high
        while True:
            is_reduced = new_depth < full_depth
            child_cuts = is_reduced or (window_top - low == 1 and not cut_node)
            score = -recurse(work, ply + 1, new_depth, -window_top, -low, child_cuts)
            if work.budget.halted:
                return 0
            if score > low and is_reduced:
                # A ply deeper if it is far better than the best so far, a ply less if hardly.
                full_depth += (score > best + 30 + 2 * full_depth) - (score < best + 5)
                if new_depth < full_depth:
                    new_depth = full_depth
                    continue
            if score < window_top or window_top == high:
                break
            window_top = high
        score = _biased(score, bias)

        # Step 14. Note a new best move. On a beta cutoff, update the killer and the histories.
        best = max(best, score)
        if score > alpha:
            alpha, best_move, bound = score, move, EXACT
            if is_pv:
                update_pv(work.pv, ply, move)
            if ply == 0:
                work.score = score
        if score >= beta:
            bound = LOWER_BOUND
            node.cutoffs += 1
            update_on_cutoff(histories, node, move, searched, depth)
        elif searched < MAX_TRIED:
            node.tried[searched] = move
        searched += 1

    # Step 15. Checkmate and stalemate. The root and a singular search store nothing.
    if searched == 0:
        return alpha if excluded else ply - WIN_SCORE if board.checkers else 0
    if excluded or ply == 0:
        return best

    # Step 16. After a fail low, reward the opponent's quiet move that led here.
    if bound == UPPER_BOUND and board.removed == NO_FEATURE and board.reached != NO_FEATURE:
        last_move = board.left & 63 | (board.reached & 63) << 6
        update_history(histories, work.nodes[ply - 1], last_move, history_bonus(depth) >> 1)

    # Step 17. Update the correction history, where the bound shows that the static eval was off.
    proves_error = bound & (LOWER_BOUND if best > node.static_eval else UPPER_BOUND)
    if proves_error and not board.checkers and not (best_move and is_noisy(board, best_move)):
        update_correction(histories, node, best - node.static_eval, depth)

    # Step 18. Store the result, unless this position's entry is much deeper.
    if bound == EXACT or depth + 4 > tt_depth:
        tt_store(work.tt, board.key, ply, best_move or tt_move, depth, bound, best)
    return best
