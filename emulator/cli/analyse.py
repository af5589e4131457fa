"""`m800 analyse`"""

from pathlib import Path

import click
from rich.console import Console

from emulator import files
from emulator.cli.device_options import FILE
from emulator.cli.progress import with_progress
from emulator.cli.record_files import PICK_OPTION, open_record
from emulator.engine_host.loading import load_engine
from emulator.tools.analysis.judging import judge_game
from emulator.tools.analysis.page import page
from emulator.tools.analysis.table import heading, terminal_table, verdict

_PIPED_WIDTH = 200


@click.command(params=[PICK_OPTION])
@click.argument("record", type=FILE, metavar="GAME.pgn")
@click.option("--game", "name", metavar="NAME", help="The game of a record with no Variant tag.")
@click.option("--html", type=FILE, metavar="PAGE.html", help="By default GAME-analysis.html, here.")
@click.option(
    "--nodes",
    type=click.IntRange(1, 10**12),
    default=500_000,
    metavar="N",
    help="Nodes for each search; by default 500000.",
)
def analyse(
    record: Path, pick: int | None, name: str | None, html: Path | None, nodes: int
) -> None:
    """Show each move's lead, the better moves and the turning points, and write them as a page.

    \b
    Example:
      m800 analyse game.pgn --html game.html
    """
    game = open_record(record, pick, name)
    files.check_writable(html, sparing=[record])
    judging = judge_game(game, load_engine(game.rules), nodes)
    judgements = list(with_progress(judging, "Analysing", game.ply))

    click.echo(heading(game))
    console = Console(width=None if Console().is_terminal else _PIPED_WIDTH)
    console.print(terminal_table(game, judgements))
    click.echo(verdict(game, judgements))
    html = html or files.unused_path(Path(), f"{record.stem}-analysis", ".html")
    files.write_text(html, page(game, judgements))
    click.echo(f"Page: {html}")
