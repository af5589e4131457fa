"""What a search learns as it goes: which moves refute, and where the evaluation errs."""

from firmware_sim.games.chess.engine.board import Board, piece_on
from firmware_sim.games.chess.engine.codes import PATH_MASK
from firmware_sim.games.chess.engine.moves import is_noisy
from firmware_sim.games.chess.engine.workspace import CORRECTION_MASK, MAX_TRIED, Experience, Node
from firmware_sim.search.compiling import inner

_LIMIT_BITS = 13
_LAST_MOVE = 3


@inner(forceinline=True)
def _nudged(value: int, bonus: int) -> int:
    """The nearer a value is to its limit, the less it grows."""
    return value + bonus - (value * abs(bonus) >> _LIMIT_BITS)


@inner(forceinline=True)
def _placement(board: Board, move: int) -> int:
    return 64 * piece_on(board, move) + (move >> 6 & 63)


@inner(forceinline=True)
def _situation(board: Board, move: int) -> int:
    flees, dares = board.threats >> (move & 63) & 1, board.threats >> (move >> 6 & 63) & 1
    return 4 * (board.turn & 1) + 2 * flees + dares


@inner(forceinline=True)
def quiet_merit(experience: Experience, node: Node, move: int) -> int:
    board, placement = node.board, _placement(node.board, move)
    return int(
        experience.quiet[_situation(board, move), move & PATH_MASK]
        + experience.sequel[board.reached & 1023, placement]
        + experience.sequel[node.earlier_reached & 1023, placement]
    )


@inner(forceinline=True)
def noisy_merit(experience: Experience, board: Board, move: int) -> int:
    return int(experience.noisy[_placement(board, move), piece_on(board, move >> 6) >> 1])


@inner()
def credit(experience: Experience, node: Node, move: int, bonus: int) -> None:
    board, placement = node.board, _placement(node.board, move)
    if is_noisy(board, move):
        at = placement, piece_on(board, move >> 6) >> 1
        experience.noisy[at] = _nudged(experience.noisy[at], bonus)
        return
    at = _situation(board, move), move & PATH_MASK
    experience.quiet[at] = _nudged(experience.quiet[at], bonus)
    at = board.reached, placement
    experience.sequel[at] = _nudged(experience.sequel[at], bonus)
    at = node.earlier_reached, placement
    experience.sequel[at] = _nudged(experience.sequel[at], bonus)


@inner(forceinline=True)
def bonus_at(depth: int) -> int:
    return min(150 * depth - 70, 1200)


@inner()
def credit_cutoff(experience: Experience, node: Node, move: int, failures: int, depth: int) -> None:
    """Promote the move that refuted, and demote those that were tried in vain before it."""
    is_quiet = not is_noisy(node.board, move)
    if is_quiet:
        node.killer = move
    credit(experience, node, move, bonus_at(depth))
    for index in range(min(failures, MAX_TRIED)):
        if is_quiet or is_noisy(node.board, node.tried[index]):
            credit(experience, node, node.tried[index], -bonus_at(depth))


@inner(forceinline=True)
def _trait(node: Node, which: int) -> tuple[int, int, int]:
    board = node.board
    last_moves = board.reached + 773 * node.earlier_reached
    key = last_moves if which == _LAST_MOVE else board.part_keys[which]
    return which, key & CORRECTION_MASK, board.turn & 1


@inner(forceinline=True)
def correction(experience: Experience, node: Node) -> int:
    """By how much searches have beaten the evaluation in positions like this one."""
    errors = 0
    for which in range(4):
        errors += experience.corrections[_trait(node, which)]
    return errors >> 8


@inner()
def note_error(experience: Experience, node: Node, error: int, depth: int) -> None:
    bonus = max(-2000, min(2 * error * depth, 2000))
    for which in range(4):
        at = _trait(node, which)
        experience.corrections[at] = _nudged(experience.corrections[at], bonus)
