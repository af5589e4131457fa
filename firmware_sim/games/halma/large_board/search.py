"""Best-Reply Search, which for two sides is plain alpha-beta.

Plies alternate between the root side and all its rivals together, of whom only the one with the
most harmful move gets to play. A score is the root side's lead over its best rival, negated in
the rivals' plies.
"""

from typing import Annotated

import numpy as np

from firmware_sim.games.halma.large_board.choices import Choices
from firmware_sim.games.halma.large_board.evaluation import appraise, cost_after
from firmware_sim.games.halma.large_board.field import Field, make, unmake, winner_after
from firmware_sim.games.halma.large_board.grid import (
    CELL_BITS,
    MAX_SIDES,
    MOVE_BITS,
    MOVE_MASK,
    NOBODY,
)
from firmware_sim.games.halma.large_board.moves import MAX_PLIES, MoveStack, generate
from firmware_sim.search.budget import Budget, must_halt
from firmware_sim.search.compiling import compiled
from firmware_sim.search.interface import DECISIVE, INFINITE, MOVE_SCORE, WIN_SCORE
from firmware_sim.search.lines import Lines, extend_line
from firmware_sim.search.records import Array, signature
from firmware_sim.search.table import (
    EXACT,
    LOWER_BOUND,
    UPPER_BOUND,
    Table,
    look_up,
    remember,
)

MAX_DEPTH = MAX_PLIES - 2

_TEMPO = MOVE_SCORE // 2

# Below the root only moves to a cheaper square are tried, and only the most promising of those.
# At equal nodes, this beat a search with twice the moves and some backward ones 15 to 5 on 16×16.
_SETBACK = -1
_BASE_MOVES = 3
_MOVES_PER_DEPTH = 3

# Later moves first get a shallow look, by an even number of plies so that the same side ends it.
_FULL_DEPTH_CHOICES = 4
_FULL_DEPTH_MOVES = 2
_VERY_LATE_MOVES = 8

# A move's promise is its gain, weighted, and its merit.
_FAVOURITE_PROMISE = 1 << 30
_GAIN_WEIGHT = 8
_MERIT_BITS = 12
_MAX_MERIT = 1 << _MERIT_BITS


class Search:
    stack: MoveStack
    table: Table
    side: int
    """The side to move at the root."""
    score: int
    costs: Annotated[Array, np.int64, MAX_SIDES]
    """Each side's cost in the position at hand."""
    merits: Annotated[Array, np.int16, 2, 1 << MOVE_BITS]
    """How well each move has done lately, for the root side and for its rivals."""
    lines: Lines


@compiled(signature(int, Field, Search))
def _best_rival_cost(field: Field, search: Search) -> int:
    best = INFINITE
    for side in range(field.course.sides):
        if side != search.side:
            best = min(best, search.costs[side])
    return best


@compiled(signature(int, Search, int, int))
def _final_score(search: Search, winner: int, ply: int) -> int:
    """The score of a move in `ply` that ends the game."""
    score = WIN_SCORE - ply - 1
    return score if (winner == search.side) == (ply % 2 == 0) else -score


@compiled(signature(int, Field, Search, Budget, int, int, int))
def _last_ply(field: Field, search: Search, budget: Budget, start: int, ply: int, beta: int) -> int:
    """The best score one move on. Most nodes are these leaves, so their moves are never made."""
    ours = ply % 2 == 0
    own_cost: int = search.costs[search.side]
    rival_cost = _best_rival_cost(field, search)
    best = (rival_cost - own_cost if ours else own_cost - rival_cost) - _TEMPO
    for side in range(field.course.sides):
        if (side == search.side) != ours or best >= beta:
            continue
        appraise(field, side)
        to_beat = (rival_cost if ours else own_cost) - _TEMPO
        for index in range(start, generate(field, search.stack, start, side, _SETBACK)):
            move = search.stack.moves[index]
            budget.nodes += 1
            winner = winner_after(field, move)
            if winner == NOBODY:
                score = to_beat - cost_after(field, side, move)
            else:
                score = _final_score(search, winner, ply)
            if score > best:
                best = score
                search.lines.moves[ply, 0], search.lines.lengths[ply] = move, 1
                if best >= beta:
                    break
    return best


@compiled(signature(int, Field, Search, int, int, int))
def _list_moves(field: Field, search: Search, start: int, ply: int, favourite: int) -> int:
    """Push the moves of a ply, each with its promise in the bits above it."""
    moves = search.stack.moves
    end = start
    for side in range(field.course.sides):
        if (side == search.side) != (ply % 2 == 0):
            continue
        cost = appraise(field, side)
        first, end = end, generate(field, search.stack, end, side, _SETBACK)
        for index in range(first, end):
            move = moves[index]
            gain = cost - cost_after(field, side, move)
            promise = gain * _GAIN_WEIGHT + search.merits[ply % 2, move]
            if move == favourite:
                promise = _FAVOURITE_PROMISE
            moves[index] = promise << MOVE_BITS | move
    return end


@compiled(signature(int, MoveStack, int, int))
def _pick(stack: MoveStack, start: int, end: int) -> int:
    """Take the most promising move out of a list, which then begins one place later."""
    best, place = stack.moves[start], start
    for index in range(start + 1, end):
        if stack.moves[index] > best:
            best, place = stack.moves[index], index
    stack.moves[place] = stack.moves[start]
    stack.moves[start] = best
    return int(best & MOVE_MASK)


@compiled(signature(None, Search, int, int, int, int))
def _credit(search: Search, start: int, cutter: int, ply: int, depth: int) -> None:
    """Promote the move that caused a cut-off, and demote those tried before it."""
    share = min(16 * depth * depth, _MAX_MERIT // 4)
    for index in range(start, cutter + 1):
        move = search.stack.moves[index] & MOVE_MASK
        merit = search.merits[ply % 2, move]
        extreme = _MAX_MERIT if index == cutter else -_MAX_MERIT
        search.merits[ply % 2, move] = merit + ((extreme - merit) * share >> _MERIT_BITS)


@compiled(signature(int, Field, Search, Budget, int, int, int, int, int))
def _negamax(
    field: Field,
    search: Search,
    budget: Budget,
    start: int,
    ply: int,
    depth: int,
    alpha: int,
    beta: int,
) -> int:
    """Principal-variation search. The move lists of this ply and later ones begin at `start`."""
    budget.nodes += 1
    search.lines.lengths[ply] = 0
    if depth == 0:
        lead = _best_rival_cost(field, search) - search.costs[search.side]
        return int(_TEMPO + (lead if ply % 2 == 0 else -lead))
    if depth == 1:
        return _last_ply(field, search, budget, start, ply, beta)
    if must_halt(budget):
        return 0

    # Cells 0 and 1 lie in the margin, so their keys are free to stand for whose ply it is.
    key = field.key ^ field.course.stone_keys[search.side, ply % 2]
    best_move, known_depth, bounds, known = look_up(search.table, key, ply)
    suffices = bounds & (LOWER_BOUND if known >= beta else UPPER_BOUND)
    if suffices and known_depth >= depth and beta - alpha == 1:
        return known

    end = _list_moves(field, search, start, ply, best_move)
    if end == start:  # With no forward move to make, standing still is a fair guess.
        return -_negamax(field, search, budget, end, ply + 1, depth - 1, -beta, -alpha)

    best, bounds = -INFINITE, UPPER_BOUND
    for tried in range(min(end - start, _BASE_MOVES + _MOVES_PER_DEPTH * depth)):
        move = _pick(search.stack, start + tried, end)
        winner = winner_after(field, move)
        if winner != NOBODY:
            score = _final_score(search, winner, ply)
            search.lines.lengths[ply + 1] = 0
        else:
            side = field.owner[move >> CELL_BITS]
            cost = search.costs[side]
            make(field, move)
            search.costs[side] = appraise(field, side)
            left = depth - 1
            if depth >= 3 and tried >= _FULL_DEPTH_MOVES:
                left -= 4 if depth >= 6 and tried >= _VERY_LATE_MOVES else 2
            ceiling = alpha + 1 if tried else beta
            # A move that surprises is searched again: first in full, then with the window open.
            while True:
                score = -_negamax(field, search, budget, end, ply + 1, left, -ceiling, -alpha)
                if score > alpha and left < depth - 1:
                    left = depth - 1
                elif ceiling <= score < beta:
                    ceiling = beta
                else:
                    break
            unmake(field, move)
            search.costs[side] = cost
            if budget.halted:
                return 0
        best = max(best, score)
        if score > alpha:
            alpha, best_move, bounds = score, move, EXACT
            extend_line(search.lines, ply, move)
            if score >= beta:
                bounds = LOWER_BOUND
                _credit(search, start, start + tried, ply, depth)
                break
    remember(search.table, key, ply, best_move, depth, bounds, best)
    return best


@compiled(signature(bool, Field, Search, Budget, Choices, int))
def search_root(field: Field, search: Search, budget: Budget, choices: Choices, depth: int) -> bool:
    """Search to `depth`, moving each new best choice to the front.

    True if `search.score` and the best line are new. At depth 1 they always are.
    """
    side = search.side = choices.side
    for each in range(field.course.sides):
        search.costs[each] = appraise(field, each)
    best = -INFINITE
    for tried in range(choices.count):
        move, bonus = choices.moves[tried], choices.bonuses[tried]
        winner = winner_after(field, move)
        if winner != NOBODY:
            score = _final_score(search, winner, 0)
            search.lines.lengths[1] = 0
        else:
            make(field, move)
            search.costs[side] = appraise(field, side)
            alpha = best if abs(best) > DECISIVE else best - bonus
            left = depth - 1
            if depth >= 4 and tried >= _FULL_DEPTH_CHOICES:
                left -= 2
            ceiling = alpha + 1 if tried else INFINITE
            while True:
                score = -_negamax(field, search, budget, 0, 1, left, -ceiling, -alpha)
                if score > alpha and left < depth - 1:
                    left = depth - 1
                elif score >= ceiling:
                    ceiling = INFINITE
                else:
                    break
            unmake(field, move)
            if budget.halted:
                return tried > 0
        biased = score if abs(score) > DECISIVE else score + bonus
        if biased > best:
            best, search.score = biased, score
            extend_line(search.lines, 0, move)
            for place in range(tried, 0, -1):
                choices.moves[place] = choices.moves[place - 1]
                choices.bonuses[place] = choices.bonuses[place - 1]
            choices.moves[0], choices.bonuses[0] = move, bonus
    return True
