"""Beyond the horizon: captures only, until the position is quiet enough to be evaluated."""

from firmware_sim.games.chess.engine.board import checks_directly, piece_on
from firmware_sim.games.chess.engine.codes import NO_MOVE
from firmware_sim.games.chess.engine.exchange import gains_at_least, worth
from firmware_sim.games.chess.engine.line import descend, estimate, is_drawn, is_overlooked
from firmware_sim.games.chess.engine.ordering import SOUND_CAPTURES, begin_moves, next_move
from firmware_sim.games.chess.engine.workspace import Workspace
from firmware_sim.search.compiling import inner
from firmware_sim.search.interface import DECISIVE, WIN_SCORE
from firmware_sim.search.intrinsics import recurse
from firmware_sim.search.lines import MAX_PLY
from firmware_sim.search.table import LOWER_BOUND, UPPER_BOUND, look_up, remember

_MARGIN = 90
_MOST_MOVES = 2
"""Beyond these, only recaptures are tried."""


@inner()
def quiesce(work: Workspace, ply: int, alpha: int, beta: int) -> int:
    node = work.nodes[ply]
    board = node.board
    if is_drawn(work, node, ply) or ply >= MAX_PLY - 1:
        return 0
    favourite, known_depth, bound, known = look_up(work.table, board.key, ply)
    if beta - alpha == 1 and bound & (LOWER_BOUND if known >= beta else UPPER_BOUND):
        return known

    best = standing = ply - WIN_SCORE
    if not board.checkers:
        best = standing = estimate(work, node, ply)
        if abs(known) < DECISIVE and bound & (LOWER_BOUND if known > best else UPPER_BOUND):
            best = known
        if best >= beta:
            return best
        alpha = max(alpha, best)

    begin_moves(node, favourite, board.checkers != 0)
    tried = 0
    while best < beta:
        move = next_move(work.experience, node)
        if move == NO_MOVE:
            break
        if best > -DECISIVE:
            if node.stage > SOUND_CAPTURES:
                break
            if is_overlooked(work, node, ply, move):
                continue
            is_forcing = board.checkers or move >> 12 or checks_directly(board, move)
            if (move >> 6 ^ board.reached) & 63 and not is_forcing:
                hope = standing + _MARGIN
                if tried >= _MOST_MOVES or hope + 2 * worth(piece_on(board, move >> 6)) <= alpha:
                    continue
                if hope <= alpha and not gains_at_least(board, move, 1):
                    best = max(best, hope)
                    continue
        tried += 1
        descend(work, ply, move)
        score = -recurse(work, ply + 1, -beta, -alpha)
        best = max(best, score)
        if score > alpha:
            alpha, favourite = score, move
        if best > -DECISIVE:
            node.wants_quiet = False
    if known_depth == 0:
        bound = LOWER_BOUND if best >= beta else UPPER_BOUND
        remember(work.table, board.key, ply, favourite, 0, bound, best)
    return best
