"""A run as the user sees it: a progress bar, checkpoints, the weights, and their trial."""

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
from emulator.training.course import Course, Headway, Recipe, Stage
from emulator.training.files import resume, save_checkpoint, save_weights

_CHECKPOINT_SECONDS = 60


def run_training(
    course: Course[Any], recipe: Recipe, output: Path, threads: int, trial_games: int
) -> None:
    console = Console(markup=False, highlight=False, soft_wrap=True)
    checkpoint = output.with_name(f"{output.name}.checkpoint")
    stage = resume(checkpoint, course.first_stage(recipe))
    if stage.rounds_done:
        console.print(f"Resuming from {checkpoint} after {course.headway(stage)}.")
    weights = course.weights_of(_train(course, stage, checkpoint, threads, console).model)
    save_weights(output, weights)
    checkpoint.unlink()
    console.print(f"Wrote {output}.")
    if trial_games:
        _hold_trial(course.trial_points(weights, trial_games), trial_games, console)


def _train(
    course: Course[Any], stage: Stage, checkpoint: Path, threads: int, console: Console
) -> Stage:
    stages = course.stages_after(stage, threads)
    save_checkpoint(checkpoint, stage)  # A folder that cannot be written to shows at once.
    saved_at = time.monotonic()
    try:
        with _progress_bar(console) as bar:
            tasks: dict[str, TaskID] = {}

            def show(headway: Headway) -> None:
                if headway.task not in tasks:
                    tasks[headway.task] = bar.add_task(
                        headway.task, total=headway.total, completed=headway.done
                    )
                bar.update(tasks[headway.task], completed=headway.done)

            show(course.headway(stage))
            for later in stages:
                stage = later
                show(course.headway(stage))
                if time.monotonic() - saved_at >= _CHECKPOINT_SECONDS:
                    save_checkpoint(checkpoint, stage)
                    saved_at = time.monotonic()
                    error = f", error {stage.error:.3f} {course.error_unit}" if stage.error else ""
                    console.print(f"{course.headway(stage)}{error}")
    except KeyboardInterrupt:
        save_checkpoint(checkpoint, stage)
        console.print(f"Stopped after {course.headway(stage)}. The same command resumes.")
        raise
    return stage


def _hold_trial(trial: Iterator[float], games: int, console: Console) -> None:
    with _progress_bar(console) as bar:
        points = list(bar.track(trial, games, description="Trial"))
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
