"""`m800 match`"""

import os
import secrets
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random

import click

from emulator.cli.device_options import FILE
from emulator.cli.messages import warn_on_stderr
from emulator.cli.progress import with_progress
from emulator.cli.record_files import ENCODING_OPTION
from emulator.engine_host.uci_client import parse_options
from emulator.records.saving import RECORD_FILE, GameLog, rescued
from emulator.storage import files
from emulator.tools.match.games import Match, Played, play_match, usual_max_plies
from emulator.tools.match.openings import read_openings
from emulator.tools.match.players import Entrant, MoveLimit
from emulator.tools.match.results import Sprt, fallen_flags, forfeits, summary, whole_pairs
from firmware_sim.core.errors import FailureError, MalformedError
from firmware_sim.core.texts import Text
from firmware_sim.core.time_control import TimeControl
from firmware_sim.games import FIRST_GAME, rules_named

_COUNT = click.IntRange(1, 10**9)
_GAMES, _GAMES_IN_A_TEST = 100, 20_000

_ONE_LIMIT = Text("give only one of --movetime, --nodes and --clock")
_WRONG_SPRT = Text("--sprt needs the lower Elo first, and a game of two sides")
_NO_ADJUDICATION = Text("--adjudicate needs a game of two sides")


def _uci_option(player: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    text = f"A UCI option for {player.upper()}, if that is a command. May be repeated."
    return click.option(f"--{player}-option", multiple=True, metavar="NAME=VALUE", help=text)


@click.command(params=[ENCODING_OPTION])
@click.argument("first")
@click.argument("second")
@click.option(
    "--games", type=_COUNT, metavar="N", help="By default 100; with --sprt, 20000 at most."
)
@click.option("--game", default=FIRST_GAME, metavar="NAME", help=f"By default {FIRST_GAME}.")
@click.option("--anti-block", is_flag=True, help="Play with the option against blocking.")
@click.option("--movetime", type=_COUNT, metavar="MS", help="Time for a move; by default 20.")
@click.option("--nodes", type=_COUNT, metavar="N", help="Nodes for a move, in place of a time.")
@click.option("--clock", metavar="TIME", help="Or time for a game and each move, as 2s+20ms.")
@_uci_option("first")
@_uci_option("second")
@click.option("--openings", type=FILE, metavar="FILE", help="Records, or an opening on each line.")
@click.option(
    "--opening",
    type=click.IntRange(0, 20),
    metavar="N",
    help="Random moves for each side at the start; by default 2, and none after --openings.",
)
@click.option(
    "--sprt",
    type=(click.FloatRange(-1000, 1000),) * 2,
    metavar="ELO0 ELO1",
    help="Stop once it is clear which of these is nearer to FIRST's lead.",
)
@click.option(
    "--max-plies",
    type=_COUNT,
    metavar="N",
    help="Leave a game unfinished here; by default 300, or 300 a side with draws or a large board.",
)
@click.option(
    "--adjudicate",
    type=_COUNT,
    metavar="SCORE",
    help="End a game once both engines agree on this lead, in hundredths as in UCI.",
)
@click.option("--seed", type=int, metavar="N", help="Repeat the same openings and choices.")
@click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Games at a time; by default one a core.",
)
@click.option(
    "--save",
    type=FILE,
    metavar="GAMES.pgn",
    help="Add the games to this file; by default a new one.",
)
def match(
    first: str,
    second: str,
    games: int | None,
    game: str,
    anti_block: bool,
    movetime: int | None,
    nodes: int | None,
    clock: str | None,
    first_option: tuple[str, ...],
    second_option: tuple[str, ...],
    openings: Path | None,
    encoding: str | None,
    opening: int | None,
    sprt: tuple[float, float] | None,
    max_plies: int | None,
    adjudicate: int | None,
    seed: int | None,
    jobs: int | None,
    save: Path | None,
) -> None:
    """Play FIRST against SECOND, and give FIRST's score.

    Each opening is played with FIRST in every seat. With more than two sides, SECOND takes all the
    other seats. A player is one of:

    \b
      1 to 10    a level; 9/50 is level 9 with a fiftieth of its nodes
      engine     the engine at full strength, limited by --movetime, --nodes or --clock
      random     any legal move
      NAME       one of the game's own baselines, such as greedy
      COMMAND    any program that speaks UCI, limited like engine

    \b
    Examples:
      m800 match 4 3 --games 20
      m800 match "m800 engine" textbook --movetime 10 --games 20
    """
    rules = rules_named(game)
    if sum(limit is not None for limit in (movetime, nodes, clock)) > 1:
        raise MalformedError(_ONE_LIMIT)
    if sprt and not (sprt[0] < sprt[1] and len(rules.sides) == 2):
        raise MalformedError(_WRONG_SPRT)
    if adjudicate and len(rules.sides) != 2:
        raise MalformedError(_NO_ADJUDICATION)
    save = save or files.unused_path(Path(), f"m800-match-{files.time_stamp()}", ".pgn")
    files.check_writable(save, RECORD_FILE, sparing=[openings])
    limit = MoveLimit(nodes=nodes) if nodes else MoveLimit(milliseconds=movetime or 20)
    plan = Match(
        Entrant(first, parse_options(first_option)),
        Entrant(second, parse_options(second_option)),
        rules.name,
        anti_block,
        games or (_GAMES_IN_A_TEST if sprt else _GAMES),
        limit if clock is None else MoveLimit(clock=TimeControl.parse(clock)),
        (0 if openings else 2) if opening is None else opening,
        max_plies or usual_max_plies(rules),
        secrets.randbelow(10**6) if seed is None else seed,
        adjudicate,
    )
    chance = Random(plan.seed)
    book = read_openings(openings, plan.rules, plan.openings, chance, encoding) if openings else []
    test = Sprt(*sprt) if sprt else None
    played: list[Played] = []
    log = GameLog(save, encoding)
    try:
        with closing(log), closing(play_match(plan, book, jobs or os.cpu_count() or 1)) as results:
            for one in with_progress(results, "Playing", plan.games):
                _save(one, log)
                played.append(one)
                if test and test.is_over(whole_pairs(played)):
                    break
    finally:  # What has been played counts, even after Ctrl-C.
        if played:
            _report(plan, played, test, log.path)
    if complaint := forfeits(played):
        raise FailureError(complaint)


def _save(game: Played, log: GameLog) -> None:
    """Add a game to the file. If that fails, the match ends and the game is rescued."""
    try:
        if remark := log.add(game.record):
            warn_on_stderr(remark)
    except FailureError as error:
        raise FailureError(rescued(game.record, error.cause)) from None


def _report(plan: Match, played: list[Played], test: Sprt | None, path: Path) -> None:
    click.echo(f"{plan.first} against {plan.second}, {plan.game}, seed {plan.seed}")
    click.echo("\n".join(summary(played, len(plan.rules.sides))))
    if plan.limit.clock:
        click.echo(fallen_flags(played))
    if test:
        click.echo(test.verdict(whole_pairs(played)))
    click.echo(f"Games: {path}")
