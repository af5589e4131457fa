"""`m800 board-test`"""

import queue
import time
from contextlib import closing
from typing import IO

import click

from emulator.boards.board_test import BoardTest
from emulator.boards.connection import SERVICE_INTERVAL, open_link
from emulator.boards.link import BoardLink
from emulator.boards.squares import FILES
from emulator.cli.board_options import BOARD_KIND, PORT_OPTION, BoardOptions
from emulator.cli.messages import locale_language
from emulator.console.loop import in_background
from emulator.device.script import read_lines
from firmware_sim.core.texts import Language, Text

_HOW = Text("Press Enter if the board does not notice what you do, or type quit.")
_FINDINGS = Text("Findings:")
_STOPPED = Text("The test was stopped before its end.")


@click.command("board-test", params=[PORT_OPTION])
@click.option("--board", type=BOARD_KIND, default="line", help="Its kind; normally line.")
def board_test(board: str, port: str | None) -> None:
    """Test a board's sensors, wiring and keys, and show its traffic.

    It asks for squares and keys in turn. Press Enter if the board does not notice one. The status
    is 1 if a fault was found.

    \b
    Example:
      m800 board-test --board line --port /dev/ttyUSB0
    """
    address = BoardOptions(board, port).address()
    with closing(open_link(address, is_chosen=True, must_open=address.kind is not None)) as link:
        source = click.open_file("-", encoding="utf-8-sig")
        is_sound = _run(link, source, locale_language())
    click.get_current_context().exit(0 if is_sound else 1)


def _run(link: BoardLink, source: IO[str], language: Language) -> bool:
    """Run until the test or the input ends. Returns False if a fault was found."""
    test, typed = BoardTest(link), in_background(read_lines(source))
    printer = _Printer(test, link, language)
    click.echo(_HOW(language))
    while True:
        test.service(time.monotonic())
        printer.print_news()
        if test.is_over:
            break
        try:
            line = typed.get(timeout=SERVICE_INTERVAL)
        except queue.Empty:
            continue
        if isinstance(line, Exception):
            raise line
        if line is None or line.strip().lower() in ("quit", "exit"):
            click.echo(_STOPPED(language))
            break
        test.skip()
    if test.findings:
        click.echo("\n".join(text(language) for text in (_FINDINGS, *test.findings)))
    return not test.faults


class _Printer:
    """Prints each thing once, when it is new."""

    def __init__(self, test: BoardTest, link: BoardLink, language: Language) -> None:
        self._test, self._link, self._language = test, link, language
        self._traffic_count = 0
        self._squares: frozenset[str] = frozenset()
        self._said: list[Text] = []

    def print_news(self) -> None:
        test, traffic = self._test, self._test.traffic
        lines = []
        if fresh := traffic.count - self._traffic_count:
            lines += list(traffic.lines)[-fresh:]
        if test.active_squares != self._squares:
            lines += _diagram(test.active_squares)
        texts = [*filter(None, [self._link.problem]), *test.faults, test.instruction]
        lines += [text(self._language) for text in texts if text not in self._said]
        self._traffic_count, self._squares, self._said = traffic.count, test.active_squares, texts
        if lines:
            click.echo("\n".join(lines))


def _diagram(active: frozenset[str]) -> list[str]:
    ranks = (
        f"{rank} " + " ".join(".X"[f"{file}{rank}" in active] for file in FILES)
        for rank in range(8, 0, -1)
    )
    return [*ranks, "  " + " ".join(FILES.lower())]
