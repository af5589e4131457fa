"""The boards' side of each protocol. They share no encoding with the drivers that they test."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from emulator.boards.simulators.certabo import CertaboBoard, RgbBoard, SentioBoard
from emulator.boards.simulators.chesslink import ChessLinkBoard
from emulator.boards.simulators.chessnut import ChessnutBoard
from emulator.boards.simulators.dgt import BLUETOOTH_SCAN_TIME, DgtBoard, RevelationBoard
from emulator.boards.simulators.line import PressBoard, ReedBoard
from emulator.boards.simulators.simulator import Simulator


class Model(NamedTuple):
    kind: str
    """Its driver."""
    make: Callable[[], Simulator]


MODELS = {
    "chessnut": Model("chessnut", ChessnutBoard),
    "chesslink": Model("chesslink", ChessLinkBoard),
    "le": Model("chesslink", partial(ChessLinkBoard, is_wireless=True)),
    "dgt": Model("dgt", DgtBoard),
    "bluetooth": Model("dgt", partial(DgtBoard, BLUETOOTH_SCAN_TIME)),
    "revelation": Model("revelation", RevelationBoard),
    "certabo": Model("certabo", CertaboBoard),
    "rgb": Model("certabo", RgbBoard),
    "sentio": Model("certabo", SentioBoard),
    "line": Model("line", PressBoard),
    "reed": Model("line", ReedBoard),
}
"""The plain model of each kind has the kind's name."""
