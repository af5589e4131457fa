"""`m800 engine`"""

import click

from emulator.storage.files import bounded_lines
from emulator.tools.uci.server import LONGEST_LINE, Server
from firmware_sim.games import FIRST_GAME


@click.command()
@click.option("--game", default=FIRST_GAME, metavar="NAME", help=f"By default {FIRST_GAME}.")
def engine(game: str) -> None:
    """Speak UCI on standard input and output.

    \b
    Example:
      printf 'position startpos moves g1e3\\ngo depth 8\\n' | m800 engine
    """
    source = click.open_file("-", encoding="utf-8-sig", errors="replace")
    Server(click.echo, game).serve(bounded_lines(source, LONGEST_LINE))
