"""Another program that plays by UCI, and is trusted with nothing."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from emulator.engine_host.uci_client import START_UP_SECONDS, Client, UciError
from emulator.engine_host.uci_moves import format_move, parse_move
from firmware_sim.core.errors import IllegalMoveError, MalformedError
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.core.typed_text import quoted
from firmware_sim.search.interface import WIN_SCORE, Stop

UciOptions: TypeAlias = tuple[tuple[str, str], ...]
"""Names and values."""

_VARIANT = "uci_variant"
_PROTOCOLS_OWN_GAME = "chess"
_OPTION = re.compile(r"option name (.+?) type (.*)")
_SCORE = re.compile(r"info(?! string)\b.* score (cp|mate) (-?[0-9]{1,9})\b")
_LESSER_LINE = re.compile(r" multipv (?!1\b)")

_NO_ASSIGNMENT = Text("an engine's option is NAME=VALUE, not {found}")
_NO_OPTION = Text("{command!r} has no option {name!r}; it has {known}")
_BROKE_THE_RULES = Text("{command!r} broke the rules in {position}: {cause}")


class IllegalAnswerError(UciError):
    """The engine is still there, but what it gave is no legal move."""


class Answer(NamedTuple):
    move: Move
    score: int | None = None
    """For the mover, if it has told."""


def parse_options(assignments: Iterable[str]) -> UciOptions:
    options = []
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not (name.strip() and equals and assignment.isprintable()):
            raise MalformedError(_NO_ASSIGNMENT.given(found=quoted(assignment)))
        options.append((" ".join(name.split()), value.strip()))
    return tuple(options)


class Outsider:
    def __init__(
        self, client: Client, options: UciOptions, patience: float = START_UP_SECONDS
    ) -> None:
        self._client = client
        client.send("uci")
        greeting = client.expect("uciok", patience)
        names = (line.removeprefix("id name ") for line in greeting if line.startswith("id name "))
        self.name = next(names, client.command)
        offered = [option for line in greeting if (option := _OPTION.fullmatch(line))]
        self._offered: Mapping[str, str] = {option[1].lower(): option[2] for option in offered}
        for name, value in options:
            if name.lower() not in self._offered:  # It would only ignore it.
                known = ", ".join(option[1] for option in offered) or Text("none")
                raise MalformedError(
                    _NO_OPTION.given(command=client.command, name=name, known=known)
                )
            client.send(f"setoption name {name} value {value}")

    def plays(self, rules: Rules) -> bool:
        return rules.name in self._offered.get(_VARIANT, _PROTOCOLS_OWN_GAME).split()

    def begin_game(self, rules: Rules, patience: float = START_UP_SECONDS) -> None:
        client = self._client
        if _VARIANT in self._offered or not self.plays(rules):
            client.send(f"setoption name UCI_Variant value {rules.name}")
        for switch in rules.switches:
            if (is_on := rules.chosen[switch.name]) or switch.tag.lower() in self._offered:
                client.send(f"setoption name {switch.tag} value {str(is_on).lower()}")
        client.send("ucinewgame", "isready")
        client.expect("readyok", patience)

    def answer(
        self,
        rules: Rules,
        positions: Sequence[Position],
        moves: Sequence[Move],
        limits: str,
        patience: float,
        stop: Stop | None = None,
    ) -> Answer:
        """The move in the last of `positions`, to which `moves` lead from the first."""
        client, start, now = self._client, positions[0], positions[-1]
        written = rules.notation.format_position
        origin = "startpos" if start == rules.start() else f"fen {written(start)}"
        played = ["moves", *map(format_move, moves)] if moves else []
        client.send(" ".join(["position", origin, *played]), f"go {limits}")
        *thoughts, last = client.expect("bestmove", patience, stop)
        try:
            return Answer(parse_move(rules, now, [*last.split(), ""][1]), _last_score(thoughts))
        except (MalformedError, IllegalMoveError) as error:
            raise IllegalAnswerError(
                _BROKE_THE_RULES.given(
                    command=client.command, position=written(now), cause=error.cause
                )
            ) from None


def _last_score(lines: Sequence[str]) -> int | None:
    for line in reversed(lines):
        if (told := _SCORE.match(line)) and not _LESSER_LINE.search(line):
            unit, number = told[1], int(told[2])
            return number if unit == "cp" else WIN_SCORE if number > 0 else -WIN_SCORE
    return None
