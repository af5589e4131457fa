"""What every engine offers, whichever board it is compiled for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from firmware_sim.core.position import Move, Position

MOVE_SCORE = 100
"""The score of being one move ahead."""

WIN_SCORE = 30_000
"""A win in n plies scores WIN_SCORE - n, and a loss the negative of that."""

INFINITE = WIN_SCORE + 1

DECISIVE = WIN_SCORE - 1000
"""Scores beyond this, either way, are wins or losses that a search has foreseen."""


class Stop:
    """A flag that another thread raises to end a search. Compiled code polls its one byte."""

    def __init__(self) -> None:
        self.byte = bytearray(1)

    def set(self) -> None:
        self.byte[0] = 1

    def is_set(self) -> bool:
        return bool(self.byte[0])


@dataclass(frozen=True, slots=True)
class Limits:
    """The search ends at whichever comes first. With none it runs until it is stopped."""

    depth: int | None = None
    nodes: int | None = None
    deadline: float | None = None
    """On the clock of `time.perf_counter`."""


@dataclass(frozen=True, slots=True)
class Report:
    depth: int
    score: int
    """For the side to move."""
    nodes: int
    """Since the search began."""
    line: tuple[Move, ...]
    """The best move and what is expected to follow it. Never empty."""


class Engine(Protocol):
    """An engine for one variant, used by one thread at a time.

    `history` is the game's latest positions, oldest first. The last is the one to move in, and is
    undecided. A search yields at least once, however early it is stopped; the last yield counts.
    """

    def play(
        self, history: Sequence[Position], level: int, seed: int, stop: Stop
    ) -> Iterator[Move]:
        """Choose as a level does. Unless it is stopped, the arguments alone decide the result."""

    def search(self, history: Sequence[Position], limits: Limits, stop: Stop) -> Iterator[Report]:
        """Search at full strength, keeping what earlier searches found."""

    def forget(self) -> None:
        """Drop what earlier searches found."""

    def perft(self, position: Position, depth: int) -> int:
        """Count the move sequences of this length."""
