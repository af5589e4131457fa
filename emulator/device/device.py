"""Wires the virtual hardware and the engine to the firmware."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import replace
from typing import TYPE_CHECKING

from emulator.device import memory_format
from emulator.device.buzzer import Buzzer
from emulator.device.keypad import KEY_NAMES, Keypad
from emulator.device.lcd import Lcd
from emulator.device.memory import Memory
from emulator.device.memory_format import Preferences
from emulator.device.sensor_board import SensorBoard
from emulator.engine_host.worker import EngineWorker
from emulator.records.writing import format_record, game_identity
from emulator.view import View
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.game import Game, player_name
from firmware_sim.core.texts import Text
from firmware_sim.machine.clocks import seconds_shown
from firmware_sim.machine.effects import Archive, Search, SearchOrder, Tone
from firmware_sim.machine.events import Event, Key, Notice, Press, Rearrangement, TimePassed
from firmware_sim.machine.firmware import Firmware
from firmware_sim.machine.saving import save

if TYPE_CHECKING:
    from emulator.engine_host.opponent import Opponent
    from emulator.engine_host.polyglot import PolyglotBook

# A move under consideration is shown only in a long search, where it does not flicker.
_PONDERING_SHOWN_AFTER_MS = 750

_CLOCKS_SAVED_EVERY_MS = 10_000
"""Also at each press and on closing, so only a crash gives a player time back."""

_BACKWARDS = Text("time cannot run backwards by {milliseconds} ms")


class Circuit:
    """The part of `Handheld` that has state. Every change ends in `_settle`."""

    def __init__(
        self,
        firmware: Firmware,
        preferences: Preferences,
        memory: Memory | None,
        opponent: "Opponent | None",
        book: "PolyglotBook | None",
    ) -> None:
        self._firmware = firmware
        self._preferences = preferences
        self._memory = memory
        self._opponent = opponent
        self._worker = EngineWorker(opponent, book)
        self._searched_ms = self._unsaved_ms = 0
        self._view: View | None = None
        self.lcd = Lcd(lambda: self.view)
        self.buzzer = Buzzer()
        self.keypad = Keypad()
        self.sensors = SensorBoard()
        self._settle()

    def close(self) -> None:
        """Stop any search."""
        self._worker.close()
        if self._unsaved_ms:
            self._remember()
        if self._memory and not self._memory.is_current:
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
        elif found and self._searched_ms >= _PONDERING_SHOWN_AFTER_MS:
            thought = self._firmware.session.thought
            if thought and thought.move != found.move:
                self._firmware.handle(found)
                self._view = None

    def wait(self) -> None:
        """Block until the computer has decided, if it is thinking."""
        self._worker.wait()
        self.tick(0)

    def save_state(self) -> str:
        """Everything that the memory file would hold, for `Handheld(state=...)`."""
        return memory_format.encode(save(self._firmware), self._preferences)

    @property
    def view(self) -> View:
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
    def is_compiling(self) -> bool:
        return self._worker.compiling

    @property
    def opponent_name(self) -> str | None:
        """Of the outside engine, if one plays this game."""
        return self._opponent.name_in(self._firmware.session.rules) if self._opponent else None

    def prepare_engine(self) -> None:
        self._worker.prepare(self._firmware.session.rules)

    def hold(self, name: str) -> None:
        """Press a square or a key, and keep it down until `release`."""
        press = self._parse(name)
        if isinstance(press, Key):
            self.keypad.hold(press)
        if isinstance(press, Key) or self.sensors.hold(press):
            self._send([press])

    def release(self, name: str) -> None:
        if key := KEY_NAMES.get(name.upper()):
            self.keypad.release(key)
        else:
            self.sensors.release(name.upper())

    def rearrange(self, rearrangement: Rearrangement) -> None:
        self._send([rearrangement])

    def notify(self, notice: Notice) -> None:
        if notice != self._firmware.notice:
            self._send([notice])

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
        if self.is_compiling and view.scene.hourglass:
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

    def _record(self, game: Game, levels: Sequence[int | None]) -> str:
        """An outside engine goes by its own name."""
        if name := self._opponent and self._opponent.name_in(game.rules):
            game, seats = copy(game), zip(game.rules.sides, levels, strict=True)
            ours = {side.name.title(): player_name(level) for side, level in seats if level}
            game.tags = game.tags | {
                colour: name
                for colour, own in ours.items()
                if game.tags.get(colour, "?" if game.recorded_plies else own) == own
            }
        return format_record(game, levels)

    def _obey_effects(self) -> None:
        for effect in self._firmware.take_effects():
            match effect:
                case Tone():
                    self.buzzer.sound(effect)
                case Search():
                    self._searched_ms = 0
                    self._worker.start(effect)
                case SearchOrder.DECIDE_NOW:
                    self._worker.hurry()
                case SearchOrder.ABANDON:
                    self._worker.abandon()
                case Archive(game, levels) if self._memory:
                    self._memory.archive(self._record(game, levels), game_identity(game))
