"""The immutable values that a game is made of."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from firmware_sim.core.board import Side, Square

Stones: TypeAlias = Mapping[Square, Side]
Path: TypeAlias = tuple[Square, ...]


@dataclass(frozen=True, slots=True)
class Position:
    stones: Stones
    turn: Side
    move_number: int = 1


@dataclass(frozen=True, slots=True)
class Move:
    """Every square that a stone touches, from its origin to its target. A pass touches none."""

    path: Path

    @property
    def origin(self) -> Square:
        return self.path[0]

    @property
    def target(self) -> Square:
        return self.path[-1]

    def __str__(self) -> str:
        return "-".join(self.path).lower() or "pass"


PASS = Move(())


class Ending(Enum):
    HOME_FULL = auto()
    GOAL_REACHED = auto()
    RESIGNATION = auto()


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: Side
    ending: Ending
    loser: Side | None = None
    """The side whose home is full or who resigned."""


def carried(stones: Stones, path: Path) -> Stones:
    """The stones after the one at the start of `path` has been carried to its end."""
    if len(path) < 2:
        return stones
    moved = dict(stones)
    moved[path[-1]] = moved.pop(path[0])
    return moved
