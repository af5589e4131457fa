"""The boards' side of each protocol. They share no encoding with the drivers that they test."""

from emulator.boards.simulators.certabo import CertaboBoard
from emulator.boards.simulators.chesslink import ChessLinkBoard
from emulator.boards.simulators.dgt import DgtBoard
from emulator.boards.simulators.line import PressBoard
from emulator.boards.simulators.simulator import Simulator

SIMULATORS: dict[str, type[Simulator]] = {
    "dgt": DgtBoard,
    "chesslink": ChessLinkBoard,
    "certabo": CertaboBoard,
    "line": PressBoard,
}
