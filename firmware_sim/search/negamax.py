"""One alpha-beta search for several games, in the negamax form
(https://www.chessprogramming.org/Negamax).

Never imported. `negamax_engine` runs this file once for each game, with that game's module as
`game`: the calls are then direct, and each game has its own compiled code in its own cache.
"""

from typing import TYPE_CHECKING, Annotated, Any, TypeAlias

import numpy as np

from firmware_sim.jit.compiling import inner, typed
from firmware_sim.jit.intrinsics import recurse
from firmware_sim.jit.structs import Array
from firmware_sim.search.budget import Budget, must_halt
from firmware_sim.search.interface import DECISIVE, INFINITE, WIN_SCORE
from firmware_sim.search.negamax_engine import EARLIER_PLIES, INDEX_BITS, UNDECIDED
from firmware_sim.search.pv import MAX_PLY, PvTable, update_pv
from firmware_sim.search.transposition import (
    EXACT,
    LOWER_BOUND,
    MAX_DEPTH,
    UPPER_BOUND,
    TranspositionTable,
    prefetch,
    tt_probe,
    tt_store,
)

game: Any = globals()["game"]

if TYPE_CHECKING:
    State: TypeAlias = Any
    Knowledge: TypeAlias = Any
else:
    State, Knowledge = game.State, game.Knowledge

_MAX_MOVES: int = game.MAX_MOVES
_ASPIRATION_WIDTH: int = getattr(game, "ASPIRATION_WIDTH", 2 * INFINITE)
_HAS_ORDER_SCORE = hasattr(game, "order_score")
_HAS_PROBCUT = hasattr(game, "probcut")
_HAS_QUIESCENCE = hasattr(game, "is_quiet")
_HAS_REDUCTION = hasattr(game, "reduction")
_HAS_REPETITION = hasattr(game, "reversible_plies")
_HAS_TABLEBASE = hasattr(game, "tablebase_score")

_SOLVED = MAX_DEPTH
"""The depth of an entry that rests on no evaluation, and so holds at any depth."""

_ASPIRATION_DEPTH = 5
_INDEX_MASK = (1 << INDEX_BITS) - 1
_TT_MOVE_SCORE = 1 << 40
_SLOT_BITS = 12
_HISTORY_BITS = 10
_MAX_HISTORY = 1 << _HISTORY_BITS


class Workspace:
    """All the memory of a search."""

    knowledge: Knowledge
    budget: Budget
    tt: TranspositionTable
    pv: PvTable
    is_heuristic: bool
    """Whether the score just returned rests on an evaluation or a repetition, and is no proof."""
    keys: Annotated[Array, np.int64, EARLIER_PLIES + MAX_PLY + 1]
    """Hash keys of the positions that it is a draw to meet again: the game's that have come up
    twice, and from `EARLIER_PLIES` on those of the line at hand.
    """
    has_repeated: bool
    """Whether any of the game's positions is among those."""
    moves: Annotated[Array, np.int64, MAX_PLY, _MAX_MOVES]
    order: Annotated[Array, np.int64, MAX_PLY, _MAX_MOVES]
    """By ply: each move's order score, with its index in the low bits."""
    history: Annotated[Array, np.int16, 2, 1 << _SLOT_BITS]
    """By side and hashed move: its history score
    (https://www.chessprogramming.org/History_Heuristic).
    """

    # The root's moves, the best first. A bias is added to its move's score.
    root_move_count: int
    root_moves: Annotated[Array, np.int64, _MAX_MOVES]
    biases: Annotated[Array, np.int64, _MAX_MOVES]
    score: int


@inner(forceinline=True)
def _history_slot(move: int) -> int:
    return move * 0x2545F4914F6CDD1D >> 64 - _SLOT_BITS & (1 << _SLOT_BITS) - 1


@inner(forceinline=True)
def _from_root(score: int, ply: int) -> int:
    """A game's score, with a win's plies counted from the root and not from the position."""
    if abs(score) > DECISIVE:
        return score - ply if score > 0 else score + ply
    return score


@inner()
def _order_moves(
    work: Workspace, state: State, ply: int, depth: int, count: int, tt_move: int
) -> None:
    """Give each move its order score: the TT move first, then by history and the game's own."""
    for index in range(count):
        move = work.moves[ply, index]
        order_score = work.history[ply & 1, _history_slot(move)] + 0
        if index == tt_move:
            order_score = _TT_MOVE_SCORE
        elif _HAS_ORDER_SCORE:
            order_score += game.order_score(work.knowledge, state, move, depth)
        work.order[ply, index] = order_score << INDEX_BITS | _INDEX_MASK - index


@inner(forceinline=True)
def _next_index(work: Workspace, ply: int, rank: int, count: int) -> int:
    """The index of the best move not yet tried: one step of a branchless selection sort."""
    order = work.order[ply]
    best = order[rank]
    for other in range(rank + 1, count):
        best, order[other] = max(best, order[other]), min(best, order[other])
    order[rank] = best
    return int(~best & _INDEX_MASK)


@inner()
def _update_history(work: Workspace, ply: int, cutoff_rank: int, depth: int) -> None:
    """Raise the history score of the move that caused a cutoff, and lower those tried before."""
    share = min(4 * depth * depth, _MAX_HISTORY // 4)
    for rank in range(cutoff_rank + 1):
        slot = _history_slot(work.moves[ply, ~work.order[ply, rank] & _INDEX_MASK])
        entry = work.history[ply & 1, slot]
        extreme = _MAX_HISTORY if rank == cutoff_rank else -_MAX_HISTORY
        work.history[ply & 1, slot] = entry + ((extreme - entry) * share >> _HISTORY_BITS)


@typed()
def negamax(work: Workspace, state: State, ply: int, depth: int, alpha: int, beta: int) -> int:
    """The score of a position below the root, which means nothing once the budget has halted."""
    knowledge = work.knowledge
    work.budget.nodes += 1
    work.pv.lengths[ply] = 0
    work.is_heuristic = False

    # Step 1. The end of the game, and repetitions.
    terminal_score: int = game.terminal_score(knowledge, state)
    if terminal_score != UNDECIDED:
        return _from_root(terminal_score, ply)

    key, here = game.key_of(state), EARLIER_PLIES + ply
    if depth > 0:
        prefetch(work.tt, key)
    work.is_heuristic = True
    if _HAS_REPETITION:
        work.keys[here] = key
        for back in range(4, min(game.reversible_plies(state), here) + 1, 2):
            if work.keys[here - back] == key:
                return 0

    # Step 2. The tablebase. It knows neither the game's repetitions nor its count of quiet moves,
    # so where one of those could draw first, its win serves only as the eval at the horizon.
    if _HAS_TABLEBASE:
        score = game.tablebase_score(knowledge, state)
        if score != UNDECIDED:
            reversible = game.reversible_plies(state)
            is_too_slow = reversible + WIN_SCORE - abs(score) > game.REVERSIBLE_PLIES_TO_DRAW
            may_repeat = work.has_repeated and reversible >= ply
            work.is_heuristic = score != 0 and (is_too_slow or may_repeat)
            if depth <= 0 or not work.is_heuristic:
                return _from_root(score, ply)

    # Step 3. At the horizon, the static eval. Until the position is quiet, the search goes on.
    # https://www.chessprogramming.org/Quiescence_Search
    at_horizon = depth <= 0
    if _HAS_QUIESCENCE:  # noqa: SIM102 (numba drops a branch only if its whole test is constant)
        if at_horizon:
            at_horizon, depth = game.is_quiet(knowledge, state), 0
    if at_horizon or ply >= MAX_PLY - 1:
        return _from_root(game.evaluate(knowledge, state), ply)
    if depth > 0 and must_halt(work.budget):
        return 0

    # Step 4. The moves, and the static eval if it is needed. They give the TT entry time to arrive.
    count = game.list_moves(knowledge, state, work.moves[ply])
    may_prune, excess = count > 1 and beta - alpha == 1, 0
    if _HAS_PROBCUT:  # noqa: SIM102
        if may_prune:
            excess = game.evaluate(knowledge, state) - alpha

    # Step 5. Transposition table cutoff. The TT move is an index, counted from 1. For a forced move
    # or in the quiescence search, an entry would save less than it takes to fetch.
    uses_tt, tt_move = depth > 0 and count > 1, 0
    if uses_tt:
        tt_move, tt_depth, bound, tt_score = tt_probe(work.tt, key, ply)
        bound_cuts = bound & (LOWER_BOUND if tt_score >= beta else UPPER_BOUND)
        if may_prune and bound_cuts and tt_depth >= depth:
            work.is_heuristic = tt_depth != _SOLVED
            return tt_score

    # Step 6. ProbCut: trust a shallow search that lies far outside the window.
    # https://www.chessprogramming.org/ProbCut
    if _HAS_PROBCUT:
        probcut_depth, margin = game.probcut(knowledge, state, depth, excess)
        if may_prune and margin and abs(beta) + margin < DECISIVE:
            shift, score = margin if excess > 0 else -margin, alpha + excess
            if probcut_depth:
                score = recurse(work, state, ply, probcut_depth, alpha + shift, beta + shift)
            if (score > alpha + shift) == (excess > 0):
                work.is_heuristic = True
                return score if abs(score) > DECISIVE else score - shift

    # Step 7. Try the moves, best first, until one fails high.
    _order_moves(work, state, ply, depth, count, tt_move - 1)
    best, bound, is_heuristic = -INFINITE, UPPER_BOUND, False
    for rank in range(count):
        index = _next_index(work, ply, rank, count)
        move = work.moves[ply, index]
        child = game.after(knowledge, state, move)
        if _HAS_QUIESCENCE:  # noqa: SIM102
            if depth == 0 and best > -DECISIVE and game.is_futile(knowledge, state, child, rank):
                is_heuristic = True
                continue

        # Step 8. Late move reductions. A forced move, a pass too, costs no depth.
        # https://www.chessprogramming.org/Late_Move_Reductions
        full_depth = new_depth = depth - (count > 1)
        if _HAS_REDUCTION:
            new_depth -= game.reduction(knowledge, state, depth, rank, excess)

        # Step 9. Principal variation search: after the first move, a null window. A move that
        # beats alpha is searched again, first without its reduction, then with the full window.
        # https://www.chessprogramming.org/Principal_Variation_Search
        window_top = alpha + 1 if rank else beta
        while True:
            score = -recurse(work, child, ply + 1, new_depth, -window_top, -alpha)
            if work.budget.halted:
                return 0
            if score > alpha and new_depth < full_depth:
                new_depth = full_depth
            elif window_top <= score < beta:
                window_top = beta
            else:
                break
        is_heuristic |= work.is_heuristic
        best = max(best, score)
        if score > alpha:
            alpha, tt_move, bound = score, index + 1, EXACT
            update_pv(work.pv, ply, move)
            if score >= beta:
                bound, is_heuristic = LOWER_BOUND, work.is_heuristic
                _update_history(work, ply, rank, depth)
                break

    # Step 10. Store the result.
    work.is_heuristic = is_heuristic
    if uses_tt:
        tt_store(work.tt, key, ply, tt_move, depth if is_heuristic else _SOLVED, bound, best)
    return best


@typed()
def search_root(work: Workspace, state: State, depth: int) -> None:
    """Search the root moves, and move each new best one to the front. Depth 1 never halts."""
    best, is_heuristic = -INFINITE, False
    for rank in range(work.root_move_count):
        move, bias = work.root_moves[rank], work.biases[rank]
        child = game.after(work.knowledge, state, move)

        # The first move gets an aspiration window, and the others a null window and a reduction.
        # https://www.chessprogramming.org/Aspiration_Windows
        width, reduction = _ASPIRATION_WIDTH if depth >= _ASPIRATION_DEPTH else 2 * INFINITE, 0
        alpha, beta = max(work.score - width, -INFINITE), min(work.score + width, INFINITE)
        if rank:
            alpha = best if abs(best) > DECISIVE else best - bias
            beta = alpha + 1
            if _HAS_REDUCTION:
                reduction = game.reduction(work.knowledge, state, depth, rank, 0) // 2
        while True:
            score = -negamax(work, child, 1, depth - 1 - reduction, -beta, -alpha)
            if work.budget.halted:
                return
            width = min(3 * width, 2 * INFINITE)
            if score >= beta and reduction:
                reduction = 0
            elif score >= beta:
                beta = min(score + width, INFINITE)
            elif score <= alpha and rank == 0:
                alpha = max(score - width, -INFINITE)
            else:
                break

        is_heuristic |= work.is_heuristic
        # No bias makes a win look worse, or a loss better.
        biased = score if abs(score) > DECISIVE else score + bias
        if biased > best:
            best, work.score = biased, score
            update_pv(work.pv, 0, move)
            for place in range(rank, 0, -1):
                work.root_moves[place] = work.root_moves[place - 1]
                work.biases[place] = work.biases[place - 1]
            work.root_moves[0], work.biases[0] = move, bias
    work.is_heuristic = is_heuristic


@typed()
def perft(work: Workspace, state: State, depth: int) -> int:
    if game.terminal_score(work.knowledge, state) != UNDECIDED:
        return 0
    count: int = game.list_moves(work.knowledge, state, work.moves[depth])
    if depth == 1:
        return count
    leaves = 0
    for index in range(count):
        child = game.after(work.knowledge, state, work.moves[depth, index])
        leaves += recurse(work, child, depth - 1)
    return leaves
