"""The quiescence search: beyond the horizon, captures only, until the position is quiet.

See https://www.chessprogramming.org/Quiescence_Search.
"""

from firmware_sim.games.chess.engine.board import checks_directly, piece_on
from firmware_sim.games.chess.engine.encoding import NO_MOVE
from firmware_sim.games.chess.engine.move_picker import GOOD_CAPTURES, begin_moves, next_move
from firmware_sim.games.chess.engine.see import piece_value, see_at_least
from firmware_sim.games.chess.engine.stack import corrected_eval, is_drawn, push_move
from firmware_sim.games.chess.engine.workspace import Workspace
from firmware_sim.jit.compiling import inner
from firmware_sim.jit.intrinsics import recurse
from firmware_sim.search.interface import DECISIVE, WIN_SCORE
from firmware_sim.search.pv import MAX_PLY
from firmware_sim.search.transposition import LOWER_BOUND, UPPER_BOUND, tt_probe, tt_store

_FUTILITY_MARGIN = 90
_MOST_MOVES = 2
"""Beyond these, only recaptures are tried."""


@inner()
def quiesce(work: Workspace, ply: int, alpha: int, beta: int) -> int:
    """The fail-soft score of `work.nodes[ply]`, after its good captures or its check evasions."""
    node = work.nodes[ply]
    board = node.board

    # Step 1. Draws, and the transposition table cutoff.
    if is_drawn(work, node, ply) or ply >= MAX_PLY - 1:
        return 0
    tt_move, tt_depth, bound, tt_score = tt_probe(work.tt, board.key, ply)
    if beta - alpha == 1 and bound & (LOWER_BOUND if tt_score >= beta else UPPER_BOUND):
        return tt_score

    # Step 2. Stand pat: unless it is in check, the side to move need not capture.
    best = stand_pat = ply - WIN_SCORE
    is_spent = work.budget.nodes >= work.quiescence_limit
    if is_spent or not board.checkers:
        best = stand_pat = corrected_eval(work, node, ply)
        if abs(tt_score) < DECISIVE and bound & (LOWER_BOUND if tt_score > best else UPPER_BOUND):
            best = tt_score
        if best >= beta or is_spent:
            return best
        alpha = max(alpha, best)

    # Step 3. Try the captures that SEE finds good, or in check every move until one avoids mate.
    begin_moves(node, tt_move, board.checkers != 0)
    tried = 0
    while best < beta:
        move = next_move(work.histories, node)
        if move == NO_MOVE:
            break
        if best > -DECISIVE:
            if node.stage > GOOD_CAPTURES:
                break
            # Step 4. Delta pruning: skip what cannot lift the score to alpha, except a recapture.
            # https://www.chessprogramming.org/Delta_Pruning
            is_forcing = board.checkers or move >> 12 or checks_directly(board, move)
            if (move >> 6 ^ board.reached) & 63 and not is_forcing:
                futility_base = stand_pat + _FUTILITY_MARGIN
                if (
                    tried >= _MOST_MOVES
                    or futility_base + 2 * piece_value(piece_on(board, move >> 6)) <= alpha
                ):
                    continue
                if futility_base <= alpha and not see_at_least(board, move, 1):
                    best = max(best, futility_base)
                    continue
        tried += 1
        push_move(work, ply, move)
        score = -recurse(work, ply + 1, -beta, -alpha)
        best = max(best, score)
        if score > alpha:
            alpha, tt_move = score, move
        if best > -DECISIVE:
            node.wants_quiet = False

    # Step 5. Store the result, unless the main search has an entry for this position.
    if tt_depth == 0:
        bound = LOWER_BOUND if best >= beta else UPPER_BOUND
        tt_store(work.tt, board.key, ply, tt_move, 0, bound, best)
    return best
