"""Joins a board on a wire to the handheld."""

import time
from collections import deque
from collections.abc import Callable

from emulator.boards.conversation import Conversation
from emulator.boards.display import display_of
from emulator.boards.drivers.driver import Driver, KeyPressed, Report, Scan, SquarePressed, TagScan
from emulator.boards.orientation import Orientation
from emulator.boards.tags import TagReader
from emulator.boards.tracker import QUIET_TIME, Tracker
from emulator.boards.wire import Cable, Wire
from emulator.device.device import Device
from firmware_sim.machine.effects import Tone
from firmware_sim.machine.events import Notice, Trouble

_MOST_WAITING_TONES = 16


class PhysicalBoard:
    """An `Attachment`. `on_trouble` is told each time that a new kind of trouble begins."""

    def __init__(
        self,
        device: Device,
        driver: type[Driver],
        wire: Wire,
        *,
        on_trouble: Callable[[Trouble], None],
        turned: bool | None = None,
        quiet_time: float = QUIET_TIME,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.senses_pieces = driver.always_senses_pieces
        self._device = device
        self._driver = driver
        self._wire = wire
        self._on_trouble = on_trouble
        self._clock = clock
        self._orientation = Orientation(turned)
        self._tracker = Tracker(device, self._orientation, driver.settling_time, quiet_time)
        self._tags = TagReader(device, self._orientation)
        self._conversation: Conversation | None = None
        self._was_pulled = False
        self._has_ever_reported = False
        self._tones: deque[Tone] = deque(maxlen=_MOST_WAITING_TONES)
        device.buzzer.listeners.append(self._tones.append)

    def service(self) -> None:
        now = self._clock()
        if self._conversation:
            self._conversation.advance(now)
        for news in self._wire.receive():
            self._take_in(news, now)
        if self._link_trouble:
            self._forget_pieces()
        self._tracker.advance(now)
        self._show(self._notice)
        if self._conversation and not self._wire.is_congested:
            view = self._device.view
            display = display_of(view, self._orientation, senses_pieces=self.senses_pieces)
            self._wire.send(self._conversation.say(display, self._tones))
            self._tones.clear()

    def close(self) -> None:
        """Put the lights out. This may have to wait for the board."""
        self._device.buzzer.listeners.remove(self._tones.append)
        if self._conversation:
            delay, data = self._conversation.farewell()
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
                self._forget_pieces()
            case bytes() if self._conversation:
                for report in self._conversation.hear(news):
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
            case Scan(pieces):
                self.senses_pieces = True
                self._tracker.sense(pieces, now)
            case TagScan(tags):
                self._tags.add(tags)
                if self._tags.learn():
                    self._tracker.forget_pieces()
                if (recognised := self._tags.read()) is not None:
                    self._tracker.sense(recognised, now)

    def _forget_pieces(self) -> None:
        self._tracker.lose_board()
        self._tags.forget_scans()

    @property
    def _link_trouble(self) -> Trouble | None:
        if self._was_pulled:
            return Trouble.BOARD_GONE
        # A board of buttons need not answer a greeting, and has shown that it works.
        may_be_mute = self._has_ever_reported and not self._driver.always_senses_pieces
        if self._conversation and self._conversation.is_silent and not may_be_mute:
            return Trouble.BOARD_SILENT
        return None

    @property
    def _notice(self) -> Notice:
        if self.senses_pieces and self._device.view.rules.chess_set is None:
            return Notice(Trouble.GAME_UNFIT)
        if trouble := self._link_trouble:
            return Notice(trouble)
        if self._tags.needs_start_position:
            return Notice(Trouble.NEEDS_START_POSITION)
        return self._tracker.complaint

    def _show(self, notice: Notice) -> None:
        if notice.trouble and notice.trouble is not self._device.view.notice.trouble:
            self._on_trouble(notice.trouble)
        self._device.notify(notice)
