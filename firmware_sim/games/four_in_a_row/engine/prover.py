"""Drives the solver at the root: finds the best move by null-window searches, within a budget."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from firmware_sim.games.four_in_a_row.engine import book, solver
from firmware_sim.games.four_in_a_row.engine.bitboards import (
    BOTTOM,
    CENTRE_FIRST,
    COLUMN,
    STRIDE,
    landings,
    threats_of,
)
from firmware_sim.jit.structs import allocate
from firmware_sim.search import transposition
from firmware_sim.search.budget import set_limits
from firmware_sim.search.interface import Limits, Stop
from firmware_sim.search.levels import swindle_chance

_MEGABYTES = 32
_LEAST_MEGABYTES = solver.LEAST_ENTRIES * 8 >> 20
_PLAIN_TO_SEE = 9
"""A win that takes this many plies is as hard to find as any."""


class Node(NamedTuple):
    """A position, as bitboards."""

    own: int
    rival: int
    free: int

    @property
    def empties(self) -> int:
        return self.free.bit_count()

    @property
    def moves(self) -> list[int]:
        playable = landings(self.free)
        return [move for file in CENTRE_FIRST if (move := playable & COLUMN << STRIDE * file)]

    @property
    def winning_moves(self) -> int:
        return threats_of(self.own, landings(self.free))

    @property
    def blocks(self) -> list[int]:
        return [move for move in self.moves if threats_of(self.rival, move)]

    def after(self, move: int) -> "Node":
        return Node(self.rival, self.own | move, self.free ^ move)

    def plies_for(self, margin: int) -> int:
        """How many plies the game still lasts, given its exact margin."""
        if not margin:
            return self.empties
        return self.empties + 2 - 2 * abs(margin) - ((self.empties & 1) ^ (margin > 0))


class Bounds(NamedTuple):
    """What is proved of the root so far."""

    move: int
    low: int
    """The move's margin is no less."""
    high: int
    """No move's margin is greater."""


class Prover:
    def __init__(self, rows: int, book_bytes: bytes) -> None:
        self._book = np.frombuffer(book_bytes, np.uint8)
        self._work = allocate(solver.Workspace)
        self._work.followers_rows = (0b10101010 >> 8 - rows) * BOTTOM
        self._work.book.address = self._book.ctypes.data
        self._work.book.entries = len(book_bytes) // book.ENTRY_BYTES
        transposition.set_up(self._work.tt, _MEGABYTES)

    @property
    def nodes(self) -> int:
        return int(self._work.budget.nodes)

    @property
    def is_halted(self) -> bool:
        return bool(self._work.budget.halted)

    def forget(self, empties: int = 64) -> None:
        """With few free squares, less of the table is used, and so wiped."""
        transposition.clear(self._work.tt, max(solver.LEAST_ENTRIES - 1, 1 << empties >> 3))

    def use_whole_table(self) -> None:
        transposition.use_all(self._work.tt)

    def resize_table(self, megabytes: int) -> None:
        transposition.resize(self._work.tt, max(megabytes, _LEAST_MEGABYTES))

    def has_book_for(self, node: Node) -> bool:
        """Whether the book applies: it has only the positions that come of taking turns."""
        lead = node.rival.bit_count() - node.own.bit_count()
        return len(self._book) > 0 and node.empties >= book.EMPTIES and lead == node.empties & 1

    def begin(self, node: Node, limits: Limits, stop: Stop, share: float = 1) -> None:
        self._work.book.empties = book.EMPTIES if self.has_book_for(node) else 0
        self._work.budget.nodes = 0
        set_limits(self._work.budget, limits, stop, share)

    def best(self, node: Node, moves: Sequence[int]) -> Bounds:
        """Narrow the margin down, until it is exact or the budget is spent."""
        low, high, move = -(node.empties >> 1), node.empties + 1 >> 1, moves[0]
        # The book knows the margin, but not the move. To find that takes one proof.
        known = book.NOT_IN_BOOK
        if node.empties == self._work.book.empties:
            known = book.margin_in_book(self._work.book, node.own, node.rival)
        high = min(high, known)
        while low < high:
            # Far from 0 the game is short, and so the proof is cheap.
            middle = (low + high) // 2
            middle = min(middle, -(-low // 2)) if middle <= 0 else max(middle, high // 2)
            target = known if high == known else middle + 1
            tried, margin = self._reaching(node, sorted(moves, key=move.__ne__), target)
            if self.is_halted:
                break
            low, high, move = (margin, high, tried) if tried else (low, margin, move)
        return Bounds(move, low, high)

    def line(self, node: Node, move: int, margin: int) -> Iterator[int]:
        """Best play from a move whose margin is exact, for as long as the budget lasts."""
        for _ in range(node.plies_for(margin)):
            if self.is_halted:
                return
            yield move
            node, margin = node.after(move), -margin
            move, _ = self._reaching(node, node.moves, margin)

    def best_swindle(self, node: Node, bounds: Bounds) -> int:
        """Of the moves that lose, or draw, the one that is most likely to be answered wrongly."""
        best, best_chance, is_lost = bounds.move, -1.0, bounds.low < 0
        for move in sorted(node.moves, key=best.__ne__):
            if not is_lost and self._bound_after(node, move, 0) < 0:
                continue
            then = node.after(move)
            replies, enough = then.moves, int(is_lost)
            errors = sum(self._bound_after(then, reply, enough) < enough for reply in replies)
            chance = swindle_chance(errors, len(replies), self._plies_to_see(then)) if errors else 0
            if self.is_halted:
                break
            if chance > best_chance:
                best, best_chance = move, chance
        return best

    def _plies_to_see(self, node: Node) -> int:
        for plies in range(1, min(_PLAIN_TO_SEE, node.empties + 1), 2):
            margin = node.empties + 2 - plies >> 1
            if self._bound(node, margin) >= margin:
                return plies
        return _PLAIN_TO_SEE

    def _reaching(self, node: Node, moves: Sequence[int], target: int) -> tuple[int, int]:
        """The first move with such a margin, and its lower bound; or else an upper bound on all."""
        high, wins = -solver.BEYOND, node.winning_moves
        for move in sorted(moves, key=lambda move: not move & wins):
            margin = self._bound_after(node, move, target)
            if margin >= target:
                return move, margin
            high = max(high, margin)
        return 0, high

    def _bound_after(self, node: Node, move: int, target: int) -> int:
        if move & node.winning_moves:
            return node.empties + 1 >> 1
        return -self._bound(node.after(move), 1 - target)

    def _bound(self, node: Node, target: int) -> int:
        if node.winning_moves:
            return node.empties + 1 >> 1
        return solver.bound(self._work, *node, target)
