"""`m800 train`: teach the 8×8 engine's network from nothing."""

import os
from collections.abc import Callable
from pathlib import Path

import click

from emulator.files import check_writable


def _number(
    name: str, default: int, meaning: str, least: int = 1, most: int = 10**9
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    text = f"{meaning}; by default {default}."
    return click.option(
        name, type=click.IntRange(least, most), default=default, metavar="N", help=text
    )


@click.command()
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path), default="weights.npz")
@_number("--games", 1_200_000, "Self-play games to learn from")
@_number("--nodes", 1000, "Nodes for a move in the later games")
@_number("--seed", 1, "Decides all chance", least=0)
@_number("--threads", os.cpu_count() or 1, "Threads that play and learn", most=1024)
@_number("--trial-games", 400, "Games against the shipped weights at the end", least=0)
def train(output: Path, games: int, nodes: int, seed: int, threads: int, trial_games: int) -> None:
    """Train the 8×8 engine's network by self-play, and write its weights to OUTPUT.

    The defaults made the shipped weights. Ctrl-C keeps a checkpoint beside OUTPUT, and the same
    command resumes from it.

    \b
    Example, about a minute long:
      m800 train quick.npz --games 40000 --nodes 200
    """
    check_writable(output)

    from emulator.engine_host.loading import load_engine
    from firmware_sim.games.halma.variants import HALMA

    load_engine(HALMA)  # Before the trainer imports the search, so that it comes from the cache.

    from emulator.training.recipe import Recipe
    from emulator.training.session import run_training

    run_training(Recipe(games, nodes, seed), output, threads, trial_games)
