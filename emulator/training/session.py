"""A run as the user sees it: a progress bar, checkpoints, the weights, and their gating match."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    TaskID,
    TextColumn,
    TimeElapsedColumn,
    TimeRemainingColumn,
)

from emulator.engine_host.confidence import score_of
from emulator.training.trainer import (
    Checkpoint,
    RunOptions,
    RunProgress,
    Trainer,
    resume,
    save_checkpoint,
    save_weights,
)

_CHECKPOINT_SECONDS = 60


def run_training(
    trainer: Trainer[Any], options: RunOptions, output: Path, threads: int, gating_games: int
) -> None:
    console = Console(markup=False, highlight=False, soft_wrap=True)
    checkpoint = output.with_name(f"{output.name}.checkpoint")
    state = resume(checkpoint, trainer.first_checkpoint(options))
    if state.rounds_done:
        console.print(f"Resuming from {checkpoint} after {trainer.progress(state)}.")
    weights = trainer.weights_of(_train(trainer, state, checkpoint, threads, console).model)
    save_weights(output, weights)
    checkpoint.unlink()
    console.print(f"Wrote {output}.")
    if gating_games:
        _play_gating_match(trainer.gating_points(weights, gating_games), gating_games, console)


def _train(
    trainer: Trainer[Any], state: Checkpoint, checkpoint: Path, threads: int, console: Console
) -> Checkpoint:
    checkpoints = trainer.checkpoints_after(state, threads)
    save_checkpoint(checkpoint, state)  # A folder that cannot be written to shows at once.
    saved_at = time.monotonic()
    try:
        with _progress_bar(console) as bar:
            tasks: dict[str, TaskID] = {}

            def show(progress: RunProgress) -> None:
                if progress.task not in tasks:
                    tasks[progress.task] = bar.add_task(
                        progress.task, total=progress.total, completed=progress.done
                    )
                bar.update(tasks[progress.task], completed=progress.done)

            show(trainer.progress(state))
            for later in checkpoints:
                state = later
                show(trainer.progress(state))
                if time.monotonic() - saved_at >= _CHECKPOINT_SECONDS:
                    save_checkpoint(checkpoint, state)
                    saved_at = time.monotonic()
                    error = f", error {state.error:.3f} {trainer.error_unit}" if state.error else ""
                    console.print(f"{trainer.progress(state)}{error}")
    except KeyboardInterrupt:
        save_checkpoint(checkpoint, state)
        console.print(f"Stopped after {trainer.progress(state)}. The same command resumes.")
        raise
    return state


def _play_gating_match(results: Iterator[float], games: int, console: Console) -> None:
    with _progress_bar(console) as bar:
        points = list(bar.track(results, games, description="Gating match"))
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
