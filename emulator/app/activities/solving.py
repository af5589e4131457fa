"""Solving a puzzle or a lesson: the device poses it, and this adds buttons for its keys."""

from dataclasses import replace
from enum import Enum, auto

from emulator.app.actions import Action, Command, KeyDown, ListLessons, Practise
from emulator.app.activities.explanation import SHOW_WHY, screen_arrows
from emulator.app.activities.hint import HINT
from emulator.app.autopilot import Autopilot
from emulator.app.board_view import board_view
from emulator.app.buttons import back_button
from emulator.app.captions import device_caption
from emulator.app.components import Activity, Context, Page
from emulator.app.move_input import MoveInput
from emulator.app.screen import Arrow, ArrowKind, Block, Button, Caption, Panel, Paragraph, Style
from emulator.app.sheets.lessons import LessonsDialog
from emulator.app.sheets.puzzles import PUZZLE_RATING, PUZZLES, PuzzlesDialog, StartPuzzles
from emulator.progress.lessons import LessonCourse
from emulator.puzzles.library import RatedCourse
from emulator.puzzles.puzzle import Puzzle
from emulator.puzzles.themes import themes_for, title_of
from firmware_sim.core.texts import Text
from firmware_sim.machine.attempt import Attempt
from firmware_sim.machine.events import Key
from firmware_sim.machine.scene import Situation
from firmware_sim.teaching.lessons import Lesson
from firmware_sim.teaching.problems import Failed

_NEXT, _SKIP, _TRY_AGAIN = Text("Next one"), Text("Skip"), Text("Try again")
_SHOW_MOVE, _WHAT_FOLLOWS = Text("Show it"), Text("What follows")
_LESSON = Text("Lesson {number} of {count}")
_DIFFICULTY = Text("Difficulty: {rating}")
_REPEATED = Text("This one has come back for another try.")


class SolvingCommand(Action, Enum):
    """Buttons that stand for a key of the device, or for an entry of its menu."""

    NEXT = auto()
    TRY_AGAIN = auto()
    SHOW_MOVE = auto()


class Solving(Activity):
    """Shows a puzzle or a lesson. It is in front exactly while the device poses one."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._input = MoveInput(context, context.device)
        self._autopilot = Autopilot(context)  # `Play` ticks one, and this only asks.

    def leave(self) -> None:
        self.device.back_to_game()

    def tick(self, milliseconds: int) -> None:
        if self.device.view.attempt:
            self.context.show(self)
        elif self.is_in_front:
            self.context.back_to_game()

    def do(self, action: Action) -> bool:
        context, library = self.context, self.device.puzzles
        match action:
            case Command.PUZZLES:
                context.open(PuzzlesDialog(context))
            case ListLessons(game):
                context.open(LessonsDialog(context, game or self.device.view.game))
            case Command.FIRST_LESSON:
                self.do(StartPuzzles(LessonCourse(self.device.player, self.device.view.game)))
            case StartPuzzles(course):
                context.close_sheets()
                self.device.pose(course)
            case Practise(game, reasons):
                self.do(StartPuzzles(library.course(game, themes_for(reasons))))
            case _:
                return self.is_in_front and self._do_in_front(action)
        return True

    def _do_in_front(self, action: Action) -> bool:
        device = self.device
        match action:
            case SolvingCommand.NEXT:
                device.choose("next")
            case SolvingCommand.TRY_AGAIN | Command.UNDO | Command.PREVIOUS:
                self._press(Key.DOWN)
            case SolvingCommand.SHOW_MOVE:
                self._press(Key.SWAP)
            case Command.HINT:
                self._press(Key.HINT)
            case Command.NEXT:
                self._press(Key.UP)
            case Command.BACK_TO_GAME:
                self.context.back_to_game()
            case Command.GAME_MENU | Command.NEW_GAME:
                self.context.back_to_game()  # These sheets are about the game.
                return False
            case Command.ANALYSE | Command.REVIEW:
                pass
            case _:
                if isinstance(action, KeyDown):
                    self._autopilot.make_way_for(action.key)
                return self._input.do(action)
        return True

    def _press(self, key: Key) -> None:
        """Press a key, once whatever is under way has been finished or called off."""
        view = self.device.view
        if view.in_menu:
            self.device.press("START")
        elif view.scene.situation is Situation.REPLAY:
            self.device.press("E")
        elif view.scene.path:
            self.device.press("ESC")
        self.device.press(key.name)

    def page(self) -> Page:
        context, view, language = self.context, self.device.view, self.context.language
        board, attempt = board_view(view, context.preferences), view.attempt
        if attempt is None:  # The game has come back since the last tick.
            return context.activities[0].page()
        if isinstance(attempt.verdict, Failed) and view.history.ply == attempt.verdict_ply:
            board = replace(board, arrows=board.arrows + screen_arrows(attempt.verdict.arrows))
        is_due = view.is_entering and not view.scene.move
        problem = attempt.problem
        if is_due and isinstance(problem, Lesson) and (guide := problem.guide(view.history)):
            board = replace(board, arrows=(*board.arrows, Arrow(guide, ArrowKind.BETTER)))
        buttons = (
            *([] if self._is_solved else [Button(_SKIP(language), SolvingCommand.NEXT)]),
            back_button(language),
        )
        return Page(board, self._caption(), Panel(above=self._about(attempt), buttons=buttons))

    @property
    def _is_solved(self) -> bool:
        attempt = self.device.view.attempt
        return bool(attempt and attempt.verdict and not isinstance(attempt.verdict, Failed))

    def _caption(self) -> Caption:
        view, language = self.device.view, self.context.language
        caption = device_caption(view, self._autopilot.hands)
        is_judged = bool(view.attempt and view.attempt.verdict)
        offers: list[tuple[Text, Action]] = []
        if view.is_entering:
            offers = [(HINT, Command.HINT), (_SHOW_MOVE, SolvingCommand.SHOW_MOVE)]
        elif is_judged:
            main, step = (_NEXT, SolvingCommand.NEXT), _WHAT_FOLLOWS
            if not self._is_solved:
                main, step = (_TRY_AGAIN, SolvingCommand.TRY_AGAIN), SHOW_WHY
            offers = [main, *[(step, Command.NEXT)] * bool(view.history.next_move)]
        buttons = tuple(
            Button(label(language), action, is_selected=is_judged and not index)
            for index, (label, action) in enumerate(offers)
        )
        is_warning = caption.is_warning or view.scene.situation is Situation.FAILED
        return replace(caption, buttons=buttons, is_warning=is_warning)

    def _about(self, attempt: Attempt) -> tuple[Block, ...]:
        """The task, and of a puzzle the ratings. Its themes would be a hint until it is solved."""
        problem, course, language = attempt.problem, attempt.course, self.context.language
        is_in_caption = self.device.view.remark is problem.task
        task = [Paragraph(problem.task(language))] * (not is_in_caption)
        if isinstance(course, LessonCourse):
            count = _LESSON(language, number=course.next_index, count=len(course.lessons))
            return (
                Paragraph(problem.title(language), Style.HEADING),
                *task,
                Paragraph(count, Style.NOTE),
            )
        if not isinstance(problem, Puzzle):
            return Paragraph(course.title(language), Style.HEADING), *task
        source, history = problem.source, self.context.profile(problem.rules.name).puzzles
        rating = PUZZLE_RATING(language, rating=round(history.points[-1].value))
        is_repeated = isinstance(course, RatedCourse) and course.is_repeating
        if attempt.is_flawless is not None and source.rating and not is_repeated and history.count:
            rating += f" ({round(history.points[-1].value) - round(history.points[-2].value):+})"
        notes = [rating, *[_REPEATED(language)] * is_repeated]
        if self._is_solved:
            notes += [_DIFFICULTY(language, rating=source.rating)] * bool(source.rating)
            notes += [", ".join(title_of(theme)(language) for theme in source.themes)]
        heading = Paragraph(PUZZLES(language), Style.HEADING)
        return heading, *task, *(Paragraph(note, Style.NOTE) for note in notes if note)
