"""The ten levels: how far each searches, and which human errors it makes."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from firmware_sim.core.board import Square
from firmware_sim.core.position import Move
from firmware_sim.games.halma.variants import HALMA
from firmware_sim.search.levels import Level

MOVES_UNTIL_STUCK = 6
"""After so many moves that bring it no nearer the goal, a weak level looks further ahead."""

_OPENING_MOVES = 2
_OPENING_NOISE = 16
_NODES_WHEN_STUCK = 30_000
_NODES_FOR_PATIENCE = 8_000
_LAST_PATIENT_MOVE = 35


def at_move(level: Level, move_number: int) -> Level:
    """The level with some noise in the opening, without which the best would play one game."""
    in_opening = move_number <= _OPENING_MOVES
    return replace(level, noise=max(level.noise, _OPENING_NOISE)) if in_opening else level


def when_stuck(level: Level) -> Level:
    """The level with enough nodes to find the two or three moves that would end the game."""
    return replace(level, nodes=max(level.nodes or 0, _NODES_WHEN_STUCK))


def is_patient(nodes: int | None, move_number: int) -> bool:
    """Whether to sit out a standoff, which the side that moves on first mostly loses.

    A short search would only seem to dawdle, and a game that has grown long is due to end.
    """
    return (nodes is None or nodes >= _NODES_FOR_PATIENCE) and move_number <= _LAST_PATIENT_MOVE


def jumps_of(move: Move) -> Iterator[tuple[Square, Square]]:
    """A level that overlooks a jump sees no chain that goes on from it."""
    return (hop for hop in pairwise(move.path) if hop[1] not in HALMA.board.neighbours[hop[0]])


PLAIN_LEVELS = {
    1: Level(depth=1, noise=90, miss_percent=60),
    2: Level(depth=1, noise=75, miss_percent=44),
    3: Level(depth=1, noise=60, miss_percent=27),
    4: Level(depth=1, noise=45, miss_percent=12),
}
"""Played by the plain engine."""

LEVELS = {
    5: Level(nodes=350, noise=32, miss_percent=3),
    6: Level(nodes=1_200, noise=24),
    7: Level(nodes=8_000, noise=16),
    8: Level(nodes=80_000, noise=10),
    9: Level(nodes=1_500_000, noise=6),
    10: Level(nodes=60_000_000, noise=4),
}
