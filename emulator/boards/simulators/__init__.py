"""The boards' side of each protocol. They share no encoding with the drivers that they test."""

from collections.abc import Callable
from functools import partial

from emulator.boards.simulators.certabo import CertaboBoard, RgbBoard, SentioBoard
from emulator.boards.simulators.chesslink import ChessLinkBoard
from emulator.boards.simulators.dgt import BLUETOOTH_SCAN_TIME, DgtBoard, RevelationBoard
from emulator.boards.simulators.line import PressBoard, ReedBoard
from emulator.boards.simulators.simulator import Simulator

SIMULATORS: dict[str, dict[str, Callable[[], Simulator]]] = {
    "dgt": {"plain": DgtBoard, "bluetooth": partial(DgtBoard, BLUETOOTH_SCAN_TIME)},
    "chesslink": {"plain": ChessLinkBoard},
    "certabo": {"plain": CertaboBoard, "rgb": RgbBoard, "sentio": SentioBoard},
    "line": {"plain": PressBoard, "reed": ReedBoard},
    "revelation": {"plain": RevelationBoard},
}
"""By protocol and model."""
