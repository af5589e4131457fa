"""The players of a match: our levels, our engine, baselines, and UCI commands."""

import re
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from emulator.engine_host.loading import load_engine
from emulator.engine_host.timing import pace_on_the_clock, pace_within
from emulator.engine_host.uci_client import Answer, UciEngine, UciOptions, UciProcess
from firmware_sim.core.board import Side
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.game import Game
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.core.time_control import TimeControl
from firmware_sim.machine.settings import checked_level
from firmware_sim.search.interface import UNHURRIED, Chooser, Engine, Pace, Stop
from firmware_sim.search.plain import plain_engine_at

_LEVEL = re.compile(r"(-?[0-9]{1,9})(?:/([1-9][0-9]{0,8}))?")
_GRACE_SECONDS = 60

_NO_COMMAND = Text("only a command takes options, and {name} is none")
_UNKNOWN = Text("cannot start {name!r}: it is no program, and {game} has 1 to 10, {known}")


class Entrant(NamedTuple):
    """A player as the command line names it."""

    description: str
    options: UciOptions = ()

    def __str__(self) -> str:
        name = self.description
        if _LEVEL.fullmatch(name):
            return f"M800 level {name}"
        return " ".join([name, *(f"{option}={value}" for option, value in self.options)])


@dataclass(frozen=True, slots=True)
class MoveLimit:
    """What may be spent on a move: one of the three. A level heeds only the clock."""

    milliseconds: int | None = None
    nodes: int | None = None
    clock: TimeControl | None = None


class Turn(NamedTuple):
    """All that a player is told when it has to move."""

    game: Game
    seed: int
    limit: MoveLimit
    times: Mapping[Side, float]
    """What each side has left, in milliseconds, if there is a clock."""

    def pace(self) -> Pace:
        if clock := self.limit.clock:
            return pace_on_the_clock(self.times[self.game.position.turn], clock.increment)
        return UNHURRIED


class MatchPlayer(NamedTuple):
    """An entrant that is ready to play."""

    choose: Callable[[Turn], Answer]
    begin_game: Callable[[], None] = lambda: None


@contextmanager
def start_player(
    entrant: Entrant, rules: Rules, launch: Callable[[str], UciProcess] = UciProcess
) -> Iterator[MatchPlayer]:
    """The entrant's player. A command runs for as long as the context lasts."""
    if player := _built_in(entrant.description, rules):
        if entrant.options:
            raise MalformedError(_NO_COMMAND.given(name=entrant.description))
        yield player
    else:
        with closing(launch(entrant.description)) as process:
            yield _by_uci(UciEngine(process, entrant.options), rules)


def _built_in(name: str, rules: Rules) -> MatchPlayer | None:
    if level := _LEVEL.fullmatch(name):
        number = checked_level(int(level[1]))
        engine = plain_engine_at(rules, number) or load_engine(rules)
        return _level(number, int(level[2] or 1), engine)
    if name == "engine":
        return _searching(load_engine(rules))
    if name == "random":
        return MatchPlayer(_random_move)
    if not name.isidentifier() or shutil.which(name):
        return None
    baselines = load_engine(rules).baselines()
    if name not in baselines:
        known = ", ".join(["engine", "random", *baselines])
        raise MalformedError(_UNKNOWN.given(name=name, game=rules.name, known=known))
    baseline = baselines[name]()
    return _searching(baseline) if isinstance(baseline, Engine) else _choosing(baseline)


def _random_move(turn: Turn) -> Answer:
    moves = sorted(turn.game.rules.legal_moves(turn.game.position), key=str)
    return Answer(Random(turn.seed).choice(moves))


def _choosing(chooser: Chooser) -> MatchPlayer:
    return MatchPlayer(lambda turn: Answer(chooser(turn.game.recent_positions, turn.seed)))


def _level(level: int, divisor: int, engine: Engine) -> MatchPlayer:
    def choose(turn: Turn) -> Answer:
        pace = replace(turn.pace(), divisor=divisor)
        *_, move = engine.play(turn.game.recent_positions, level, turn.seed, Stop(), pace)
        return Answer(move)

    return MatchPlayer(choose)


def _searching(engine: Engine) -> MatchPlayer:
    def choose(turn: Turn) -> Answer:
        milliseconds = turn.limit.milliseconds
        pace = pace_within(milliseconds) if milliseconds else turn.pace()
        limits = pace.limits(turn.limit.nodes)
        *_, report = engine.search(turn.game.recent_positions, limits, Stop())
        return Answer(report.line[0], report.score)

    return MatchPlayer(choose, engine.forget)


def _by_uci(engine: UciEngine, rules: Rules) -> MatchPlayer:
    def choose(turn: Turn) -> Answer:
        game, longest = turn.game, max([turn.limit.milliseconds or 0, *turn.times.values()])
        patience = _GRACE_SECONDS + longest / 1000
        return engine.answer(rules, game.positions, game.moves, _go(turn), patience)

    return MatchPlayer(choose, lambda: engine.begin_game(rules))


def _go(turn: Turn) -> str:
    limit, mover = turn.limit, turn.game.position.turn
    if limit.nodes:
        return f"nodes {limit.nodes}"
    if not limit.clock:
        return f"movetime {limit.milliseconds}"
    rival = turn.game.rules.side_after(mover)
    own, other = (max(1, int(turn.times[side])) for side in (mover, rival))
    white, black = (own, other) if mover is Side.WHITE else (other, own)
    increment = limit.clock.increment
    return f"wtime {white} btime {black} winc {increment} binc {increment}"
