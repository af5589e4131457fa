"""A DGT e-Board, which scans its squares one after another, and the Revelation II."""

from emulator.boards.simulators.dgt_clock import BUTTONS, Dgt3000
from emulator.boards.simulators.simulator import Simulator
from emulator.boards.squares import SQUARES
from firmware_sim.core.board import Side
from firmware_sim.machine.events import Key

BLUETOOTH_SCAN_TIME = 0.5

_FIRST_CODES = {Side.WHITE: 0x01, Side.BLACK: 0x07}
_KINDS = "PRNBKQ"

_IDLE, _SEND_CLOCK, _SEND_BOARD = 0x40, 0x41, 0x42
_UPDATE, _UPDATE_BOARD, _UPDATE_NICE = 0x43, 0x44, 0x4B
_FOR_CLOCK, _FOR_LIGHTS = 0x2B, 0x60
_BOARD, _CLOCK, _CHANGE = 0x86, 0x8D, 0x8E
_FIXED_ANSWERS = {
    0x45: (0x91, b"01025"),
    0x46: (0x90, b"\x08\x01"),
    0x47: (0x92, b"m800 simulator"),
    0x4C: (0xA0, bytes([100, 0x7F, 0x7F, 0, 0, 0, 0, 0, 0])),
    0x4D: (0x93, bytes([3, 10])),
    0x55: (0xA2, b"0000001025"),
}
_NO_CLOCK = bytes(6) + b"\x20"


class DgtBoard(Simulator):
    def __init__(self, scan_time: float = 0.25) -> None:
        self.clock: Dgt3000 | None = None
        self.reading_time = 0.8 + scan_time
        self.is_wireless = scan_time == BLUETOOTH_SCAN_TIME
        self._scan_time = scan_time
        super().__init__()

    def power_on(self) -> None:
        super().power_on()
        self._mode = _IDLE
        self._heard = b""
        self._scanned: bytearray | None = None
        self._slot = 0
        self._clock_state = _NO_CLOCK
        self._clock_told_at = 0.0

    @property
    def keys(self) -> tuple[Key, ...]:
        return tuple(BUTTONS) if self.clock else ()

    def press(self, key: Key) -> None:
        assert self.clock
        self.clock.press(key)

    def exchange(self, heard: bytes, now: float) -> bytes:
        said = self._scan(now)
        self._heard += heard
        while command := self._next_command():
            said += self._obey(command, now)
        return said + self._clock_news(now)

    def _next_command(self) -> bytes:
        """The next whole command. Two kinds have a count after them, and that many bytes."""
        heard, length = self._heard, 1
        if heard[:1] and heard[0] in (_FOR_CLOCK, _FOR_LIGHTS):
            length = 2 + sum(heard[1:2])
        if len(heard) < length:
            return b""
        self._heard = heard[length:]
        return heard[:length]

    def _obey(self, command: bytes, now: float) -> bytes:
        code = command[0]
        if code == _SEND_BOARD:
            return _message(_BOARD, bytes(self._scanned or b""))
        if code == _SEND_CLOCK:
            return _message(_CLOCK, self.clock.state(now) if self.clock else _NO_CLOCK)
        if code in _FIXED_ANSWERS:
            return _message(*_FIXED_ANSWERS[code])
        if code in (_IDLE, _UPDATE, _UPDATE_BOARD, _UPDATE_NICE):
            self._mode = code
        elif code == _FOR_CLOCK and self.clock:
            self.clock.obey(command[3:-1], now)
        elif code == _FOR_LIGHTS:
            self._light(command[2:-1])
        return b""

    def _light(self, data: bytes) -> None:
        """A plain board has no lights."""

    def _scan(self, now: float) -> bytes:
        """Scan the squares that are due. So a piece can arrive before it is seen to leave."""
        first, self._slot = self._slot, int(now / self._scan_time * len(SQUARES))
        if self._scanned is None:
            self._scanned = bytearray(map(self._code, range(len(SQUARES))))
        said = b""
        for slot in range(max(first, self._slot - len(SQUARES)), self._slot):
            field = slot % len(SQUARES)
            if (code := self._code(field)) != self._scanned[field]:
                self._scanned[field] = code
                said += _message(_CHANGE, bytes([field, code])) * (self._mode != _IDLE)
        return said

    def _code(self, field: int) -> int:
        piece = self.pieces.get(SQUARES[field])
        return _FIRST_CODES[piece.side] + _KINDS.index(piece.kind) if piece and piece.side else 0

    def _clock_news(self, now: float) -> bytes:
        news = self.clock.take_acknowledgements() if self.clock else []
        state = self.clock.state(now) if self.clock else _NO_CLOCK
        if state != self._clock_state or (self._mode == _UPDATE and now >= self._clock_told_at + 1):
            self._clock_state, self._clock_told_at = state, now
            news.append(state)
        self.text = self.clock.shown(now) if self.clock else ""
        is_told = self._mode in (_UPDATE, _UPDATE_NICE)
        return b"".join(_message(_CLOCK, data) for data in news if is_told)


class RevelationBoard(DgtBoard):
    def _light(self, data: bytes) -> None:
        match tuple(data):
            case (0, 0x40, _):
                self.lights = frozenset()
            case (0 | 1 as on, *fields):
                squares = {SQUARES[field] for field in fields if field < len(SQUARES)}
                self.lights = self.lights | squares if on else self.lights - squares


def _message(kind: int, data: bytes) -> bytes:
    return bytes([kind, *divmod(3 + len(data), 128)]) + data
