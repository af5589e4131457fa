"""Keeps the game and the pieces on a board together: when to read them, and when to complain."""

from emulator.boards.drivers.driver import Driver
from emulator.boards.tracker import presses
from emulator.boards.tracker.orientation import Orientation
from emulator.boards.tracker.recognition import (
    Expectation,
    MoveBegun,
    MoveMade,
    MoveRecogniser,
    TooEarly,
)
from emulator.boards.tracker.sensing import Debouncer, SensedPosition
from emulator.device.device import Device
from firmware_sim.core.position import Piece, Pieces
from firmware_sim.core.rules import ChessSet
from firmware_sim.machine.events import Notice, Trouble

QUIET_TIME = 1.5
"""Seconds for which the pieces must rest to end a move that could go on."""

PATIENCE = 2.0
"""Seconds before wrong squares are named."""

PATIENCE_IN_MID_MOVE = 4.0


class Tracker:
    """Enters the moves that a board's scans show. Time is an argument, in seconds."""

    def __init__(self, device: Device, orientation: Orientation, quiet_time: float) -> None:
        self.settling_time = Driver.settling_time
        self.complaint = Notice()
        """The wrong squares, once they have been wrong for long enough."""
        self._device = device
        self._orientation = orientation
        self._quiet_time = quiet_time
        self._debouncer = Debouncer()
        self._position = device.view.position
        self._agreed: Pieces | None = None
        """The last position that board and game had in common."""
        self._awaits_quiet = False
        # Each of these three jobs is done again only when its inputs have changed.
        self._last_compared: object = None
        self._last_read: object = None
        self._last_judged: object = None
        self._verdict = Notice(), PATIENCE

    def sense(self, scan: Pieces, now: float) -> None:
        """Take in a scan, with the squares as the hardware names them."""
        self._debouncer.advance(now)
        self._compare()
        self._debouncer.scan(scan, now)

    def lose_board(self) -> None:
        """Stop following until the next scan. What has changed by then counts as played."""
        self._debouncer.lose()
        self.complaint = Notice()

    def forget_pieces(self) -> None:
        """Start afresh with the next scan, which will differ although no hand has been at work."""
        self._debouncer = Debouncer()

    def advance(self, now: float) -> None:
        self._debouncer.advance(now)
        self._compare()
        still = self._debouncer.seconds_still(now)
        if not self._debouncer.is_live or still < self.settling_time:
            return
        is_quiet = still >= self._quiet_time
        self._read(is_quiet)
        view = self._device.view
        if is_quiet and view.move_if_stopped and self._sensed.shows(view.scene.pieces):
            self._device.press(view.move_if_stopped.target)
        complaint, patience = self._judge()
        if self.complaint.trouble or still >= patience:
            self.complaint = complaint

    def read_at_once(self, now: float) -> None:
        """Read the pieces without waiting, since the hand has gone on to the keys."""
        self._debouncer.advance(now, bounce_time=0)
        self._compare()
        if self._debouncer.is_live:
            self._read(is_quiet=True)

    @property
    def _reported(self) -> Pieces:
        """The debounced pieces, without their kinds unless the game goes by them."""
        pieces = self._debouncer.pieces
        if self._device.view.rules.chess_set is ChessSet.BY_KIND:
            return pieces
        return {square: Piece(piece.side) for square, piece in pieces.items()}

    @property
    def _sensed(self) -> SensedPosition:
        """The pieces on the game's squares, without any spare counters beside a small board."""
        contents, board = self._orientation.contents, self._device.view.board
        pieces = {at: piece for at, piece in contents(self._reported).items() if at in board}
        touched = {
            at: time for at, time in contents(self._debouncer.touched).items() if at in board
        }
        return SensedPosition(pieces, touched)

    @property
    def _expected(self) -> Expectation:
        return Expectation.of(self._device.view)

    def _compare(self) -> None:
        """Notice at once when board and game agree, for the next move may follow straight away."""
        view, debouncer, expected = self._device.view, self._debouncer, self._expected
        inputs = debouncer.pieces, expected, debouncer.is_live
        if inputs == self._last_compared:
            return
        self._last_compared = inputs
        if expected.is_setting_up or view.position is not self._position:
            self._position = view.position
            debouncer.touched.clear()  # The keys have been at work since.
        if expected.is_setting_up:
            self._agreed = None
        elif debouncer.is_live:
            self._orientation.recognise(self._reported, (view.position.pieces, view.start_pieces))
            if self._sensed.shows(view.position.pieces):
                self._agreed = view.position.pieces

    def _read(self, is_quiet: bool) -> None:
        """Read the pieces once for each expectation, so that ESC and the mouse keep working."""
        if is_quiet and self._awaits_quiet:
            self._last_read = None
        may_amend = True
        while (inputs := (self._debouncer.changed_at, self._expected)) != self._last_read:
            self._last_read, self._awaits_quiet = inputs, False
            if self._expected.in_menu:
                return
            self._enter(may_amend, is_quiet)
            may_amend = False
            view = self._device.view
            if view.position is not self._position:
                self._position, self._agreed = view.position, view.position.pieces
            if self._sensed.shows(view.scene.pieces):
                self._debouncer.touched.clear()

    def _enter(self, may_amend: bool, is_quiet: bool) -> None:
        device, view, sensed = self._device, self._device.view, self._sensed
        if self._expected.is_setting_up:
            presses.copy_set_up(device, sensed)
            return
        recogniser = MoveRecogniser(view, sensed, self._agreed)
        match recogniser.recognise(may_amend=may_amend, is_quiet=is_quiet):
            case MoveMade() as made:
                presses.finish_move(device, made, sensed)
            case MoveBegun() as begun:
                presses.follow_move(device, begun)
            case TooEarly():
                self._awaits_quiet = True
            case None:
                if sensed.touched and sensed.shows(view.position.pieces):
                    presses.cancel_move(device)
            case rearrangement:
                device.rearrange(rearrangement)

    def _judge(self) -> tuple[Notice, float]:
        """What there is to complain of, and after how long."""
        view = self._device.view
        if self._expected.is_setting_up or view.outcome or self._awaits_quiet:
            return Notice(), 0
        if (inputs := (self._last_read, view.scene.pieces, view.scene.path)) != self._last_judged:
            self._last_judged, sensed = inputs, self._sensed
            recogniser = MoveRecogniser(view, sensed, self._agreed)
            self._verdict = Notice(), 0
            if (wanted := recogniser.nearest_right_position()) is not None:
                squares = tuple(sorted(sensed.differences(wanted)))
                notice = Notice(Trouble.WRONG_SQUARES, squares, wanted, sensed.pieces)
                is_unfinished = recogniser.could_be_unfinished()
                self._verdict = notice, PATIENCE_IN_MID_MOVE if is_unfinished else PATIENCE
        return self._verdict
