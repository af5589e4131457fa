"""The compiled move generator. It finds a move's ends; the plain rules supply the path."""

from typing import Annotated

import numpy as np

from firmware_sim.games.halma.large_board.board import FAR_BITS, Board, make, unmake, winner_after
from firmware_sim.games.halma.large_board.grid import CELL_BITS, MAX_MOVES, NOBODY, OFFSETS
from firmware_sim.jit.compiling import inner, typed
from firmware_sim.jit.structs import Array

MAX_PLIES = 64
ANY_SETBACK = 1 << 20

# For each set of directions, the offset of the first.
_FIRST_OFFSET = np.array([OFFSETS[(ways & -ways).bit_length() - 1] for ways in range(256)], np.int8)


class MoveStack:
    """The move lists of a line of play, one after another."""

    moves: Annotated[Array, np.int64, MAX_PLIES * 3 * MAX_MOVES]


@inner()
def find_targets(board: Board, origin: int) -> int:
    """Put each cell that the stone can reach into `board.targets`, and count them.

    The stone can stay where it is meanwhile: a chain keeps its parity, so never crosses its origin.
    """
    variant, targets = board.variant, board.targets
    board.visit += 1
    count = followed = 0
    cell = origin
    while True:
        around = np.int64(board.around[cell])
        ways = variant.jump_ways[cell] & around & ~(around >> FAR_BITS)
        while ways:
            landing = cell + 2 * _FIRST_OFFSET[ways]
            ways &= ways - 1
            # Writing in any case spares a branch that no processor predicts.
            targets[count] = landing
            count += board.visited[landing] != board.visit
            board.visited[landing] = board.visit
        if followed == count:
            break
        cell = targets[followed]
        followed += 1

    ways = variant.step_ways[origin] & ~np.int64(board.around[origin])
    while ways:
        targets[count] = origin + _FIRST_OFFSET[ways]
        ways &= ways - 1
        count += 1
    return count


@typed()
def generate(board: Board, stack: MoveStack, end: int, side: int, setback: int) -> int:
    """Push the side's legal moves at `end` and return the new end.

    Moves to a square that costs over `setback` more than their origin are left out.
    """
    variant = board.variant
    for slot in range(variant.stones_each):
        origin = board.stones[side, slot]
        dearest = variant.cost[side, origin] + setback
        free_to_roam = variant.host[origin] != side
        for index in range(find_targets(board, origin)):
            target = board.targets[index]
            stack.moves[end] = np.int64(origin) << CELL_BITS | target
            allowed = free_to_roam | (variant.host[target] == side)
            end += allowed & (variant.cost[side, target] <= dearest)
    return end


@typed()
def perft(board: Board, stack: MoveStack, start: int, side: int, depth: int) -> int:
    """Count the sequences of `depth` moves, at least 1, from an undecided position."""
    end = generate(board, stack, start, side, ANY_SETBACK)
    if depth == 1:
        return end - start
    total = 0
    for index in range(start, end):
        move = stack.moves[index]
        if winner_after(board, move) == NOBODY:
            make(board, move)
            total += perft(board, stack, end, (side + 1) % board.variant.sides, depth - 1)
            unmake(board, move)
    return total
