"""The options that attach a physical board."""

import math
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass

import click

from emulator.app.attachment import Attachment
from emulator.boards.drivers import DRIVERS
from emulator.boards.physical_board import PhysicalBoard
from emulator.boards.tracker import QUIET_TIME
from emulator.device.device import Device
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.texts import Text
from firmware_sim.games import NAMES, rules_named
from firmware_sim.machine.events import Trouble

BOARD_KIND = click.Choice(list(DRIVERS), case_sensitive=False)

_TURNED = {"auto": None, "normal": False, "turned": True}

BOARD_OPTIONS = [
    click.Option(["--board"], type=BOARD_KIND, help="Play on a physical board of this kind."),
    click.Option(
        ["--port"], metavar="PORT", help="The board's port or pyserial URL, if there are several."
    ),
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

_HINTS = {
    Trouble.BOARD_GONE: Text(
        "lost the board on {port}: its cable is out, or another program reads the port. "
        "The game is kept, and goes on when the board is back"
    ),
    Trouble.BOARD_SILENT: Text(
        "the board on {port} is silent. Check its power and cable, and that --board {board} and "
        "--port are right"
    ),
    Trouble.NEEDS_START_POSITION: Text(
        "set up the start position, so that the pieces can be learnt"
    ),
}
_UNFIT = Text(
    "a board that senses pieces has 8x8 squares and a chess set, which cannot hold {game}; with"
    " --game, choose one of {fitting}"
)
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


@contextmanager
def attached_board(
    device: Device, options: BoardOptions, warn: Callable[[Text], None]
) -> Iterator[Attachment | None]:
    _check(options, device)
    if options.board is None:
        yield None
        return
    # Only here, so that nobody without a board waits for pyserial to load.
    from emulator.boards.link import Link
    from emulator.boards.ports import BoardPort, only_candidate

    driver = DRIVERS[options.board]
    port = BoardPort(options.port or only_candidate(), driver.baud_rate)

    def hint(trouble: Trouble) -> None:
        if trouble is Trouble.GAME_UNFIT:
            warn(unfit_game(device.view.game))
        elif text := _HINTS.get(trouble):
            warn(text.given(port=port.name, board=options.board))

    with closing(Link(port.open(), port.reopen)) as link:
        board = PhysicalBoard(
            device,
            driver,
            link,
            on_trouble=hint,
            turned=_TURNED[options.orientation or "auto"],
            quiet_time=QUIET_TIME if options.quiet_time is None else options.quiet_time,
        )
        with closing(board):
            yield board


def unfit_game(game: str) -> Text:
    fitting = ", ".join(name for name in NAMES if rules_named(name).chess_set)
    return _UNFIT.given(game=game, fitting=fitting)


def _check(options: BoardOptions, device: Device) -> None:
    if options.board is None:
        if options != BoardOptions():
            raise MalformedError(_NEED_A_BOARD)
    elif DRIVERS[options.board].always_senses_pieces and device.view.rules.chess_set is None:
        raise MalformedError(unfit_game(device.view.game))
    if math.isnan(options.quiet_time or 0):
        raise MalformedError(_NO_SECONDS)
    if options.port == "":
        raise MalformedError(_EMPTY_PORT)
