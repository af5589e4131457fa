"""The ten levels: how far each looks, and which human failings it has."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random

from firmware_sim.engine.interface import MOVE_SCORE
from firmware_sim.position import Move

_OVERLOOKED = -20 * MOVE_SCORE


@dataclass(frozen=True, slots=True)
class Level:
    nodes: int
    """The first ply is always finished, even if that takes more."""
    whim: int
    """Each move's score is raised by a random amount below this. It also varies the games."""
    oversight: int = 0
    """The chance, in percent, of not seeing that a chain goes on after a jump."""

    def biases(self, moves: Iterable[Move], chance: Random) -> Iterator[tuple[Move, int]]:
        """What this level adds to the score of each move."""
        for move in sorted(moves, key=lambda move: move.path):
            further_jumps = move.path[2:]
            overlooked = any(_below(100, chance) < self.oversight for _ in further_jumps)
            yield move, _OVERLOOKED if overlooked else _below(self.whim, chance)


def _below(limit: int, chance: Random) -> int:
    # Unlike `randrange`, the generator's raw bits are the same in every version of Python.
    return chance.getrandbits(32) % limit


LEVELS = {
    1: Level(nodes=0, whim=60, oversight=70),
    2: Level(nodes=0, whim=40, oversight=35),
    3: Level(nodes=300, whim=30, oversight=15),
    4: Level(nodes=2_000, whim=20, oversight=5),
    5: Level(nodes=15_000, whim=12),
    6: Level(nodes=80_000, whim=10),
    7: Level(nodes=400_000, whim=8),
    8: Level(nodes=2_000_000, whim=6),
    9: Level(nodes=10_000_000, whim=6),
    10: Level(nodes=50_000_000, whim=6),
}
