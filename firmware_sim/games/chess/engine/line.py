"""The line at hand: going one move further along it, and what is known there without a search."""

from firmware_sim.games.chess.engine.board import make
from firmware_sim.games.chess.engine.codes import NO_MOVE, NOWHERE, PATH_MASK
from firmware_sim.games.chess.engine.evaluation import evaluate, is_dead
from firmware_sim.games.chess.engine.experience import correction
from firmware_sim.games.chess.engine.network import sum_afresh, update
from firmware_sim.games.chess.engine.workspace import (
    EARLIER_PLIES,
    SEEN,
    UNSEEN,
    Node,
    Workspace,
)
from firmware_sim.search.compiling import inner, typed
from firmware_sim.search.table import prefetch

_FIFTY_MOVES = 100


@inner()
def descend(work: Workspace, ply: int, move: int) -> None:
    node, child = work.nodes[ply], work.nodes[ply + 1]
    make(node.board, move, child.board)
    prefetch(work.table, child.board.key)
    work.keys[EARLIER_PLIES + ply + 1] = child.board.key
    child.reversible = 0 if move == NO_MOVE else min(node.reversible + 1, child.board.clock)
    child.earlier_reached, child.double_extensions = node.board.reached, node.double_extensions
    work.budget.nodes += 1
    work.lines.lengths[ply + 1] = 0
    # Here rather than on demand, because it fills the wait for the table's entry.
    update(work.network, child.board, work.sums[ply], work.sums[ply + 1])


@typed()
def begin_line(work: Workspace) -> None:
    root = work.nodes[0]
    root.board.reached = root.earlier_reached = NOWHERE
    root.killer = NO_MOVE
    for ply in range(len(work.nodes)):
        work.nodes[ply].cutoffs = 0
    for side in range(2):
        sum_afresh(work.network, root.board, side, work.sums[0])


@inner(forceinline=True)
def is_drawn(work: Workspace, node: Node, ply: int) -> bool:
    """A position that repeats within the search counts, since it could be repeated again."""
    board, back, was_met = node.board, 4, False
    while back <= min(node.reversible, EARLIER_PLIES + ply):
        if work.keys[EARLIER_PLIES + ply - back] == board.key:
            if back <= ply or was_met:
                return True
            was_met = True
        back += 2
    # A check may be mate, which comes first. If it is not, the draw is seen one ply later.
    if board.clock >= _FIFTY_MOVES + (board.checkers != 0):
        return True
    return is_dead(board)


@inner()
def estimate(work: Workspace, node: Node, ply: int) -> int:
    """The evaluation, corrected by experience, and fading as the fifty moves run out."""
    score = evaluate(work.network, node.board, work.sums[ply])
    score = score * (256 - min(node.board.clock, _FIFTY_MOVES)) + 128 >> 8
    return score + correction(work.experience, node)


@inner(forceinline=True)
def is_overlooked(work: Workspace, node: Node, ply: int, move: int) -> bool:
    spot = work.blind_spots[move & PATH_MASK]
    if spot == SEEN or ply & 1 == 0 or node.board.checkers:
        return False
    return bool(spot == UNSEEN or (move >> 6 ^ node.board.reached) & 63 != 0)
