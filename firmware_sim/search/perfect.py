"""A whole engine for a solved game of two sides, from the exact score of any position.

The top level knows every score. A lower one knows those of the easy positions, and otherwise
follows a rule of thumb, so that it errs early in a game and finishes well, as people do.
"""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.search.interface import UNHURRIED, WIN_SCORE, Engine, Limits, Pace, Report, Stop
from firmware_sim.search.levels import random_below, swindle_chance

_LINE_PLIES = 8


class SolvedLevel(NamedTuple):
    """A level in a solved game: how much of the solution it may use."""

    horizon: int
    """It knows who wins after a move that leads to no greater `difficulty` than this."""
    perfect_percent: int = 0
    """The chance that, for one turn, it knows this of all moves."""
    noise: int = 1
    """Its `heuristic` for each move is raised by a random amount below this."""


PERFECT = SolvedLevel(horizon=0, perfect_percent=100)


def win_in(plies: int) -> int:
    """The score of a win in so many plies."""
    return WIN_SCORE - plies


def before_move(score: int) -> int:
    """The score of a move, given that of the position which it leads to."""
    return -score + (1 if score > 0 else -1)


class PerfectEngine(Engine):
    def __init__(self, rules: Rules, levels: Mapping[int, SolvedLevel]) -> None:
        super().__init__(rules)
        self._levels = levels

    @abstractmethod
    def score(self, position: Position) -> int:
        """The exact score for the side to move, with the fastest win and the slowest loss."""

    def difficulty(self, position: Position) -> int:
        """How hard it is to see who wins: 0 once the game is over."""
        return WIN_SCORE - abs(self.score(position))

    def heuristic(self, position: Position, move: Move) -> int:
        """How good a move looks to someone who cannot see where it leads."""
        return 0

    def play(
        self, history: Sequence[Position], level: int, seed: int, stop: Stop, pace: Pace = UNHURRIED
    ) -> Iterator[Move]:
        rules, position, strength = self.rules, history[-1], self._levels[level]
        chance = Random(f"{seed} {rules.notation.format_position(position)}")
        moves = sorted(rules.legal_moves(position), key=str)
        sees_all = random_below(100, chance) < strength.perfect_percent
        within_horizon = (
            move
            for move in moves
            if sees_all or self.difficulty(rules.play(position, move)) <= strength.horizon
        )
        seen = dict.fromkeys(moves, 0) | self._scores(history, within_horizon)
        is_lost = max(seen.values()) < 0

        def preference(move: Move) -> tuple[float, ...]:
            swindle = self._swindle_chance(rules.play(position, move)) if is_lost else 0
            rule_of_thumb = self.heuristic(position, move) + random_below(strength.noise, chance)
            return swindle, seen[move], rule_of_thumb, chance.random()

        yield max(moves, key=preference)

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
        """The moves' exact scores, or 0 where the move or its reply is a third repetition."""
        rules = self.rules
        times = Counter(map(rules.repetition_key, history))
        drawn = {key for key, count in times.items() if key is not None and count >= 2}

        def score_after(position: Position) -> int:
            if drawn:
                if rules.repetition_key(position) in drawn:
                    return 0
                replies = self._successors(position)
                others = [each for each in replies if rules.repetition_key(each) not in drawn]
                if len(others) < len(replies):
                    best = max((before_move(self.score(each)) for each in others), default=0)
                    return before_move(best) if best > 0 else 0
            return before_move(self.score(position))

        return {move: score_after(rules.play(history[-1], move)) for move in moves}

    def _swindle_chance(self, position: Position) -> float:
        scores = [self.score(each) for each in self._successors(position)]
        errors = sum(score > 0 for score in scores)
        return (
            swindle_chance(errors, len(scores), WIN_SCORE - self.score(position)) if errors else 0
        )

    def _successors(self, position: Position) -> list[Position]:
        return [self.rules.play(position, move) for move in self.rules.legal_moves(position)]
