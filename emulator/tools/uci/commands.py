"""The arguments of UCI's commands, and its way of writing moves."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from emulator.typed_text import SQUARE, quoted, squares_in
from firmware_sim.core.board import Side
from firmware_sim.core.checking import checked_move
from firmware_sim.core.errors import IllegalMoveError, MalformedError
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.games import rules_named
from firmware_sim.games.halma.variants import HALMA

DEEPEST_PERFT = 20

_PASS = "0000"
_CLOCKS = ("wtime", "btime")
_LEAST = {"depth": 1, "nodes": 1, "movetime": 0, "winc": 0, "binc": 0, "movestogo": 1, "perft": 0}
_MOVES_LEFT_GUESS = 15


def format_move(move: Move) -> str:
    return "".join(move.path).lower() or _PASS


def parse_move(rules: Rules, position: Position, word: str) -> Move:
    try:
        if word != _PASS and not re.fullmatch(f"(?:{SQUARE})+", word):
            raise MalformedError("a move lists its squares, as in g1e3c1")
        return checked_move(rules, position, squares_in(word))
    except (MalformedError, IllegalMoveError) as error:
        raise type(error)(f"move {quoted(word)}: {error}") from None


def parse_history(rules: Rules, words: Sequence[str]) -> list[Position]:
    """The positions that the arguments of `position` pass through."""
    end = words.index("moves") if "moves" in words else len(words)
    match words[:end]:
        case ["startpos"]:
            history = [rules.start()]
        case ["fen", *fields]:
            history = [rules.notation.parse_position(" ".join(fields))]
        case _:
            raise MalformedError("expected: position startpos|fen POSITION [moves MOVE...]")
    for word in words[end + 1 :]:
        history.append(rules.play(history[-1], parse_move(rules, history[-1], word)))
    return history


@dataclass(frozen=True, slots=True)
class Options:
    variant: Rules = HALMA
    unblocking: bool = False


def parse_option(options: Options, words: Sequence[str]) -> Options:
    """The options after `setoption`."""
    match [word.lower() for word in words]:
        case ["name", "uci_variant", "value", name]:
            return replace(options, variant=rules_named(name))
        case ["name", "antiblock", "value", "true" | "false" as value]:
            return replace(options, unblocking=value == "true")
    raise MalformedError(
        f"unknown option or value in {quoted(' '.join(words))}; "
        "expected: setoption name UCI_Variant|AntiBlock value VALUE"
    )


@dataclass(frozen=True, slots=True)
class Go:
    depth: int | None = None
    nodes: int | None = None
    milliseconds: float | None = None
    perft: int | None = None

    @property
    def is_infinite(self) -> bool:
        return self == Go()


def parse_go(words: Sequence[str], turn: Side) -> Go:
    given: dict[str, int] = {}
    remaining = (word for word in words if word != "infinite")
    for name in remaining:
        if name not in _LEAST and name not in _CLOCKS:
            raise MalformedError(f"go does not know {quoted(name)}")
        value = next(remaining, "")
        if not re.fullmatch("-?[0-9]{1,15}", value):
            raise MalformedError(f"go {name} needs a whole number, not {quoted(value)}")
        if name in _LEAST and int(value) < _LEAST[name]:
            raise MalformedError(f"go {name} must be at least {_LEAST[name]}, not {value}")
        given[name] = int(value)
    if given.get("perft", 0) > DEEPEST_PERFT:
        raise MalformedError(f"go perft must be at most {DEEPEST_PERFT}")
    if "infinite" in words:
        return Go()
    return Go(given.get("depth"), given.get("nodes"), _time_for(given, turn), given.get("perft"))


def _time_for(given: dict[str, int], turn: Side) -> float | None:
    """Every side but White plays on Black's clock. With only the other clock, that one counts."""
    if "movetime" in given:
        return given["movetime"]
    for colour in "wb" if turn is Side.WHITE else "bw":
        if (left := given.get(f"{colour}time")) is not None:
            share = left / given.get("movestogo", _MOVES_LEFT_GUESS) + given.get(f"{colour}inc", 0)
            return max(0, min(share, left / 2))
    return None
