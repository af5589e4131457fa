"""A game's first lessons as a course, which goes on where its player has left off."""

from collections.abc import Collection
from functools import cached_property

from emulator.progress.store import CurrentPlayer
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.games import LISTINGS, listing_of, rules_named
from firmware_sim.teaching.lessons import Lesson, lessons_for
from firmware_sim.teaching.problems import Course, Problem

_FIRST_OF_FOLDER = {each.folder: each.names[0] for each in reversed(LISTINGS)}
TAUGHT = tuple(each.names[0] for each in LISTINGS if each.names[0] in _FIRST_OF_FOLDER.values())
"""The games that have lessons. These serve their variants too."""


def taught_as(game: str) -> str:
    return _FIRST_OF_FOLDER[listing_of(game).folder]


class LessonCourse(Course):
    farewell = Text("That was the last lesson. You are ready for a game!")

    def __init__(self, player: CurrentPlayer, game: str, first: int | None = None) -> None:
        """Without `first`, it begins with the first lesson that is not done, or else anew."""
        self.game = taught_as(game)
        self.title = listing_of(self.game).title
        self._player = player
        self._next = first

    @cached_property
    def lessons(self) -> tuple[Lesson, ...]:
        return lessons_for(rules_named(self.game))

    @property
    def done(self) -> Collection[str]:
        return self._player.profile(self.game).lessons

    @property
    def next_index(self) -> int:
        if self._next is not None:
            return self._next
        return next((n for n, each in enumerate(self.lessons) if each.key not in self.done), 0)

    def next(self) -> Lesson | None:
        index = self.next_index
        self._next = index + 1
        return self.lessons[index] if index < len(self.lessons) else None

    def record(self, problem: Problem, is_flawless: bool) -> None:
        """Lessons are not rated."""

    def note_solved(self, problem: Problem) -> None:
        assert isinstance(problem, Lesson)
        self._player.store.note_lesson(self._player.name(), self.game, problem.key)


def lesson_courses(player: CurrentPlayer, rules: Rules) -> list[tuple[Course, bool]]:
    """What the menu lists, each with whether it is the one for the game being played."""
    return [(LessonCourse(player, name), name == taught_as(rules.name)) for name in TAUGHT]
