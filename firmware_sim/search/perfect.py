"""A whole engine for a solved game of two sides, from the exact score of any position.

The top level knows every score. A lower one knows those of the easy positions, and otherwise
follows its instinct, so that it errs early in a game and finishes well, as people do.
"""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.search.interface import UNHURRIED, WIN_SCORE, Engine, Limits, Pace, Report, Stop
from firmware_sim.search.levels import below, hope

_LINE_PLIES = 8


class Grasp(NamedTuple):
    """A level."""

    sight: int
    """It knows who wins after a move that leads to no greater `difficulty` than this."""
    insight: int = 0
    """The chance, in percent, that it knows this of all moves."""
    whim: int = 1
    """Its `instinct` for each move is raised by a random amount below this."""


PERFECT = Grasp(sight=0, insight=100)


def win_in(plies: int) -> int:
    return WIN_SCORE - plies


def before_move(score: int) -> int:
    """The score of a move, given that of the position which it leads to."""
    return -score + (1 if score > 0 else -1)


class PerfectEngine(Engine):
    def __init__(self, rules: Rules, levels: Mapping[int, Grasp]) -> None:
        super().__init__(rules)
        self._levels = levels

    @abstractmethod
    def score(self, position: Position) -> int:
        """For the side to move, if the winner hurries and the loser holds out. Never a draw."""

    def difficulty(self, position: Position) -> int:
        """How hard it is to see who wins: 0 once the game is over."""
        return WIN_SCORE - abs(self.score(position))

    def instinct(self, position: Position, move: Move) -> int:
        """How good a move looks to someone who cannot see where it leads."""
        return 0

    def play(
        self, history: Sequence[Position], level: int, seed: int, stop: Stop, pace: Pace = UNHURRIED
    ) -> Iterator[Move]:
        rules, position, grasp = self.rules, history[-1], self._levels[level]
        chance = Random(f"{seed} {rules.notation.format_position(position)}")
        moves = sorted(rules.legal_moves(position), key=str)
        sees_all = below(100, chance) < grasp.insight
        in_sight = (
            move
            for move in moves
            if sees_all or self.difficulty(rules.play(position, move)) <= grasp.sight
        )
        seen = dict.fromkeys(moves, 0) | self._scores(history, in_sight)
        is_lost = max(seen.values()) < 0

        def appeal(move: Move) -> tuple[float, ...]:
            trap = self._hope(rules.play(position, move)) if is_lost else 0
            liking = self.instinct(position, move) + below(grasp.whim, chance)
            return trap, seen[move], liking, chance.random()

        yield max(moves, key=appeal)

    def search(self, history: Sequence[Position], limits: Limits, stop: Stop) -> Iterator[Report]:
        rules, positions = self.rules, list(history)
        scores = first = self._scores(positions, limits.allowed(rules.legal_moves(history[-1])))
        line: list[Move] = []
        while scores and len(line) < _LINE_PLIES:
            line.append(max(sorted(scores, key=str), key=scores.__getitem__))
            if scores[line[-1]] == 0:
                break
            positions.append(rules.play(positions[-1], line[-1]))
            scores = self._scores(positions, rules.legal_moves(positions[-1]))
        yield Report(1, first[line[0]], len(first), tuple(line))

    def _scores(self, history: Sequence[Position], moves: Iterable[Move]) -> dict[Move, int]:
        """A third repetition counts as the draw that it is, by this move or by the reply."""
        rules = self.rules
        times = Counter(map(rules.repetition_key, history))
        drawn = {key for key, count in times.items() if key is not None and count >= 2}

        def score_after(position: Position) -> int:
            score = before_move(self.score(position))
            if not drawn:
                return score
            escapes = self._followers(position) if score > 0 else []
            return 0 if drawn & set(map(rules.repetition_key, [position, *escapes])) else score

        return {move: score_after(rules.play(history[-1], move)) for move in moves}

    def _hope(self, position: Position) -> float:
        scores = [self.score(each) for each in self._followers(position)]
        errors = sum(score > 0 for score in scores)
        return hope(errors, len(scores), WIN_SCORE - self.score(position)) if errors else 0

    def _followers(self, position: Position) -> list[Position]:
        return [self.rules.play(position, move) for move in self.rules.legal_moves(position)]
