"""One player's progress in one game, as it follows from the entries of the progress file."""

import math
from bisect import bisect
from collections import Counter, deque
from typing import NamedTuple

from emulator.progress.entries import (
    Entry,
    GamePlayed,
    GameReviewed,
    LessonDone,
    Mistake,
    PuzzleTried,
    Task,
)
from emulator.progress.glicko import Rating
from firmware_sim.core.rules import Rules
from firmware_sim.machine.settings import LEVELS

_DAY = 86_400
PAUSES = (600, _DAY, 3 * _DAY, 7 * _DAY, 21 * _DAY)
"""The seconds until a failed task comes back, and then after each time that it is solved."""

_FIRST_LEVEL = 2
"""A new player is taken to be as strong as this level."""
_NEW_PLAYER_DEVIATION = 500
_NEW_SOLVER = Rating(900, 350)
_PUZZLE_DEVIATION = 150
"""A puzzle's rating is an estimate too."""
_GAMES_BALANCED = 10
_MISTAKES_WEIGHED = 50


class RatingHistory:
    """A rating, and its value after each result."""

    def __init__(self, first: Rating) -> None:
        self.points = [first]
        self.scores: list[float] = []
        self._time: int | None = None
        self._is_placed = False

    @property
    def count(self) -> int:
        return len(self.scores)

    def at(self, time: float) -> Rating:
        days = 0 if self._time is None else (time - self._time) / _DAY
        return self.points[-1].rested(days)

    def add(self, opponent: Rating, score: float, time: int) -> None:
        """Rate a result.

        Only wins, or only losses, bound a strength on one side alone. So until then the deviation
        stays as it began, and the rating moves fast.
        """
        self.scores.append(score)
        self._is_placed = self._is_placed or score != self.scores[0] or score == 0.5
        rating = self.at(time).after((opponent, score))
        if not self._is_placed:
            rating = rating._replace(deviation=self.points[0].deviation)
        self.points.append(rating)
        self._time = time


class Repetition(NamedTuple):
    """A task that waits to come back, as in Leitner's system of flash cards."""

    task: Task
    successes: int
    """How often it has been solved since it was last failed."""
    due: int


class Weakness(NamedTuple):
    reason: str
    times: int
    loss: float
    """In points of winning chance, all told."""


class Profile:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        # Beating n rivals of one strength is as likely as beating one who is n times as strong.
        for_more_rivals = 400 * math.log10(len(rules.sides) - 1)
        self._opponents = [rating + for_more_rivals for rating in rules.level_scale]
        first = rules.level_scale[_FIRST_LEVEL - 1]
        self.play = RatingHistory(Rating(first, _NEW_PLAYER_DEVIATION))
        self.puzzles = RatingHistory(_NEW_SOLVER)
        self.games: dict[str, GamePlayed] = {}
        """By their ids, the oldest first."""
        self.tried: set[str] = set()
        """The id of every task that has been answered."""
        self.waiting: dict[str, Repetition] = {}
        self.lessons: set[str] = set()
        self.mistakes: dict[str, Mistake] = {}
        """Those of reviewed games by their ids, the oldest first."""

    def add(self, entry: Entry) -> None:
        match entry:
            case GamePlayed() if entry.id not in self.games:
                self.games[entry.id] = entry
                if not entry.practice:
                    opponent = Rating(self._opponents[entry.level - 1])
                    self.play.add(opponent, entry.score, entry.time)
            case PuzzleTried():
                self._add_answer(entry)
            case GameReviewed():
                self._add_review(entry)
            case LessonDone():
                self.lessons.add(entry.id)

    @property
    def fitting_level(self) -> int:
        """The level that Auto plays: one of the two between which the rating lies.

        Levels are far apart, so the nearer one could be beaten three times in four for ever. It is
        the stronger one while the latest games have gone well, which keeps the score near a half.
        """
        rating = self.play.points[-1].value
        above = bisect(self._opponents, rating)
        around = [level for level in (above, above + 1) if level in LEVELS]
        surplus = sum(score - 0.5 for score in self.play.scores[-_GAMES_BALANCED:])
        if abs(surplus) >= 1:
            return around[-1 if surplus > 0 else 0]
        return min(around, key=lambda level: abs(self._opponents[level - 1] - rating))

    def due(self, time: float) -> list[Task]:
        """The failed puzzles and own blunders whose pause is over, the longest waiting first."""
        waiting = sorted(self.waiting.values(), key=lambda each: each.due)
        return [each.task for each in waiting if each.due <= time]

    @property
    def weaknesses(self) -> list[Weakness]:
        """The reasons for the latest mistakes, the costliest first."""
        mistakes = deque(self.mistakes.values(), _MISTAKES_WEIGHED)
        found = (
            Weakness(reason, times, sum(each.loss for each in mistakes if each.reason == reason))
            for reason, times in Counter(each.reason for each in mistakes).items()
        )
        return sorted(found, key=lambda weakness: -weakness.loss)

    def _add_answer(self, entry: PuzzleTried) -> None:
        task, waiting = entry.task, self.waiting.get(entry.task.id)
        if task.rating is not None and task.id not in self.tried:
            self.puzzles.add(Rating(task.rating, _PUZZLE_DEVIATION), entry.solved, entry.time)
        self.tried.add(task.id)
        if not entry.solved:
            self.waiting[task.id] = Repetition(task, 0, entry.time + PAUSES[0])
        elif waiting and waiting.due <= entry.time:
            del self.waiting[task.id]
            if (successes := waiting.successes + 1) < len(PAUSES):
                self.waiting[task.id] = Repetition(task, successes, entry.time + PAUSES[successes])

    def _add_review(self, entry: GameReviewed) -> None:
        for mistake in entry.mistakes:
            if mistake.id not in self.mistakes:
                self.mistakes[mistake.id] = mistake
                if mistake.task:
                    due = entry.time + PAUSES[0]
                    self.waiting[mistake.task.id] = Repetition(mistake.task, 0, due)
