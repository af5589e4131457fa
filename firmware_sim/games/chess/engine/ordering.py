"""Hands out a node's moves, the most promising first, and lists none before it is needed.

The order is the table's move, captures that lose nothing, the killer, the other quiet moves by
their merit, and last the losing captures.
"""

from firmware_sim.games.chess.engine.board import checks_directly, piece_on
from firmware_sim.games.chess.engine.codes import EVERYWHERE, MOVE_BITS, MOVE_MASK, NO_MOVE, QUEEN
from firmware_sim.games.chess.engine.exchange import gains_at_least, worth
from firmware_sim.games.chess.engine.experience import noisy_merit, quiet_merit
from firmware_sim.games.chess.engine.moves import (
    ALL,
    MAX_MOVES,
    NOISY,
    QUIET,
    add_moves,
    survey,
    survey_checks,
)
from firmware_sim.games.chess.engine.workspace import Experience, Node
from firmware_sim.search.compiling import inner

_FAVOURITE, _UNLISTED, SOUND_CAPTURES, QUIET_MOVES, LOSING_CAPTURES = range(5)

_SLOT = MAX_MOVES - 1
_KILLER = 1 << 15
_CHECK = 1 << 14
_CAPTURE = 1 << 20
_SOUND_FROM = _CAPTURE // 2 << MOVE_BITS


@inner(forceinline=True)
def begin_moves(node: Node, favourite: int, wants_quiet: bool) -> None:
    node.favourite, node.wants_quiet, node.stage = favourite, wants_quiet, _FAVOURITE


@inner(forceinline=True)
def _take_best(node: Node) -> int:
    """One step of a selection sort, without branches. The best is left at `taken`."""
    moves, place, count = node.listed.moves, node.taken + 1, node.listed.count
    best: int = moves[node.taken & _SLOT]
    while place < count:
        other = moves[place & _SLOT]
        best, moves[place & _SLOT] = max(best, other), min(best, other)
        place += 1
    moves[node.taken & _SLOT] = best
    return best


@inner(forceinline=True)
def _drop_quiet_moves(node: Node) -> None:
    listed, kept = node.listed, node.taken
    for place in range(node.taken, listed.count):
        listed.moves[kept & _SLOT] = listed.moves[place & _SLOT]
        kept += listed.moves[place & _SLOT] < -_SOUND_FROM
    listed.count, node.stage = kept, LOSING_CAPTURES


@inner()
def next_move(experience: Experience, node: Node) -> int:
    """NO_MOVE when none is left. Clearing `wants_quiet` skips the remaining quiet moves."""
    board, listed = node.board, node.listed
    if node.stage == _FAVOURITE:
        survey(board)
        survey_checks(board)
        node.stage, listed.count = _UNLISTED, 0
        if node.favourite:  # It may be another position's.
            add_moves(board, listed, 1 << (node.favourite & 63), ALL if node.wants_quiet else NOISY)
            while listed.count:
                listed.count -= 1
                if listed.moves[listed.count & _SLOT] == node.favourite:
                    return node.favourite

    if node.stage == _UNLISTED:
        node.stage, node.taken, listed.count = SOUND_CAPTURES, 0, 0
        add_moves(board, listed, EVERYWHERE, NOISY)
        for place in range(listed.count):
            move = listed.moves[place & _SLOT]
            promise = 16 * worth(piece_on(board, move >> 6)) + noisy_merit(experience, board, move)
            if move >> 12:
                promise += _KILLER if move >> 12 == QUEEN else -2 * _CAPTURE
            listed.moves[place & _SLOT] = _CAPTURE + promise << MOVE_BITS | move

    while True:
        if node.stage == QUIET_MOVES and not node.wants_quiet:
            _drop_quiet_moves(node)
        entry = _take_best(node) if node.taken < listed.count else NO_MOVE
        move = entry & MOVE_MASK
        if node.stage != SOUND_CAPTURES:
            if entry < -_SOUND_FROM:
                node.stage = LOSING_CAPTURES
        elif entry < _SOUND_FROM:
            node.stage, first = QUIET_MOVES, listed.count
            if node.wants_quiet:
                add_moves(board, listed, EVERYWHERE, QUIET)
            for place in range(first, listed.count):
                move = listed.moves[place & _SLOT]
                promise = _KILLER if move == node.killer else quiet_merit(experience, node, move)
                promise += _CHECK * checks_directly(board, move)
                listed.moves[place & _SLOT] = promise << MOVE_BITS | move
            continue
        elif not gains_at_least(board, move, -20):
            listed.moves[node.taken & _SLOT] = entry - (2 * _CAPTURE << MOVE_BITS)
            continue
        node.taken += 1
        if move != node.favourite or move == NO_MOVE:
            return move
