"""Plays a match's games, several at a time."""

import multiprocessing
import signal
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cache, partial
from multiprocessing.synchronize import Lock
from random import Random

import psutil

from emulator.records.writing import format_record
from emulator.tools.match.players import Allowance, Player, display_name, seated
from emulator.tools.uci.client import Client, kill_family
from firmware_sim.core.chance import derive
from firmware_sim.core.game import Game
from firmware_sim.core.rules import Rules
from firmware_sim.games import rules_named

_LONGEST_LAUNCH_SECONDS = 5


@dataclass(frozen=True, slots=True)
class Match:
    """The first player takes each seat of an opening in turn; the second takes all the others."""

    first: str
    second: str
    game: str
    unblocking: bool
    games: int
    allowance: Allowance
    opening_moves: int
    max_plies: int
    seed: int

    @property
    def rules(self) -> Rules:
        return rules_named(self.game).with_switches({"unblocking": self.unblocking})


@dataclass(frozen=True, slots=True)
class Played:
    number: int
    first_won: bool | None
    """None if the game was not decided."""
    plies: int
    record: str


def play_match(match: Match, jobs: int) -> Iterator[Played]:
    """The games as they end."""
    for description in dict.fromkeys((match.first, match.second)):
        # A bad player is refused, and an engine is compiled, once and not in every process.
        with seated(description, match.rules, match.allowance):
            pass
    context = multiprocessing.get_context("spawn")
    launching = context.Lock()
    with context.Pool(min(jobs, match.games), _set_up_worker, (launching,)) as pool:
        try:
            yield from pool.imap_unordered(partial(_play, match), range(match.games))
        finally:
            _end_uci_players(launching)


def _end_uci_players(launching: Lock) -> None:
    """Before their workers go: an orphan would search on, or complain of its broken pipe."""
    # Never released, so that no player starts after this. A worker may have died holding it.
    launching.acquire(timeout=_LONGEST_LAUNCH_SECONDS)
    for worker in multiprocessing.active_children():
        with suppress(psutil.NoSuchProcess):
            for player in psutil.Process(worker.pid).children():
                kill_family(player)


# A worker keeps its players from game to game, until the match ends.
_seats = ExitStack()
_launching: Lock


def _set_up_worker(launching: Lock) -> None:
    global _launching
    _launching = launching
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Ctrl-C the main process ends the pool.


def _launch(command: str) -> Client:
    with _launching:
        return Client(command)


@cache
def _players(match: Match) -> tuple[Player, ...]:
    return tuple(
        _seats.enter_context(seated(description, match.rules, match.allowance, _launch))
        for description in (match.first, match.second)
    )


def _play(match: Match, number: int) -> Played:
    rules = match.rules
    opening, seat = divmod(number, len(rules.sides))
    first_side = rules.sides[seat]
    first, second = _players(match)
    game = _random_opening(match, Random(derive(match.seed, f"opening {opening}")))
    while game.can_move() and game.ply < match.max_plies:
        player = first if game.position.turn is first_side else second
        game.play(player(game, derive(match.seed, f"{number} {game.ply}")))
    game.tags = {"Event": "m800 match", "Round": str(number + 1)} | {
        side.name.title(): display_name(match.first if side is first_side else match.second)
        for side in rules.sides
    }
    outcome = game.outcome()
    first_won = outcome.winner is first_side if outcome else None
    return Played(number, first_won, game.ply, format_record(game, ()))


def _random_opening(match: Match, chance: Random) -> Game:
    rules = match.rules
    game = Game(rules, rules.start())
    while game.can_move() and game.ply < match.opening_moves * len(rules.sides):
        moves = sorted(rules.legal_moves(game.position), key=lambda move: move.path)
        # Stepping back into one's own home can lose on the spot.
        harmless = [move for move in moves if not rules.outcome(rules.play(game.position, move))]
        game.play(chance.choice(harmless or moves))
    return game
