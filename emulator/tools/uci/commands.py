"""Parses the arguments of `position` and `go`."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from emulator.engine_host.timing import pace_on_the_clock, pace_within
from emulator.engine_host.uci_moves import PASS_WORD, parse_move
from firmware_sim.core.board import Side
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.position import PASS, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.typed_text import quoted
from firmware_sim.search.interface import UNHURRIED, Pace

DEEPEST_PERFT = 20

_LEAST = {"depth": 1, "nodes": 1, "mate": 1} | dict.fromkeys(
    ("movetime", "wtime", "btime", "winc", "binc", "movestogo", "perft"), 0
)
_MOST = 10**15
_LIMITS = {"depth", "nodes", "mate", "movetime", "wtime", "btime", "perft"}
_KEYWORDS = {*_LEAST, "infinite", "ponder", "searchmoves"}
_MOVETIME_IN_DOUBT = 1000


class PositionParser:
    """Parses `position`. Programs send the whole game each time; only the new moves are played."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._origin: Sequence[str] = ()
        self._words: list[str] = []
        self._positions: list[Position] = []

    def history(self, words: Sequence[str]) -> list[Position]:
        """The latest of the positions that the arguments pass through."""
        end = words.index("moves") if "moves" in words else len(words)
        origin, moves = words[:end], words[end + 1 :]
        if not (origin and origin == self._origin and moves[: len(self._words)] == self._words):
            self._positions, self._origin, self._words = [self._start(origin)], origin, []
        for word in moves[len(self._words) :]:
            self._positions += self._after(self._positions[-1], word)
            self._words.append(word)
        return self._positions[-self._rules.history_length :]

    def _start(self, origin: Sequence[str]) -> Position:
        match origin:
            case ["startpos"]:
                return self._rules.start()
            case ["fen", *fields]:
                return self._rules.notation.parse_position(" ".join(fields))
        raise MalformedError("expected: position startpos|fen POSITION [moves MOVE...]")

    def _after(self, position: Position, word: str) -> list[Position]:
        """The positions up to the one after a move, before which forced passes may be left out."""
        rules, passed = self._rules, []
        for _ in rules.sides if word != PASS_WORD else ():
            if any(rules.legal_moves(position)) or rules.outcome(position):
                break
            position = rules.play(position, PASS)
            passed.append(position)
        return [*passed, rules.play(position, parse_move(rules, position, word))]


@dataclass(frozen=True, slots=True)
class Go:
    """The arguments of `go`."""

    numbers: dict[str, int] = field(default_factory=dict)
    searchmoves: tuple[str, ...] = ()
    is_infinite: bool = False
    ponders: bool = False
    complaints: tuple[str, ...] = ()

    @property
    def is_timed(self) -> bool:
        return not self.numbers.keys().isdisjoint({"movetime", "wtime", "btime"})

    def clock(self, turn: Side) -> tuple[int, int] | None:
        """Time and increment. All but White play on Black's clock; with only one, that counts."""
        for colour in "wb" if turn is Side.WHITE else "bw":
            if (left := self.numbers.get(f"{colour}time")) is not None:
                return left, self.numbers.get(f"{colour}inc", 0)
        return None

    def pace(self, turn: Side, reserve: float) -> Pace:
        if "movetime" in self.numbers:
            return pace_within(self.numbers["movetime"])
        if clock := self.clock(turn):
            return pace_on_the_clock(*clock, self.numbers.get("movestogo"), reserve)
        return UNHURRIED


def parse_go(words: Sequence[str]) -> Go:
    """Parse `go`. Whoever sent it waits for a move, so nonsense is skipped or clamped."""
    numbers: dict[str, int] = {}
    searchmoves, complaints = [], []
    for keyword, *arguments in _phrases(words):
        if keyword == "searchmoves":
            searchmoves += arguments
            continue
        if keyword in _LEAST:
            value = _number(arguments.pop(0) if arguments else "")
            if value is None:
                complaints.append(f"go {keyword} needs a number")
            else:
                numbers[keyword] = int(max(_LEAST[keyword], min(value, _MOST)))
        if arguments:
            complaints.append(f"go does not know {quoted(arguments[0])}")
    if numbers.get("perft", 0) > DEEPEST_PERFT:
        raise MalformedError(f"go perft must be at most {DEEPEST_PERFT}")
    if complaints and _LIMITS.isdisjoint(numbers):  # A limit may have been meant.
        numbers["movetime"] = _MOVETIME_IN_DOUBT
    is_infinite = "infinite" in words or _LIMITS.isdisjoint(numbers)
    return Go(
        {} if is_infinite else numbers,
        tuple(searchmoves),
        is_infinite,
        "ponder" in words,
        tuple(complaints),
    )


def _phrases(words: Sequence[str]) -> list[list[str]]:
    """Each keyword with the words up to the next."""
    phrases = [["go"]]
    for word in words:
        if word in _KEYWORDS:
            phrases.append([])
        phrases[-1].append(word)
    return phrases


def _number(word: str) -> float | None:
    with suppress(ValueError):
        return None if math.isnan(float(word)) else float(word)
    return None
