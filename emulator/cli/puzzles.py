"""`m800 puzzles`: list a game's puzzles, check a file of them, or mine new ones."""

import sys
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import click

from emulator.cli.device_options import FILE
from emulator.cli.messages import warn_on_stderr
from emulator.cli.record_files import ENCODING_OPTION
from emulator.progress.entries import Task
from emulator.puzzles.library import MINED, SOLVED, shipped
from emulator.puzzles.puzzle_file import PuzzleFile
from emulator.puzzles.solved_games import made_puzzles
from emulator.puzzles.table import write_rows
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.texts import Text
from firmware_sim.games import FIRST_GAME, rules_named

_MADE = 300
"""How many puzzles of a solved game are listed, which has no end of them."""

_HAS_NONE = Text("{game} has no puzzles of its own; choose from {names}")
_NOT_MINED = Text("only {names} are mined, and never from a file")


@click.command(params=[ENCODING_OPTION])
@click.option("--game", metavar="NAME", help=f"One of {', '.join(MINED + SOLVED)}.")
@click.option("--count", type=click.IntRange(1, 10**9), metavar="N", help="No more than so many.")
@click.option("--puzzles", "file", type=FILE, help="List the good puzzles of this file instead.")
@click.option(
    "--mine",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Find a new set, and write it into this folder. The same command resumes.",
)
def puzzles(
    game: str | None,
    count: int | None,
    file: Path | None,
    folder: Path | None,
    encoding: str | None,
) -> None:
    """List a game's puzzles as CSV, with Lichess's columns.

    The first of a puzzle's moves is the opponent's. To solve puzzles, choose Puzzles in the
    device's menu, or give m800 a file with --puzzles.

    \b
    Example:
      m800 puzzles --game chess --count 3
    """
    rules = rules_named(game or FIRST_GAME)
    if folder:
        if file or rules.name not in MINED:
            raise MalformedError(_NOT_MINED.given(names=", ".join(MINED)))
        from emulator.training.puzzles.sets import mine_set

        click.echo(mine_set(rules, folder, count))
        return
    tasks: Iterable[Task]
    if file:
        tasks = PuzzleFile(file, game, encoding, warn_on_stderr).tasks()
    elif rules.name in MINED:
        tasks = shipped(rules.name)
    elif rules.name in SOLVED:
        tasks = islice(made_puzzles(rules), count or _MADE)
    else:
        raise MalformedError(_HAS_NONE.given(game=rules.name, names=", ".join(MINED + SOLVED)))
    write_rows(sys.stdout, islice(tasks, count))
