"""All the memory of a search, as one record."""

from typing import Annotated

import numpy as np

from firmware_sim.games.chess.engine.board import Board
from firmware_sim.games.chess.engine.codes import MOVE_MASK, PATH_MASK, PLACEMENTS
from firmware_sim.games.chess.engine.moves import MoveList
from firmware_sim.games.chess.engine.network import Network, Sums
from firmware_sim.search.budget import Budget
from firmware_sim.search.lines import MAX_PLY, Lines
from firmware_sim.search.records import Array
from firmware_sim.search.table import Table

EARLIER_PLIES = 100
CORRECTION_MASK = (1 << 14) - 1
MAX_TRIED = 32

RULED_OUT = -(1 << 15)
"""The bias of a move that the root must not play."""

SEEN, SEEN_AS_RECAPTURE, UNSEEN = range(3)


class Node:
    """What the search keeps for one ply of the line at hand."""

    board: Board
    estimate: int
    """The corrected evaluation."""
    reversible: int
    """How many plies back the same position may lie."""
    earlier_reached: int
    """The placement that the mover's own last move led to."""
    killer: int
    """The quiet move that last refuted a sibling."""
    excluded: int
    """The move to do without, while the search asks whether it is the only good one."""
    double_extensions: int
    cutoffs: int

    # The moves still to try, from `taken` on, each with its promise in the bits above it.
    favourite: int
    stage: int
    taken: int
    wants_quiet: bool
    listed: MoveList
    tried: Annotated[Array, np.int64, MAX_TRIED]


class Experience:
    """How moves have done lately, and how far off the evaluation has been."""

    quiet: Annotated[Array, np.int16, 8, PATH_MASK + 1]
    """By side, whether origin and target are attacked, and path."""
    sequel: Annotated[Array, np.int16, PLACEMENTS + 1, PLACEMENTS]
    """By the placements that an earlier move and this one lead to."""
    noisy: Annotated[Array, np.int16, PLACEMENTS, 8]
    """By placement and the victim's kind."""
    corrections: Annotated[Array, np.int16, 4, CORRECTION_MASK + 1, 2]
    """By each of a board's partial keys or its last move, and the side to move."""


class Workspace:
    # These two come first, so that no vector straddles two cache lines.
    network: Network
    sums: Annotated[Array, Sums, MAX_PLY + 1]

    nodes: Annotated[Array, Node, MAX_PLY + 2]
    experience: Experience
    table: Table
    budget: Budget
    lines: Lines
    keys: Annotated[Array, np.int64, EARLIER_PLIES + MAX_PLY + 1]
    """Of the game's positions, and from `EARLIER_PLIES` on of the line at hand."""

    root_depth: int
    score: int
    """Of the best line so far, with its first move's bias."""
    biases: Annotated[Array, np.int16, MOVE_MASK + 1]
    """What is added to each move's score at the root."""
    blind_spots: Annotated[Array, np.int8, PATH_MASK + 1]
    """By path: whether a weak level sees that its rival can play it."""
