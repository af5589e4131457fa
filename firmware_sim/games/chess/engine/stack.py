"""The search stack: making a move on it, and what is known of a node without a search."""

from firmware_sim.games.chess.engine.board import make
from firmware_sim.games.chess.engine.encoding import EVERYWHERE, NO_FEATURE, NO_MOVE
from firmware_sim.games.chess.engine.evaluation import evaluate, has_insufficient_material
from firmware_sim.games.chess.engine.history import correction
from firmware_sim.games.chess.engine.movegen import (
    ALL,
    COUNT_ONLY,
    add_moves,
    find_threats_and_pins,
)
from firmware_sim.games.chess.engine.nnue import refresh, update
from firmware_sim.games.chess.engine.workspace import (
    EARLIER_PLIES,
    Node,
    Workspace,
)
from firmware_sim.jit.compiling import inner, typed
from firmware_sim.jit.intrinsics import recurse
from firmware_sim.search.transposition import prefetch

_FIFTY_MOVES = 100


@inner()
def push_move(work: Workspace, ply: int, move: int) -> None:
    """Make a move, or a null move for NO_MOVE, into the next ply's node, and count that node."""
    node, child = work.nodes[ply], work.nodes[ply + 1]
    make(node.board, move, child.board)
    prefetch(work.tt, child.board.key)
    work.keys[EARLIER_PLIES + ply + 1] = child.board.key
    child.reversible = (
        0 if move == NO_MOVE else min(node.reversible + 1, child.board.halfmove_clock)
    )
    child.previous_reached, child.double_extensions = node.board.reached, node.double_extensions
    work.budget.nodes += 1
    work.pv.lengths[ply + 1] = 0
    # Updated now and not lazily, because it fills the wait for the prefetched TT entry.
    update(work.network, child.board, work.accumulators[ply], work.accumulators[ply + 1])


@typed()
def set_root(work: Workspace) -> None:
    """Prepare the stack for a search of the board in its first node."""
    root = work.nodes[0]
    root.board.reached = root.previous_reached = NO_FEATURE
    root.killer = NO_MOVE
    for ply in range(len(work.nodes)):
        work.nodes[ply].cutoffs = 0
    for side in range(2):
        refresh(work.network, root.board, side, work.accumulators[0])


@inner()
def _is_checkmate(node: Node) -> bool:
    if not node.board.checkers:
        return False
    node.move_list.count = 0
    find_threats_and_pins(node.board)
    add_moves(node.board, node.move_list, EVERYWHERE, ALL | COUNT_ONLY)
    return node.move_list.count == 0


@inner(forceinline=True)
def is_drawn(work: Workspace, node: Node, ply: int) -> bool:
    """Whether the node is drawn by repetition, the fifty-move rule or insufficient material.

    One repetition within the search counts, since it could be repeated again. A position from
    before the root must have been there twice (https://www.chessprogramming.org/Repetitions).
    """
    board, back, was_met = node.board, 4, False
    while back <= min(node.reversible, EARLIER_PLIES + ply):
        if work.keys[EARLIER_PLIES + ply - back] == board.key:
            if back <= ply or was_met:
                return True
            was_met = True
        back += 2
    if board.halfmove_clock >= _FIFTY_MOVES:
        return not _is_checkmate(node)
    return has_insufficient_material(board)


@inner()
def corrected_eval(work: Workspace, node: Node, ply: int) -> int:
    """The static eval with its correction history, fading as the fifty moves run out."""
    score = evaluate(work.network, node.board, work.accumulators[ply])
    score = score * (256 - min(node.board.halfmove_clock, _FIFTY_MOVES)) + 128 >> 8
    return score + correction(work.histories, node)


@typed()
def perft(work: Workspace, ply: int, depth: int) -> int:
    """Count the move sequences of this length. The root's moves stay listed in its node."""
    node = work.nodes[ply]
    node.move_list.count = 0
    find_threats_and_pins(node.board)
    add_moves(node.board, node.move_list, EVERYWHERE, ALL | COUNT_ONLY * (depth == 1 and ply > 0))
    if depth == 1:
        return int(node.move_list.count)
    leaves = 0
    for place in range(node.move_list.count):
        make(node.board, node.move_list.moves[place], work.nodes[ply + 1].board)
        leaves += recurse(work, ply + 1, depth - 1)
    return leaves
