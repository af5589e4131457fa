"""The search: principal variations, with pruning, reductions and extensions.

It is one function because numba cannot cache functions that call each other in a circle.
"""

from firmware_sim.games.chess.engine.board import Board, all_of, men_of
from firmware_sim.games.chess.engine.codes import KING, NO_MOVE, NOWHERE, PAWN
from firmware_sim.games.chess.engine.experience import (
    bonus_at,
    credit,
    credit_cutoff,
    noisy_merit,
    note_error,
    quiet_merit,
)
from firmware_sim.games.chess.engine.line import descend, estimate, is_drawn, is_overlooked
from firmware_sim.games.chess.engine.moves import is_noisy
from firmware_sim.games.chess.engine.ordering import begin_moves, next_move
from firmware_sim.games.chess.engine.quiescence import quiesce
from firmware_sim.games.chess.engine.selectivity import PLY, is_futile, usual_reduction
from firmware_sim.games.chess.engine.workspace import MAX_TRIED, RULED_OUT, Workspace
from firmware_sim.search.budget import must_halt
from firmware_sim.search.compiling import inner, typed
from firmware_sim.search.interface import DECISIVE, INFINITE, WIN_SCORE
from firmware_sim.search.intrinsics import recurse
from firmware_sim.search.lines import MAX_PLY, extend_line
from firmware_sim.search.table import EXACT, LOWER_BOUND, UPPER_BOUND, look_up, remember

_SINGULAR_FROM_DEPTH = 6
_MOST_DOUBLE_EXTENSIONS = 6


@inner(forceinline=True)
def _has_pieces(board: Board) -> bool:
    """With king and pawns alone, having to move is too often a burden for passing to be a test."""
    return men_of(board, board.turn) & ~(all_of(board, PAWN) | all_of(board, KING)) != 0


@inner(forceinline=True)
def _biased(score: int, bias: int) -> int:
    return score + bias if abs(score) < DECISIVE else score


@typed()
def search(work: Workspace, ply: int, depth: int, alpha: int, beta: int, expects_cut: bool) -> int:
    """The score of the line's position at this ply. It means nothing once the budget has halted."""
    if depth <= 0 or ply >= MAX_PLY - 1:
        return quiesce(work, ply, alpha, beta)
    node, child, experience = work.nodes[ply], work.nodes[ply + 1], work.experience
    board, excluded, is_principal = node.board, node.excluded, beta - alpha > 1
    if ply:
        if (work.root_depth > 1 and must_halt(work.budget)) or is_drawn(work, node, ply):
            return 0
        alpha, beta = max(alpha, ply - WIN_SCORE), min(beta, WIN_SCORE - ply - 1)
        if alpha >= beta:
            return alpha

    favourite, known_depth, known_bound, known = look_up(work.table, board.key, ply)
    if ply == 0:
        favourite = work.lines.moves[0, 0]
    may_prune = not is_principal and excluded == NO_MOVE
    suffices = known_bound & (LOWER_BOUND if known >= beta else UPPER_BOUND)
    if may_prune and suffices and known_depth >= depth and board.clock < 90:
        return known

    earlier = work.nodes[ply - 2].estimate if ply >= 2 else -INFINITE
    if excluded == NO_MOVE:
        node.estimate = earlier if board.checkers else estimate(work, node, ply)
    rising = node.estimate > earlier
    child.killer, work.nodes[ply + 2].cutoffs = NO_MOVE, 0

    if may_prune and not board.checkers and abs(beta) < DECISIVE:
        guess: int = node.estimate
        if abs(known) < DECISIVE and known_bound & (LOWER_BOUND if known > guess else UPPER_BOUND):
            guess = known
        if depth <= 8 and guess - 60 * depth + 45 * rising - 10 >= beta:
            return guess + beta >> 1
        # If even passing holds the position, a move will.
        if depth >= 3 and guess >= beta and board.reached != NOWHERE and _has_pieces(board):
            left = depth - 3 - depth // 3 - min((guess - beta) >> 7, 2)
            descend(work, ply, NO_MOVE)
            score = -recurse(work, ply + 1, left, -beta, -alpha, not expects_cut)
            if score >= beta:
                return score if score < DECISIVE else beta
    if depth >= 4 and favourite == NO_MOVE and may_prune == expects_cut and not excluded:
        depth -= 1

    # The table's move is searched deeper if no other comes near it.
    extension = 0
    is_trusted = known_bound & LOWER_BOUND and known_depth >= depth - 3 and abs(known) < DECISIVE
    may_extend = 0 < ply < 2 * work.root_depth and favourite != NO_MOVE and excluded == NO_MOVE
    if depth >= _SINGULAR_FROM_DEPTH and is_trusted and may_extend:
        bar, node.excluded = known - depth, favourite
        score = recurse(work, ply, depth - 1 >> 1, bar - 1, bar, expects_cut)
        node.excluded = NO_MOVE
        if score < bar:
            is_far = score < bar - 12 and node.double_extensions < _MOST_DOUBLE_EXTENSIONS
            extension = 2 if is_far and not is_principal else 1
        elif bar >= beta:
            return bar
        elif known >= beta or expects_cut:
            extension = -1 - expects_cut

    best, best_move, bound, rank, tried = -INFINITE, NO_MOVE, UPPER_BOUND, 0, 0
    favours_noise = favourite != NO_MOVE and is_noisy(board, favourite)
    begin_moves(node, favourite, True)
    while best < beta:
        move = next_move(experience, node)
        if move == NO_MOVE:
            break
        bias = work.biases[move] if ply == 0 else 0
        if move == excluded or bias == RULED_OUT:
            continue
        is_quiet = not is_noisy(board, move)
        if is_quiet:
            merit = quiet_merit(experience, node, move)
        else:
            merit = noisy_merit(experience, board, move)
        rank += 1
        if ply and best > -DECISIVE:
            if is_overlooked(work, node, ply, move):
                continue
            need = alpha - node.estimate
            if is_futile(node, move, depth, rank - 1, is_quiet, merit, need, rising):
                continue

        descend(work, ply, move)
        full = depth - 1 + (extension if move == favourite else 0)
        if child.board.checkers and ply < 2 * work.root_depth:
            full = max(full, depth)
        child.double_extensions += full > depth
        left = full
        if depth >= 2 and tried > is_principal:
            reduction = usual_reduction(depth, rank - 1, is_quiet, merit) + PLY * (
                expects_cut - is_principal
            )
            reduction += (
                PLY
                // 2
                * (
                    expects_cut
                    + (not rising)
                    + 2 * favours_noise
                    + (child.cutoffs > 2)
                    - 2 * (move == node.killer)
                    - (known_bound == EXACT)
                )
            )
            left = min(max(1, full - (reduction >> 10)), full)

        # A move that surprises is searched again: first in full, then with the window open.
        floor, top = _biased(alpha, -bias), _biased(beta, -bias)
        ceiling = floor + 1 if tried else top
        while True:
            will_cut = left < full or (ceiling - floor == 1 and not expects_cut)
            score = -recurse(work, ply + 1, left, -ceiling, -floor, will_cut)
            if work.budget.halted:
                return 0
            if score > floor and left < full:
                full += (score > best + 30 + 2 * full) - (score < best + 5)
                if left < full:
                    left = full
                    continue
            if score < ceiling or ceiling == top:
                break
            ceiling = top
        score = _biased(score, bias)

        best = max(best, score)
        if score > alpha:
            alpha, best_move, bound = score, move, EXACT
            if is_principal:
                extend_line(work.lines, ply, move)
            if ply == 0:
                work.score = score
        if score >= beta:
            bound = LOWER_BOUND
            node.cutoffs += 1
            credit_cutoff(experience, node, move, tried, depth)
        elif tried < MAX_TRIED:
            node.tried[tried] = move
        tried += 1

    if tried == 0:
        return alpha if excluded else ply - WIN_SCORE if board.checkers else 0
    if excluded or ply == 0:
        return best
    if bound == UPPER_BOUND and board.removed == NOWHERE and board.reached != NOWHERE:
        last_move = board.left & 63 | (board.reached & 63) << 6
        credit(experience, work.nodes[ply - 1], last_move, bonus_at(depth) >> 1)
    is_telling = bound & (LOWER_BOUND if best > node.estimate else UPPER_BOUND)
    if is_telling and not board.checkers and not (best_move and is_noisy(board, best_move)):
        note_error(experience, node, best - node.estimate, depth)
    if bound == EXACT or depth + 4 > known_depth:
        remember(work.table, board.key, ply, best_move or favourite, depth, bound, best)
    return best
