"""Plays varied games by the teacher's scores, one ply deep. Each turn gives a sample.

A sample is a board with some of its lines. A line is a move and the captures that follow it, and
it is labelled at its end, where the position is quiet.
"""

from typing import Annotated, Any, TypeAlias

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from emulator.training.chess.teacher import Scratch, Teacher, label, new_scratch
from firmware_sim.games.chess.engine.board import Board, make, occupied, piece_on, set_position
from firmware_sim.games.chess.engine.encoding import EVERYWHERE, KING, NO_FEATURE, NO_MOVE
from firmware_sim.games.chess.engine.evaluation import has_insufficient_material
from firmware_sim.games.chess.engine.movegen import (
    ALL,
    NOISY,
    MoveList,
    add_moves,
    find_threats_and_pins,
    is_noisy,
)
from firmware_sim.games.chess.engine.see import piece_value, see_at_least
from firmware_sim.games.chess.rules import Chess
from firmware_sim.jit.compiling import compiled
from firmware_sim.jit.intrinsics import count_bits, lowest_bit
from firmware_sim.jit.structs import Array, allocate
from firmware_sim.jit.vectors import loader, store, where_not_negative

LINES, CHANGES = 16, 6
NO_CHANGE = NO_FEATURE + 64
LINE = np.dtype([("changes", np.uint16, CHANGES), ("score", np.int16), ("turn", np.uint8)])
"""A position as the features that make it from the sample's board, and its score for the side to
move. A line with no change is unused.
"""

SAMPLE = np.dtype([("board", np.int8, 64), ("lines", LINE, LINES)])
Samples: TypeAlias = NDArray[np.void]

_REAL_GAIN = 50
"""A position is quiet if no capture wins this much by SEE."""
_LONGEST_LINE = 6

_TEMPERATURES = 3, 14
"""The range of a game's softmax temperature: a move worse by that much is e times less likely."""
_OPENING_TURNS, _OPENING_TEMPERATURE = 6, 10
_LEADS = 60, 110, 110, 200, 400
"""A side that is further ahead gives back what it can. Games stay close, with mixed material."""
_STRIDES = 1, 2, 2, 3
"""How many quiet moves a side makes at once, because boards that differ more teach more."""

# A game ends after so many turns: in all, with no capture or pawn's move, or with so large a lead.
_MOST_TURNS, _IDLE_TURNS = 120, 12
_ROUT, _ROUT_TURNS = 500, 4

_load_squares = loader(64)


class _Game:
    boards: Annotated[Array, Board, _LONGEST_LINE + 1]
    """The game's board, and those along the line at hand."""
    moves: MoveList
    replies: MoveList
    # By line:
    ends: Annotated[Array, Board, LINES]
    scores: Annotated[Array, np.int64, LINES]
    """For the side to move on the game's board."""
    quiet_moves: Annotated[Array, np.int64, LINES]
    """The line's move if it is one quiet move, and otherwise NO_MOVE."""


def samples_from_games(teacher: Teacher, games: int, chance: Generator) -> Samples:
    game, scratch, start = allocate(_Game), new_scratch(teacher), allocate(Board)
    set_position(start, Chess().start())
    samples, count = np.empty(games * _MOST_TURNS, SAMPLE), 0
    for _ in range(games):
        game.boards[0] = start
        count += _play(teacher, scratch, game, samples[count:], chance)
    return samples[:count]


@compiled()
def _play(
    teacher: Teacher, scratch: Scratch, game: _Game, samples: Samples, chance: Generator
) -> int:
    """Play one game, and return how many samples it has written."""
    temperature = chance.uniform(*_TEMPERATURES)
    lead = _LEADS[int(chance.random() * len(_LEADS))]
    stride = _STRIDES[int(chance.random() * len(_STRIDES))]
    idle = routed = turns = 0
    while turns < _MOST_TURNS and idle < _IDLE_TURNS and routed < _ROUT_TURNS:
        lines = _find_lines(teacher, scratch, game, samples[turns], chance)
        if not lines or has_insufficient_material(game.boards[0]):
            break
        turns += 1
        best = game.scores[:lines].max()
        regrets = np.abs(game.scores[:lines] - min(best, lead)).astype(np.float64)
        regrets = (regrets - regrets.min()) / (
            temperature + _OPENING_TEMPERATURE * (turns <= _OPENING_TURNS)
        )
        # Noise from the Gumbel distribution makes the first a draw from the softmax.
        order = np.argsort(regrets + np.log(chance.standard_exponential(lines)))
        game.boards[0] = game.ends[order[0]]
        idle = idle + 1 if game.boards[0].halfmove_clock else 0
        routed = routed + 1 if abs(best) > _ROUT else 0
        moves = 1 if game.quiet_moves[order[0]] else stride
        for line in order[1:]:
            if moves < stride and regrets[line] < 6:
                moves += _move_again(game, game.quiet_moves[line])
    return turns


@compiled(allocates=False)
def _find_lines(
    teacher: Teacher, scratch: Scratch, game: _Game, sample: Any, chance: Generator
) -> int:
    """Label the lines of the best capture and of random other moves, and return their number."""
    board, moves, lines = game.boards[0], game.moves.moves, 0
    store(sample.board, _load_squares(board.squares))
    for line in sample.lines:
        line.changes[0] = NO_CHANGE
    capture = _best_capture(board, game.replies, 0)
    _list_moves(board, game.moves, ALL)
    for place in range(game.moves.count):
        other = place + int(chance.random() * (game.moves.count - place))
        while place == 0 and capture and moves[other] != capture:
            other = (other + 1) % game.moves.count
        move, moves[other] = moves[other], moves[place]
        if chance.random() >= _share_of(board, move):
            continue
        plies = _play_line(game, move)
        end, line = game.boards[plies], sample.lines[lines]
        if plies and _note_changes(board, end, line.changes):
            line.score, line.turn = label(teacher, scratch, end), end.turn
            game.ends[lines], game.scores[lines] = end, -line.score if plies % 2 else line.score
            game.quiet_moves[lines] = move if plies == 1 and not is_noisy(board, move) else NO_MOVE
            lines += 1
            if lines == LINES:
                break
    return lines


@compiled(allocates=False)
def _share_of(board: Board, move: int) -> float:
    """How often such a move may become a line."""
    if board.checkers:
        return 1
    if not see_at_least(board, move, -_REAL_GAIN):
        return 0.1
    # A king's step costs the teacher ten times as much, and is seldom played among many men.
    is_step = piece_on(board, move) >> 1 == KING and abs((move >> 6) - (move & 63)) != 2
    return 1.15 - count_bits(occupied(board)) / 32 if is_step and not is_noisy(board, move) else 1


@compiled(allocates=False)
def _play_line(game: _Game, move: int) -> int:
    """Make a move, and replies until the position is quiet. Return the plies, or 0 if it is not."""
    for ply in range(1, _LONGEST_LINE + 1):
        board = game.boards[ply]
        make(game.boards[ply - 1], move, board)
        move = _best_capture(board, game.replies, 0 if board.checkers else _REAL_GAIN)
        if board.checkers and not move:
            _list_moves(board, game.replies, ALL)
            if not game.replies.count:
                break
            move = game.replies.moves[board.key % game.replies.count]
        if not move:
            return ply
    return 0


@compiled(allocates=False)
def _move_again(game: _Game, move: int) -> bool:
    """Let the side that has just moved make this quiet move too, if it still is legal and safe."""
    board, turned = game.boards[0], game.boards[1]
    if board.checkers or not move:
        return False
    make(board, NO_MOVE, turned)
    _list_moves(turned, game.moves, ALL)
    for legal in game.moves.moves[: game.moves.count]:
        if legal == move and see_at_least(turned, move, 0):
            make(turned, move, board)
            return True
    return False


@compiled(allocates=False)
def _list_moves(board: Board, move_list: MoveList, wanted: int) -> None:
    move_list.count = 0
    find_threats_and_pins(board)
    add_moves(board, move_list, EVERYWHERE, wanted)


@compiled(allocates=False)
def _best_capture(board: Board, move_list: MoveList, gain: int) -> int:
    """Of the noisy moves that win this much by SEE, the first by MVV-LVA; or NO_MOVE."""
    _list_moves(board, move_list, NOISY)
    best, highest = NO_MOVE, -(1 << 20)
    for move in move_list.moves[: move_list.count]:
        prize = piece_value(piece_on(board, move >> 6)) + 200 * (move >> 12)
        order_score = 16 * prize - piece_on(board, move)
        if order_score > highest and see_at_least(board, move, gain):
            best, highest = move, order_score
    return best


@compiled(allocates=False)
def _note_changes(board: Board, end: Board, changes: Array) -> bool:
    """List how `end` differs from the board, unless there is no room for that."""
    changed = where_not_negative((_load_squares(board.squares) ^ _load_squares(end.squares)) - 1)
    if not 0 < count_bits(changed) <= CHANGES:
        return False
    for place in range(CHANGES):
        square = lowest_bit(changed)
        changes[place] = 64 * piece_on(end, square) + square if changed else NO_CHANGE
        changed &= changed - 1
    return True
