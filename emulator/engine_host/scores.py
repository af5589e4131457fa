"""Asks an engine for a position's score, and reads wins and losses from a score."""

import math
from collections.abc import Sequence

from firmware_sim.core.position import Position
from firmware_sim.search.interface import DECISIVE, WIN_SCORE, Engine, Limits, Report, Stop

_SHORT_SEARCH = Limits(nodes=100_000)


def appraise(engine: Engine, history: Sequence[Position], stop: Stop) -> Report:
    """The result of a short search from an empty table, so that earlier ones do not change it."""
    engine.forget()
    return [*engine.search(history, _SHORT_SEARCH, stop)][-1]


def is_decisive(score: int) -> bool:
    return abs(score) > DECISIVE


def moves_to_the_end(score: int, sides: int) -> int | None:
    """The mover's own moves to a foreseen win, negative for a loss; None if neither is in sight."""
    if not is_decisive(score):
        return None
    moves = math.ceil((WIN_SCORE - abs(score)) / sides)
    return moves if score > 0 else -moves
