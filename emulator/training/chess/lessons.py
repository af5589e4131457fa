"""What the network learns from: a board, and the quiet positions that its best moves lead to."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from emulator.training.chess.teacher import LINES, MATE
from firmware_sim.games.chess.engine.board import Board, derive
from firmware_sim.games.chess.engine.codes import EMPTY, EVERYWHERE, KING, KNIGHT, NOWHERE, PAWN
from firmware_sim.games.chess.engine.exchange import gains_at_least
from firmware_sim.games.chess.engine.moves import NOISY, MoveList, add_moves, survey
from firmware_sim.search.compiling import compiled
from firmware_sim.search.records import Array, allocate

CHANGES = 4
NO_CHANGE = NOWHERE + 64
LINE = np.dtype([("changes", np.uint16, CHANGES), ("score", np.int16), ("turn", np.uint8)])
"""A position as the placements that make it from the lesson's board, and its score for the side
to move. A line with no change is unused."""

LESSON = np.dtype([("board", np.uint8, 64), ("lines", LINE, LINES)])

Lessons: TypeAlias = NDArray[np.void]
Bytes: TypeAlias = NDArray[np.uint8]

_REAL_GAIN = 50
_PROMOTIONS = np.frombuffer(b"nbrq", np.uint8)


def lessons_of(boards: Bytes, turns: Bytes, scores: NDArray[np.int64], texts: Bytes) -> Lessons:
    lessons = np.zeros(len(boards), LESSON)
    lessons["board"] = boards
    lessons["lines"]["changes"] = NO_CHANGE
    _fill_lines(lessons, turns, scores, texts)
    drop_restless(lessons, allocate(Board), allocate(MoveList))
    return lessons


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
def _fill_lines(lessons: Any, turns: Bytes, scores: NDArray[np.int64], texts: Bytes) -> None:
    after = np.empty(64, np.uint8)
    for game, lesson in enumerate(lessons):
        for rank, line in enumerate(lesson.lines):
            board_after(lesson.board, line, after)
            moves = play_line(after, texts[game, rank])
            changed = np.flatnonzero(after != lesson.board)
            if moves and len(changed) <= CHANGES and abs(scores[game, rank]) < MATE:
                for place, square in enumerate(changed):
                    line.changes[place] = 64 * after[square] + square
                line.score = scores[game, rank] * (-1 if moves % 2 else 1)
                line.turn = (turns[game] + moves) % 2


@compiled(_nrt=False)
def board_after(board: Bytes, line: Any, after: Array) -> None:
    for square in range(64):
        after[square] = board[square]
    for change in line.changes:
        if change != NO_CHANGE:
            after[change & 63] = change >> 6


@compiled(_nrt=False)
def drop_restless(lessons: Any, board: Board, listed: MoveList) -> None:
    """Stockfish cuts a line short where it has met the position before, but keeps the score of the
    captures that follow. No evaluation can foresee those."""
    for lesson in lessons:
        for line in lesson.lines:
            board_after(lesson.board, line, board.squares)
            board.turn, listed.count = line.turn, 0
            if line.changes[0] != NO_CHANGE and _is_restless(board, listed):
                line.changes[0] = NO_CHANGE


@compiled(_nrt=False)
def _is_restless(board: Board, listed: MoveList) -> bool:
    derive(board)
    survey(board)
    add_moves(board, listed, EVERYWHERE, NOISY)
    for move in listed.moves[: listed.count]:
        if gains_at_least(board, move, _REAL_GAIN):
            return True
    return board.checkers != 0
