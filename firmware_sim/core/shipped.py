"""The weights that training has made for an engine. Only engines import this, and so numpy."""

from collections.abc import Callable
from functools import cache
from importlib import resources
from typing import TypeVar

import numpy as np

_Weights = TypeVar("_Weights")


def shipped(
    kind: Callable[..., _Weights], module: str, name: str = "weights"
) -> Callable[[], _Weights]:
    """A reader of `NAME.npz` beside this module. Its arrays are the fields of `kind`."""

    @cache
    def read() -> _Weights:
        with resources.files(module.rpartition(".")[0]).joinpath(f"{name}.npz").open("rb") as file:
            return kind(**np.load(file))

    return read
