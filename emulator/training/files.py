"""Checkpoints and finished weights on disk. A file is replaced whole or not at all."""

from dataclasses import astuple
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np

from emulator.storage.files import replacing
from emulator.training.course import Recipe, Stage
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.texts import Text

_UNUSABLE = Text("{path} is not a usable checkpoint; delete it to start again")
_OTHER_RUN = Text("{path} is from a run with {recipe}; repeat those options, or delete it")


def save_weights(path: Path, weights: NamedTuple) -> None:
    with replacing(path) as file:
        np.savez_compressed(file, **weights._asdict())


def save_checkpoint(path: Path, stage: Stage) -> None:
    with replacing(path) as file:
        np.savez(
            file,
            recipe=astuple(stage.recipe),
            rounds_done=stage.rounds_done,
            model=stage.model,
            pool=stage.pool,
            error=stage.error,
        )


def resume(path: Path, first: Stage) -> Stage:
    """The stage in this checkpoint, or the first if there is no such file."""
    if not path.exists():
        return first
    unusable = MalformedError(_UNUSABLE.given(path=path))
    try:
        with path.open("rb") as file:
            saved = np.load(file)
            stage = Stage(
                Recipe(*saved["recipe"].tolist()),
                int(saved["rounds_done"]),
                saved["model"],
                saved["pool"],
                float(saved["error"]),
            )
    except (BadZipFile, EOFError, LookupError, TypeError, ValueError):
        raise unusable from None
    if stage.model.shape != first.model.shape or stage.pool.dtype != first.pool.dtype:
        raise unusable
    if stage.recipe != first.recipe:
        raise MalformedError(_OTHER_RUN.given(path=path, recipe=stage.recipe))
    return stage
