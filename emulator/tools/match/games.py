"""Plays a match's games, several at a time."""

import multiprocessing
import signal
import time
from collections.abc import Generator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from multiprocessing.synchronize import Lock

import psutil

from emulator.engine_host.uci_client import IllegalAnswerError, UciProcess, kill_process_tree
from emulator.records.writing import format_record
from emulator.tools.match.openings import Opening, opened_game
from emulator.tools.match.players import Entrant, MatchPlayer, MoveLimit, Turn, start_player
from firmware_sim.core.board import Side
from firmware_sim.core.chance import derive
from firmware_sim.core.game import Cause, Declaration, Game
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.games import rules_named

_LONGEST_LAUNCH_SECONDS = 5
_MAX_PLIES = 300
_SMALL_BOARD_SQUARES = 64
_PLIES_OF_AGREEMENT = 6


@dataclass(frozen=True, slots=True)
class Match:
    """A match's settings. The first player takes each seat in turn, and the second all others."""

    first: Entrant
    second: Entrant
    game: str
    unblocking: bool
    games: int
    limit: MoveLimit
    random_moves: int
    max_plies: int
    seed: int
    decisive_lead: int | None = None
    """A game ends once both players agree that one of them is so far ahead."""

    @property
    def rules(self) -> Rules:
        return rules_named(self.game).with_switches({"unblocking": self.unblocking})

    @property
    def openings(self) -> int:
        return -(-self.games // len(self.rules.sides))


class Result(StrEnum):
    """A game's result for the first player."""

    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"
    UNFINISHED = "unfinished"


@dataclass(frozen=True, slots=True)
class Played:
    """A game that has been played."""

    number: int
    result: Result
    plies: int
    record: str
    first_was_late: bool | None = None
    """Whether it was the first player who ran out of time; None if nobody did."""
    offence: Text | None = None
    """The illegal answer by which a player has forfeited the game."""


def usual_max_plies(rules: Rules) -> int:
    is_long = rules.has_draws or len(rules.board.points) > _SMALL_BOARD_SQUARES
    return _MAX_PLIES * (len(rules.sides) if is_long else 1)


def play_match(
    match: Match, openings: Sequence[Opening], jobs: int
) -> Generator[Played, None, None]:
    """Play the match in `jobs` processes, and yield the games as they end."""
    for entrant in dict.fromkeys((match.first, match.second)):
        # A bad player is refused, and an engine is compiled, once and not in every process.
        with start_player(entrant, match.rules) as player:
            player.begin_game()
    context = multiprocessing.get_context("spawn")
    launching = context.Lock()
    with context.Pool(min(jobs, match.games), _set_up_worker, (match, openings, launching)) as pool:
        try:
            games = pool.imap_unordered(_play, range(match.games))
            with suppress(StopIteration):
                while True:  # In slices, because on Windows an endless wait is deaf to Ctrl-C.
                    with suppress(multiprocessing.TimeoutError):
                        yield games.next(0.2)
        finally:
            _end_uci_players(launching)


def _end_uci_players(launching: Lock) -> None:
    """Kill the workers' UCI engines first: an orphan would search on, or report a broken pipe."""
    # Never released, so that no player starts after this. A worker may have died holding it.
    launching.acquire(timeout=_LONGEST_LAUNCH_SECONDS)
    for worker in multiprocessing.active_children():
        with suppress(psutil.NoSuchProcess):
            for player in psutil.Process(worker.pid).children():
                kill_process_tree(player)


# A worker keeps its players from game to game, until the match ends.
_seats = ExitStack()
_match: Match
_openings: Sequence[Opening]
_launching: Lock


def _set_up_worker(match: Match, openings: Sequence[Opening], launching: Lock) -> None:
    global _match, _openings, _launching
    _match, _openings, _launching = match, openings, launching
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Ctrl-C the main process ends the pool.


def _launch(command: str) -> UciProcess:
    with _launching:
        return UciProcess(command)


@cache
def _players() -> tuple[MatchPlayer, ...]:
    entrants = _match.first, _match.second
    return tuple(
        _seats.enter_context(start_player(each, _match.rules, _launch)) for each in entrants
    )


def _play(number: int) -> Played:
    match, rules = _match, _match.rules
    opening, seat = divmod(number, len(rules.sides))
    first_side, seed = rules.sides[seat], derive(match.seed, f"opening {opening}")
    game = opened_game(rules, _openings, opening, match.random_moves, seed)
    offence = None
    try:
        _play_out(game, first_side, number)
    except IllegalAnswerError as error:
        offence = error.cause
        game.declare(Declaration(Cause.OTHER, game.position.turn))
    game.tags = {"Event": "m800 match", "Round": str(number + 1)} | {
        side.name.title(): str(match.first if side is first_side else match.second)
        for side in rules.sides
    }
    result = Result.UNFINISHED
    if outcome := game.outcome():
        result = {first_side: Result.WON, None: Result.DRAWN}.get(outcome.winner, Result.LOST)
    first_was_late = game.position.turn is first_side if game.has_fallen_flag else None
    return Played(number, result, game.ply, format_record(game), first_was_late, offence)


def _play_out(game: Game, first_side: Side, number: int) -> None:
    match, clock = _match, _match.limit.clock
    first, second = _players()
    first.begin_game()
    second.begin_game()
    times = dict.fromkeys(game.rules.sides, float(clock.start)) if clock else {}
    scores: list[int | None] = []
    while game.can_move() and game.ply < match.max_plies:
        side, started = game.position.turn, time.perf_counter()
        turn = Turn(game, derive(match.seed, f"{number} {game.ply}"), match.limit, times)
        move, score = (first if side is first_side else second).choose(turn)
        if clock:
            times[side] -= 1000 * (time.perf_counter() - started)
            if times[side] <= 0:
                game.declare(game.fallen_flag())
                return
            times[side] += clock.increment
        game.play(move)
        scores = [*scores, score] if game.position.turn is not side else []
        if match.decisive_lead and is_hopeless(scores, match.decisive_lead) and game.can_move():
            game.declare(Declaration(Cause.OTHER, side))


def is_hopeless(scores: Sequence[int | None], lead: int) -> bool:
    """Whether both players agree that the side that moved last is `lead` behind.

    Each score is its mover's own, or None if it gave none.
    """
    latest = scores[: -_PLIES_OF_AGREEMENT - 1 : -1]
    return len(latest) == _PLIES_OF_AGREEMENT and all(
        score is not None and (score if back % 2 else -score) >= lead
        for back, score in enumerate(latest)
    )
