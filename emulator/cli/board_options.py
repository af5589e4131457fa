"""The options that connect a physical board, and what the command line says about it."""

import math
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace

import click

from emulator.boards.connection import Connection
from emulator.boards.drivers import DRIVERS
from emulator.boards.drivers.driver import Sensing
from emulator.boards.tracker.tracker import QUIET_TIME
from emulator.device.device import Device
from emulator.device.memory_format import BoardAddress
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.texts import Text
from firmware_sim.games import NAMES, rules_named
from firmware_sim.machine.events import Trouble

_AUTO = "auto"
_TURNED = {_AUTO: None, "normal": False, "turned": True}

BOARD_KIND = click.Choice([*DRIVERS, _AUTO], case_sensitive=False)
PORT_OPTION = click.Option(
    ["--port"],
    metavar="PORT",
    help="The board's port, pyserial URL, or Bluetooth name or address, if there are several.",
)
BOARD_OPTIONS = [
    click.Option(
        ["--board"], type=BOARD_KIND, help="Play on a physical board; auto finds out its kind."
    ),
    PORT_OPTION,
    click.Option(
        ["--quiet-time"],
        type=click.FloatRange(min=0),
        metavar="SECONDS",
        help=f"A stone that rests this long ends a chain; normally {QUIET_TIME}.",
    ),
    click.Option(
        ["--orientation"],
        type=click.Choice(list(_TURNED), case_sensitive=False),
        help="Which way round the board lies; normally auto.",
    ),
]

_LOST = Text(
    "lost the board on {port}: its cable is out, or another program reads the port. "
    "The game is kept, and goes on when the board is back"
)
_LOST_RADIO = Text(
    "lost the board {port}: it is switched off or too far away. "
    "The game is kept, and goes on when the board is back"
)
_SILENT = Text(
    "the board on {port} is silent. Check its power and cable, and that --board {board} and "
    "--port are right"
)
_SET_UP = Text("set up the start position, so that the pieces can be learnt")
_UNFIT = {
    Sensing.PIECES: Text(
        "a board that senses pieces has 8x8 squares and a chess set, which cannot hold {game}; with"
        " --game, choose one of {fitting}"
    ),
    Sensing.PRESENCE: Text(
        "a board that senses presence has 8x8 squares, which cannot hold {game}; with --game,"
        " choose one of {fitting}"
    ),
}
_NEED_A_BOARD = Text("--port, --quiet-time and --orientation need --board")
_NO_SECONDS = Text("--quiet-time needs a number of seconds")
_EMPTY_PORT = Text("--port is empty; `m800 ports` lists the ports")


@dataclass(frozen=True)
class BoardOptions:
    """One field for each of BOARD_OPTIONS."""

    board: str | None = None
    port: str | None = None
    quiet_time: float | None = None
    orientation: str | None = None

    def address(self) -> BoardAddress:
        """The board that they mean. Finding one over Bluetooth takes a few seconds."""
        from emulator.boards.discovery import locate  # It brings in pyserial.

        if self.port == "":
            raise MalformedError(_EMPTY_PORT)
        address = locate(None if self.board == _AUTO else self.board, self.port)
        return replace(address, turned=_TURNED[self.orientation or _AUTO])


@contextmanager
def board_connection(
    device: Device, options: BoardOptions, warn: Callable[[Text], None]
) -> Iterator[Connection]:
    """The device's connection, with the board that the options name or with none yet."""
    _check(options, device)
    if options.board is None:
        with closing(Connection(device)) as connection:
            yield connection
        return
    quiet_time = QUIET_TIME if options.quiet_time is None else options.quiet_time
    with closing(_WarningConnection(device, quiet_time, warn)) as connection:
        address = options.address()
        connection.connect(address, is_awaited=True, must_open=options.board != _AUTO)
        connection.service()
        yield connection


def unfit_game(sensing: Sensing, game: str) -> Text:
    fitting = ", ".join(name for name in NAMES if sensing.can_play(rules_named(name)))
    return _UNFIT[sensing].given(game=game, fitting=fitting)


class _WarningConnection(Connection):
    """A connection that gives one warning each time that a new trouble begins."""

    def __init__(self, device: Device, quiet_time: float, warn: Callable[[Text], None]) -> None:
        super().__init__(device, quiet_time)
        self._warn = warn
        self._warning: Text | None = None

    def service(self) -> None:
        super().service()
        earlier, self._warning = self._warning, self._present_warning()
        if self._warning and self._warning != earlier:
            self._warn(self._warning)

    def _present_warning(self) -> Text | None:
        link, view = self.link, self._device.view
        if link is None:
            return None
        if link.problem:
            return link.problem
        match view.notice.trouble:
            case Trouble.BOARD_GONE if link.has_been_up and not link.is_probing:
                return (_LOST_RADIO if link.is_wireless else _LOST).given(port=link.address.port)
            case Trouble.BOARD_SILENT:
                return _SILENT.given(port=link.address.port, board=link.address.kind)
            case Trouble.NEEDS_START_POSITION:
                return _SET_UP
            case Trouble.GAME_UNFIT if link.sensing:
                return unfit_game(link.sensing, view.game)
        return link.driver.advice if link.driver else None


def _check(options: BoardOptions, device: Device) -> None:
    if options.board is None and options != BoardOptions():
        raise MalformedError(_NEED_A_BOARD)
    if driver := DRIVERS.get(options.board or ""):
        view = device.view
        if not any(sensing.can_play(view.rules) for sensing in driver.sensing):
            raise MalformedError(unfit_game(driver.sensing[-1], view.game))
    if math.isnan(options.quiet_time or 0):
        raise MalformedError(_NO_SECONDS)
