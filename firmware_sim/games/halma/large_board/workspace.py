"""All the memory of a search, as one record."""

from typing import Annotated

import numpy as np

from firmware_sim.games.halma.large_board.choices import Choices
from firmware_sim.games.halma.large_board.course import course_for
from firmware_sim.games.halma.large_board.field import Field
from firmware_sim.games.halma.large_board.grid import MAX_MOVES, MOVE_BITS
from firmware_sim.games.halma.large_board.moves import MoveStack
from firmware_sim.games.halma.large_board.network import Network, install
from firmware_sim.games.halma.layer import Weights
from firmware_sim.games.halma.rules import Halma
from firmware_sim.search.budget import Budget
from firmware_sim.search.lines import Lines
from firmware_sim.search.records import Array, allocate
from firmware_sim.search.table import Table, set_up

_TABLE_MEGABYTES = 4


class Workspace:
    network: Network
    field: Field
    stack: MoveStack
    budget: Budget
    table: Table
    lines: Lines
    choices: Choices
    score: int
    """Of the best line, for the side to move at the root."""

    # By choice, among several rivals.
    prospects: Annotated[Array, np.int64, MAX_MOVES]
    """The mean of the trials so far."""
    findings: Annotated[Array, np.int64, MAX_MOVES]
    """The latest trial's score."""
    foreseen: Annotated[Array, np.uint8, MAX_MOVES]
    """Whether the last two trials ended the game in the same way."""


def new_workspace(rules: Halma, weights: Weights | None) -> Workspace:
    work = allocate(Workspace)
    work.field.course = course_for(rules)
    install(work.network, rules, weights)
    set_up(work.table, _TABLE_MEGABYTES, MOVE_BITS)
    return work
