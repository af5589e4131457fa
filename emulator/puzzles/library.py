"""The courses of puzzles that the device offers, and how each chooses its next one."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib import resources
from itertools import islice
from random import Random

from msgspec.structs import replace

from emulator.progress.entries import Task
from emulator.progress.store import CurrentPlayer
from emulator.puzzles.puzzle import Puzzle
from emulator.puzzles.puzzle_file import NO_PUZZLE, PuzzleFile, UnreadPuzzle
from emulator.puzzles.solved_games import made_puzzles
from emulator.puzzles.table import read_rows
from firmware_sim.core.errors import InputError, MalformedError
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.games import FIRST_GAME, listing_of, rules_named
from firmware_sim.teaching.problems import Course, Problem

MINED = ("halma", "four", "reversi", "checkers", "chess")
"""The games whose puzzles are shipped."""
SOLVED = ("northcote", "nim", "nim-misere", "fox")
"""The games whose puzzles are made on the spot."""
_IN_THE_MENU = ("halma", "northcote", "nim", "fox", "four", "reversi", "checkers", "chess")

_EASIER = 100
"""Puzzles are chosen so far below the solver's rating, which makes two in three succeed."""
_SPREAD = 150
_SAME_THEME = 150
"""A puzzle with the last one's theme counts as fitting worse by this much."""
_MADE_TO_CHOOSE_FROM = 3
_READ_TO_CHOOSE_FROM = 200
"""The rows of a long file among which the next puzzle is chosen. A shorter one goes in order."""


class PuzzleLibrary:
    def __init__(self, player: CurrentPlayer, seed: int) -> None:
        self._player = player
        self.file: FileCourse | None = None
        self._chance = Random(seed)

    def courses(self, rules: Rules) -> list[tuple[Course, bool]]:
        """What the menu lists, each with whether it is chosen at first while this is played."""
        own = _puzzle_game(rules.name)
        names = [own if own in listing_of(name).names else name for name in _IN_THE_MENU]
        games = [(self.course(name), name == own and not self.file) for name in names]
        return [*games, *([(self.file, True)] if self.file else [])]

    def course(self, game: str, themes: Iterable[str] = ()) -> "RatedCourse":
        """The puzzles of a game, or only those with one of these themes."""
        return RatedCourse(self._player, game, frozenset(themes), self._chance)

    def open_file(self, file: PuzzleFile) -> "FileCourse":
        """Add a user's file as a course.

        Raises `MalformedError` if the file cannot be read, or has no puzzle to begin with.
        """
        self.file = FileCourse(self._player, file)
        return self.file


def _puzzle_game(name: str) -> str:
    """The game itself if it has puzzles, and otherwise its nearest relative that has."""
    relatives = (name, listing_of(name).names[0], FIRST_GAME)
    return next(each for each in relatives if each in MINED + SOLVED)


@cache
def shipped(game: str) -> tuple[Task, ...]:
    """The set of a game in `MINED`, the easiest first."""
    with (
        resources.files(__package__).joinpath("sets", f"{game}.csv").open(encoding="ascii") as file
    ):
        return tuple(replace(row.task(), analysis=row.analysis()) for row in read_rows(file))


class RatedCourse(Course):
    """Puzzles that fit the solver's rating, by turns with those that are due to come back."""

    farewell = Text("There are no more puzzles of this kind for now.")

    def __init__(
        self, player: CurrentPlayer, game: str, themes: frozenset[str], chance: Random
    ) -> None:
        self.game, self.themes, self.title = game, themes, listing_of(game).title
        self.is_repeating = False
        """Whether the last puzzle was one that has come back."""
        self._player, self._chance = player, chance
        self._posed: set[str] = set()
        self._skipped: set[str] = set()
        self._last_theme: tuple[str, ...] = ()

    def next(self) -> Puzzle | None:
        rules = rules_named(self.game)
        sources = (self._fresh, self._due) if self.is_repeating else (self._due, self._fresh)
        for source in sources:
            for task in source(rules):
                self._posed.add(task.id)
                self._skipped.add(task.id)
                with suppress(InputError):  # The progress file may have been edited.
                    puzzle = Puzzle(rules, task)
                    self.is_repeating, self._last_theme = source == self._due, task.themes[:1]
                    return puzzle
        return None

    def record(self, problem: Problem, is_flawless: bool) -> None:
        assert isinstance(problem, Puzzle)
        self._skipped.discard(problem.source.id)
        _record(self._player, problem, is_flawless)

    def _due(self, rules: Rules) -> list[Task]:
        due = self._player.profile(rules.name).due(self._player.store.now())
        return [task for task in self._of_the_themes(due) if task.id not in self._skipped]

    def _fresh(self, rules: Rules) -> list[Task]:
        """The best fitting first. Those from earlier sittings come only after all others."""
        tasks: Sequence[Task] = shipped(self.game) if self.game in MINED else ()
        if self.game in SOLVED:
            made = made_puzzles(rules, self._chance.randrange(10**6))
            tasks = list(islice(made, _MADE_TO_CHOOSE_FROM))
        tried, target = self._player.profile(rules.name).tried, _fitting_rating(self._player, rules)

        def misfit(task: Task) -> tuple[bool, float]:
            penalty = _SAME_THEME * (task.themes[:1] == self._last_theme)
            distance = abs((task.rating or 0) - target) + _SPREAD * self._chance.random()
            return task.id in tried, distance + penalty

        fitting = self._of_the_themes(tasks) or tasks
        return sorted((task for task in fitting if task.id not in self._posed), key=misfit)

    def _of_the_themes(self, tasks: Iterable[Task]) -> list[Task]:
        return [task for task in tasks if not self.themes or self.themes & set(task.themes)]


class FileCourse(Course):
    """A short file in its order, and of a long one what fits the solver's rating."""

    title = Text("From file")
    farewell = Text("That was the file's last puzzle.")

    def __init__(self, player: CurrentPlayer, file: PuzzleFile) -> None:
        self.file, self._player = file, player
        first = list(islice(file.entries(), _READ_TO_CHOOSE_FROM + 1))
        is_short = len(first) <= _READ_TO_CHOOSE_FROM
        # A short file's bad rows are all named at once.
        opened = ((entry, problem) for entry in first if (problem := entry.open()))
        good = list(islice(opened, None if is_short else 1))
        if not good:
            raise MalformedError(NO_PUZZLE.given(path=file.path))
        self._rules = good[0][1].rules
        self._all = [entry for entry, _ in good] if is_short else None
        self._is_rated = not is_short and good[0][0].rating is not None
        self._problems = self._one_round()

    def next(self) -> Problem | None:
        """The next problem. After the last one comes None, and then the first again."""
        try:
            problem = next(self._problems, None)
        except MalformedError as error:  # The file has gone, or its end is damaged.
            problem, self.farewell = None, error.cause
        if problem is None:
            self._problems = self._one_round()
        return problem

    def record(self, problem: Problem, is_flawless: bool) -> None:
        _record(self._player, problem, is_flawless)

    def _one_round(self) -> Iterator[Problem]:
        """The problems that the player has never tried, or all if there are none such."""
        tried = set(self._player.profile(self._rules.name).tried)
        for left_out in (tried, set()):
            entries = (each for each in self._all or self.file.entries() if each.id not in left_out)
            problems = self._fitting(entries) if self._is_rated else (it.open() for it in entries)
            is_empty = True
            for problem in filter(None, problems):
                is_empty = False
                yield problem
            if not is_empty:
                return

    def _fitting(self, entries: Iterator[UnreadPuzzle]) -> Iterator[Problem | None]:
        while batch := list(islice(entries, _READ_TO_CHOOSE_FROM)):
            target = _fitting_rating(self._player, self._rules)
            batch.sort(key=lambda entry: abs((entry.rating or 0) - target))
            yield next(filter(None, (entry.open() for entry in batch)), None)


def _fitting_rating(player: CurrentPlayer, rules: Rules) -> float:
    """The rating of the puzzle that would fit best."""
    return player.profile(rules.name).puzzles.at(player.store.now()).value - _EASIER


def _record(player: CurrentPlayer, problem: Problem, is_flawless: bool) -> None:
    if isinstance(problem, Puzzle):
        game, task = problem.rules.name, problem.source
        player.store.note_puzzle(player.name(), game, task, solved=is_flawless)
