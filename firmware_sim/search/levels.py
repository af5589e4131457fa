"""A level: how far it searches, and which human errors it makes.

Levels count nodes, not time, so a seed gives the same game on any machine. Their errors act at the
root alone, as a bias on each move's score, so a weak level errs but plays no nonsense.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from random import Random

from firmware_sim.core.position import Move
from firmware_sim.search.interface import MOVE_SCORE

MISSED_MOVE_BIAS = -20 * MOVE_SCORE


@dataclass(frozen=True, slots=True)
class Level:
    nodes: int | None = None
    """The search's limit. The first ply is always finished, even if that takes more."""
    noise: int = 1
    """Each move's score is raised by a random amount below this. It also varies the games."""
    miss_percent: int = 0
    """The chance of not seeing something that is easily missed, such as a jump in a chain."""
    depth: int | None = None
    greed: int = 0
    """What each piece that a move wins at once adds to its score, in games that count them."""

    def biases(
        self,
        moves: Iterable[Move],
        chance: Random,
        easily_missed: Callable[[Move], Iterable[Hashable]] = lambda move: (),
    ) -> Iterator[tuple[Move, int]]:
        """What this level adds to the score of each move.

        `easily_missed` names what a player must see to find a move, such as each jump of a chain.
        What goes unseen hides every move that needs it.
        """
        unseen: dict[Hashable, bool] = defaultdict(
            lambda: random_below(100, chance) < self.miss_percent
        )
        for move in sorted(moves, key=lambda move: (move.path, str(move))):
            overlooked = any(unseen[detail] for detail in easily_missed(move))
            yield move, MISSED_MOVE_BIAS if overlooked else random_below(max(1, self.noise), chance)


def swindle_chance(errors: int, replies: int, plies_to_win: int) -> float:
    """For a side that is lost: the share of its rival's replies that let the win go.

    It counts for less if the win is so near as to be easily seen.
    """
    return float(errors / replies * (1 - 0.5 ** ((plies_to_win - 1) // 2)))


def random_below(limit: int, chance: Random) -> int:
    """A random number from 0 to `limit` - 1."""
    # Unlike `randrange`, the generator's raw bits are the same in every version of Python.
    return chance.getrandbits(32) % limit
