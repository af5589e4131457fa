"""What a search learns as it goes: which moves cause cutoffs, and where the static eval errs.

The first orders, reduces and prunes moves (https://www.chessprogramming.org/History_Heuristic). The
second is https://www.chessprogramming.org/Static_Evaluation_Correction_History.
"""

from firmware_sim.games.chess.engine.board import Board, piece_on
from firmware_sim.games.chess.engine.encoding import FROM_TO_MASK
from firmware_sim.games.chess.engine.movegen import is_noisy
from firmware_sim.games.chess.engine.workspace import CORRECTION_MASK, MAX_TRIED, Histories, Node
from firmware_sim.jit.compiling import inner

_LIMIT_BITS = 13
_LAST_MOVE = 3


@inner(forceinline=True)
def _with_gravity(value: int, bonus: int) -> int:
    """A history entry with a bonus added. The nearer it is to its limit, the less it grows."""
    return value + bonus - (value * abs(bonus) >> _LIMIT_BITS)


@inner(forceinline=True)
def _moved_feature(board: Board, move: int) -> int:
    """The moving piece on its target square."""
    return 64 * piece_on(board, move) + (move >> 6 & 63)


@inner(forceinline=True)
def _threat_index(board: Board, move: int) -> int:
    """0 to 7: the side to move, and whether the move's origin and target are attacked."""
    from_attacked, to_attacked = (
        board.threats >> (move & 63) & 1,
        board.threats >> (move >> 6 & 63) & 1,
    )
    return 4 * (board.turn & 1) + 2 * from_attacked + to_attacked


@inner(forceinline=True)
def quiet_history(histories: Histories, node: Node, move: int) -> int:
    """A quiet move's history score: its own, plus its continuation history for two plies."""
    board, feature = node.board, _moved_feature(node.board, move)
    return int(
        histories.quiet[_threat_index(board, move), move & FROM_TO_MASK]
        + histories.continuation[board.reached & 1023, feature]
        + histories.continuation[node.previous_reached & 1023, feature]
    )


@inner(forceinline=True)
def capture_history(histories: Histories, board: Board, move: int) -> int:
    return int(histories.captures[_moved_feature(board, move), piece_on(board, move >> 6) >> 1])


@inner()
def update_history(histories: Histories, node: Node, move: int, bonus: int) -> None:
    """Add a bonus, or a penalty, to each table that has an entry for this move."""
    board, feature = node.board, _moved_feature(node.board, move)
    if is_noisy(board, move):
        at = feature, piece_on(board, move >> 6) >> 1
        histories.captures[at] = _with_gravity(histories.captures[at], bonus)
        return
    at = _threat_index(board, move), move & FROM_TO_MASK
    histories.quiet[at] = _with_gravity(histories.quiet[at], bonus)
    at = board.reached, feature
    histories.continuation[at] = _with_gravity(histories.continuation[at], bonus)
    at = node.previous_reached, feature
    histories.continuation[at] = _with_gravity(histories.continuation[at], bonus)


@inner(forceinline=True)
def history_bonus(depth: int) -> int:
    return min(150 * depth - 70, 1200)


@inner()
def update_on_cutoff(
    histories: Histories, node: Node, move: int, failures: int, depth: int
) -> None:
    """Reward the move that caused a cutoff, and penalise those searched in vain before it."""
    is_quiet = not is_noisy(node.board, move)
    if is_quiet:
        node.killer = move
    update_history(histories, node, move, history_bonus(depth))
    for index in range(min(failures, MAX_TRIED)):
        if is_quiet or is_noisy(node.board, node.tried[index]):
            update_history(histories, node, node.tried[index], -history_bonus(depth))


@inner(forceinline=True)
def _correction_index(node: Node, which: int) -> tuple[int, int, int]:
    """The position's entry in one of the four correction tables."""
    board = node.board
    last_moves = board.reached + 773 * node.previous_reached
    key = last_moves if which == _LAST_MOVE else board.partial_keys[which]
    return which, key & CORRECTION_MASK, board.turn & 1


@inner(forceinline=True)
def correction(histories: Histories, node: Node) -> int:
    """By how much searches have beaten the static eval in positions like this one."""
    errors = 0
    for which in range(4):
        errors += histories.corrections[_correction_index(node, which)]
    return errors >> 8


@inner()
def update_correction(histories: Histories, node: Node, error: int, depth: int) -> None:
    """Note that a search of this depth found the static eval off by `error`."""
    bonus = max(-2000, min(2 * error * depth, 2000))
    for which in range(4):
        at = _correction_index(node, which)
        histories.corrections[at] = _with_gravity(histories.corrections[at], bonus)
