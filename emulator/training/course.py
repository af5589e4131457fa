"""What a game's training provides. The progress bar, checkpoints and files are done for it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from numpy.typing import NDArray

_Weights = TypeVar("_Weights", bound=NamedTuple)


@dataclass(frozen=True, slots=True)
class Recipe:
    """The options that decide a run's result."""

    games: int
    nodes: int
    """0 where the games are played without a search."""
    seed: int

    def __str__(self) -> str:
        nodes = f" --nodes {self.nodes}" if self.nodes else ""
        return f"--games {self.games}{nodes} --seed {self.seed}"


@dataclass(frozen=True, slots=True)
class Stage:
    """All that a run needs in order to go on, and so what a checkpoint holds."""

    recipe: Recipe
    rounds_done: int
    model: NDArray[Any]
    """The parameters and the optimiser's state, in the same shape throughout a run."""
    pool: NDArray[Any]
    """What there is to learn from, of the same type throughout a run."""
    error: float
    """The mean error of the latest lessons."""


class Headway(NamedTuple):
    """How far a run has come in its present task, as in "Self-play", 90 of 120 "games"."""

    task: str
    done: int
    total: int
    unit: str

    def __str__(self) -> str:
        return f"{self.done:,} {self.unit}"


@dataclass(frozen=True, slots=True)
class Course(Generic[_Weights]):
    games: int
    nodes: int
    """With these and seed 1, the run makes the shipped weights."""
    first_stage: Callable[[Recipe], Stage]
    stages_after: Callable[[Stage, int], Iterator[Stage]]
    """The rest of a run on this many threads, whose number must not change the result."""
    headway: Callable[[Stage], Headway]
    error_unit: str
    weights_of: Callable[[NDArray[Any]], _Weights]
    """A model as the engine uses it: named arrays, which become the weights file."""
    trial_points: Callable[[_Weights, int], Iterator[float]]
    """Their points in so many games against the shipped weights, in pairs with one opening."""
