"""A DGT e-Board with pawns for stones."""

from emulator.boards.grid import SQUARES
from emulator.boards.simulators.simulator import Simulator
from emulator.view import Side

_PAWNS = {Side.WHITE: 0x01, Side.BLACK: 0x07}

_IDLE, _SEND_BOARD = 0x40, 0x42
_UPDATE_MODES = (0x43, 0x44, 0x4B)
_BOARD, _CHANGE = 0x86, 0x8E
_FIXED_ANSWERS = {0x45: (0x91, b"01025"), 0x47: (0x92, b"m800 simulator"), 0x4D: (0x93, b"\3\n")}


class DgtBoard(Simulator):
    def power_on(self) -> None:
        super().power_on()
        self._reports_changes = False
        self._scanned = self._fields()

    def exchange(self, heard: bytes, now: float) -> bytes:
        before, self._scanned = self._scanned, self._fields()
        changes = (
            _message(_CHANGE, bytes([field, piece]))
            for field, piece in enumerate(self._scanned)
            if piece != before[field] and self._reports_changes
        )
        return b"".join([*changes, *map(self._obey, heard)])

    def _obey(self, command: int) -> bytes:
        if command == _SEND_BOARD:
            return _message(_BOARD, self._scanned)
        if command in _FIXED_ANSWERS:
            return _message(*_FIXED_ANSWERS[command])
        if command in (_IDLE, *_UPDATE_MODES):
            self._reports_changes = command != _IDLE
        return b""

    def _fields(self) -> bytes:
        return bytes(_PAWNS[self.stones[at].side] if at in self.stones else 0 for at in SQUARES)


def _message(kind: int, data: bytes) -> bytes:
    return bytes([kind, *divmod(3 + len(data), 128)]) + data
