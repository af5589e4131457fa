"""`m800 simulate`"""

import os
from contextlib import closing

import click

from emulator.boards.simulators import SIMULATORS
from emulator.boards.simulators.line import ReedBoard
from emulator.cli.board_options import BOARD_KIND
from emulator.cli.device_options import warn_on_stderr
from emulator.handheld import MalformedError
from emulator.script import read_lines


@click.command()
@click.argument("kind", type=BOARD_KIND)
@click.option("--reed", is_flag=True, help="For line: sense stones instead of presses.")
def simulate(kind: str, reed: bool) -> None:
    """Act as a board on a pseudo-terminal, moved by typed commands.

    The first line says how to connect from a second terminal. Type help for the commands.

    \b
    Example:
      m800 simulate chesslink
    """
    if reed and kind != "line":
        raise click.UsageError("--reed goes only with line")
    if os.name != "posix":
        raise click.ClickException("simulate needs a pseudo-terminal, as Linux, macOS and WSL have")
    from emulator.boards.simulators.bench import Bench
    from emulator.boards.simulators.player import Player

    with closing(Bench(ReedBoard() if reed else SIMULATORS[kind](), click.echo)) as bench:
        click.echo(
            f"{bench.terminal} is the board. Connect: m800 --board {kind} --port {bench.port}"
        )
        click.echo("Type a move such as g1 e3, or help.")
        player = Player(bench, click.echo)
        for line in read_lines(click.open_file("-", encoding="utf-8-sig")):
            if line.strip().lower() in ("quit", "exit"):
                return
            try:
                player.obey(line)
            except MalformedError as error:
                warn_on_stderr(str(error))
