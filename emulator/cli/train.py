"""`m800 train`: teach the 8×8 engine's network from nothing."""

import os
from pathlib import Path

import click


@click.command(context_settings={"show_default": True})
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path), default="weights.npz")
@click.option(
    "--games", type=click.IntRange(1, 10**9), default=600_000, help="Self-play games to learn from."
)
@click.option(
    "--nodes", type=click.IntRange(1, 10**9), default=800, help="Nodes a move in the later games."
)
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=1, help="Decides all chance.")
@click.option(
    "--threads",
    type=click.IntRange(1, 1024),
    default=os.cpu_count() or 1,
    show_default="one for each core",
    help="Threads that play and learn.",
)
@click.option(
    "--trial-games",
    type=click.IntRange(0, 10**9),
    default=400,
    help="Games against the shipped weights at the end.",
)
def train(output: Path, games: int, nodes: int, seed: int, threads: int, trial_games: int) -> None:
    """Train the 8×8 engine's network by self-play, and write its weights to OUTPUT.

    The defaults made the shipped weights. Ctrl-C keeps a checkpoint beside OUTPUT, and the same
    command resumes from it.

    \b
    Example, about a minute long:
      m800 train quick.npz --games 40000 --nodes 200
    """
    if not output.parent.is_dir():
        raise click.UsageError(f"there is no folder {output.parent} to write {output.name} in")

    from emulator.engine_host.loading import load_engine
    from firmware_sim.halma.variants import HALMA

    load_engine(HALMA)  # Before the trainer imports the search, so that it comes from the cache.

    from emulator.training.recipe import Recipe
    from emulator.training.session import run_training

    run_training(Recipe(games, nodes, seed), output, threads, trial_games)
