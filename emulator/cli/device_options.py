"""The options that `m800` and `m800 run` share, and the device that they describe."""

from collections.abc import Callable, Iterator
from contextlib import (
    AbstractContextManager,
    ExitStack,
    closing,
    contextmanager,
    nullcontext,
)
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import click

from emulator.boards.connection import Connection
from emulator.cli import signals
from emulator.cli.board_options import BOARD_OPTIONS, BoardOptions, board_connection
from emulator.cli.messages import locale_language, take_language_from, warn_on_stderr
from emulator.cli.record_files import (
    ENCODING_OPTION,
    PICK_OPTION,
    check_memory,
    open_record,
    saving_on_exit,
)
from emulator.device.device import Device
from emulator.device.memory import Memory
from emulator.device.power_on import PowerOnOptions
from emulator.locale import LANGUAGES
from emulator.puzzles.puzzle_file import PuzzleFile
from emulator.records.saving import RECORD_FILE
from emulator.storage import files
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.texts import Text
from firmware_sim.games import NAMES

if TYPE_CHECKING:
    from emulator.engine_host.opponent import Opponent
    from emulator.engine_host.polyglot import PolyglotBook

FILE = click.Path(dir_okay=False, readable=False, path_type=Path)

_LOAD_OR_POSITION = Text("--load and --position each start a game; give only one")
_NEEDS = Text("{option} needs {other}")
_NO_ENGINE = Text("--opponent needs a UCI engine: {cause}")

LANGUAGE_OPTION = click.Option(
    ["--lang"],
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="The device's language; at first the locale's.",
)

DEVICE_OPTIONS: list[click.Parameter] = [
    click.Option(["--game"], metavar="NAME", help=f"One of {', '.join(NAMES)}."),
    click.Option(["--position"], metavar="STRING", help="Start a game from this position."),
    click.Option(
        ["--level"], type=click.IntRange(1, 10), metavar="N", help="Strength; at first 3."
    ),
    click.Option(["--humans"], type=int, metavar="N", help="Human players; at first 1."),
    click.Option(
        ["--clock"], metavar="TIME", help="Minutes, and seconds for each move, as 5+3; or off."
    ),
    click.Option(["--opponent"], metavar="COMMAND", help="Play against this UCI engine."),
    click.Option(
        ["--opponent-option", "opponent_options"],
        multiple=True,
        metavar="NAME=VALUE",
        help="One of the opponent's UCI options. May be repeated.",
    ),
    click.Option(
        ["--opponent-nodes"],
        type=click.IntRange(1, 10**12),
        metavar="N",
        help="Limit the opponent to N nodes a move, not by time. Maia needs 1.",
    ),
    click.Option(["--book"], type=FILE, help="A Polyglot opening book for chess."),
    click.Option(["--seed"], type=int, metavar="N", help="Make the computer's play repeatable."),
    LANGUAGE_OPTION,
    click.Option(["--memory"], type=FILE, help="Keep the device's memory in this file."),
    click.Option(["--load"], type=FILE, metavar="GAME.pgn", help="Open a game record."),
    PICK_OPTION,
    click.Option(
        ["--puzzles"],
        type=FILE,
        help="Solve the puzzles of a CSV, PGN or PDN file. The game waits.",
    ),
    ENCODING_OPTION,
    click.Option(
        ["--save"], type=FILE, metavar="GAME.pgn", help="Write the game's record on exit."
    ),
    *BOARD_OPTIONS,
]


@dataclass(frozen=True)
class DeviceOptions:
    """One field for each of `DEVICE_OPTIONS`, with those of the board together."""

    game: str | None
    position: str | None
    level: int | None
    humans: int | None
    clock: str | None
    opponent: str | None
    opponent_options: tuple[str, ...]
    opponent_nodes: int | None
    book: Path | None
    seed: int | None
    lang: str | None
    memory: Path | None
    load: Path | None
    pick: int | None
    puzzles: Path | None
    encoding: str | None
    save: Path | None
    board: BoardOptions

    @classmethod
    def of(cls, given: dict[str, Any]) -> Self:
        rest = dict(given)
        board = BoardOptions(**{field.name: rest.pop(field.name) for field in fields(BoardOptions)})
        return cls(**rest, board=board)


@contextmanager
def switched_on(
    options: DeviceOptions,
    warn: Callable[[Text], None] = warn_on_stderr,
    *,
    in_window: bool = False,
    script: Path | None = None,
) -> Iterator[tuple[Device, Connection]]:
    """The device that the options describe, with its physical board. Leaving saves and closes."""
    _check(options, script)
    record = None
    if options.load:
        record = open_record(options.load, options.pick, options.game, options.encoding)
    with ExitStack() as stack:
        book = stack.enter_context(_book(options.book))
        opponent = stack.enter_context(_opponent(options, warn))
        memory = None
        if options.memory:
            memory = stack.enter_context(
                closing(Memory(options.memory, warn, in_background=in_window))
            )
        with memory.only_on_success() if memory else nullcontext():
            device = Device(
                _power_on_options(options),
                memory=memory,
                record=record,
                opponent=opponent,
                book=book,
            )
            stack.callback(device.close)
            if options.puzzles:
                file = PuzzleFile(options.puzzles, options.game, options.encoding, warn)
                device.pose(device.puzzles.open_file(file))
            # The LCD and the caption tell of a board's troubles for as long as they last.
            board = stack.enter_context(board_connection(device, options.board, warn_on_stderr))
        take_language_from(lambda: device.view.settings.language)
        stack.enter_context(saving_on_exit(device, memory, options.save, options.encoding))
        try:
            yield device, board
        finally:
            signals.ignore()


def _book(path: Path | None) -> AbstractContextManager["PolyglotBook | None"]:
    if path is None:
        return nullcontext()
    from emulator.engine_host.polyglot import PolyglotBook  # It brings in python-chess.

    return closing(PolyglotBook(path))


@contextmanager
def _opponent(options: DeviceOptions, warn: Callable[[Text], None]) -> Iterator["Opponent | None"]:
    if options.opponent is None:
        yield None
        return
    # Only now, so that the window is otherwise up sooner.
    from emulator.engine_host.opponent import Opponent
    from emulator.engine_host.uci_client import UciError, parse_options

    try:
        uci_options = parse_options(options.opponent_options)
        opponent = Opponent(options.opponent, uci_options, warn, options.opponent_nodes)
    except UciError as error:
        raise MalformedError(_NO_ENGINE.given(cause=error.cause)) from None
    with closing(opponent):
        yield opponent


def _power_on_options(options: DeviceOptions) -> PowerOnOptions:
    return PowerOnOptions(
        game=options.game,
        position=options.position,
        level=options.level,
        humans=options.humans,
        seed=options.seed,
        language=options.lang,
        clock=options.clock,
        first_language=locale_language(),
    )


def _check(options: DeviceOptions, script: Path | None) -> None:
    if options.load and options.position is not None:
        raise MalformedError(_LOAD_OR_POSITION)
    if options.opponent_options and options.opponent is None:
        raise MalformedError(_NEEDS.given(option="--opponent-option", other="--opponent"))
    if options.opponent_nodes and options.opponent is None:
        raise MalformedError(_NEEDS.given(option="--opponent-nodes", other="--opponent"))
    if options.pick and not options.load:
        raise MalformedError(_NEEDS.given(option="--pick", other="--load"))
    if options.memory:
        check_memory(options.memory)
    if options.save:
        inputs = options.memory, options.book, options.puzzles, script
        files.check_writable(options.save, RECORD_FILE, sparing=inputs)
