"""Keeps the game and the pieces on a board together: when to read them, and when to complain."""

from emulator.boards import presses
from emulator.boards.orientation import Orientation
from emulator.boards.picture import Picture
from emulator.boards.question import Question
from emulator.boards.reading import Begun, Made, Reading
from emulator.boards.sensors import Sensors
from emulator.boards.setting_up import copied
from emulator.device.device import Device
from firmware_sim.core.position import Piece, Pieces
from firmware_sim.core.rules import ChessSet
from firmware_sim.machine.events import Arranged, Notice, Trouble

QUIET_TIME = 1.5
"""Seconds that a stone must rest to end a chain that could go on."""

PATIENCE = 2.0
"""Seconds before wrong squares are named."""

PATIENCE_IN_MID_MOVE = 4.0


class Tracker:
    """Time is an argument, in seconds."""

    def __init__(
        self, device: Device, orientation: Orientation, settling_time: float, quiet_time: float
    ) -> None:
        self.complaint = Notice()
        self._device = device
        self._orientation = orientation
        self._settling_time = settling_time
        self._quiet_time = quiet_time
        self._sensors = Sensors()
        self._position = device.view.position
        self._agreed: Pieces | None = None
        """The last position that board and game had in common."""
        self._last_compared: object = None
        self._last_read: object = None
        self._last_judged: object = None
        self._verdict = Notice(), PATIENCE

    def sense(self, scan: Pieces, now: float) -> None:
        """Take in a scan, with the squares as the hardware names them."""
        self._sensors.advance(now)
        self._compare()
        self._sensors.scan(scan, now)

    def lose_board(self) -> None:
        self._sensors.lose()
        self.complaint = Notice()

    def forget_pieces(self) -> None:
        """They will look different, although no hand has moved them."""
        self._sensors = Sensors()

    def advance(self, now: float) -> None:
        self._sensors.advance(now)
        self._compare()
        rested = self._sensors.rested(now)
        if not self._can_follow or rested < self._settling_time:
            return
        self._read()
        view = self._device.view
        if rested >= self._quiet_time and view.stop and self._picture.shows(view.scene.pieces):
            self._device.press(view.stop.target)
        complaint, patience = self._judge()
        if self.complaint.trouble or rested >= patience:
            self.complaint = complaint

    def read_at_once(self, now: float) -> None:
        """The hand is at the keys, so the pieces are where they are meant to be."""
        self._sensors.advance(now, bounce_time=0)
        self._compare()
        if self._can_follow:
            self._read()

    @property
    def _can_follow(self) -> bool:
        return self._sensors.is_live and self._device.view.rules.chess_set is not None

    @property
    def _reported(self) -> Pieces:
        pieces = self._sensors.pieces
        if self._device.view.rules.chess_set is ChessSet.BY_KIND:
            return pieces
        return {square: Piece(piece.side) for square, piece in pieces.items()}

    @property
    def _picture(self) -> Picture:
        contents = self._orientation.contents
        return Picture(contents(self._reported), contents(self._sensors.touched))

    def _compare(self) -> None:
        """Notice at once when board and game agree, for the next move may follow straight away."""
        view, sensors = self._device.view, self._sensors
        question = Question.of(view)
        occasion = sensors.pieces, question, self._can_follow
        if occasion == self._last_compared:
            return
        self._last_compared = occasion
        if question.is_setting_up or view.position is not self._position:
            self._position = view.position
            sensors.touched.clear()  # The keys have been at work since.
        if question.is_setting_up:
            self._agreed = None
        elif self._can_follow:
            self._orientation.recognise(self._reported, (view.position.pieces, view.start))
            if self._picture.shows(view.position.pieces):
                self._agreed = view.position.pieces

    def _read(self) -> None:
        """Each picture is read once for each question, so that ESC and the mouse keep working."""
        may_amend = True
        while (occasion := (self._sensors.changed_at, self._question)) != self._last_read:
            self._last_read = occasion
            if self._question.in_menu:
                return
            self._enter(may_amend)
            may_amend = False
            view = self._device.view
            if view.position is not self._position:
                self._position, self._agreed = view.position, view.position.pieces
            if self._picture.shows(view.scene.pieces):
                self._sensors.touched.clear()

    @property
    def _question(self) -> Question:
        return Question.of(self._device.view)

    def _enter(self, may_amend: bool) -> None:
        device, view, picture = self._device, self._device.view, self._picture
        if self._question.is_setting_up:
            if not picture.shows(view.scene.pieces):
                device.rearrange(Arranged(copied(view, picture)))
            return
        match Reading(view, picture, self._agreed).meaning(may_amend=may_amend):
            case Made() as made:
                presses.finish(device, made, picture)
            case Begun() as begun:
                presses.follow(device, begun)
            case None:
                if picture.touched and picture.shows(view.position.pieces):
                    presses.give_up(device)
            case rearrangement:
                device.rearrange(rearrangement)

    def _judge(self) -> tuple[Notice, float]:
        """What there is to complain of, and after how long."""
        view = self._device.view
        if self._question.is_setting_up or view.outcome:
            return Notice(), 0
        if (occasion := (self._last_read, view.scene.pieces, view.scene.path)) != self._last_judged:
            self._last_judged, picture = occasion, self._picture
            reading = Reading(view, picture, self._agreed)
            self._verdict = Notice(), 0
            if (wanted := reading.wanted()) is not None:
                squares = tuple(sorted(picture.differences(wanted)))
                notice = Notice(Trouble.WRONG_SQUARES, squares, wanted, picture.pieces)
                is_unfinished = reading.could_be_unfinished()
                self._verdict = notice, PATIENCE_IN_MID_MOVE if is_unfinished else PATIENCE
        return self._verdict
