"""The sheet that chooses whose puzzles are solved, and of which theme."""

from collections import Counter
from dataclasses import dataclass

from emulator.app.actions import Action
from emulator.app.buttons import cancel_button
from emulator.app.components import Context, Dialog
from emulator.app.screen import Block, Button, Buttons, Paragraph, Sheet, Style
from emulator.puzzles.library import MINED, RatedCourse, shipped
from emulator.puzzles.themes import title_of
from firmware_sim.core.texts import Text, plural
from firmware_sim.games import rules_named
from firmware_sim.teaching.problems import Course

_LEAST_OF_A_THEME = 10

PUZZLES = Text("Puzzles")
_GAME, _THEME, _ANY = Text("Game"), Text("Theme"), Text("Mixed")
_START = Text("Start")
PUZZLE_RATING = Text("Your puzzle rating: {rating}")
_DUE = plural(
    "{count} failed puzzle or blunder of your own is due for another try.",
    "{count} failed puzzles and blunders of your own are due for another try.",
)
_WAITS = Text("Solve puzzles. Your game waits meanwhile.")


@dataclass(frozen=True)
class StartPuzzles(Action):
    course: Course


@dataclass(frozen=True)
class _Choose(Action):
    course: Course


class PuzzlesDialog(Dialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        offered = context.device.puzzles.courses(context.device.view.rules)
        first, *games = (course for course, _ in offered if isinstance(course, RatedCourse))
        files = (course for course, _ in offered if not isinstance(course, RatedCourse))
        self._courses = [first, *reversed(games), *files]  # As on the start sheet.
        self._chosen = next(course for course, is_current in offered if is_current)

    def do(self, action: Action) -> bool:
        if isinstance(action, _Choose):
            self._chosen = action.course
        return isinstance(action, _Choose)

    def sheet(self) -> Sheet:
        language, chosen = self.context.language, self._chosen
        games = (
            Button(self._name(course), _Choose(course), course.title == chosen.title)
            for course in self._courses
        )
        blocks: list[Block] = [Paragraph(_WAITS(language)), Buttons(tuple(games), _GAME(language))]
        if isinstance(chosen, RatedCourse):
            blocks += [*self._themes(chosen), Paragraph(self._standing(chosen.game), Style.NOTE)]
        start = StartPuzzles(chosen)
        buttons = (
            cancel_button(language),
            Button(_START(language), start, True),
        )
        return Sheet("puzzles", PUZZLES(language), tuple(blocks), buttons, default=start)

    def _name(self, course: Course) -> str:
        title = rules_named(course.game).look.title if isinstance(course, RatedCourse) else None
        return (title or course.title)(self.context.language)

    def _themes(self, chosen: RatedCourse) -> list[Block]:
        """A row of the game's themes, the commonest first. The solved games have none."""
        language, library = self.context.language, self.context.device.puzzles
        tasks = shipped(chosen.game) if chosen.game in MINED else ()
        counts = Counter(theme for task in tasks for theme in task.themes).most_common()
        choices = {_ANY: frozenset[str]()} | {
            title_of(theme): frozenset([theme]) for theme, n in counts if n >= _LEAST_OF_A_THEME
        }
        buttons = (
            Button(
                label(language), _Choose(library.course(chosen.game, each)), each == chosen.themes
            )
            for label, each in choices.items()
        )
        return [Buttons(tuple(buttons), _THEME(language))] if tasks else []

    def _standing(self, game: str) -> str:
        profile, language = self.context.profile(game), self.context.language
        rating = PUZZLE_RATING(language, rating=round(profile.puzzles.points[-1].value))
        due = len(profile.due(self.context.device.progress.now()))
        return f"{rating}. {_DUE(language, count=due)}" if due else rating
