"""Ends a game of two sides whose players agree who will win it."""

from collections.abc import Sequence

_PLIES_OF_AGREEMENT = 6


def is_hopeless(scores: Sequence[int | None], lead: int) -> bool:
    """Whether the side that moved last has lost. Each score is its mover's own, if it gave one."""
    latest = scores[: -_PLIES_OF_AGREEMENT - 1 : -1]
    return len(latest) == _PLIES_OF_AGREEMENT and all(
        score is not None and (score if back % 2 else -score) >= lead
        for back, score in enumerate(latest)
    )
