"""For three or more sides: trials of the next few rounds, whose results are averaged.

In a trial the side to move searches its own moves, and each rival makes the move that looks best
to it, give or take some chance. So a ladder counts for as much as it is likely to be left standing,
and a block for what it takes from the rivals.
"""

from firmware_sim.games.halma.large_board.engine import LargeBoardEngine, shipped_weights
from firmware_sim.games.halma.large_board.field import unmake
from firmware_sim.games.halma.large_board.grid import MOVE_BITS, MOVE_MASK
from firmware_sim.games.halma.large_board.moves import MAX_PLIES
from firmware_sim.games.halma.large_board.network import advance, score_moves
from firmware_sim.games.halma.large_board.workspace import Workspace
from firmware_sim.games.halma.rules import Halma
from firmware_sim.games.halma.selectivity import bring_forward
from firmware_sim.search.budget import must_halt
from firmware_sim.search.compiling import inner, typed
from firmware_sim.search.interface import DECISIVE, INFINITE, MOVE_SCORE, WIN_SCORE
from firmware_sim.search.table import mixed

_RIVALS_WHIM = 50

# A trial's depth is in points of score: a line uses up what its moves lie behind the best ones.
_DEPTH_A_TRIAL, _DEPTH_A_ROUND, _DEPTH_A_RANK = 6, 60, 4

_TRUST = 200
"""In 256ths: how much of what a later round finds is believed, as the rivals may spoil it."""

# A choice is tried while it lies within this of the best. The margin narrows from trial to trial.
_LAST_MARGIN, _FIRST_MARGIN = 30, 130

_END_OF_GAME = 4 * MOVE_SCORE
"""What a trial's win adds to a choice's score, and its loss takes off."""


@inner()
def _likely_move(work: Workspace, start: int, end: int, trial: int) -> int:
    """Chance favours the same moves throughout a trial, so the choices are compared fairly."""
    moves = work.stack.moves
    likeliest, highest = moves[start], -INFINITE
    for index in range(start, end):
        score = moves[index] >> MOVE_BITS
        if score + _RIVALS_WHIM > highest:
            score += (mixed(trial, moves[index] & MOVE_MASK) & 0xFF) * _RIVALS_WHIM >> 8
            if score > highest:
                likeliest, highest = moves[index], score
    return int(likeliest)


@typed()
def _try_out(
    work: Workspace, start: int, ply: int, move: int, estimate: int, depth: int, trial: int
) -> int:
    """What comes of this move for the root's side, whose own latest one scored `estimate`."""
    field, moves, sides = work.field, work.stack.moves, work.field.course.sides
    if must_halt(work.budget):
        return 0
    advance(field, work.network, ply, move)
    ply += 1
    side = (work.choices.side + ply) % sides
    end = score_moves(field, work.network, work.stack, start, ply, side, DECISIVE)
    work.budget.nodes += end - start
    top = moves[start] >> MOVE_BITS

    if end == start:
        best = estimate
    elif side != work.choices.side:
        reply = _likely_move(work, start, end, trial) & MOVE_MASK
        is_over = abs(top) > DECISIVE
        best = -abs(top) if is_over else _try_out(work, start, ply, reply, estimate, depth, trial)
    elif depth <= 0 or abs(top) > DECISIVE or ply + sides >= MAX_PLIES:
        best = top
    else:
        best = -INFINITE
        for rank in range(end - start):
            bring_forward(work.stack.moves, start + rank, end)
            own, score = moves[start + rank] & MOVE_MASK, moves[start + rank] >> MOVE_BITS
            left = depth - (top - score) - _DEPTH_A_RANK * rank
            if left <= 0:
                break
            found = _try_out(work, end, ply, own, score, left - _DEPTH_A_ROUND, trial)
            if abs(found) < DECISIVE:
                found = score + ((found - score) * _TRUST >> 8)
            best = max(best, found)
    unmake(field, move)
    return int(best)


@inner()
def _standing(work: Workspace, choice: int) -> int:
    """No bonus outbids a win."""
    prospect: int = work.prospects[choice]
    return prospect + int(work.choices.bonuses[choice]) * (abs(prospect) < DECISIVE)


@inner()
def _leader(work: Workspace) -> int:
    leader = 0
    for choice in range(work.choices.count):
        if _standing(work, choice) > _standing(work, leader):
            leader = choice
    return leader


@inner()
def _try_choices(work: Workspace, trial: int) -> None:
    choices, top = work.choices, -INFINITE
    for choice in range(choices.count):
        top = max(top, choices.scores[choice])
    margin = _LAST_MARGIN + (_FIRST_MARGIN - _LAST_MARGIN) * 4 // (trial + 2)
    needed = _standing(work, _leader(work)) - margin
    for choice in range(choices.count):
        move, estimate = choices.moves[choice], choices.scores[choice]
        if abs(estimate) > DECISIVE or _standing(work, choice) < needed:
            continue
        found = _try_out(work, 0, 0, move, estimate, _DEPTH_A_TRIAL * trial, trial)
        if work.budget.halted:
            return
        # One trial's ending may be luck.
        work.foreseen[choice] = abs(found) > DECISIVE and found == work.findings[choice]
        work.findings[choice] = found
        if found > DECISIVE:
            delay = (WIN_SCORE - found) * MOVE_SCORE // (2 * work.field.course.sides)
            found = top + _END_OF_GAME - delay
        elif found < -DECISIVE:
            found = estimate - _END_OF_GAME
        # Later trials go deeper, and count a little more than in a plain mean.
        work.prospects[choice] += (found - work.prospects[choice]) * 4 // (3 * trial + 1)


@typed()
def hold_trial(work: Workspace, trial: int) -> None:
    """Leave the best choice and its score. The first trial only looks at each choice."""
    choices = work.choices
    if trial == 1:
        work.budget.nodes += choices.count
        for choice in range(choices.count):
            work.prospects[choice] = work.findings[choice] = choices.scores[choice]
            work.foreseen[choice] = False
    else:
        _try_choices(work, trial)
    if not work.budget.halted:
        leader = _leader(work)
        work.lines.moves[0, 0], work.lines.lengths[0] = choices.moves[leader], 1
        work.score = work.findings[leader] if work.foreseen[leader] else work.prospects[leader]


def create(rules: Halma) -> LargeBoardEngine:
    return LargeBoardEngine(rules, hold_trial, shipped_weights(rules))
