"""The search for three or more sides: the mean of rollouts over the next few rounds.

In a rollout the root's side searches its own moves, and each rival makes the move with the best
static eval, plus some noise. So a ladder counts for as much as it is likely to be left standing,
and a block for what it takes from the rivals. Each iteration adds one, deeper, rollout to each root
move that is still in the running.
"""

from firmware_sim.games.halma.large_board.board import unmake
from firmware_sim.games.halma.large_board.engine import LargeBoardEngine, with_shipped_weights
from firmware_sim.games.halma.large_board.grid import MOVE_BITS, MOVE_MASK
from firmware_sim.games.halma.large_board.moves import MAX_PLIES
from firmware_sim.games.halma.large_board.nnue import push_move, score_moves
from firmware_sim.games.halma.large_board.workspace import Workspace
from firmware_sim.games.halma.pruning import select_best
from firmware_sim.games.halma.rules import Halma
from firmware_sim.jit.compiling import inner, typed
from firmware_sim.search.budget import must_halt
from firmware_sim.search.interface import DECISIVE, INFINITE, MOVE_SCORE, WIN_SCORE
from firmware_sim.search.transposition import hash_pair

_RIVALS_NOISE = 50

# A rollout's depth is in points of score: a line uses up what its moves lie behind the best ones.
_DEPTH_AN_ITERATION, _DEPTH_A_ROUND, _DEPTH_A_RANK = 6, 60, 4

_DISCOUNT = 200
"""In 256ths: how much of what a later round finds is believed, as the rivals may spoil it."""

# A root move is rolled out while it lies within this of the best. The margin narrows as they go.
_LAST_MARGIN, _FIRST_MARGIN = 30, 130

_END_OF_GAME = 4 * MOVE_SCORE
"""What a rollout's win adds to a root move's score, and its loss takes off."""


@inner()
def _likely_move(work: Workspace, start: int, end: int, iteration: int) -> int:
    """A rival's move. An iteration has the same noise throughout, so root moves compare fairly."""
    moves = work.stack.moves
    likeliest, highest = moves[start], -INFINITE
    for index in range(start, end):
        score = moves[index] >> MOVE_BITS
        if score + _RIVALS_NOISE > highest:
            score += (hash_pair(iteration, moves[index] & MOVE_MASK) & 0xFF) * _RIVALS_NOISE >> 8
            if score > highest:
                likeliest, highest = moves[index], score
    return int(likeliest)


@typed()
def _roll_out(
    work: Workspace, start: int, ply: int, move: int, static_eval: int, depth: int, iteration: int
) -> int:
    """The score of this move for the root's side, whose own latest move had `static_eval`."""
    board, moves, sides = work.board, work.stack.moves, work.board.variant.sides
    if must_halt(work.budget):
        return 0
    push_move(board, work.network, ply, move)
    ply += 1
    side = (work.root.side + ply) % sides
    end = score_moves(board, work.network, work.stack, start, ply, side, DECISIVE)
    work.budget.nodes += end - start
    top = moves[start] >> MOVE_BITS

    if end == start:
        best = static_eval
    elif side != work.root.side:
        reply = _likely_move(work, start, end, iteration) & MOVE_MASK
        is_over = abs(top) > DECISIVE
        best = (
            -abs(top)
            if is_over
            else _roll_out(work, start, ply, reply, static_eval, depth, iteration)
        )
    elif depth <= 0 or abs(top) > DECISIVE or ply + sides >= MAX_PLIES:
        best = top
    else:
        best = -INFINITE
        for rank in range(end - start):
            select_best(work.stack.moves, start + rank, end)
            own, score = moves[start + rank] & MOVE_MASK, moves[start + rank] >> MOVE_BITS
            left = depth - (top - score) - _DEPTH_A_RANK * rank
            if left <= 0:
                break
            found = _roll_out(work, end, ply, own, score, left - _DEPTH_A_ROUND, iteration)
            if abs(found) < DECISIVE:
                found = score + ((found - score) * _DISCOUNT >> 8)
            best = max(best, found)
    unmake(board, move)
    return int(best)


@inner()
def _biased_mean(work: Workspace, index: int) -> int:
    """A root move's mean score with its bias added, unless it is a win or a loss."""
    mean: int = work.mean_scores[index]
    return mean + int(work.root.biases[index]) * (abs(mean) < DECISIVE)


@inner()
def _leader(work: Workspace) -> int:
    """The index of the best root move so far."""
    leader = 0
    for index in range(work.root.count):
        if _biased_mean(work, index) > _biased_mean(work, leader):
            leader = index
    return leader


@inner()
def _roll_out_root_moves(work: Workspace, iteration: int) -> None:
    root, top = work.root, -INFINITE
    for index in range(root.count):
        top = max(top, root.scores[index])
    margin = _LAST_MARGIN + (_FIRST_MARGIN - _LAST_MARGIN) * 4 // (iteration + 2)
    needed = _biased_mean(work, _leader(work)) - margin
    for index in range(root.count):
        move, static_eval = root.moves[index], root.scores[index]
        if abs(static_eval) > DECISIVE or _biased_mean(work, index) < needed:
            continue
        found = _roll_out(work, 0, 0, move, static_eval, _DEPTH_AN_ITERATION * iteration, iteration)
        if work.budget.halted:
            return
        # One rollout's ending may be luck.
        work.is_confirmed[index] = abs(found) > DECISIVE and found == work.last_scores[index]
        work.last_scores[index] = found
        if found > DECISIVE:
            delay = (WIN_SCORE - found) * MOVE_SCORE // (2 * work.board.variant.sides)
            found = top + _END_OF_GAME - delay
        elif found < -DECISIVE:
            found = static_eval - _END_OF_GAME
        # Later rollouts go deeper, and count a little more than in a plain mean.
        work.mean_scores[index] += (found - work.mean_scores[index]) * 4 // (3 * iteration + 1)


@typed()
def run_rollouts(work: Workspace, iteration: int) -> None:
    """Run one iteration, and leave the best move and its score. The first only evaluates."""
    root = work.root
    if iteration == 1:
        work.budget.nodes += root.count
        for index in range(root.count):
            work.mean_scores[index] = work.last_scores[index] = root.scores[index]
            work.is_confirmed[index] = False
    else:
        _roll_out_root_moves(work, iteration)
    if not work.budget.halted:
        leader = _leader(work)
        work.pv.moves[0, 0], work.pv.lengths[0] = root.moves[leader], 1
        work.score = (
            work.last_scores[leader] if work.is_confirmed[leader] else work.mean_scores[leader]
        )


def create(rules: Halma) -> LargeBoardEngine:
    return with_shipped_weights(rules, run_rollouts)
