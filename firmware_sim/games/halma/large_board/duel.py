"""For two sides: principal-variation search, which goes deep where the evaluation sees promise."""

from firmware_sim.games.halma.large_board.engine import LargeBoardEngine, shipped_weights
from firmware_sim.games.halma.large_board.field import unmake
from firmware_sim.games.halma.large_board.grid import MOVE_BITS, MOVE_MASK
from firmware_sim.games.halma.large_board.network import advance, score_moves
from firmware_sim.games.halma.large_board.workspace import Workspace
from firmware_sim.games.halma.rules import Halma
from firmware_sim.games.halma.selectivity import PLY, bring_forward, cutoff_estimate, reduction
from firmware_sim.search.budget import must_halt
from firmware_sim.search.compiling import inner, typed
from firmware_sim.search.interface import DECISIVE, INFINITE
from firmware_sim.search.lines import extend_line
from firmware_sim.search.table import EXACT, LOWER_BOUND, UPPER_BOUND, look_up, remember


@inner()
def _biased(work: Workspace, move: int, score: int, sign: int) -> int:
    """Add a choice's bonus, or take it off. None makes a win look worse, or a loss better."""
    choices = work.choices
    for index in range(choices.count):
        if choices.moves[index] == move and abs(score) < DECISIVE:
            return int(score + sign * choices.bonuses[index])
    return score


@inner()
def _push_choices(work: Workspace) -> int:
    choices = work.choices
    for index in range(choices.count):
        score = choices.scores[index]
        score += choices.bonuses[index] * (abs(score) < DECISIVE)
        work.stack.moves[index] = score << MOVE_BITS | choices.moves[index]
    bring_forward(work.stack.moves, 0, choices.count)
    return choices.count


@typed()
def _search(
    work: Workspace, start: int, estimate: int, ply: int, depth: int, alpha: int, beta: int
) -> int:
    """The score of a position that the evaluation put at `estimate`. Its moves go at `start`."""
    field, moves, side = work.field, work.stack.moves, work.choices.side ^ ply & 1
    # Cell 0 lies in the margin, so its keys are free to stand for the side to move.
    key = field.key ^ field.course.stone_keys[side, 0]
    work.lines.lengths[ply + 1] = best_move = 0

    if ply == 0:
        end = _push_choices(work)
        work.budget.nodes += end
        if depth > PLY:
            best_move = work.lines.moves[0, 0]
    else:
        work.lines.lengths[ply] = 0
        if must_halt(work.budget):
            return 0
        if depth > PLY:
            best_move, known_depth, bound, known = look_up(work.table, key, ply)
            suffices = bound & (LOWER_BOUND if known >= beta else UPPER_BOUND)
            if suffices and known_depth >= depth and beta - alpha == 1:
                return known
        enough = cutoff_estimate(depth, beta)
        end = score_moves(field, work.network, work.stack, start, ply, side, enough)
        work.budget.nodes += end - start
        if end == start:
            return estimate
        if depth <= PLY or moves[start] >> MOVE_BITS >= min(enough, DECISIVE):
            extend_line(work.lines, ply, moves[start] & MOVE_MASK)
            return int(moves[start] >> MOVE_BITS)

    best_estimate = moves[start] >> MOVE_BITS
    for index in range(start + 1, end):
        if moves[index] & MOVE_MASK == best_move:
            moves[start], moves[index] = moves[index], moves[start]

    best, bound = -INFINITE, UPPER_BOUND
    for rank in range(end - start):
        if rank:
            bring_forward(work.stack.moves, start + rank, end)
        move, score = moves[start + rank] & MOVE_MASK, moves[start + rank] >> MOVE_BITS
        full = reduced = 0 if abs(score) > DECISIVE else depth - PLY
        if rank:
            reduced -= reduction(depth, rank, score, best_estimate, alpha)
            if reduced <= 0 and score <= alpha:  # The moves after it look no better.
                best = max(best, score)
                break

        work.lines.lengths[ply + 1] = 0
        if full > 0:
            reply, low, high = -score, alpha, beta
            if ply == 0:
                reply = -_biased(work, move, score, -1)
                low, high = _biased(work, move, alpha, -1), _biased(work, move, beta, -1)
            advance(field, work.network, ply, move)
            score = low + 1
            if rank and reduced > 0:
                score = -_search(work, end, reply, ply + 1, reduced, -low - 1, -low)
            if score > low:
                score = -_search(work, end, reply, ply + 1, full, -high, -low)
            unmake(field, move)
            if work.budget.halted:
                return 0
            if ply == 0:
                score = _biased(work, move, score, 1)

        best = max(best, score)
        if score > alpha:
            alpha, best_move, bound = score, move, EXACT
            extend_line(work.lines, ply, move)
            if ply == 0:
                work.score = _biased(work, move, score, -1)
            if score >= beta:
                bound = LOWER_BOUND
                break

    if ply:  # The root's score includes a bonus, which is not for later searches.
        remember(work.table, key, ply, best_move, depth, bound, best)
    return best


def deepen(work: Workspace, plies: int) -> None:
    """Search the root, leaving its score and line. If halted, keep the best that was finished."""
    _search(work, 0, 0, 0, plies * PLY, -INFINITE, INFINITE)


def create(rules: Halma) -> LargeBoardEngine:
    return LargeBoardEngine(rules, deepen, shipped_weights(rules))
