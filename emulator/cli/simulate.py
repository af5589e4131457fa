"""`m800 simulate`"""

import os
from contextlib import closing

import click

from emulator.boards.drivers import DRIVERS
from emulator.boards.simulators import MODELS
from emulator.boards.simulators.dgt import DgtBoard
from emulator.boards.simulators.dgt_clock import Dgt3000
from emulator.boards.simulators.simulator import Simulator
from emulator.cli.board_options import unfit_game
from emulator.cli.messages import warn_on_stderr
from emulator.device.device import Device
from emulator.device.power_on import PowerOnOptions
from emulator.device.script import read_lines
from firmware_sim.core.errors import FailureError, MalformedError
from firmware_sim.core.texts import Text

_MODELS = ["plain", *(name for name in MODELS if name not in DRIVERS)]

_NO_TERMINAL = Text("simulate needs a pseudo-terminal, as Linux, macOS and WSL have")
_OTHER_MODEL = Text("the model {model} goes only with {kind}")
_NO_CLOCK = Text("--clock goes only with dgt and revelation")


@click.command()
@click.argument("kind", type=click.Choice(list(DRIVERS), case_sensitive=False))
@click.option("--game", metavar="NAME", help="Set the pieces up for this game; normally halma.")
@click.option(
    "--model",
    type=click.Choice(_MODELS, case_sensitive=False),
    default="plain",
    help="bluetooth for dgt; le for chesslink; rgb or sentio for certabo; reed for line.",
)
@click.option("--reed", is_flag=True, help="The same as --model reed.")
@click.option("--clock", is_flag=True, help="For dgt and revelation: plug a DGT 3000 in.")
@click.option("--seed", type=int, default=1, metavar="N", help="For a drawn start and for clumsy.")
def simulate(kind: str, game: str | None, model: str, reed: bool, clock: bool, seed: int) -> None:
    """Act as a board on a pseudo-terminal, moved by typed commands.

    The first line says how to connect from a second terminal. Type help for the commands.

    \b
    Examples:
      m800 simulate chesslink
      m800 simulate dgt --game chess --clock
    """
    board = _board(kind, "reed" if reed else model, clock)
    view = Device(PowerOnOptions(game=game, seed=seed, humans=2)).view
    rules, start = view.rules, view.position
    if not board.sensing.can_play(rules):
        raise MalformedError(unfit_game(board.sensing, rules.name))
    if os.name != "posix":
        raise FailureError(_NO_TERMINAL)
    from emulator.boards.simulators.commands import SimulatorCommands
    from emulator.boards.simulators.pseudo_terminal import PtyTabletop

    options = f" --game {rules.name}"
    options += f" --seed {seed}" * (start.pieces != rules.start().pieces)
    with closing(PtyTabletop(kind, board, rules, click.echo)) as table:
        interpreter = SimulatorCommands(table, start, seed, click.echo)
        command = f"m800 --board {kind} --port {table.port}{options}"
        click.echo(f"{table.terminal} is the board. Connect: {command}")
        click.echo("Type a move's squares, or help.")
        table.switch_on()
        for line in read_lines(click.open_file("-", encoding="utf-8-sig")):
            if line.strip().lower() in ("quit", "exit"):
                return
            try:
                interpreter.obey(line)
            except MalformedError as error:
                warn_on_stderr(error.cause)


def _board(kind: str, model: str, clock: bool) -> Simulator:
    wanted = MODELS[kind if model == "plain" else model]
    if wanted.kind != kind:
        raise MalformedError(_OTHER_MODEL.given(model=model, kind=wanted.kind))
    board = wanted.make()
    if clock:
        if not isinstance(board, DgtBoard):
            raise MalformedError(_NO_CLOCK)
        board.clock = Dgt3000()
    return board
