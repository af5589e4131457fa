"""A beam search for the quickest way into the goal, while the rivals stand still.

Move by move it keeps only the cheapest arrangements of the side's stones, and so sees to the end
of the game where the other searches see four or five of the side's moves.
"""

from typing import Annotated

import numpy as np

from firmware_sim.games.halma.large_board.choices import Choices
from firmware_sim.games.halma.large_board.cost import appraise, cost_after
from firmware_sim.games.halma.large_board.field import (
    Field,
    make,
    set_down,
    tally,
    unmake,
    winner_after,
)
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
from firmware_sim.games.halma.large_board.siege import wall_cost
from firmware_sim.search.budget import Budget, must_halt
from firmware_sim.search.compiling import inner, typed
from firmware_sim.search.interface import MOVE_SCORE
from firmware_sim.search.records import Array

_PARENT_BITS = 11
MAX_WIDTH = 1 << _PARENT_BITS

_RANK_SHIFT = _PARENT_BITS + MOVE_BITS
_MAX_CANDIDATES = 40 * MAX_WIDTH
_SEEN_ENTRIES = 1 << 16
_SETBACK = MOVE_SCORE // 4
NO_PLAN = 1 << 30
WON = -(1 << 20)


class Race:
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
    bonuses: Annotated[Array, np.int32, 1 << MOVE_BITS]
    """Those of the choices, by move."""

    candidate_count: int
    candidates: Annotated[Array, np.int64, _MAX_CANDIDATES + MAX_MOVES]
    """For the next layer. From the top bits down: rank, parent and move."""
    seen: Annotated[Array, np.int64, _SEEN_ENTRIES]
    root_stones: Annotated[Array, np.uint16, MAX_STONES]


def begin(race: Race, choices: Choices, *, mind_walls: bool, undisturbed: bool) -> None:
    """Drop the plan for the previous position."""
    race.mind_walls, race.undisturbed = mind_walls, undisturbed
    race.best_move, race.best_value = int(choices.moves[0]), NO_PLAN
    race.bonuses[choices.moves[: choices.count]] = choices.bonuses[: choices.count]


@inner()
def _offer(
    field: Field, race: Race, stack: MoveStack, count: int, side: int, length: int, parent: int
) -> bool:
    """Make candidates of the stack's moves, the `length`th of their plans. True if one wins."""
    layer = length % 2
    won = False
    appraise(field, side)
    for index in range(count):
        move = stack.moves[index]
        first_move = move if length == 1 else race.first_moves[layer, parent]
        winner = winner_after(field, move)
        if winner == side:
            won = True
            value = WON + length * MOVE_SCORE - race.bonuses[first_move]
        elif winner == NOBODY:
            value = cost_after(field, side, move) + length - race.bonuses[first_move]
            if race.mind_walls:
                make(field, move)
                value += wall_cost(field, side)
                unmake(field, move)
            if race.undisturbed:
                # Of two ways to one arrangement, this favours the one that gains early.
                rank = value + (race.ranks[layer, parent] >> 2)
            else:
                # Late gains may never come, so the plan is judged by its mean cost along the way.
                rank = value + race.ranks[layer, parent]
                value = rank // length
            race.candidates[race.candidate_count] = rank << _RANK_SHIFT | parent << MOVE_BITS | move
            race.candidate_count += 1
        else:
            continue
        if value < race.best_value:
            race.best_move, race.best_value = first_move, value
    return won


@inner()
def _sift_down(race: Race, place: int) -> None:
    """Restore the heap of candidates, lowest on top, below `place`."""
    heap, count = race.candidates, race.candidate_count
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
def _select(field: Field, race: Race, budget: Budget, side: int, length: int, width: int) -> int:
    """Make the best candidates not seen before the next layer, and return how many there are."""
    course = field.course
    parents, children = length % 2, 1 - length % 2
    for place in range(race.candidate_count // 2, -1, -1):
        _sift_down(race, place)
    count = 0
    while race.candidate_count and count < width and not must_halt(budget):
        candidate = race.candidates[0]
        race.candidate_count -= 1
        race.candidates[0] = race.candidates[race.candidate_count]
        _sift_down(race, 0)
        budget.nodes += 1  # Or a long selection would never look at the clock.

        parent, move = candidate >> MOVE_BITS & MAX_WIDTH - 1, candidate & MOVE_MASK
        origin, target = move >> CELL_BITS, move & CELL_MASK
        key = race.keys[parents, parent]
        key ^= course.stone_keys[side, origin] ^ course.stone_keys[side, target]
        if race.seen[key % _SEEN_ENTRIES] == key:
            continue
        race.seen[key % _SEEN_ENTRIES] = race.keys[children, count] = key
        race.ranks[children, count] = candidate >> _RANK_SHIFT
        first_move = move if length == 1 else race.first_moves[parents, parent]
        race.first_moves[children, count] = first_move
        for slot in range(course.stones_each):
            cell = race.stones[parents, parent, slot]
            race.stones[children, count, slot] = target if cell == origin else cell
        count += 1
    return count


@inner()
def _place(field: Field, side: int, slot: int, cell: int) -> None:
    """Move one stone of a new arrangement. Two may share a cell until all have been placed."""
    if cell != field.stones[side, slot]:
        tally(field, side, field.stones[side, slot], -1)
        set_down(field, side, slot, cell)


@typed()
def plan(
    field: Field,
    race: Race,
    stack: MoveStack,
    budget: Budget,
    choices: Choices,
    width: int,
    horizon: int,
) -> None:
    """Look for a plan of up to `horizon` moves that is better than the best so far."""
    side, stones_each = choices.side, field.course.stones_each
    for entry in range(_SEEN_ENTRIES):
        race.seen[entry] = 0
    for slot in range(stones_each):
        race.root_stones[slot] = race.stones[1, 0, slot] = field.stones[side, slot]
    race.seen[field.key % _SEEN_ENTRIES] = race.keys[1, 0] = field.key
    race.ranks[1, 0] = 0

    parents = 1
    for length in range(1, horizon + 1):
        race.candidate_count = 0
        won = False
        for parent in range(parents):
            if length == 1:
                count = choices.count
                for index in range(count):
                    stack.moves[index] = choices.moves[index]
            elif must_halt(budget) or race.candidate_count > _MAX_CANDIDATES:
                break
            else:
                for slot in range(stones_each):
                    _place(field, side, slot, race.stones[length % 2, parent, slot])
                count = generate(field, stack, 0, side, _SETBACK)
            budget.nodes += count
            won |= _offer(field, race, stack, count, side, length, parent)
        if won or budget.halted:
            break
        parents = _select(field, race, budget, side, length, width)

    for slot in range(stones_each):
        _place(field, side, slot, race.root_stones[slot])
