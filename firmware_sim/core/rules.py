"""All that the modes know about a game: the questions they may ask, and the answers to a press."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from firmware_sim.core.board import Board, Side, Square
from firmware_sim.core.position import Move, Outcome, Path, Position, Stones
from firmware_sim.core.refusals import Refusal


@dataclass(frozen=True, slots=True)
class Unfinished:
    """The press is accepted, and `path` is the move so far. It is empty after a cancellation."""

    path: Path


@dataclass(frozen=True, slots=True)
class Finished:
    move: Move
    chain_ran_out: bool = False
    """The player may well give a closing press, although none is needed."""


@dataclass(frozen=True, slots=True)
class Refused:
    reason: Refusal
    path: Path
    """What is left of the move so far."""


Verdict: TypeAlias = Unfinished | Finished | Refused


class Rules(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def board(self) -> Board: ...

    @property
    def homes(self) -> Mapping[Side, frozenset[Square]]: ...

    @property
    def sides(self) -> tuple[Side, ...]:
        """In turn order."""

    @property
    def openers(self) -> tuple[Side, ...]:
        """The sides among which the first move is drawn."""

    @property
    def offers_unblocking(self) -> bool: ...

    @property
    def unblocking(self) -> bool:
        """Whether the option against blocking is in force."""

    def with_unblocking(self, wanted: bool) -> "Rules":
        """These rules with the option against blocking, where they have one."""

    def start(self, turn: Side = Side.WHITE) -> Position: ...

    def set_up(self, stones: Stones, turn: Side) -> Position | Refusal:
        """The position with these stones, or why it cannot be played."""

    def side_after(self, side: Side) -> Side: ...

    def legal_moves(self, position: Position) -> Iterator[Move]:
        """One move, by a shortest path, for each pair of origin and target."""

    def completions(self, position: Position, path: Path) -> Iterator[Move]:
        """One legal move for each further target that a begun move can reach."""

    def press(self, position: Position, path: Path, square: Square) -> Verdict:
        """What a press means after the presses in `path`."""

    def play(self, position: Position, move: Move) -> Position:
        """The position after a move that is known to be legal."""

    def outcome(self, position: Position) -> Outcome | None: ...

    def resignation(self, position: Position, side: Side) -> Outcome: ...
