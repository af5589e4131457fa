"""Joins a board on a wire to the handheld."""

import time
from collections import deque
from collections.abc import Callable

from emulator.boards.conversation import Conversation, Display
from emulator.boards.drivers.driver import Driver, KeyPressed, Report, Scan, SquarePressed, TagScan
from emulator.boards.grid import fits_stone_sensors
from emulator.boards.lights import squares_to_light
from emulator.boards.orientation import Orientation
from emulator.boards.tags import TagReader
from emulator.boards.tracker import QUIET_TIME, Tracker
from emulator.boards.wire import Cable, Wire
from emulator.handheld import Handheld
from emulator.view import Notice, Tone, Trouble

_MOST_WAITING_TONES = 16


class PhysicalBoard:
    """An `Attachment`. `on_trouble` is told each time that a new kind of trouble begins."""

    def __init__(
        self,
        device: Handheld,
        driver: type[Driver],
        wire: Wire,
        *,
        on_trouble: Callable[[Trouble], None],
        turned: bool | None = None,
        quiet_time: float = QUIET_TIME,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.senses_stones = driver.always_senses_stones
        self._device = device
        self._driver = driver
        self._wire = wire
        self._on_trouble = on_trouble
        self._clock = clock
        self._orientation = Orientation(turned)
        self._tracker = Tracker(device, self._orientation, quiet_time)
        self._tags = TagReader(device, self._orientation)
        self._conversation: Conversation | None = None
        self._was_pulled = False
        self._has_ever_reported = False
        self._tones: deque[Tone] = deque(maxlen=_MOST_WAITING_TONES)
        device.buzzer.listeners.append(self._tones.append)

    def service(self) -> None:
        now = self._clock()
        for news in self._wire.receive():
            self._take_in(news, now)
        if self._link_trouble(now):
            self._forget_stones()
        self._tracker.advance(now)
        self._show(self._notice(now))
        if self._conversation and not self._wire.is_congested:
            self._wire.send(self._conversation.say(self._display(), self._tones, now))
            self._tones.clear()

    def close(self) -> None:
        """Put the lights out. This may have to wait for the board."""
        self._device.buzzer.listeners.remove(self._tones.append)
        if self._conversation:
            delay, data = self._conversation.farewell(self._clock())
            time.sleep(delay)
            self._wire.send(data)

    def _take_in(self, news: bytes | Cable, now: float) -> None:
        match news:
            case Cable.PLUGGED_IN:
                self._conversation = Conversation(self._driver(), now)
                self._was_pulled = False
                self._tones.clear()
            case Cable.PULLED:
                self._conversation, self._was_pulled = None, True
                self._forget_stones()
            case bytes() if self._conversation:
                for report in self._conversation.hear(news, now):
                    self._has_ever_reported = True
                    self._obey(report, now)

    def _obey(self, report: Report, now: float) -> None:
        board = self._device.view.board
        match report:
            case SquarePressed(square) if square in board:
                self._device.press(self._orientation.square(board, square))
            case KeyPressed(key):
                self._tracker.read_at_once(now)
                self._device.press(key.name)
            case Scan(stones):
                self.senses_stones = True
                self._tracker.sense(stones, now)
            case TagScan(tags):
                sensed = self._tags.read(tags, in_doubt=bool(self._tracker.wrong_squares))
                if sensed is not None:
                    self._tracker.sense(sensed, now)

    def _forget_stones(self) -> None:
        self._tracker.lose_board()
        self._tags.forget_scans()

    def _link_trouble(self, now: float) -> Trouble | None:
        if self._was_pulled:
            return Trouble.BOARD_GONE
        # A board of buttons need not answer a greeting, and has shown that it works.
        may_be_mute = self._has_ever_reported and not self._driver.always_senses_stones
        if self._conversation and self._conversation.is_silent(now) and not may_be_mute:
            return Trouble.BOARD_SILENT
        return None

    def _notice(self, now: float) -> Notice:
        if self.senses_stones and not fits_stone_sensors(self._device.view):
            return Notice(Trouble.GAME_TOO_LARGE)
        if trouble := self._link_trouble(now):
            return Notice(trouble)
        if self._tags.needs_start_position:
            return Notice(Trouble.NEEDS_START_POSITION)
        if self._tracker.wrong_squares:
            return Notice(Trouble.WRONG_SQUARES, self._tracker.wrong_squares)
        return Notice()

    def _show(self, notice: Notice) -> None:
        if notice.trouble and notice.trouble is not self._device.view.notice.trouble:
            self._on_trouble(notice.trouble)
        self._device.notify(notice)

    def _display(self) -> Display:
        view = self._device.view
        squares = squares_to_light(view, senses_stones=self.senses_stones)
        lights = tuple(self._orientation.square(view.board, square) for square in squares)
        return Display(view.scene.text, lights)
