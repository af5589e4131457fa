"""`m800 match`"""

import os
import secrets
from pathlib import Path

import click

from emulator import files
from emulator.cli.device_options import FILE
from emulator.cli.progress import with_progress
from emulator.tools.match.games import Match, Played, play_match
from emulator.tools.match.players import Allowance, display_name
from emulator.tools.match.standing import summary
from emulator.tools.uci.client import UciError
from firmware_sim.games import rules_named
from firmware_sim.games.halma.variants import HALMA

_COUNT = click.IntRange(1, 10**9)


@click.command()
@click.argument("first")
@click.argument("second")
@click.option("--games", type=_COUNT, default=100, metavar="N", help="How many; by default 100.")
@click.option("--game", default="halma", metavar="NAME", help="By default halma.")
@click.option("--anti-block", is_flag=True, help="Play with the option against blocking.")
@click.option("--movetime", type=_COUNT, metavar="MS", help="Time for a move; by default 20.")
@click.option("--nodes", type=_COUNT, metavar="N", help="Nodes for a move, in place of a time.")
@click.option(
    "--opening",
    type=click.IntRange(0, 20),
    default=2,
    metavar="N",
    help="Random moves for each side at the start; by default 2.",
)
@click.option(
    "--max-plies",
    type=_COUNT,
    metavar="N",
    help="Leave a game unfinished here; by default 300 in halma, 300 a side on larger boards.",
)
@click.option("--seed", type=int, metavar="N", help="Repeat the same openings and choices.")
@click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    metavar="N",
    help="Games at a time; by default one a core.",
)
@click.option("--save", type=FILE, metavar="GAMES.pgn", help="By default a new file, here.")
def match(
    first: str,
    second: str,
    games: int,
    game: str,
    anti_block: bool,
    movetime: int | None,
    nodes: int | None,
    opening: int,
    max_plies: int | None,
    seed: int | None,
    jobs: int | None,
    save: Path | None,
) -> None:
    """Play FIRST against SECOND, and give FIRST's score.

    Each opening is played with FIRST in every seat. With more than two sides, SECOND takes all the
    other seats. A player is one of:

    \b
      1 to 10    a level; 9/50 is level 9 with a fiftieth of its nodes
      engine     the engine at full strength, limited by --movetime or --nodes
      handmade   the same search with the hand-made evaluation (halma only)
      textbook   alpha-beta to depth 3 on distance (halma only)
      greedy     whichever move gains the most ground
      COMMAND    any program that speaks UCI, limited like engine

    \b
    Examples:
      m800 match 4 3 --games 20
      m800 match "m800 engine" textbook --movetime 10 --games 20
    """
    if movetime and nodes:
        raise click.UsageError("give --movetime or --nodes, not both")
    files.check_writable(save)
    rules = rules_named(game)
    plan = Match(
        first,
        second,
        rules.name,
        anti_block,
        games,
        Allowance(None if nodes else movetime or 20, nodes),
        opening,
        max_plies or 300 * (1 if rules is HALMA else len(rules.sides)),
        secrets.randbelow(10**6) if seed is None else seed,
    )
    played: list[Played] = []
    try:
        for one in with_progress(play_match(plan, jobs or os.cpu_count() or 1), "Playing", games):
            played.append(one)
    except UciError as error:
        raise click.ClickException(str(error)) from None
    finally:  # What has been played counts, even after Ctrl-C.
        if played:
            _report(plan, played, save)


def _report(plan: Match, played: list[Played], save: Path | None) -> None:
    names = f"{display_name(plan.first)} against {display_name(plan.second)}"
    click.echo(f"{names}, {plan.game}, seed {plan.seed}")
    click.echo("\n".join(summary(played, len(plan.rules.sides))))
    path = save or files.unused_path(Path(), f"m800-match-{files.time_stamp()}", ".pgn")
    in_order = sorted(played, key=lambda game: game.number)
    files.write_text(path, "\n".join(game.record for game in in_order))
    click.echo(f"Games: {path}")
