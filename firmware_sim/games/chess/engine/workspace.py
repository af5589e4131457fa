"""All the memory of a search, as one struct."""

from typing import Annotated

import numpy as np

from firmware_sim.games.chess.engine.board import Board
from firmware_sim.games.chess.engine.encoding import FEATURES, FROM_TO_MASK, MOVE_MASK
from firmware_sim.games.chess.engine.movegen import MoveList
from firmware_sim.games.chess.engine.nnue import Accumulator, Network
from firmware_sim.jit.structs import Array
from firmware_sim.search.budget import Budget
from firmware_sim.search.pv import MAX_PLY, PvTable
from firmware_sim.search.transposition import TranspositionTable

EARLIER_PLIES = 100
CORRECTION_MASK = (1 << 14) - 1
MAX_TRIED = 32

NOT_SEARCHED = -(1 << 15)
"""The bias of a root move that is left out, as by UCI's `searchmoves`."""


class Node:
    """One ply of the search stack."""

    board: Board
    static_eval: int
    """With its correction history."""
    reversible: int
    """How many plies back the same position may lie."""
    previous_reached: int
    """The feature that the mover's own last move led to."""
    killer: int
    """The quiet move that last caused a cutoff at this ply
    (https://www.chessprogramming.org/Killer_Heuristic).
    """
    excluded: int
    """The TT move, while the singular extension search tries the others."""
    double_extensions: int
    cutoffs: int
    """How many nodes at this ply have failed high since the grandparent was entered."""

    # The move picker's state. The moves from `taken` on are untried, each below its order score.
    tt_move: int
    stage: int
    taken: int
    wants_quiet: bool
    move_list: MoveList
    tried: Annotated[Array, np.int64, MAX_TRIED]
    """The moves searched without a cutoff, whose history scores a later cutoff lowers."""


class Histories:
    """The history tables: how moves have done lately, and how far off the static eval has been."""

    quiet: Annotated[Array, np.int16, 8, FROM_TO_MASK + 1]
    """Butterfly history, by side and threats (see `_threat_index`), and by origin and target."""
    continuation: Annotated[Array, np.int16, FEATURES + 1, FEATURES]
    """Continuation history, by the features that an earlier move and this one lead to."""
    captures: Annotated[Array, np.int16, FEATURES, 8]
    """Capture history, by the feature that the move leads to and the victim's kind."""
    corrections: Annotated[Array, np.int16, 4, CORRECTION_MASK + 1, 2]
    """Correction history, by each of the partial keys or the last two moves, and the side to move.
    """


class Workspace:
    # These two come first, so that no vector straddles two cache lines.
    network: Network
    accumulators: Annotated[Array, Accumulator, MAX_PLY + 1]

    nodes: Annotated[Array, Node, MAX_PLY + 2]
    histories: Histories
    tt: TranspositionTable
    budget: Budget
    pv: PvTable
    keys: Annotated[Array, np.int64, EARLIER_PLIES + MAX_PLY + 1]
    """Zobrist keys: of the game's positions, and from `EARLIER_PLIES` on of the line at hand."""

    root_depth: int
    quiescence_limit: int
    """The node count at which the quiescence search at hand tries no more moves."""
    score: int
    """Of the principal variation so far, with its first move's bias."""
    biases: Annotated[Array, np.int16, MOVE_MASK + 1]
    """What is added to each move's score at the root."""
