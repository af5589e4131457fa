"""`m800 train`: teach an engine's evaluation from nothing."""

import os
import pkgutil
import re
from collections.abc import Callable
from pathlib import Path

import click

from emulator.storage.files import FileKind, check_writable
from emulator.training import TRAINERS
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.texts import Text

_WEIGHTS = FileKind(Text("weights"), re.compile(rb"(?s)PK\x03\x04.{26}\w+\.npy").match)
"""A zip file whose first member is one of numpy's arrays."""

_NO_SEARCH = Text("--nodes has no meaning for {game}, which learns without a search")


def _number(
    name: str, default: int | None, meaning: str, least: int = 1, most: int = 10**9
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    text = f"{meaning}; by default {'as for the shipped weights' if default is None else default}."
    return click.option(
        name, type=click.IntRange(least, most), default=default, metavar="N", help=text
    )


@click.command()
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path), default="weights.npz")
@click.option(
    "--game",
    type=click.Choice(list(TRAINERS), case_sensitive=False),
    default="halma",
    help="Whose engine learns; by default halma.",
)
@_number("--games", None, "Games to learn from")
@_number("--nodes", None, "Nodes for a move in self-play")
@_number("--seed", 1, "Decides all chance", least=0)
@_number("--threads", os.cpu_count() or 1, "Threads that play and learn", most=1024)
@_number("--trial-games", 400, "Games against the shipped weights at the end", least=0)
def train(
    output: Path,
    game: str,
    games: int | None,
    nodes: int | None,
    seed: int,
    threads: int,
    trial_games: int,
) -> None:
    """Train an engine's evaluation, and write its weights to OUTPUT.

    The defaults made the shipped weights. Ctrl-C keeps a checkpoint beside OUTPUT, and the same
    command resumes from it.

    \b
    Example, about a minute long:
      m800 train quick.npz --games 40000 --nodes 200
    """
    check_writable(output, _WEIGHTS)

    from emulator.engine_host.loading import load_engine
    from emulator.training.session import run_training
    from emulator.training.trainer import RunOptions
    from firmware_sim.games import rules_named

    # Before the trainer imports the search, so that it comes from the cache.
    load_engine(rules_named(game))
    trainer = pkgutil.resolve_name(f"emulator.training.{TRAINERS[game]}")
    if nodes and not trainer.nodes:
        raise MalformedError(_NO_SEARCH.given(game=game))
    options = RunOptions(games or trainer.games, nodes or trainer.nodes, seed)
    run_training(trainer, options, output, threads, trial_games)
