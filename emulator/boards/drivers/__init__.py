"""One file for each protocol: bytes in, reports out, and no I/O (https://sans-io.readthedocs.io)."""

from emulator.boards.drivers.certabo import Certabo
from emulator.boards.drivers.chesslink import ChessLink
from emulator.boards.drivers.chessnut import Chessnut
from emulator.boards.drivers.dgt import Dgt, Revelation
from emulator.boards.drivers.driver import Driver
from emulator.boards.drivers.line import LineProtocol

DRIVERS: dict[str, type[Driver]] = {
    "dgt": Dgt,
    "chesslink": ChessLink,
    "certabo": Certabo,
    "line": LineProtocol,
    "revelation": Revelation,
    "chessnut": Chessnut,
}
"""By the kind of board, as `--board` names it."""


def kind_advertised_as(name: str) -> str | None:
    """The kind of board that has this name over Bluetooth LE, if any."""
    for kind, driver in DRIVERS.items():
        if driver.gatt and name.upper().startswith(driver.gatt.names):
            return kind
    return None
