"""The application as front ends see it: `do` an action, `tick` the time, show the `screen`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from emulator.app.actions import (
    Action,
    Command,
    DrawArrow,
    Effect,
    EnterWord,
    KeyDown,
    KeyUp,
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
from emulator.app.components import (
    Activity,
    Component,
    Context,
    Dialog,
    RecordPaths,
    compile_bar,
)
from emulator.app.documents import Documents
from emulator.app.screen import (
    Appearance,
    Progress,
    Screen,
    Sheet,
)
from emulator.app.screen_building import device_screen, lcd_view, sharing_parts, whole_screen
from emulator.app.sheets.comment import CommentDialog, ReadComment
from emulator.app.sheets.game_menu import GameMenuDialog
from emulator.app.sheets.help import HelpDialog
from emulator.app.sheets.new_game import NewGameDialog
from emulator.app.sheets.progress import ProgressDialog
from emulator.app.sheets.settings import SettingsDialog
from emulator.app.typed_input import TypedInput
from emulator.boards.connection import Connection
from emulator.device.device import Device
from emulator.handheld import Handheld, device_of
from firmware_sim.core.texts import Text
from firmware_sim.games import NAMES, rules_named

ACTIVITIES: tuple[type[Activity], ...] = (
    Play,
    ReviewActivity,
    AnalysisBoard,
    BoardTestActivity,
    Solving,
)
"""The first is in front at the start."""

_DIALOGS: dict[Command, Callable[[Context], Dialog]] = {
    Command.NEW_GAME: NewGameDialog,
    Command.GAME_MENU: GameMenuDialog,
    Command.SETTINGS: SettingsDialog,
    Command.PROGRESS: ProgressDialog,
}
_RESIZE_SETTLES_MS = 500
_MESSAGE_READ_MS = 5_000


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
        self._typed = TypedInput(context, self._dispatch)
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
        is_taken = context.dialogs and (
            context.dialogs[-1].do(action) or _is_for_the_device(action)
        )
        if not (is_taken or self._typed.do(action)):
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
            self._screen = sharing_parts(self._build(), self._screen)
        elif phase != self._lcd_phase:
            self._screen = replace(self._screen, lcd=lcd_view(shown))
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
            case Command() if action in _DIALOGS:
                context.open(_DIALOGS[action](context))
            case Command.HELP:
                context.open(HelpDialog(context, context.front.device.view.rules), on_top=True)
            case ReadComment(comment):
                context.open(CommentDialog(context, comment))
            case Command.CLOSE_SHEET:
                context.close_sheet()

    def _renew_message(self) -> None:
        """Show the next warning, and drop a message once it is read and the game has moved on."""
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

    def _build(self) -> Screen:
        page = self._connection.added_to(self._context.front.page())
        board = replace(page.board, arrows=page.board.arrows + self._arrows.arrows)
        screen = whole_screen(self._context, page._replace(board=board))
        return replace(screen, typed=self._typed.word, progress=self._compile_progress())


def screen_of(handheld: Handheld) -> Screen:
    """The device alone, with no panel and no buttons. It starts nothing and changes nothing."""
    device = device_of(handheld)
    context = Context(device, Connection(device), has_window=False)
    context.start(Play)
    screen = device_screen(context.device, context.front.page())
    return replace(screen, appearance=Appearance(panel=False))


def _is_for_the_device(action: Action) -> bool:
    """Whether the action is about what a sheet covers, and so must not pass through one."""
    inputs = Press | KeyDown | PointerDown | Type | EnterWord | DrawArrow
    steps = Command.FIRST, Command.PREVIOUS, Command.NEXT, Command.LAST
    aids = Command.UNDO, Command.HINT, Command.REVIEW, Command.ANALYSE
    return isinstance(action, inputs) or action in (*steps, *aids)
