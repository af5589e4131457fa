"""A run as the user sees it: a progress bar, checkpoints, the weights, and their trial."""

import time
from pathlib import Path

from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    TextColumn,
    TimeElapsedColumn,
    TimeRemainingColumn,
)

from emulator.confidence import score_of
from emulator.training.files import resume, save_checkpoint, save_weights
from emulator.training.learning import quantised
from emulator.training.recipe import Recipe
from emulator.training.rounds import Stage, stages_after
from emulator.training.trial import trial_points
from firmware_sim.games.halma.small_board.weights import Weights

_CHECKPOINT_SECONDS = 60


def run_training(recipe: Recipe, output: Path, threads: int, trial_games: int) -> None:
    console = Console(markup=False, highlight=False, soft_wrap=True)
    checkpoint = output.with_name(f"{output.name}.checkpoint")
    stage = resume(checkpoint, recipe)
    if stage.rounds_done:
        console.print(f"Resuming from {checkpoint} after {stage.games_played:,} games.")
    weights = quantised(_train(stage, checkpoint, threads, console).model)
    save_weights(output, weights)
    checkpoint.unlink()
    console.print(f"Wrote {output}.")
    if trial_games:
        _hold_trial(weights, trial_games, console)


def _train(stage: Stage, checkpoint: Path, threads: int, console: Console) -> Stage:
    save_checkpoint(checkpoint, stage)  # A folder that cannot be written to shows at once.
    saved_at = time.monotonic()
    try:
        with _progress_bar(console) as bar:
            task = bar.add_task("Self-play", total=stage.recipe.games, completed=stage.games_played)
            for later in stages_after(stage, threads):
                stage = later
                bar.update(task, completed=stage.games_played)
                if time.monotonic() - saved_at >= _CHECKPOINT_SECONDS:
                    save_checkpoint(checkpoint, stage)
                    saved_at = time.monotonic()
                    console.print(f"{stage.games_played:,} games, error {stage.error:.3f} moves")
    except KeyboardInterrupt:
        save_checkpoint(checkpoint, stage)
        console.print(f"Stopped after {stage.games_played:,} games. The same command resumes.")
        raise
    return stage


def _hold_trial(weights: Weights, games: int, console: Console) -> None:
    with _progress_bar(console) as bar:
        points = list(bar.track(trial_points(weights, games), games, description="Trial"))
    score = score_of([points[first : first + 2] for first in range(0, games, 2)])
    console.print(f"Against the shipped weights: {score}")


def _progress_bar(console: Console) -> Progress:
    return Progress(
        TextColumn("{task.description}"),
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        TimeRemainingColumn(),
        console=console,
    )
