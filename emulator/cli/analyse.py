"""`m800 analyse`"""

import json
import re
from contextlib import suppress
from pathlib import Path

import click
from rich.console import Console

from emulator.cli.device_options import FILE, LANGUAGE_OPTION
from emulator.cli.messages import users_language
from emulator.cli.progress import load_with_progress, with_progress
from emulator.cli.record_files import ENCODING_OPTION, PICK_OPTION, open_record
from emulator.device.memory import archive_beside, default_memory_path, read_memory
from emulator.device.power_on import recalled
from emulator.review.judging import Judge
from emulator.storage import files
from emulator.tools.analysis.page import page
from emulator.tools.analysis.report import AnalysisReport
from emulator.tools.analysis.table import terminal_table
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.game import Game
from firmware_sim.core.texts import Text

_PIPED_WIDTH = 400
_HTML = files.FileKind(Text("a web page"), re.compile(rb"(?i)\W*<(!doctype )?html").match)
_COMPILING = Text("Preparing the computer, just this once…")
_ANALYSING = Text("Analysing")
_PAGE = Text("Page: {path}")
_NEED_A_RECORD = Text("--pick and --game need a record")
_NO_GAME = Text("no game has been played yet; play one, or name a record")


@click.command(params=[PICK_OPTION, ENCODING_OPTION, LANGUAGE_OPTION])
@click.argument("record", type=FILE, metavar="[GAME.pgn]", required=False)
@click.option("--game", "name", metavar="NAME", help="The game of a record that does not tell.")
@click.option("--memory", type=FILE, help="The device's memory, if it is not the usual one.")
@click.option("--html", type=FILE, metavar="PAGE.html", help="By default GAME-analysis.html, here.")
@click.option("--json", "as_json", is_flag=True, help="Print only a JSON object for each move.")
@click.option(
    "--nodes",
    type=click.IntRange(1, 10**12),
    default=300_000,
    metavar="N",
    help="Nodes for each search; by default 300000.",
)
def analyse(
    record: Path | None,
    pick: int | None,
    encoding: str | None,
    lang: str | None,
    name: str | None,
    memory: Path | None,
    html: Path | None,
    as_json: bool,
    nodes: int,
) -> None:
    """Grade each move of a game, say why the bad ones are bad, and write it all as a page.

    Without a record it takes the last game that was played on the device.

    \b
    Example:
      m800 analyse game.pgn --html game.html
    """
    memory = memory or default_memory_path()
    if record is None and (pick or name):
        raise MalformedError(_NEED_A_RECORD)
    language = lang or users_language()
    game = open_record(record, pick, name, encoding) if record else _last_game(memory)
    if not (html or as_json):
        stem = record.stem if record else f"m800-{files.time_stamp()}"
        html = files.unused_path(Path(), f"{stem}-analysis", ".html")
    if html:
        files.check_writable(html, _HTML, sparing=[record, memory])
    engine = load_with_progress(game.rules, _COMPILING(language))
    judging = Judge(engine, nodes).judge_game(game)
    report = AnalysisReport(
        game, list(with_progress(judging, _ANALYSING(language), game.ply)), language
    )
    if html:  # First, as the reader of the output may leave early.
        files.write_text(html, page(report))

    if as_json:
        for each in report.objects():
            click.echo(json.dumps(each))
        return
    click.echo(report.heading)
    console = Console(width=None if Console().is_terminal else _PIPED_WIDTH)
    console.print(terminal_table(report))
    click.echo("\n".join([report.verdict, *report.summaries]))
    click.echo(_PAGE(language, path=html))


def _last_game(memory: Path) -> Game:
    """The game in the memory, or else the newest in the archive.

    The memory is only read: the device may be running, and deals with a damaged file itself.
    """
    with suppress(OSError, MalformedError):
        game = read_memory(memory, recalled)[0].session.game.original
        if game.moves:
            return game
    archived = sorted(archive_beside(memory).glob("*.pgn"), key=lambda path: path.stat().st_mtime)
    if not archived:
        raise MalformedError(_NO_GAME)
    return open_record(archived[-1], None)
