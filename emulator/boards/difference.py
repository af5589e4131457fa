"""How the stones on a board differ from those of a position."""

from dataclasses import dataclass
from typing import Self

from emulator.boards.grid import Sensed
from emulator.view import Pieces, Square


@dataclass(frozen=True, slots=True)
class Difference:
    """A square with a stone of the wrong colour is both missing and extra."""

    missing: frozenset[Square]
    extra: frozenset[Square]

    @classmethod
    def between(cls, stones: Pieces, sensed: Sensed) -> Self:
        right = {
            at for at, side in sensed.items() if at in stones and side in (None, stones[at].side)
        }
        return cls(frozenset(stones.keys() - right), frozenset(sensed.keys() - right))

    @property
    def squares(self) -> tuple[Square, ...]:
        return tuple(sorted(self.missing | self.extra))

    @property
    def in_hand(self) -> Square | None:
        """The square of the one stone that is off the board, if all else is right."""
        return min(self.missing) if len(self.missing) == 1 and not self.extra else None


def matches(stones: Pieces, sensed: Sensed) -> bool:
    return not Difference.between(stones, sensed).squares
