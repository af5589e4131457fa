"""The whole device: the firmware, wired to the virtual hardware and to the engine."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from emulator.device import memory_format
from emulator.device.buzzer import Buzzer
from emulator.device.keypad import KEY_NAMES, Keypad
from emulator.device.lcd import Lcd
from emulator.device.memory import Memory
from emulator.device.memory_format import Preferences
from emulator.device.power_on import PowerOnOptions, power_on, recalled
from emulator.device.script import Wait, parse_line
from emulator.device.sensor_board import SensorBoard
from emulator.device.view import View
from emulator.engine_host.worker import EngineWorker
from emulator.progress.lessons import lesson_courses
from emulator.progress.store import CurrentPlayer, ProgressStore
from emulator.puzzles.library import PuzzleLibrary
from emulator.records.writing import format_record, today
from firmware_sim.core.board import Side
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.game import Game
from firmware_sim.core.position import Move, Piece
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.machine import shortcuts
from firmware_sim.machine.clocks import seconds_shown
from firmware_sim.machine.effects import (
    Archive,
    CountResult,
    Host,
    ListBoards,
    SearchOrder,
    SearchRequest,
    Tone,
)
from firmware_sim.machine.events import Event, Key, Notice, Press, Rearrangement, TimePassed
from firmware_sim.machine.firmware import Firmware
from firmware_sim.machine.modes.set_up import SetUpCommand
from firmware_sim.machine.saving import save
from firmware_sim.machine.scorecard import Practice
from firmware_sim.machine.settings import Plan
from firmware_sim.machine.texts import Remark
from firmware_sim.teaching.problems import Course

if TYPE_CHECKING:
    from emulator.engine_host.opponent import Opponent
    from emulator.engine_host.polyglot import PolyglotBook

_BEST_MOVE_SHOWN_AFTER_MS = 750
"""The best move so far is shown only in a long search, where it does not flicker."""

_CLOCKS_SAVED_EVERY_MS = 10_000
"""The clocks are also saved at each press and on closing, so only a crash gives time back."""

_BACKWARDS = Text("time cannot run backwards by {milliseconds} ms")


class Device:
    """The device as the application, a physical board and `Handheld` use it.

    Every change ends in `_settle`, which brings the hardware up to date with the firmware.
    """

    def __init__(
        self,
        options: PowerOnOptions | None = None,
        *,
        state: str | None = None,
        memory: Memory | None = None,
        record: Game | None = None,
        opponent: "Opponent | None" = None,
        book: "PolyglotBook | None" = None,
    ) -> None:
        """Switch on from `state` or else from `memory`, with `options` and `record` on top."""
        remembered = recalled(state) if state is not None else memory and memory.recall(recalled)
        firmware, self._preferences = remembered or (None, Preferences())
        self._firmware = power_on(options or PowerOnOptions(), firmware, record)
        self._memory = memory
        self.progress = ProgressStore(memory.progress_log if memory else None)
        self._opponent = opponent
        self.on_board_menu: Callable[[], None] | None = None
        """What the menu's entry for boards does. Without it, the entry is refused."""
        self.player = CurrentPlayer(self.progress, lambda: self._preferences.player)
        self.puzzles = PuzzleLibrary(self.player, self._firmware.session.seed)
        self._firmware.connect(
            Host(
                today,
                self._engine_name,
                lambda: self._preferences.names,
                lambda: self.on_board_menu is not None,
                fitting_level=lambda rules: self.player.profile(rules.name).fitting_level,
                new_key=_new_key if memory else str,
                puzzles=self.puzzles.courses,
                lessons=partial(lesson_courses, self.player),
            )
        )
        self._worker = EngineWorker(opponent, book)
        self._searched_ms = self._unsaved_ms = 0
        self._view: View | None = None
        self.lcd = Lcd(lambda: self.view)
        self.buzzer = Buzzer()
        self.keypad = Keypad()
        self.sensors = SensorBoard()
        self._settle()

    def close(self) -> None:
        """Stop any search. A game that the memory does not hold goes to the archive."""
        self._firmware.back_to_game()
        self._worker.close()
        self.progress.close()
        if self._unsaved_ms:
            self._remember()
        if self._memory:
            self._memory.flush()
            if not self._memory.is_current:
                self._firmware.session.archive()
                self._obey_effects()

    def tick(self, milliseconds: int) -> None:
        """Let virtual time pass, and take in what the engine has found. Never blocks."""
        if milliseconds < 0:
            raise MalformedError(_BACKWARDS.given(milliseconds=-milliseconds))
        milliseconds = int(milliseconds)
        self.lcd.advance(milliseconds)
        self._searched_ms += milliseconds
        self._run_clock(milliseconds)
        if (repeats := self.keypad.advance(milliseconds)) and self.view.repeats_keys:
            self._send(repeats)
        found = self._worker.poll()
        if found and found.decided:
            self._send([found])
        elif found and self._searched_ms >= _BEST_MOVE_SHOWN_AFTER_MS:
            search = self._firmware.session.search
            if search and search.move != found.move:
                self._firmware.handle(found)
                self._view = None

    def wait(self) -> None:
        """Block until the computer has decided, if it is thinking."""
        self._worker.wait()
        self.tick(0)

    def save_state(self) -> str:
        """Everything that the memory file would hold, for `Handheld(state=...)`."""
        return memory_format.encode(save(self._firmware), self._preferences)

    def save_record(self) -> str:
        """The game as a record."""
        return format_record(self.game.original)

    def mark_saved(self, game: Game, key: str) -> None:
        """Remember the `Saved.key` of a game, which is `game.original` as it was before saving."""
        game.record_key = key
        self._remember()

    # What it shows

    @property
    def game(self) -> Game:
        """The game in progress, to be read only. It is `shown_game` unless a problem is posed."""
        return self._firmware.in_game[0].game

    @property
    def shown_game(self) -> Game:
        """The game on the board, to be read only. `view.history` is a copy of it."""
        return self._firmware.session.game

    @property
    def clocks(self) -> dict[str, int] | None:
        """Each side's exact milliseconds, by its letter."""
        clocks = self._firmware.session.clocks
        return {side.value: left for side, left in clocks.left.items()} if clocks else None

    @property
    def view(self) -> View:
        """A snapshot, which stays the same object until something changes."""
        if self._view is None:
            self._view = View.of(self._firmware)
        return self._view

    @property
    def preferences(self) -> Preferences:
        return self._preferences

    @preferences.setter
    def preferences(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._settle()

    @property
    def compile_progress(self) -> float | None:
        """From 0 to 1 while a search waits for its engine to be compiled, and otherwise None."""
        return self._worker.compile_progress

    @property
    def opponent_name(self) -> str | None:
        """The name of the outside engine, if one plays this game."""
        return self._engine_name(self.game.rules)

    def person_name(self, side: Side) -> str:
        """The name of the person who plays this side, or "" if none is known."""
        return self._firmware.session.person(side).person

    def prepare_engine(self) -> Text | None:
        """Get the game's engine ready in the background. Returns why that has failed, if it has."""
        failure = self._worker.prepare(self._firmware.session.rules)
        return failure.cause if failure else None

    # Presses

    def press(self, *names: str) -> None:
        """Press squares and keys in turn. If one of the words is wrong, nothing is pressed."""
        words = [word for name in names for word in parse_line(name) or [name]]
        actions = [word if isinstance(word, Wait) else self._parse(word) for word in words]
        for action in actions:
            if isinstance(action, Wait):
                self._settle()
                self.tick(action.milliseconds)
            else:
                self._firmware.handle(action)
        self._settle()

    def hold(self, name: str) -> None:
        """Press a square or a key, and keep it down until `release`."""
        press = self._parse(name)
        if isinstance(press, Key):
            self.keypad.hold(press)
        if isinstance(press, Key) or self.sensors.hold(press):
            self._send([press])

    def release(self, name: str) -> None:
        """Let go of a square or a key."""
        self.keypad.release(KEY_NAMES.get(name.upper()))
        self.sensors.release(name.upper())

    def rearrange(self, rearrangement: Rearrangement) -> None:
        """Report that the pieces on a physical board were put back or set up, not moved."""
        self._send([rearrangement])

    def notify(self, notice: Notice) -> None:
        """Show a physical board's trouble on the LCD. An empty notice clears it."""
        if notice != self._firmware.notice:
            self._send([notice])

    def remark(self, remark: Remark | None) -> None:
        """Put a word on the LCD, and its sentence into the view, until the next press."""
        self._run(lambda firmware: firmware.remark(remark))

    def show_hint(self, move: Move) -> None:
        """Show a legal move as HINT would."""
        self._run(lambda firmware: firmware.show_hint(move))

    def count_as_practice(self, reason: Practice) -> None:
        """Note help that the firmware does not see, so that the game is not rated."""
        self._run(lambda firmware: firmware.session.count_as_practice(reason))

    def hold_clocks(self, held: bool) -> None:
        """Stop the clocks while something covers the board, or let them run again."""
        self._firmware.hold_clocks(held)
        self._view = None

    # Several presses at once

    def drag(self, origin: str, target: str, *, leave_choice: bool = True) -> bool:
        """Make the presses that carry a piece to `target`. Returns False if they buzzed.

        With `leave_choice`, a promotion is still for the player to choose.
        """
        firmware = self._firmware
        ends = map(firmware.session.rules.notation.parse_square, (origin, target))
        shortcuts.carry(firmware, *ends, leave_choice=leave_choice)
        self._settle()
        return firmware.session.refusal is None

    def play(self, move: Move) -> None:
        """Make a legal move. Raises `IllegalMoveError` if no person may move just now."""
        self._run(lambda firmware: shortcuts.play(firmware, move))

    def undo(self) -> None:
        """Take back one side's move."""
        self._run(shortcuts.undo)

    def undo_turn(self) -> None:
        """Take back a person's last move, and the replies to it."""
        self._run(shortcuts.undo_turn)

    def choose(self, topic: str, choice: int | None = None) -> None:
        """Choose a topic of the menu by its name, and perhaps an entry of its list."""
        self._run(lambda firmware: shortcuts.choose(firmware, topic, choice))

    def pick_piece(self, piece: Piece) -> None:
        """Choose what a pawn is promoted to, or what set-up puts on the board."""
        self._run(lambda firmware: shortcuts.pick_piece(firmware, piece))

    def give_command(self, command: SetUpCommand) -> None:
        """Give one of set-up's commands."""
        self._run(lambda firmware: shortcuts.give_command(firmware, command))

    def change_setting(self, name: str, value: object) -> None:
        """Change one of the firmware's `Settings`, whatever the device is doing."""
        self._run(lambda firmware: firmware.change_setting(name, value))

    # Problems, which are posed in place of the game

    def pose(self, course: Course) -> None:
        """Pose the next problem of a course."""
        self._run(lambda firmware: firmware.pose(course))

    def back_to_game(self) -> None:
        """Put away the problem, if one is posed."""
        self._run(Firmware.back_to_game)

    # Other games. The one that was being played goes to the archive.

    def begin(self, plan: Plan) -> None:
        """Start a new game."""
        self._run(lambda firmware: firmware.begin(plan))

    def open_game(self, game: Game) -> None:
        """Show a game that was read from a record. The computer waits until somebody moves."""
        self._run(lambda firmware: firmware.replace_game(game, paused=True))

    def revise(self, game: Game) -> None:
        """Take a copy of the game with other annotations, or with a variation as its main line."""
        self._run(lambda firmware: firmware.revise(game))

    def go_on_from(self, game: Game, ply: int) -> None:
        """Play on from an earlier ply of a game."""
        self._run(lambda firmware: firmware.go_on_from(game.copy_at(ply)))

    def replica(self, ply: int, game: Game | None = None) -> "Device":
        """A device with no memory, on which people play this game, or another, from a ply."""
        twin = Device(record=(game or self.game).copy_at(ply))
        twin._firmware.session.settings = self._firmware.session.settings
        twin._firmware.session.seat(self._firmware.session.all_sides)
        twin.buzzer, twin.preferences = self.buzzer, self.preferences
        twin.on_board_menu = self.on_board_menu
        return twin

    def _parse(self, name: str) -> Press:
        notation = self._firmware.session.rules.notation
        return KEY_NAMES.get(name.upper()) or notation.parse_square(name)

    def _run(self, action: Callable[[Firmware], None]) -> None:
        action(self._firmware)
        self._settle()

    def _send(self, events: Iterable[Event]) -> None:
        for event in events:
            self._firmware.handle(event)
        self._settle()

    def _settle(self) -> None:
        """Bring the hardware up to date with the firmware."""
        self._view = None
        self.lcd.restart_blinking()
        self._obey_effects()
        self._remember()

    def _remember(self) -> None:
        self._unsaved_ms = 0
        if self._memory:
            self._memory.write(self.save_state())

    def _run_clock(self, milliseconds: int) -> None:
        clocks = self._firmware.session.clocks
        if not (clocks and (side := (view := self.view).running_clock)):
            return
        if self.compile_progress is not None:
            return
        shown = seconds_shown(clocks.left[side])
        self._firmware.handle(TimePassed(milliseconds))
        if not clocks.left[side]:
            self._settle()
            return
        self._obey_effects()
        if seconds_shown(clocks.left[side]) != shown:
            self._view = replace(view, clocks=dict(clocks.left))
        self._unsaved_ms += milliseconds
        if self._unsaved_ms >= _CLOCKS_SAVED_EVERY_MS:
            self._remember()

    def _engine_name(self, rules: Rules) -> str | None:
        return self._opponent.name_in(rules) if self._opponent else None

    def _obey_effects(self) -> None:
        for effect in self._firmware.take_effects():
            match effect:
                case Tone():
                    self.buzzer.sound(effect)
                case SearchRequest():
                    self._searched_ms = 0
                    self._worker.start(effect)
                case SearchOrder.DECIDE_NOW:
                    self._worker.hurry()
                case SearchOrder.ABANDON:
                    self._worker.abandon()
                case ListBoards() if self.on_board_menu:
                    self.on_board_menu()
                case Archive(game) if self._memory:
                    self._memory.archive(game)
                case CountResult(game, (_, person, level), score, card):
                    key = card.key or _new_key()
                    self.progress.note_game(person, game, key, level, score, card.practice)


def _new_key() -> str:
    return secrets.token_hex(8)
