"""The options that the engine offers, and the parsing of `setoption`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from emulator.engine_host.timing import RESERVE_MS
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.options import Switch
from firmware_sim.core.rules import Rules
from firmware_sim.core.typed_text import quoted
from firmware_sim.games import NAMES, listing_of, rules_named


class _Spin(NamedTuple):
    name: str
    field: str
    least: int
    most: int


_SPINS = (
    _Spin("Threads", "threads", 1, 256),
    _Spin("Hash", "megabytes", 1, 4096),
    _Spin("MultiPV", "multi_pv", 1, 256),
    _Spin("Move Overhead", "move_overhead", 0, 10_000),
)
_CHECKS = {"Ponder": "ponders", "UCI_LimitStrength": "limits_strength", "UCI_ShowWDL": "shows_wdl"}
_SETTING = re.compile(r"name\s+(.+?)\s+value(?:\s+(.*))?", re.IGNORECASE)
_EMPTY = "<empty>"


@dataclass(frozen=True, slots=True)
class Options:
    game: str
    switches: dict[str, bool] = field(default_factory=dict)
    threads: int = 1
    megabytes: int = 16
    multi_pv: int = 1
    move_overhead: int = RESERVE_MS
    ponders: bool = False
    limits_strength: bool = False
    elo: int = 0
    shows_wdl: bool = False
    syzygy_path: str = ""

    @property
    def is_chess(self) -> bool:
        return self.game == "chess"

    @property
    def rules(self) -> Rules:
        return rules_named(self.game).with_switches(self.switches)

    @property
    def rating(self) -> int | None:
        """UCI_Elo, within the game's range; None for full strength."""
        ratings = rules_named(self.game).ratings
        if not (self.limits_strength and ratings):
            return None
        return min(max(self.elo, ratings[0]), ratings[-1])


def declarations(game: str) -> Iterator[str]:
    """What follows `option name` in each line of the answer to `uci`."""
    usual, ratings = Options(game), rules_named(game).ratings
    yield f"UCI_Variant type combo default {game} var {' var '.join(NAMES)}"
    relatives = (name for name in NAMES if listing_of(name).folder == listing_of(game).folder)
    for tag in dict.fromkeys(switch.tag for switch in _switches(relatives)):
        yield f"{tag} type check default false"
    for name, attribute, least, most in _SPINS:
        yield f"{name} type spin default {getattr(usual, attribute)} min {least} max {most}"
    yield "Ponder type check default false"
    if ratings:
        yield "UCI_LimitStrength type check default false"
        yield f"UCI_Elo type spin default {ratings[0]} min {ratings[0]} max {ratings[-1]}"
    if usual.is_chess:
        yield "UCI_ShowWDL type check default false"
        yield f"SyzygyPath type string default {_EMPTY}"


def parse_option(options: Options, arguments: str) -> Options:
    """The options after `setoption`. A number out of range is clamped."""
    if not (setting := _SETTING.fullmatch(arguments.strip())):
        raise MalformedError("expected: setoption name NAME value VALUE")
    name, text = " ".join(setting[1].lower().split()), setting[2] or ""
    if name == "syzygypath":
        return replace(options, syzygy_path="" if text == _EMPTY else text)
    value = text.lower()
    if name == "uci_variant":
        return replace(options, game=rules_named(value).name)
    for spin in (*_SPINS, _Spin("UCI_Elo", "elo", 0, 10_000)):
        if name == spin.name.lower():
            if not re.fullmatch("[-+]?[0-9]{1,15}", value):
                raise MalformedError(f"{spin.name} needs a whole number, not {quoted(value)}")
            return _with(options, spin.field, max(spin.least, min(int(value), spin.most)))
    for check, attribute in _CHECKS.items():
        if name == check.lower():
            return _with(options, attribute, _truth(check, value))
    for switch in _switches(NAMES):
        if name == switch.tag.lower():
            chosen = {switch.name: _truth(switch.tag, value)}
            return replace(options, switches=options.switches | chosen)
    raise MalformedError(f"unknown option {quoted(setting[1])}")


def _with(options: Options, attribute: str, value: object) -> Options:
    return replace(options, **{attribute: value})  # type: ignore[arg-type]


def _truth(name: str, value: str) -> bool:
    if value not in ("true", "false"):
        raise MalformedError(f"{name} is true or false, not {quoted(value)}")
    return value == "true"


def _switches(games: Iterable[str]) -> Iterator[Switch]:
    return (switch for game in games for switch in rules_named(game).switches)
