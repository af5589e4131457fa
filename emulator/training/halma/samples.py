"""A position as a network sees it, and the lead that it should learn for it."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from firmware_sim.search.compiling import compiled

Samples: TypeAlias = NDArray[Any]

_LAMBDA = 0.7


def sample_type(input_type: type[np.generic], stones: int) -> np.dtype[Any]:
    """Leads are in moves. The network's output is added to `known`.

    Where stones are missing, the first input that the network does not have ends the list.
    """
    return np.dtype([("inputs", input_type, stones), ("known", np.float32), ("lead", np.float32)])


@compiled()
def label(game: Samples, on_course: Any, lead: float, sign: int) -> None:
    """Blend the final lead back through the searches' scores, as TD(λ) does.

    `sign` is -1 if the samples are those of two sides in turn, and 1 if they are one side's.
    A search that saw the end has no score in moves, and passes on what came after it. What came
    after a random move says nothing about the position before it.
    """
    for ply in range(len(game) - 1, -1, -1):
        lead *= sign
        searched = game[ply].lead
        if not np.isnan(searched):
            lead = _LAMBDA * lead + (1 - _LAMBDA) * searched if on_course[ply] else searched
        game[ply].lead = lead
