"""Keeps the game and the stones on a board together: when to read them, and when to complain."""

from emulator.boards.difference import Difference, matches
from emulator.boards.grid import Sensed, fits_stone_sensors
from emulator.boards.orientation import Orientation
from emulator.boards.reading import PROMPTS, SETTING_UP, Reading
from emulator.boards.sensors import Sensors
from emulator.handheld import Handheld
from emulator.view import Pieces, Situation, Square, View, half_moved

QUIET_TIME = 1.5
"""Seconds that a stone must rest to end a chain that could go on."""

PATIENCE = 2.0
"""Seconds before wrong squares are named."""

PATIENCE_WITH_STONE_IN_HAND = 4.0


class Tracker:
    """Time is an argument, in seconds."""

    def __init__(self, device: Handheld, orientation: Orientation, quiet_time: float) -> None:
        self.wrong_squares: tuple[Square, ...] = ()
        self._device = device
        self._orientation = orientation
        self._quiet_time = quiet_time
        self._sensors = Sensors()
        self._view = device.view
        self._in_step = False
        self._agreed: Pieces = {}
        """The stones that board and device last had in common."""
        self._vacated: set[Square] = set()
        self._last_read: object = None

    def sense(self, scan: Sensed, now: float) -> None:
        """Take in a scan, with the squares as the hardware names them."""
        self._catch_up(now)
        self._sensors.scan(scan, now)

    def lose_board(self) -> None:
        self._sensors.lose()
        self.wrong_squares = ()

    def advance(self, now: float) -> None:
        self._catch_up(now)
        if self._can_follow and self._sensors.is_settled(now):
            self._read()
            rested = now - self._sensors.changed_at
            if rested >= self._quiet_time:
                self._end_chain()
            self.wrong_squares = self._complaint(rested)
        self._view = self._device.view

    def read_at_once(self, now: float) -> None:
        """The hand is at the keys, so the stones are where they are meant to be."""
        self._catch_up(now)
        self._vacated |= self._sensors.advance(now, bounce_time=0)
        if self._can_follow:
            self._read()
        self._view = self._device.view

    @property
    def _can_follow(self) -> bool:
        return self._sensors.is_live and fits_stone_sensors(self._device.view)

    @property
    def _sensed(self) -> Sensed:
        return self._orientation.contents(self._sensors.stones)

    def _catch_up(self, now: float) -> None:
        self._vacated |= self._sensors.advance(now)
        before, view = self._view, self._device.view
        self._view = view
        self._in_step = self._in_step and _stays_in_step(before, view, self._agreed)
        if self._can_follow and view.scene.situation not in SETTING_UP:
            self._orientation.recognise(view.position.pieces, self._sensors.stones)
            self._in_step = self._in_step or matches(view.position.pieces, self._sensed)

    def _read(self) -> None:
        """Each position is read once for each question, so that ESC and the mouse keep working."""
        while (occasion := (self._sensors.changed_at, self._question())) != self._last_read:
            self._last_read = occasion
            if self._device.view.in_menu:
                return
            vacated = self._orientation.contents(dict.fromkeys(self._vacated)).keys()
            Reading(self._device, self._sensed, vacated, self._in_step).enter()
            stones = self._device.view.scene.pieces
            if matches(stones, self._sensed):
                self._in_step, self._agreed, self._vacated = True, stones, set()

    def _question(self) -> object:
        """Changes whenever the same stones could mean something new."""
        view = self._device.view
        situation = view.scene.situation
        prompt = view.scene.route if situation in PROMPTS else ()
        return view.position, prompt, view.is_entering, view.in_menu, situation in SETTING_UP

    def _end_chain(self) -> None:
        view = self._device.view
        path = view.scene.path
        if view.is_entering and len(path) > 1 and matches(view.scene.pieces, self._sensed):
            self._device.press(path[-1])

    def _complaint(self, rested: float) -> tuple[Square, ...]:
        view = self._device.view
        if view.scene.situation in (*SETTING_UP, Situation.GAME_OVER):
            return ()
        if matches(view.position.pieces, self._sensed):
            return ()  # Also while a move is half entered with the mouse.
        difference = Difference.between(view.scene.pieces, self._sensed)
        patience = PATIENCE_WITH_STONE_IN_HAND if difference.in_hand and self._in_step else PATIENCE
        return difference.squares if self.wrong_squares or rested >= patience else ()


def _stays_in_step(before: View, after: View, agreed: Pieces) -> bool:
    """Whether stones that lag behind what the keys have just done cannot look like a move.

    After a take-back they would look like the very move that was taken back.
    """
    if before.scene.situation in SETTING_UP:
        return False
    harmless = [before.position.pieces, agreed]
    if before.scene.situation is Situation.COMPUTER_MOVE:
        harmless.append(half_moved(before.position.pieces, before.scene.route))
    return after.position.pieces in harmless
