"""A sample: a board, and the quiet positions that its best moves lead to, with their scores."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from emulator.training.chess.labelling import LINES, MATE
from firmware_sim.games.chess.engine.board import Board, derive
from firmware_sim.games.chess.engine.encoding import (
    EMPTY,
    EVERYWHERE,
    KING,
    KNIGHT,
    NO_FEATURE,
    PAWN,
)
from firmware_sim.games.chess.engine.movegen import (
    NOISY,
    MoveList,
    add_moves,
    find_threats_and_pins,
)
from firmware_sim.games.chess.engine.see import see_at_least
from firmware_sim.jit.compiling import compiled
from firmware_sim.jit.structs import Array, allocate

CHANGES = 4
NO_CHANGE = NO_FEATURE + 64
LINE = np.dtype([("changes", np.uint16, CHANGES), ("score", np.int16), ("turn", np.uint8)])
"""A position as the features that make it from the sample's board, and its score for the side to
move. A line with no change is unused.
"""

SAMPLE = np.dtype([("board", np.uint8, 64), ("lines", LINE, LINES)])

Samples: TypeAlias = NDArray[np.void]
Bytes: TypeAlias = NDArray[np.uint8]

_REAL_GAIN = 50
_PROMOTIONS = np.frombuffer(b"nbrq", np.uint8)


def samples_of(boards: Bytes, turns: Bytes, scores: NDArray[np.int64], texts: Bytes) -> Samples:
    samples = np.zeros(len(boards), SAMPLE)
    samples["board"] = boards
    samples["lines"]["changes"] = NO_CHANGE
    _fill_lines(samples, turns, scores, texts)
    drop_unquiet(samples, allocate(Board), allocate(MoveList))
    return samples


@compiled()
def square_in(text: Bytes, at: int) -> int:
    return int(np.int64(text[at]) - 97 + 8 * (np.int64(text[at + 1]) - 49))  # From "a1".


@compiled()
def play_line(board: Bytes, text: Bytes) -> int:
    """Play moves in UCI's notation, and count them: none if the line's end may be cut off."""
    at = moves = 0
    while not text[-1] and text[at]:
        origin, target = square_in(text, at), square_in(text, at + 2)
        piece = np.int64(board[origin])
        if piece >> 1 == KING and abs(target - origin) == 2:
            rook = origin + 3 if target > origin else origin - 4
            board[(origin + target) // 2], board[rook] = board[rook], EMPTY
        if piece >> 1 == PAWN and (target - origin) % 8 and board[target] == EMPTY:
            board[target ^ 8] = EMPTY
        at += 4
        for place, letter in enumerate(_PROMOTIONS):
            if text[at] == letter:
                piece += 2 * (KNIGHT + place)
                at += 1
        board[origin], board[target] = EMPTY, piece
        at, moves = at + (text[at] != 0), moves + 1
    return moves


@compiled()
def _fill_lines(samples: Any, turns: Bytes, scores: NDArray[np.int64], texts: Bytes) -> None:
    after = np.empty(64, np.uint8)
    for game, sample in enumerate(samples):
        for rank, line in enumerate(sample.lines):
            board_after(sample.board, line, after)
            moves = play_line(after, texts[game, rank])
            changed = np.flatnonzero(after != sample.board)
            if moves and len(changed) <= CHANGES and abs(scores[game, rank]) < MATE:
                for place, square in enumerate(changed):
                    line.changes[place] = 64 * after[square] + square
                line.score = scores[game, rank] * (-1 if moves % 2 else 1)
                line.turn = (turns[game] + moves) % 2


@compiled(allocates=False)
def board_after(board: Bytes, line: Any, after: Array) -> None:
    for square in range(64):
        after[square] = board[square]
    for change in line.changes:
        if change != NO_CHANGE:
            after[change & 63] = change >> 6


@compiled(allocates=False)
def drop_unquiet(samples: Any, board: Board, move_list: MoveList) -> None:
    """Drop the lines that end in check, or with a good capture pending.

    Stockfish cuts a line short where it has met the position before, but keeps the score of the
    captures that follow. No evaluation can foresee those.
    """
    for sample in samples:
        for line in sample.lines:
            board_after(sample.board, line, board.squares)
            board.turn, move_list.count = line.turn, 0
            if line.changes[0] != NO_CHANGE and _is_unquiet(board, move_list):
                line.changes[0] = NO_CHANGE


@compiled(allocates=False)
def _is_unquiet(board: Board, move_list: MoveList) -> bool:
    derive(board)
    find_threats_and_pins(board)
    add_moves(board, move_list, EVERYWHERE, NOISY)
    for move in move_list.moves[: move_list.count]:
        if see_at_least(board, move, _REAL_GAIN):
            return True
    return board.checkers != 0
