"""The teacher that labels positions: the evaluation of Stockfish 15.1, run in our own process.

Our network learns to give the same scores (https://en.wikipedia.org/wiki/Knowledge_distillation).
Asking for them by UCI would take far longer than learning from them. So the installed Stockfish
exports its network, and this module computes it. Its features are a piece on a square together
with one's own king's square, and the number of men picks one of eight stacks of three dense layers.
"""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import numpy as np

from firmware_sim.core.errors import FailureError
from firmware_sim.core.texts import Text
from firmware_sim.games.chess.engine.board import Board, king_of, occupied, piece_on
from firmware_sim.games.chess.engine.encoding import EMPTY, KING
from firmware_sim.jit.compiling import compiled, inner
from firmware_sim.jit.intrinsics import count_bits, lowest_bit
from firmware_sim.jit.structs import Array, allocate
from firmware_sim.jit.vectors import (
    at_least,
    at_most,
    loader,
    store,
    total,
    where_not_negative,
)

_FEATURES, _BLOCKS, _BLOCK_SIZE, _STACKS = 32 * 11 * 64, 8, 128, 8
_LAYER, _UNITS = (_BLOCKS, _BLOCK_SIZE), _BLOCKS * _BLOCK_SIZE

_STACK = np.dtype(
    [
        ("hash", "<u4"),
        ("first_biases", "<i4", 16),
        ("first_weights", "i1", (16, _UNITS)),
        ("second_biases", "<i4", 32),
        ("second_weights", "i1", (32, 32)),
        ("last_bias", "<i4"),
        ("last_weights", "i1", 32),
    ]
)
_FILE = np.dtype(
    [
        ("hash", "<u4"),
        ("unit_biases", "<i2", _LAYER),
        ("input_weights", "<i2", (_FEATURES, *_LAYER)),
        ("square_values", "<i4", (_FEATURES, _STACKS)),
        ("stacks", _STACK, _STACKS),
    ]
)
"""An exported network after its header, which is three 32-bit words and a description. The third
word is the description's length."""

_PAWN = 361
"""What Stockfish calls one pawn, in its own units."""

_MISSING = Text(
    "chess learns from Stockfish 15.1, but the `stockfish` command is missing or another version"
)

_load, _load_8, _load_16, _load_32, _load_64 = map(loader, (_BLOCK_SIZE, 8, 16, 32, 64))


class Teacher:
    input_weights: Annotated[Array, np.int16, _FEATURES, *_LAYER]
    unit_biases: Annotated[Array, np.int16, *_LAYER]
    square_values: Annotated[Array, np.int32, _FEATURES, _STACKS]
    """A linear part that bypasses the layers."""
    first_weights: Annotated[Array, np.int32, _STACKS, _UNITS, 16]
    """By stack, input and output, like the second layer's."""
    first_biases: Annotated[Array, np.int32, _STACKS, 16]
    second_weights: Annotated[Array, np.int32, _STACKS, 32, 32]
    second_biases: Annotated[Array, np.int32, _STACKS, 32]
    last_weights: Annotated[Array, np.int32, _STACKS, 32]
    last_bias: Annotated[Array, np.int32, _STACKS]


class _Accumulator:
    sums: Annotated[Array, np.int16, *_LAYER]
    squares: Annotated[Array, np.int8, 64]
    """The board that the sums are of."""
    square_values: Annotated[Array, np.int32, 16]


class Scratch:
    """One thread's working memory."""

    accumulators: Annotated[Array, _Accumulator, 2, 64]
    """The latest for each side and king's square, from which the next differs in few men."""
    hidden: Annotated[Array, np.int16, _UNITS]
    first_sums: Annotated[Array, np.int32, 16]


def load_teacher() -> Teacher:
    exported = _exported_network()
    header = 12 + int.from_bytes(exported[8:12], "little")
    if len(exported) != header + _FILE.itemsize:
        raise FailureError(_MISSING)
    file, teacher = np.frombuffer(exported, _FILE, offset=header)[0], allocate(Teacher)
    for name in Teacher.__annotations__:
        if name in ("first_weights", "second_weights"):
            getattr(teacher, name)[:] = file["stacks"][name].swapaxes(1, 2)
        else:
            holder = file["stacks"] if name in (_STACK.names or ()) else file
            getattr(teacher, name)[:] = holder[name]
    return teacher


def _exported_network() -> bytes:
    # Debian installs it in a folder that is not on everybody's path.
    program = shutil.which("stockfish", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if not program:
        raise FailureError(_MISSING)
    with TemporaryDirectory() as folder:
        command = [str(Path(program).absolute()), "export_net", "network"]
        subprocess.run(command, cwd=folder, capture_output=True, check=False)
        file = Path(folder, "network")
        return file.read_bytes() if file.exists() else b""


def new_scratch(teacher: Teacher) -> Scratch:
    scratch = allocate(Scratch)
    scratch.accumulators["sums"] = teacher.unit_biases
    scratch.accumulators["squares"] = EMPTY
    return scratch


@inner()
def _clear(teacher: Teacher, accumulator: _Accumulator) -> None:
    for block in range(_BLOCKS):
        store(accumulator.sums[block], _load(teacher.unit_biases[block]))
    store(accumulator.squares, _load_64(accumulator.squares) * 0 + EMPTY)
    store(accumulator.square_values, _load_8(accumulator.square_values) * 0)


@inner(forceinline=True)
def _add_piece(teacher: Teacher, accumulator: _Accumulator, row: int, sign: int) -> None:
    for block in range(_BLOCKS):
        sums = accumulator.sums[block]
        store(sums, _load(sums) + _load(teacher.input_weights[row, block]) * sign)
    values = accumulator.square_values
    store(values, _load_8(values) + _load_8(teacher.square_values[row]) * sign)


@inner()
def _update(teacher: Teacher, accumulator: _Accumulator, board: Board, side: int) -> None:
    """Bring a side's accumulator up to date. It sees itself as White, its king on files e to h."""
    king = king_of(board, side)
    mask = 56 * side + 7 * (king & 7 < 4)
    first_row = 11 * 64 * (4 * (7 - ((king ^ mask) >> 3)) + 7 - ((king ^ mask) & 7))
    changed = where_not_negative((_load_64(accumulator.squares) ^ _load_64(board.squares)) - 1)
    if count_bits(changed) > count_bits(occupied(board)):
        changed = occupied(board)
        _clear(teacher, accumulator)
    while changed:
        square = lowest_bit(changed)
        changed &= changed - 1
        old, new = accumulator.squares[square] & 15, piece_on(board, square)
        row, accumulator.squares[square] = first_row + (square ^ mask), new
        if old != EMPTY:  # Both kings count as one piece.
            _add_piece(teacher, accumulator, row + 64 * min(old ^ side, 2 * KING), -1)
        if new != EMPTY:
            _add_piece(teacher, accumulator, row + 64 * min(new ^ side, 2 * KING), 1)


@inner(forceinline=True)
def _first_layer(teacher: Teacher, scratch: Scratch, stack: int) -> None:
    """Most of its inputs are 0, and are passed over."""
    sums = _load_16(teacher.first_biases[stack])
    for first in range(0, _UNITS, 64):
        active = where_not_negative(_load_64(scratch.hidden[first:]) - 1)
        while active:
            unit = first + lowest_bit(active) & _UNITS - 1
            sums = sums + _load_16(teacher.first_weights[stack, unit]) * scratch.hidden[unit]
            active &= active - 1
    store(scratch.first_sums, sums)


@compiled(allocates=False)
def label(teacher: Teacher, scratch: Scratch, board: Board) -> int:
    """The score for the side to move, in centipawns."""
    men, half = count_bits(occupied(board)), _BLOCKS // 2
    stack, linear = men - 1 >> 2, 0
    for whose in range(2):
        side = (board.turn ^ whose) & 1
        accumulator = scratch.accumulators[side, king_of(board, side)]
        _update(teacher, accumulator, board, side)
        linear += (1 - 2 * whose) * accumulator.square_values[stack]
        for block in range(half):  # Each unit of the first half is multiplied by one of the second.
            one = at_most(at_least(_load(accumulator.sums[block]), 0), 127)
            other = at_most(at_least(_load(accumulator.sums[half + block]), 0), 127)
            store(scratch.hidden[(half * whose + block) * _BLOCK_SIZE :], one * other >> 7)

    # The second layer takes 15 units of the first, squared and plain. The 16th bypasses it.
    _first_layer(teacher, scratch, stack)
    sums = _load_32(teacher.second_biases[stack])
    for unit in range(15):
        value = scratch.first_sums[unit]
        squared, plain = min(value * value >> 19, 127), max(0, min(value >> 6, 127))
        sums = sums + _load_32(teacher.second_weights[stack, unit]) * squared
        sums = sums + _load_32(teacher.second_weights[stack, 15 + unit]) * plain
    second = at_most(at_least(sums, 0) >> 6, 127)
    output = teacher.last_bias[stack] + total(second * _load_32(teacher.last_weights[stack]))
    output += scratch.first_sums[15] * 9600 // 8128

    # As in Stockfish's search, a lead counts for more while there are more men.
    score: float = (output + linear / 2) / 16 * (0.97 + men / 110) * 100 / _PAWN
    return round(score)
