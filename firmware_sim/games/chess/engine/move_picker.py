"""Staged move generation: hands out a node's moves best first, and lists none before it must.

The order is the TT move, captures that lose nothing by SEE, the killer, the other quiet moves by
their history scores, and last the losing captures (https://www.chessprogramming.org/Move_Ordering).
"""

from firmware_sim.games.chess.engine.board import checks_directly, piece_on
from firmware_sim.games.chess.engine.encoding import (
    EVERYWHERE,
    MOVE_BITS,
    MOVE_MASK,
    NO_MOVE,
    QUEEN,
)
from firmware_sim.games.chess.engine.history import capture_history, quiet_history
from firmware_sim.games.chess.engine.movegen import (
    ALL,
    MAX_MOVES,
    NOISY,
    QUIET,
    add_moves,
    find_check_squares,
    find_threats_and_pins,
)
from firmware_sim.games.chess.engine.see import piece_value, see_at_least
from firmware_sim.games.chess.engine.workspace import Histories, Node
from firmware_sim.jit.compiling import inner

_TT_MOVE, _GENERATE_CAPTURES, GOOD_CAPTURES, QUIET_MOVES, BAD_CAPTURES = range(5)

_SLOT = MAX_MOVES - 1
_KILLER = 1 << 15
_CHECK = 1 << 14
_CAPTURE = 1 << 20
_GOOD_FROM = _CAPTURE // 2 << MOVE_BITS


@inner(forceinline=True)
def begin_moves(node: Node, tt_move: int, wants_quiet: bool) -> None:
    node.tt_move, node.wants_quiet, node.stage = tt_move, wants_quiet, _TT_MOVE


@inner(forceinline=True)
def _take_best(node: Node) -> int:
    """The best entry not yet taken, left at `taken`: one step of a branchless selection sort."""
    moves, place, count = node.move_list.moves, node.taken + 1, node.move_list.count
    best: int = moves[node.taken & _SLOT]
    while place < count:
        other = moves[place & _SLOT]
        best, moves[place & _SLOT] = max(best, other), min(best, other)
        place += 1
    moves[node.taken & _SLOT] = best
    return best


@inner(forceinline=True)
def _drop_quiet_moves(node: Node) -> None:
    move_list, kept = node.move_list, node.taken
    for place in range(node.taken, move_list.count):
        move_list.moves[kept & _SLOT] = move_list.moves[place & _SLOT]
        kept += move_list.moves[place & _SLOT] < -_GOOD_FROM
    move_list.count, node.stage = kept, BAD_CAPTURES


@inner()
def next_move(histories: Histories, node: Node) -> int:
    """The next move to try, or NO_MOVE. Clearing `wants_quiet` skips the remaining quiet moves."""
    board, move_list = node.board, node.move_list
    if node.stage == _TT_MOVE:
        find_threats_and_pins(board)
        find_check_squares(board)
        node.stage, move_list.count = _GENERATE_CAPTURES, 0
        if node.tt_move:  # After a key collision it may be illegal here.
            add_moves(
                board, move_list, 1 << (node.tt_move & 63), ALL if node.wants_quiet else NOISY
            )
            while move_list.count:
                move_list.count -= 1
                if move_list.moves[move_list.count & _SLOT] == node.tt_move:
                    return node.tt_move

    if node.stage == _GENERATE_CAPTURES:
        node.stage, node.taken, move_list.count = GOOD_CAPTURES, 0, 0
        add_moves(board, move_list, EVERYWHERE, NOISY)
        for place in range(move_list.count):
            move = move_list.moves[place & _SLOT]
            order_score = 16 * piece_value(piece_on(board, move >> 6)) + capture_history(
                histories, board, move
            )
            if move >> 12:
                order_score += _KILLER if move >> 12 == QUEEN else -2 * _CAPTURE
            move_list.moves[place & _SLOT] = _CAPTURE + order_score << MOVE_BITS | move

    while True:
        if node.stage == QUIET_MOVES and not node.wants_quiet:
            _drop_quiet_moves(node)
        entry = _take_best(node) if node.taken < move_list.count else NO_MOVE
        move = entry & MOVE_MASK
        if node.stage != GOOD_CAPTURES:
            if entry < -_GOOD_FROM:
                node.stage = BAD_CAPTURES
        elif entry < _GOOD_FROM:
            node.stage, first = QUIET_MOVES, move_list.count
            if node.wants_quiet:
                add_moves(board, move_list, EVERYWHERE, QUIET)
            for place in range(first, move_list.count):
                move = move_list.moves[place & _SLOT]
                order_score = (
                    _KILLER if move == node.killer else quiet_history(histories, node, move)
                )
                order_score += _CHECK * checks_directly(board, move)
                move_list.moves[place & _SLOT] = order_score << MOVE_BITS | move
            continue
        elif not see_at_least(board, move, -20):
            move_list.moves[node.taken & _SLOT] = entry - (2 * _CAPTURE << MOVE_BITS)
            continue
        node.taken += 1
        if move != node.tt_move or move == NO_MOVE:
            return move
