"""The sheet that lists a game's first lessons."""

from emulator.app.actions import ListLessons
from emulator.app.buttons import (
    cancel_button,
)
from emulator.app.components import Context, Dialog
from emulator.app.screen import Button, Buttons, Paragraph, Sheet, Table, TableRow
from emulator.app.sheets.puzzles import StartPuzzles
from emulator.progress.lessons import TAUGHT, LessonCourse, taught_as
from firmware_sim.core.texts import Text, in_context
from firmware_sim.games import full_title_of

LESSONS, FIRST_LESSONS = Text("Lessons"), Text("First lessons")
_ABOUT = Text("Make each kind of move once. Your game waits meanwhile.")
_DONE, _START = Text("done"), in_context("begin a game", "Start")


class LessonsDialog(Dialog):
    def __init__(self, context: Context, game: str) -> None:
        super().__init__(context)
        self._game = taught_as(game)

    def sheet(self) -> Sheet:
        device, language = self.context.device, self.context.language
        games = (
            Button(full_title_of(name)(language), ListLessons(name), name == self._game)
            for name in (TAUGHT[0], *reversed(TAUGHT[1:]))  # As on the start sheet.
        )
        course = LessonCourse(device.player, self._game)
        rows = (
            TableRow(
                (lesson.title(language), _DONE(language) * (lesson.key in course.done)),
                StartPuzzles(LessonCourse(device.player, self._game, index)),
                index == course.next_index,
            )
            for index, lesson in enumerate(course.lessons)
        )
        blocks = Paragraph(_ABOUT(language)), Buttons(tuple(games)), Table(tuple(rows))
        start = Button(_START(language), StartPuzzles(course), is_selected=True)
        buttons = cancel_button(language), start
        return Sheet("lessons", FIRST_LESSONS(language), blocks, buttons, default=start.action)
