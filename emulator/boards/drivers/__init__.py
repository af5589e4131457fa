"""One file for each wire protocol: bytes in, reports out, with no port and no clock inside."""

from emulator.boards.drivers.certabo import Certabo
from emulator.boards.drivers.chesslink import ChessLink
from emulator.boards.drivers.dgt import Dgt, Revelation
from emulator.boards.drivers.driver import Driver
from emulator.boards.drivers.line import Line

DRIVERS: dict[str, type[Driver]] = {
    "dgt": Dgt,
    "chesslink": ChessLink,
    "certabo": Certabo,
    "line": Line,
    "revelation": Revelation,
}
