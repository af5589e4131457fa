"""A beam search for the quickest way into the goal, while the rivals stand still.

Move by move it keeps only the cheapest arrangements of the side's stones, and so sees to the end of
the game where the other searches see four or five of the side's moves. See
https://en.wikipedia.org/wiki/Beam_search.
"""

from typing import Annotated

import numpy as np

from firmware_sim.games.halma.large_board.board import (
    Board,
    cost_after,
    make,
    set_down,
    side_cost,
    tally,
    unmake,
    winner_after,
)
from firmware_sim.games.halma.large_board.goal_blocking import wall_cost
from firmware_sim.games.halma.large_board.grid import (
    CELL_BITS,
    CELL_MASK,
    MAX_MOVES,
    MAX_STONES,
    MOVE_BITS,
    MOVE_MASK,
    NOBODY,
)
from firmware_sim.games.halma.large_board.moves import MoveStack, generate
from firmware_sim.games.halma.large_board.workspace import RootMoves
from firmware_sim.jit.compiling import inner, typed
from firmware_sim.jit.structs import Array
from firmware_sim.search.budget import Budget, must_halt
from firmware_sim.search.interface import MOVE_SCORE

_PARENT_BITS = 11
MAX_WIDTH = 1 << _PARENT_BITS

_RANK_SHIFT = _PARENT_BITS + MOVE_BITS
_MAX_CANDIDATES = 40 * MAX_WIDTH
_SEEN_ENTRIES = 1 << 16
_SETBACK = MOVE_SCORE // 4
NO_PLAN = 1 << 30
WON = -(1 << 20)


class Beam:
    mind_walls: bool
    undisturbed: bool
    """Whether the rivals are out of the way, so that a plan can be followed to its end."""
    best_move: int
    """How the best plan so far begins."""
    best_value: int
    """Lower is better: a plan that wins beats any other, and a shorter one a longer."""

    # Two layers of arrangements, which take turns as parents and children.
    stones: Annotated[Array, np.uint16, 2, MAX_WIDTH, MAX_STONES]
    keys: Annotated[Array, np.int64, 2, MAX_WIDTH]
    ranks: Annotated[Array, np.int64, 2, MAX_WIDTH]
    first_moves: Annotated[Array, np.int64, 2, MAX_WIDTH]
    biases: Annotated[Array, np.int32, 1 << MOVE_BITS]
    """Those of the root moves, by move."""

    candidate_count: int
    candidates: Annotated[Array, np.int64, _MAX_CANDIDATES + MAX_MOVES]
    """For the next layer. From the top bits down: rank, parent and move."""
    seen: Annotated[Array, np.int64, _SEEN_ENTRIES]
    root_stones: Annotated[Array, np.uint16, MAX_STONES]


def begin(beam: Beam, root: RootMoves, *, mind_walls: bool, undisturbed: bool) -> None:
    """Drop the plan for the previous position."""
    beam.mind_walls, beam.undisturbed = mind_walls, undisturbed
    beam.best_move, beam.best_value = int(root.moves[0]), NO_PLAN
    beam.biases[root.moves[: root.count]] = root.biases[: root.count]


@inner()
def _offer(
    board: Board, beam: Beam, stack: MoveStack, count: int, side: int, length: int, parent: int
) -> bool:
    """Make candidates of the stack's moves, the `length`th of their plans. True if one wins."""
    layer = length % 2
    won = False
    side_cost(board, side)
    for index in range(count):
        move = stack.moves[index]
        first_move = move if length == 1 else beam.first_moves[layer, parent]
        winner = winner_after(board, move)
        if winner == side:
            won = True
            value = WON + length * MOVE_SCORE - beam.biases[first_move]
        elif winner == NOBODY:
            value = cost_after(board, side, move) + length - beam.biases[first_move]
            if beam.mind_walls:
                make(board, move)
                value += wall_cost(board, side)
                unmake(board, move)
            if beam.undisturbed:
                # Of two ways to one arrangement, this favours the one that gains early.
                rank = value + (beam.ranks[layer, parent] >> 2)
            else:
                # Late gains may never come, so the plan is judged by its mean cost along the way.
                rank = value + beam.ranks[layer, parent]
                value = rank // length
            beam.candidates[beam.candidate_count] = rank << _RANK_SHIFT | parent << MOVE_BITS | move
            beam.candidate_count += 1
        else:
            continue
        if value < beam.best_value:
            beam.best_move, beam.best_value = first_move, value
    return won


@inner()
def _sift_down(beam: Beam, place: int) -> None:
    """Restore the heap of candidates, lowest on top, below `place`."""
    heap, count = beam.candidates, beam.candidate_count
    candidate = heap[place]
    while 2 * place + 1 < count:
        child = 2 * place + 1
        child += (child + 1 < count) & (heap[child + 1] < heap[child])
        if candidate <= heap[child]:
            break
        heap[place] = heap[child]
        place = child
    heap[place] = candidate


@inner()
def _select(board: Board, beam: Beam, budget: Budget, side: int, length: int, width: int) -> int:
    """Make the best candidates not seen before the next layer, and return how many there are."""
    variant = board.variant
    parents, children = length % 2, 1 - length % 2
    for place in range(beam.candidate_count // 2, -1, -1):
        _sift_down(beam, place)
    count = 0
    while beam.candidate_count and count < width and not must_halt(budget):
        candidate = beam.candidates[0]
        beam.candidate_count -= 1
        beam.candidates[0] = beam.candidates[beam.candidate_count]
        _sift_down(beam, 0)
        budget.nodes += 1  # Or a long selection would never look at the clock.

        parent, move = candidate >> MOVE_BITS & MAX_WIDTH - 1, candidate & MOVE_MASK
        origin, target = move >> CELL_BITS, move & CELL_MASK
        key = beam.keys[parents, parent]
        key ^= variant.stone_keys[side, origin] ^ variant.stone_keys[side, target]
        if beam.seen[key % _SEEN_ENTRIES] == key:
            continue
        beam.seen[key % _SEEN_ENTRIES] = beam.keys[children, count] = key
        beam.ranks[children, count] = candidate >> _RANK_SHIFT
        first_move = move if length == 1 else beam.first_moves[parents, parent]
        beam.first_moves[children, count] = first_move
        for slot in range(variant.stones_each):
            cell = beam.stones[parents, parent, slot]
            beam.stones[children, count, slot] = target if cell == origin else cell
        count += 1
    return count


@inner()
def _place(board: Board, side: int, slot: int, cell: int) -> None:
    """Move one stone of a new arrangement. Two may share a cell until all have been placed."""
    if cell != board.stones[side, slot]:
        tally(board, side, board.stones[side, slot], -1)
        set_down(board, side, slot, cell)


@typed()
def plan(
    board: Board,
    beam: Beam,
    stack: MoveStack,
    budget: Budget,
    root: RootMoves,
    width: int,
    horizon: int,
) -> None:
    """Look for a plan of up to `horizon` moves that is better than the best so far."""
    side, stones_each = root.side, board.variant.stones_each
    for entry in range(_SEEN_ENTRIES):
        beam.seen[entry] = 0
    for slot in range(stones_each):
        beam.root_stones[slot] = beam.stones[1, 0, slot] = board.stones[side, slot]
    beam.seen[board.key % _SEEN_ENTRIES] = beam.keys[1, 0] = board.key
    beam.ranks[1, 0] = 0

    parents = 1
    for length in range(1, horizon + 1):
        beam.candidate_count = 0
        won = False
        for parent in range(parents):
            if length == 1:
                count = root.count
                for index in range(count):
                    stack.moves[index] = root.moves[index]
            elif must_halt(budget) or beam.candidate_count > _MAX_CANDIDATES:
                break
            else:
                for slot in range(stones_each):
                    _place(board, side, slot, beam.stones[length % 2, parent, slot])
                count = generate(board, stack, 0, side, _SETBACK)
            budget.nodes += count
            won |= _offer(board, beam, stack, count, side, length, parent)
        if won or budget.halted:
            break
        parents = _select(board, beam, budget, side, length, width)

    for slot in range(stones_each):
        _place(board, side, slot, beam.root_stones[slot])
