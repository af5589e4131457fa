"""What a game's trainer provides, and a run's checkpoints and finished weights on disk.

A file is replaced whole or not at all.
"""

from collections.abc import Callable, Iterator
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from emulator.storage.files import replacing
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.texts import Text

_Weights = TypeVar("_Weights", bound=NamedTuple)


@dataclass(frozen=True, slots=True)
class RunOptions:
    """The options that decide a run's result."""

    games: int
    nodes: int
    """0 where the games are played without a search."""
    seed: int

    def __str__(self) -> str:
        nodes = f" --nodes {self.nodes}" if self.nodes else ""
        return f"--games {self.games}{nodes} --seed {self.seed}"


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """All that a run needs in order to go on."""

    options: RunOptions
    rounds_done: int
    model: NDArray[Any]
    """The parameters and the optimiser's state, in the same shape throughout a run."""
    pool: NDArray[Any]
    """The samples to learn from (a replay buffer), of the same type throughout a run."""
    error: float
    """The mean error on the latest samples."""


class RunProgress(NamedTuple):
    """How far a run has come in its present task, as in "Self-play", 90 of 120 "games"."""

    task: str
    done: int
    total: int
    unit: str

    def __str__(self) -> str:
        return f"{self.done:,} {self.unit}"


@dataclass(frozen=True, slots=True)
class Trainer(Generic[_Weights]):
    """One network's way of training. `session` adds the progress bar and the saving."""

    games: int
    nodes: int
    """With these and seed 1, the run makes the shipped weights."""
    first_checkpoint: Callable[[RunOptions], Checkpoint]
    checkpoints_after: Callable[[Checkpoint, int], Iterator[Checkpoint]]
    """The rest of a run on this many threads, whose number must not change the result."""
    progress: Callable[[Checkpoint], RunProgress]
    error_unit: str
    weights_of: Callable[[NDArray[Any]], _Weights]
    """A model as the engine uses it: named arrays, which become the weights file."""
    gating_points: Callable[[_Weights, int], Iterator[float]]
    """The weights' points in each game of a gating match against the shipped ones."""


_UNUSABLE = Text("{path} is not a usable checkpoint; delete it to start again")
_OTHER_RUN = Text("{path} is from a run with {recipe}; repeat those options, or delete it")


def save_weights(path: Path, weights: NamedTuple) -> None:
    with replacing(path) as file:
        np.savez_compressed(file, **weights._asdict())


def save_checkpoint(path: Path, state: Checkpoint) -> None:
    with replacing(path) as file:
        np.savez(
            file,
            recipe=astuple(state.options),
            rounds_done=state.rounds_done,
            model=state.model,
            pool=state.pool,
            error=state.error,
        )


def resume(path: Path, first: Checkpoint) -> Checkpoint:
    """The checkpoint in this file, or the first if there is no such file."""
    if not path.exists():
        return first
    unusable = MalformedError(_UNUSABLE.given(path=path))
    try:
        with path.open("rb") as file:
            saved = np.load(file)
            state = Checkpoint(
                RunOptions(*saved["recipe"].tolist()),
                int(saved["rounds_done"]),
                saved["model"],
                saved["pool"],
                float(saved["error"]),
            )
    except (BadZipFile, EOFError, LookupError, TypeError, ValueError):
        raise unusable from None
    if state.model.shape != first.model.shape or state.pool.dtype != first.pool.dtype:
        raise unusable
    if state.options != first.options:
        raise MalformedError(_OTHER_RUN.given(path=path, recipe=state.options))
    return state
