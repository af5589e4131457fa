"""The application as front ends see it: `do` an action, `tick` the time, show the `screen`."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from functools import lru_cache
from typing import Any

from emulator.app.actions import (
    Action,
    Command,
    DrawArrow,
    Effect,
    EnterWord,
    KeyDown,
    KeyUp,
    ListLessons,
    PointerDown,
    PointerUp,
    Press,
    Resized,
    SeatAtBottom,
    Toggle,
    Type,
)
from emulator.app.activities.analysis import AnalysisBoard
from emulator.app.activities.board_test import BoardTestActivity
from emulator.app.activities.play import Play
from emulator.app.activities.review import ReviewActivity
from emulator.app.activities.solving import Solving
from emulator.app.announcer import Announcer
from emulator.app.board_connection import BoardConnection
from emulator.app.board_view import DrawnArrows, seat_at_bottom, turn_board
from emulator.app.components import Activity, Component, Context, Page, RecordPaths, compile_bar
from emulator.app.documents import Documents
from emulator.app.screen import (
    Appearance,
    Button,
    Icon,
    LcdView,
    Paragraph,
    Progress,
    Screen,
    Sheet,
)
from emulator.app.sheets import boards
from emulator.app.sheets.comment import CommentDialog, ReadComment
from emulator.app.sheets.game_menu import GameMenuDialog
from emulator.app.sheets.help import HelpDialog
from emulator.app.sheets.lessons import LESSONS
from emulator.app.sheets.new_game import NewGameDialog
from emulator.app.sheets.progress import PROGRESS, ProgressDialog
from emulator.app.sheets.puzzles import PUZZLES
from emulator.app.sheets.settings import TEXT_PERCENTS, SettingsDialog
from emulator.app.typed_input import TypedInput
from emulator.boards.connection import Connection
from emulator.device.device import Device
from emulator.handheld import Handheld, device_of
from firmware_sim.core.texts import Language, Text
from firmware_sim.games import NAMES, rules_named
from firmware_sim.machine.events import Key

ACTIVITIES: tuple[type[Activity], ...] = (
    Play,
    ReviewActivity,
    AnalysisBoard,
    BoardTestActivity,
    Solving,
)
"""The first is in front at the start."""

_RESIZE_SETTLES_MS = 500
_MESSAGE_READ_MS = 5_000

_NEW_GAME, _GAME, _SETTINGS = Text("New game"), Text("This game"), Text("Settings")
_HELP, _LARGE_BOARD, _WHOLE_DEVICE = Text("Help"), Text("Large board"), Text("Whole device")


class Application:
    """All that goes around the device: activities, sheets, documents and the board in use.

    Use it from one thread at a time.
    """

    def __init__(
        self,
        device: Device,
        *,
        board: Connection | None = None,
        paths: RecordPaths | None = None,
        warnings: list[Text] | None = None,
        has_window: bool = True,
        activities: Sequence[type[Activity]] = ACTIVITIES,
    ) -> None:
        """Whatever is put into `warnings`, now or later and by any thread, becomes a message."""
        self._device = device
        self._context = context = Context(
            device, board or Connection(device), paths or RecordPaths(), has_window
        )
        self._warnings = [] if warnings is None else warnings
        self._connection = BoardConnection(context)
        self._arrows = DrawnArrows(context)
        self._services = (self._connection, Documents(context))
        self._announcer = Announcer(context)
        context.start(*activities)
        self._typed = TypedInput()
        self._resized: tuple[tuple[int, int], int] | None = None
        """A size that is not yet remembered, and when the window got it."""
        self._message_seen = "", 0, device.view.scene.situation
        """The message, when it appeared, and what the device was waiting for then."""
        self._wants_engines = self._is_covered = False
        self._engine_failure: Text | None = None
        self._screen: Screen | None = None
        self._built_for: object = None
        self._lcd_phase = 0
        device.buzzer.listeners.append(context.effects.append)
        if device.view.attempt:
            self.tick(0)  # This brings the puzzle to the front.

    def do(self, action: Action) -> None:
        """Obey an action. Only `Press` raises, with `MalformedError`, if it names no square."""
        context = self._context
        self._built_for = None
        if not isinstance(action, KeyUp | PointerUp | Resized):
            context.message = ""
        if context.dialogs and context.dialogs[-1].do(action):
            pass
        elif not (context.dialogs and _is_for_the_device(action)) and not self._type(action):
            self._dispatch(action)
        self.tick(0)

    def tick(self, milliseconds: int) -> None:
        """Let time pass, and take in what the engine, a board or a background job has found."""
        context = self._context
        context.now_ms += milliseconds
        if self._is_covered != bool(context.dialogs or context.front.holds_clocks):
            self._is_covered = not self._is_covered
            self._device.hold_clocks(self._is_covered)
        self._device.tick(milliseconds)
        if self._wants_engines:
            self._prepare_engine()
        for component in self._components():
            component.tick(milliseconds)
        self._renew_message()
        if self._resized and context.now_ms - self._resized[1] >= _RESIZE_SETTLES_MS:
            self._remember_size()

    @property
    def screen(self) -> Screen:
        """What to show. It is built only when something has changed, so asking is cheap."""
        context, shown = self._context, self._context.front.device
        facts = (
            (self._device.view, shown.view, context.front, context.message, *context.dialogs),
            (self._compile_progress(), *(each.watched for each in self._components())),
        )
        phase = shown.lcd.phase
        if self._screen is None or facts != self._built_for:
            self._screen = _sharing_parts(self._build(), self._screen)
        elif phase != self._lcd_phase:
            self._screen = replace(self._screen, lcd=_lcd_view(shown))
        self._built_for, self._lcd_phase = facts, phase
        return self._screen

    def take_effects(self) -> list[Effect]:
        """The tones to play and the clipboard's jobs, since the last call."""
        effects = self._context.effects[:]
        self._context.effects.clear()
        return effects

    @property
    def tick_interval(self) -> float:
        """The most seconds that an idle front end should let pass between two ticks."""
        return self._connection.tick_interval

    @property
    def is_busy(self) -> bool:
        """Whether a job in the background, other than the computer's search, has yet to end."""
        return any(component.is_busy for component in self._components())

    def start_engines(self) -> None:
        """From now on, load each game's engine ahead. A window has the others compiled too."""
        self._wants_engines = True
        self._prepare_engine()
        if self._context.has_window:
            from emulator.engine_host.compiler import compile_the_rest  # After the first picture.

            compile_the_rest(after=self._device.game.rules)

    def preload(self) -> Iterator[Sheet | None]:
        """Import a game at each step, and then build the sheets that are slow to open at first."""
        for name in NAMES:
            rules_named(name)
            yield None
        yield from (dialog(self._context).sheet() for dialog in (NewGameDialog, SettingsDialog))

    def look_for_board(self) -> None:
        """From now on, connect to the board that was used last whenever it appears."""
        self._context.board.connect_remembered()

    def wait(self) -> None:
        """Block until the computer has decided, if it is thinking."""
        self._device.wait()
        self.tick(0)

    def close(self) -> None:
        """Stop all background work. The device is its owner's to close."""
        self._remember_size()
        for component in self._components():
            component.close()
        self._device.buzzer.listeners.remove(self._context.effects.append)

    # Actions

    def _components(self) -> tuple[Component, ...]:
        """All components, in the order of their ticks. The announcer tells what the others did."""
        context = self._context
        return (
            *self._services,
            self._arrows,
            *context.activities,
            *context.dialogs,
            self._announcer,
        )

    def _dispatch(self, action: Action) -> None:
        """Offer an action to the services and the activities, and then obey the rest."""
        context = self._context
        if isinstance(action, PointerDown):
            self._arrows.erase()
        order = dict.fromkeys((*self._services, context.front, *context.activities, self._arrows))
        if any(component.do(action) for component in order):
            return
        match action:
            case Toggle():
                name = action.name.lower()
                context.prefer(**{name: not getattr(context.preferences, name)})
            case Resized(size):
                self._resized = size, context.now_ms
            case SeatAtBottom(side):
                seat_at_bottom(context, side)
            case Command.TURN_BOARD:
                turn_board(context)
            case Command.NEW_GAME:
                context.open(NewGameDialog(context))
            case Command.GAME_MENU:
                context.open(GameMenuDialog(context))
            case Command.SETTINGS:
                context.open(SettingsDialog(context))
            case Command.PROGRESS:
                context.open(ProgressDialog(context))
            case Command.HELP:
                context.open(HelpDialog(context, context.front.device.view.rules), on_top=True)
            case ReadComment(comment):
                context.open(CommentDialog(context, comment))
            case Command.CLOSE_SHEET:
                context.close_sheet()

    def _type(self, action: Action) -> bool:
        """Collect typed words, and obey each as it ends. Returns False to pass the action on."""
        typed, word = self._typed, self._typed.word
        match action:
            case Type(text):
                for character in text:
                    for step in (typed.ends_before, typed.add):
                        if ended := step(character, self._context.front.device.view):
                            self._dispatch(ended)
            case Command.BACKSPACE:
                typed.word = word[:-1]
            case KeyDown(Key.ESC) if word:
                typed.word = ""
            case KeyDown(key) if ended := typed.finish():
                self._dispatch(ended)
                return key is Key.E  # Enter has only ended the word.
            case PointerDown():
                typed.word = ""
                return False
            case _:
                return False
        return True

    def _renew_message(self) -> None:
        """A message gives way once it has been read and the game has moved on without an action."""
        context, scene = self._context, self._device.view.scene
        message, since_ms, situation = self._message_seen
        if context.message is not message:
            self._message_seen = context.message, context.now_ms, scene.situation
        elif context.now_ms - since_ms >= _MESSAGE_READ_MS and scene.situation is not situation:
            context.message = ""
        if self._warnings and not context.message:
            context.say(self._warnings.pop(0))

    def _prepare_engine(self) -> None:
        failure = self._device.prepare_engine()
        if failure and failure is not self._engine_failure:
            self._warnings.append(failure)
        self._engine_failure = failure

    def _compile_progress(self) -> Progress | None:
        share = self._device.compile_progress
        if share is None:
            share = self._context.front.compile_progress
        return compile_bar(share, self._context.language)

    def _remember_size(self) -> None:
        if self._resized:
            self._context.prefer(window_size=self._resized[0])
        self._resized = None

    # The screen

    def _build(self) -> Screen:
        context, preferences = self._context, self._context.preferences
        page = self._connection.added_to(context.front.page())
        return replace(
            _screen(context.front.device, _without_repeats(page)),
            board=replace(page.board, arrows=page.board.arrows + self._arrows.arrows),
            toolbar=_toolbar(context.language, preferences.large_board, context.has_window),
            sheet=context.dialogs[-1].sheet() if context.dialogs else None,
            message=context.message,
            typed=self._typed.word,
            progress=self._compile_progress(),
            appearance=Appearance(
                preferences.large_board,
                preferences.panel,
                preferences.full_screen,
                preferences.text_percent if preferences.text_percent in TEXT_PERCENTS else 100,
                preferences.window_size,
            ),
        )


def screen_of(handheld: Handheld) -> Screen:
    """The device alone, with no panel and no buttons. It starts nothing and changes nothing."""
    device = device_of(handheld)
    context = Context(device, Connection(device), has_window=False)
    context.start(Play)
    screen = _screen(context.device, context.front.page())
    return replace(screen, appearance=Appearance(panel=False))


def _screen(device: Device, page: Page) -> Screen:
    view = device.view
    return Screen(
        view.settings.language,
        view.full_title,
        page.board,
        _lcd_view(device),
        page.caption,
        page.panel,
        banner=page.banner,
    )


def _lcd_view(device: Device) -> LcdView:
    view, scene = device.view, device.view.scene
    return LcdView(
        device.lcd.dots, view.contrast, scene.text, scene.blinking_span, scene.turn, scene.hourglass
    )


@lru_cache(maxsize=8)
def _toolbar(language: Language, is_large_board: bool, has_window: bool) -> tuple[Button, ...]:
    """The buttons that are always there: first those for playing, then those for the program."""
    other_view = (
        (_WHOLE_DEVICE, Icon.WHOLE_DEVICE) if is_large_board else (_LARGE_BOARD, Icon.LARGE_BOARD)
    )
    switch = Button(other_view[0](language), Toggle.LARGE_BOARD, icon=other_view[1])
    return (
        Button(_NEW_GAME(language), Command.NEW_GAME, icon=Icon.NEW_GAME),
        Button(_GAME(language), Command.GAME_MENU, icon=Icon.MENU),
        Button(LESSONS(language), ListLessons(), icon=Icon.LESSONS),
        Button(PUZZLES(language), Command.PUZZLES, icon=Icon.PUZZLES),
        Button(PROGRESS(language), Command.PROGRESS, icon=Icon.PROGRESS),
        Button(boards.TITLE(language), Command.BOARDS, icon=Icon.BOARD),
        *[switch] * has_window,
        Button(_SETTINGS(language), Command.SETTINGS, icon=Icon.SETTINGS),
        Button(_HELP(language), Command.HELP, icon=Icon.HELP),
    )


def _without_repeats(page: Page) -> Page:
    """The page without what its panel would only repeat from the caption or the banner."""
    nearer = (*page.caption.buttons, *(page.banner.buttons if page.banner else ()))
    actions = [button.action for button in nearer if button.action]
    buttons = tuple(button for button in page.panel.buttons if button.action not in actions)
    repeat = Paragraph(page.caption.text.strip())
    above = tuple(block for block in page.panel.above if block != repeat)
    return page._replace(panel=replace(page.panel, above=above, buttons=buttons))


def _sharing_parts(new: Screen, old: Screen | None) -> Screen:
    """The new screen, with the old one's objects wherever they are equal."""
    if old is None:
        return new
    parts: dict[str, Any] = {field.name: getattr(new, field.name) for field in fields(new)}
    changed = {name: part for name, part in parts.items() if part != getattr(old, name)}
    return replace(old, **changed) if changed else old


def _is_for_the_device(action: Action) -> bool:
    """Whether the action is about what a sheet covers, and so must not pass through one."""
    inputs = Press | KeyDown | PointerDown | Type | EnterWord | DrawArrow
    steps = Command.FIRST, Command.PREVIOUS, Command.NEXT, Command.LAST
    return isinstance(action, inputs) or action in (
        *steps,
        Command.UNDO,
        Command.HINT,
        Command.REVIEW,
        Command.ANALYSE,
    )
