"""Joins a board's link to the device: reports become presses, and the LCD becomes lights."""

import math
from collections import deque

from emulator.boards.drivers.driver import (
    BoardReport,
    ClockFace,
    KeyPressed,
    PresenceScan,
    Scan,
    Sensing,
    SquarePressed,
    TagScan,
)
from emulator.boards.link import BoardLink, BoardOutput
from emulator.boards.squares import GRID
from emulator.boards.tracker.orientation import Orientation
from emulator.boards.tracker.rfid import TagReader
from emulator.boards.tracker.sensing import UNIDENTIFIED, changes
from emulator.boards.tracker.tracker import QUIET_TIME, Tracker
from emulator.boards.transports.transport import LinkDown
from emulator.device.device import Device
from emulator.device.view import View
from firmware_sim.core.board import Square
from firmware_sim.machine.effects import Tone
from firmware_sim.machine.events import Notice, Trouble
from firmware_sim.machine.scene import Situation

_MOST_WAITING_TONES = 16
_NOTHING_TO_READ = (
    Situation.CHOOSE_PIECE,
    Situation.CHOOSE_TARGET,
    Situation.IN_CHAIN,
    Situation.COMPUTER_WAITS,
    Situation.THINKING,
    Situation.SEEKING_HINT,
)
"""A chess clock then shows the times, and otherwise the LCD's text."""


class PhysicalBoard:
    """Plays on a board for as long as it is open. The link stays its owner's."""

    def __init__(
        self,
        device: Device,
        link: BoardLink,
        *,
        turned: bool | None = None,
        quiet_time: float = QUIET_TIME,
        is_awaited: bool = False,
    ) -> None:
        """With `is_awaited`, the LCD says "No board" even before the board has first been there."""
        self._device = device
        self._link = link
        self._is_awaited = is_awaited
        self._orientation = Orientation(turned)
        self._tracker = Tracker(device, self._orientation, quiet_time)
        self._tags = TagReader(device, self._orientation)
        self._unread_scan = link.latest_scan
        """A reed board would not repeat it until a piece moves."""
        self._obstacle: Trouble | None = None
        self._play_at_obstacle: object = None
        self._is_set_aside = False
        """Somebody has played on with the mouse or the keys while the board could not be used."""
        self._tones: deque[Tone] = deque(maxlen=_MOST_WAITING_TONES)
        device.buzzer.listeners.append(self._tones.append)

    @property
    def is_in_use(self) -> bool:
        """Whether the board has been there, and nobody has played on without it since."""
        return self._link.has_been_up and not self._is_set_aside

    def service(self, now: float) -> None:
        """Pass the board's news to the device, and the device's back. Never blocks."""
        if scan := self._unread_scan:
            self._unread_scan = None
            self._obey(scan, now)
        for report in self._link.receive(now):
            self._obey(report, now)
        if driver := self._link.driver:
            self._tracker.settling_time = driver.settling_time
        self._watch_obstacle()
        if not self._obstacle:
            self._tracker.advance(now)
        self._device.notify(self._notice)
        if self._link.show(self._output, self._tones) or not self._link.is_up:
            self._tones.clear()

    def set_aside(self) -> None:
        """Do as if somebody had played on without the board."""
        self._watch_obstacle()
        self._is_set_aside = self._obstacle is not None

    def close(self) -> None:
        self._device.buzzer.listeners.remove(self._tones.append)
        self._device.notify(Notice())

    # From the board

    def _obey(self, report: BoardReport | LinkDown, now: float) -> None:
        board = self._device.view.board
        match report:
            case LinkDown():
                self._lose_pieces()
            case SquarePressed(square) if square in board:
                self._device.press(self._orientation.square(board, square))
            case KeyPressed(key):
                if self._can_play:
                    self._tracker.read_at_once(now)
                self._device.press(key.name)
            case Scan(pieces):
                self._tracker.sense(pieces, now)
            case PresenceScan(occupied):
                self._tracker.sense(dict.fromkeys(occupied, UNIDENTIFIED), now)
            case TagScan(tags):
                self._tags.add(tags)
                if self._tags.calibrate():
                    self._tracker.forget_pieces()
                if (recognised := self._tags.read()) is not None:
                    self._tracker.sense(recognised, now)

    def _lose_pieces(self) -> None:
        self._tracker.lose_board()
        self._tags.forget_scans()

    @property
    def _can_play(self) -> bool:
        sensing = self._link.sensing
        return sensing is None or sensing.can_play(self._device.view.rules)

    def _watch_obstacle(self) -> None:
        """Find what keeps the board from being used, and whether somebody plays on without it."""
        link, view = self._link, self._device.view
        obstacle = None
        if not link.is_up:
            obstacle = Trouble.BOARD_GONE
        elif link.is_silent:
            obstacle = Trouble.BOARD_SILENT
            self._lose_pieces()
        elif not self._can_play:
            obstacle = Trouble.GAME_UNFIT
        play = view.position, view.scene.path, view.last_press
        if obstacle is None or self._obstacle is None:
            self._is_set_aside, self._play_at_obstacle = False, play
        self._is_set_aside |= play != self._play_at_obstacle
        self._obstacle = obstacle

    @property
    def _notice(self) -> Notice:
        if self._obstacle:
            is_missed = (self._is_awaited or self._link.has_been_up) and not self._is_set_aside
            return Notice(self._obstacle if is_missed else None)
        if self._tags.needs_start_position:
            return Notice(Trouble.NEEDS_START_POSITION)
        return self._tracker.complaint

    # To the board

    @property
    def _output(self) -> BoardOutput:
        view = self._device.view
        senses_pieces = self._link.sensing is not Sensing.PRESSES
        hardware = GRID if senses_pieces else view.board
        squares = _lit_squares(view, senses_pieces) if self._can_play else ()
        lights = tuple(self._orientation.square(hardware, square) for square in squares)
        return BoardOutput(view.scene.text, lights, _clock_face(view, self._orientation))


def _lit_squares(view: View, senses_pieces: bool) -> tuple[Square, ...]:
    scene = view.scene
    if view.in_menu:
        return ()
    if view.notice.trouble:
        return view.notice.squares
    if not (senses_pieces and view.next_position):
        return (scene.prompted,) if scene.prompted else scene.route_ahead
    # The pieces may be handled in any order, so all that is left to do shows at once.
    others = changes(scene.pieces, view.next_position.pieces)
    return tuple(dict.fromkeys((*scene.route_ahead, *sorted(others))))


def _clock_face(view: View, orientation: Orientation) -> ClockFace:
    """What a chess clock shows. The side that begins has its left half, unless it lies turned."""
    if view.notice.trouble or view.remark or view.scene.situation not in _NOTHING_TO_READ:
        return ClockFace(view.scene.text)
    if not view.clocks:
        return ClockFace()
    sides = view.rules.sides[:: -1 if orientation.is_turned else 1]
    seconds = tuple(math.ceil(view.clocks[side] / 1000) for side in sides)
    return ClockFace("", seconds, sides.index(view.running_clock) if view.running_clock else None)
