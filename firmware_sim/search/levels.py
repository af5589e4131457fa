"""A level: how far it looks, and which human failings it has.

Levels count nodes, not time, so a seed gives the same game on any machine. Their failings act at
the root alone, as a bias on each move's score, so a weak level errs but plays no nonsense.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from random import Random

from firmware_sim.core.position import Move
from firmware_sim.search.interface import MOVE_SCORE

OVERLOOKED = -20 * MOVE_SCORE


@dataclass(frozen=True, slots=True)
class Level:
    nodes: int | None = None
    """The first ply is always finished, even if that takes more."""
    whim: int = 1
    """Each move's score is raised by a random amount below this. It also varies the games."""
    oversight: int = 0
    """The chance, in percent, of not seeing something that is easily missed."""
    depth: int | None = None
    greed: int = 0
    """What each piece that a move wins at once adds to its score, in games that count them."""
    blindness: float = 0
    """The chance, in percent, of not seeing a rival's reply, in games that model it."""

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
        unseen: dict[Hashable, bool] = defaultdict(lambda: below(100, chance) < self.oversight)
        for move in sorted(moves, key=lambda move: (move.path, str(move))):
            overlooked = any(unseen[detail] for detail in easily_missed(move))
            yield move, OVERLOOKED if overlooked else below(max(1, self.whim), chance)


def hope(errors: int, replies: int, plies_to_win: int) -> float:
    """For a side that is lost: the share of its rival's replies that let the win go.

    It counts for less if the win is so near as to be easily seen.
    """
    return float(errors / replies * (1 - 0.5 ** ((plies_to_win - 1) // 2)))


def below(limit: int, chance: Random) -> int:
    # Unlike `randrange`, the generator's raw bits are the same in every version of Python.
    return chance.getrandbits(32) % limit
