"""Getting and reading the engine's scores."""

import math
from collections.abc import Sequence

from firmware_sim.core.position import Position
from firmware_sim.search.interface import DECISIVE, WIN_SCORE, Engine, Limits, Report, Stop

_A_GLANCE = Limits(nodes=100_000)


def appraise(engine: Engine, history: Sequence[Position], stop: Stop) -> Report:
    """A short search in which earlier ones have no say."""
    engine.forget()
    return [*engine.search(history, _A_GLANCE, stop)][-1]


def is_decisive(score: int) -> bool:
    return abs(score) > DECISIVE


def moves_to_the_end(score: int, sides: int) -> int | None:
    """The mover's own moves to a foreseen win, negative for a loss; None if neither is in sight."""
    if not is_decisive(score):
        return None
    moves = math.ceil((WIN_SCORE - abs(score)) / sides)
    return moves if score > 0 else -moves
