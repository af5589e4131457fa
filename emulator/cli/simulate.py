"""`m800 simulate`"""

import os
from contextlib import closing

import click

from emulator.boards.simulators import SIMULATORS
from emulator.boards.simulators.dgt import DgtBoard
from emulator.boards.simulators.dgt_clock import Dgt3000
from emulator.boards.simulators.line import PressBoard
from emulator.boards.simulators.simulator import Simulator
from emulator.cli.board_options import BOARD_KIND, unfit_game
from emulator.cli.messages import warn_on_stderr
from emulator.device.device import Device
from emulator.device.power_on import Options
from emulator.device.script import read_lines
from firmware_sim.core.errors import FailureError, MalformedError
from firmware_sim.core.texts import Text

_MODELS = list(dict.fromkeys(model for models in SIMULATORS.values() for model in models))

_NO_TERMINAL = Text("simulate needs a pseudo-terminal, as Linux, macOS and WSL have")
_OTHER_MODEL = Text("the model {model} goes only with {kind}")
_NO_CLOCK = Text("--clock goes only with dgt and revelation")


@click.command()
@click.argument("kind", type=BOARD_KIND)
@click.option("--game", metavar="NAME", help="Set the pieces up for this game; normally halma.")
@click.option(
    "--model",
    type=click.Choice(_MODELS, case_sensitive=False),
    default="plain",
    help="bluetooth for dgt; rgb or sentio for certabo; reed for line.",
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
    view = Device(Options(game=game, seed=seed, humans=2)).view
    rules, start = view.rules, view.position
    if not (rules.chess_set or isinstance(board, PressBoard)):
        raise MalformedError(unfit_game(rules.name))
    if os.name != "posix":
        raise FailureError(_NO_TERMINAL)
    from emulator.boards.simulators.bench import Bench
    from emulator.boards.simulators.player import Player

    options = f" --game {rules.name}" * bool(game)
    options += f" --seed {seed}" * (start.pieces != rules.start().pieces)
    with closing(Bench(board, rules, click.echo)) as bench:
        player = Player(bench, start, seed, click.echo)
        command = f"m800 --board {kind} --port {bench.port}{options}"
        click.echo(f"{bench.terminal} is the board. Connect: {command}")
        click.echo("Type a move's squares, or help.")
        bench.switch_on()
        for line in read_lines(click.open_file("-", encoding="utf-8-sig")):
            if line.strip().lower() in ("quit", "exit"):
                return
            try:
                player.obey(line)
            except MalformedError as error:
                warn_on_stderr(error.cause)


def _board(kind: str, model: str, clock: bool) -> Simulator:
    if model not in SIMULATORS[kind]:
        (fitting,) = (name for name, models in SIMULATORS.items() if model in models)
        raise MalformedError(_OTHER_MODEL.given(model=model, kind=fitting))
    board = SIMULATORS[kind][model]()
    if clock:
        if not isinstance(board, DgtBoard):
            raise MalformedError(_NO_CLOCK)
        board.clock = Dgt3000()
    return board
