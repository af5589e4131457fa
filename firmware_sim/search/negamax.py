"""One plain search for several games: principal-variation search with a table.

Never imported. `negamax_engine` runs this file once for each game, with that game's module as
`game`: the calls are then direct, and each game has its own compiled code in its own cache.
"""

from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import numpy as np

from firmware_sim.search.budget import Budget, must_halt
from firmware_sim.search.compiling import inner, typed
from firmware_sim.search.interface import DECISIVE, INFINITE
from firmware_sim.search.intrinsics import recurse
from firmware_sim.search.lines import MAX_PLY, Lines, extend_line
from firmware_sim.search.negamax_engine import EARLIER_PLIES, INDEX_BITS, UNDECIDED
from firmware_sim.search.records import Array
from firmware_sim.search.table import (
    EXACT,
    LOWER_BOUND,
    MAX_DEPTH,
    UPPER_BOUND,
    Table,
    look_up,
    remember,
)

game: Any = globals()["game"]

if TYPE_CHECKING:
    State: TypeAlias = Any
    Knowledge: TypeAlias = Any
else:
    State, Knowledge = game.State, game.Knowledge

_MAX_MOVES: int = game.MAX_MOVES
_HAS_PROMISE = hasattr(game, "promise")
_HAS_FORECAST = hasattr(game, "forecast")
_HAS_QUIESCENCE = hasattr(game, "is_quiet")
_HAS_REDUCTION = hasattr(game, "reduction")
_HAS_REPETITION = hasattr(game, "reversible_plies")

_SOLVED = MAX_DEPTH
"""The depth of an entry that rests on no guess, and so holds at any depth."""

_INDEX_MASK = (1 << INDEX_BITS) - 1
_FAVOURITE_PROMISE = 1 << 40
_SLOT_BITS = 12
_MERIT_BITS = 10
_MAX_MERIT = 1 << _MERIT_BITS


class Search:
    knowledge: Knowledge
    budget: Budget
    table: Table
    lines: Lines
    guessed: bool
    """Whether the score just returned rests on an evaluation, or on the way to the position."""
    keys: Annotated[Array, np.int64, EARLIER_PLIES + MAX_PLY + 1]
    """Of the game's positions, and from `EARLIER_PLIES` on of the line at hand."""
    moves: Annotated[Array, np.int64, MAX_PLY, _MAX_MOVES]
    order: Annotated[Array, np.int64, MAX_PLY, _MAX_MOVES]
    """Each move's promise, and below that its index."""
    merits: Annotated[Array, np.int16, 2, 1 << _SLOT_BITS]
    """How well each side's moves have done lately."""

    # The root's moves, the best first. A bias is added to its move's score.
    choice_count: int
    choices: Annotated[Array, np.int64, _MAX_MOVES]
    biases: Annotated[Array, np.int64, _MAX_MOVES]
    score: int


@inner(forceinline=True)
def _merit_slot(move: int) -> int:
    return move * 0x2545F4914F6CDD1D >> 64 - _SLOT_BITS & (1 << _SLOT_BITS) - 1


@inner(forceinline=True)
def _from_root(score: int, ply: int) -> int:
    """A game counts a win's plies from the position itself."""
    if abs(score) > DECISIVE:
        return score - ply if score > 0 else score + ply
    return score


@inner()
def _order_moves(
    search: Search, state: State, ply: int, depth: int, count: int, favourite: int
) -> None:
    for index in range(count):
        move = search.moves[ply, index]
        promise = search.merits[ply & 1, _merit_slot(move)] + 0
        if index == favourite:
            promise = _FAVOURITE_PROMISE
        elif _HAS_PROMISE:
            promise += game.promise(search.knowledge, state, move, depth)
        search.order[ply, index] = promise << INDEX_BITS | _INDEX_MASK - index


@inner(forceinline=True)
def _next_index(search: Search, ply: int, rank: int, count: int) -> int:
    """One step of a selection sort, without branches. Most nodes need only a few."""
    order = search.order[ply]
    best = order[rank]
    for other in range(rank + 1, count):
        best, order[other] = max(best, order[other]), min(best, order[other])
    order[rank] = best
    return int(~best & _INDEX_MASK)


@inner()
def _credit_cutoff(search: Search, ply: int, cutter: int, depth: int) -> None:
    """Promote the move that caused a cut-off, and demote those tried before it."""
    share = min(4 * depth * depth, _MAX_MERIT // 4)
    for rank in range(cutter + 1):
        slot = _merit_slot(search.moves[ply, ~search.order[ply, rank] & _INDEX_MASK])
        merit = search.merits[ply & 1, slot]
        extreme = _MAX_MERIT if rank == cutter else -_MAX_MERIT
        search.merits[ply & 1, slot] = merit + ((extreme - merit) * share >> _MERIT_BITS)


@typed()
def negamax(search: Search, state: State, ply: int, depth: int, alpha: int, beta: int) -> int:
    """The score of a position below the root, which means nothing once the budget has halted."""
    knowledge = search.knowledge
    search.budget.nodes += 1
    search.lines.lengths[ply] = 0
    search.guessed = False
    verdict: int = game.verdict(knowledge, state)
    if verdict != UNDECIDED:
        return _from_root(verdict, ply)

    key, here = game.key_of(state), EARLIER_PLIES + ply
    search.guessed = True
    if _HAS_REPETITION:
        search.keys[here] = key
        for back in range(4, min(game.reversible_plies(state), here) + 1, 2):
            if search.keys[here - back] == key:
                return 0

    at_horizon = depth <= 0
    if _HAS_QUIESCENCE:  # noqa: SIM102 (numba drops a branch only if its whole test is constant)
        if at_horizon:
            at_horizon, depth = game.is_quiet(knowledge, state), 0
    if at_horizon or ply >= MAX_PLY - 1:
        return _from_root(game.evaluate(knowledge, state), ply)
    if depth > 0 and must_halt(search.budget):
        return 0

    # The table holds a move's index, counted from 1, so that moves may be of any size.
    favourite, known_depth, bound, known = look_up(search.table, key, ply)
    suffices = bound & (LOWER_BOUND if known >= beta else UPPER_BOUND)
    if suffices and known_depth >= depth and beta - alpha == 1:
        search.guessed = known_depth != _SOLVED
        return known

    if _HAS_FORECAST:
        shallow, margin = game.forecast(knowledge, state, depth)
        if margin and beta - alpha == 1 and abs(beta) + margin < DECISIVE:
            guess = game.evaluate(knowledge, state)
            edge = beta + margin if guess >= beta else alpha - margin + 1
            if shallow:
                guess = recurse(search, state, ply, shallow, edge - 1, edge)
            if (guess >= edge) == (edge > beta):
                search.guessed = True
                return beta if edge > beta else alpha

    count = game.list_moves(knowledge, state, search.moves[ply])
    _order_moves(search, state, ply, depth, count, favourite - 1)
    best, bound, guessed = -INFINITE, UPPER_BOUND, False
    for rank in range(count):
        index = _next_index(search, ply, rank, count)
        move = search.moves[ply, index]
        child = game.after(knowledge, state, move)
        full = left = depth - (count > 1)  # A forced move, a pass too, costs no depth.
        if _HAS_REDUCTION:
            left -= game.reduction(knowledge, state, move, depth, rank)
            full = max(full, left)
        ceiling = alpha + 1 if rank else beta
        # A move that surprises is searched again: first in full, then with the window open.
        while True:
            score = -recurse(search, child, ply + 1, left, -ceiling, -alpha)
            if search.budget.halted:
                return 0
            if score > alpha and left < full:
                left = full
            elif ceiling <= score < beta:
                ceiling = beta
            else:
                break
        guessed |= search.guessed
        best = max(best, score)
        if score > alpha:
            alpha, favourite, bound = score, index + 1, EXACT
            extend_line(search.lines, ply, move)
            if score >= beta:
                bound, guessed = LOWER_BOUND, search.guessed
                _credit_cutoff(search, ply, rank, depth)
                break
    search.guessed = guessed
    remember(search.table, key, ply, favourite, depth if guessed else _SOLVED, bound, best)
    return best


@typed()
def search_choices(search: Search, state: State, depth: int) -> bool:
    """Search the root, moving each new best choice to the front. True if its line is new.

    Depth 1 is never halted.
    """
    best, guessed = -INFINITE, False
    for rank in range(search.choice_count):
        move, bias = search.choices[rank], search.biases[rank]
        child = game.after(search.knowledge, state, move)
        alpha = best if abs(best) > DECISIVE else best - bias
        ceiling = alpha + 1 if rank else INFINITE
        while True:
            score = -negamax(search, child, 1, depth - 1, -ceiling, -alpha)
            if search.budget.halted:
                return rank > 0
            if score < ceiling:
                break
            ceiling = INFINITE
        guessed |= search.guessed
        # No bias makes a win look worse, or a loss better.
        biased = score if abs(score) > DECISIVE else score + bias
        if biased > best:
            best, search.score = biased, score
            extend_line(search.lines, 0, move)
            for place in range(rank, 0, -1):
                search.choices[place] = search.choices[place - 1]
                search.biases[place] = search.biases[place - 1]
            search.choices[0], search.biases[0] = move, bias
    search.guessed = guessed
    return True


@typed()
def count_leaves(search: Search, state: State, depth: int) -> int:
    if game.verdict(search.knowledge, state) != UNDECIDED:
        return 0
    count: int = game.list_moves(search.knowledge, state, search.moves[depth])
    if depth == 1:
        return count
    leaves = 0
    for index in range(count):
        child = game.after(search.knowledge, state, search.moves[depth, index])
        leaves += recurse(search, child, depth - 1)
    return leaves
