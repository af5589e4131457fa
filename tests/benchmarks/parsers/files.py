"""The parsers of files."""

import io
import math
import struct
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random

import chess.polyglot
import msgspec
import zstandard

from emulator import MalformedError
from emulator.app.actions import Command
from emulator.app.sheets.progress import ProgressPage, ShowProgress
from emulator.device import memory_format
from emulator.device.power_on import recalled
from emulator.engine_host.polyglot import PolyglotBook
from emulator.progress.log import ProgressLog
from emulator.puzzles.library import MINED, shipped
from emulator.puzzles.puzzle import PlayOut, Puzzle
from emulator.puzzles.puzzle_file import PuzzleFile
from emulator.puzzles.table import write_rows
from emulator.records.listing import searched_text, summary
from emulator.records.reading import is_record_file, read_game
from emulator.records.record_file import RecordFile
from emulator.records.writing import format_record
from emulator.tools.match.openings import opened_game, read_openings
from firmware_sim.core.game import Game
from firmware_sim.games import NAMES, rules_named
from firmware_sim.machine.effects import SearchRequest
from firmware_sim.machine.events import Key
from firmware_sim.machine.saving import save
from firmware_sim.teaching.problems import Solved
from tests.app.random_user import check
from tests.benchmarks.parsers.common import (
    CHESS,
    Parser,
    as_file,
    in_every_game,
    must_accept,
    one_of,
    short_game,
    texts,
    textual,
    user_of,
    written,
)
from tests.support import ROOT, START, Handheld, humans


def record(text):
    file = RecordFile.of_text(text)
    for index in range(len(file))[:3]:
        summary(file, index)
        searched_text(file.skim(index))
    game = read_game(text, pick=1)
    again = read_game(format_record(game))
    assert (again.positions, again.declared) == (game.positions, game.declared), text
    assert again.nodes == game.nodes, text
    kept = {name: value for name, value in game.tags.items() if name != "PlyCount"}
    if game.outcome_at_the_end() and not game.declared:  # The moves overrule a wrong result.
        kept.pop("Result", None)
    assert again.tags.items() >= kept.items(), text


TYPED_RECORDS = (
    f'Title\n[Variant "halma"] [FEN "{START}"]\n1. e1-d2 {{a}} a8c6 (a5-a4) ; b\n2. g1-c1! 1-0',
    '[White "A"]\n1. e4 $1 e5 (1... Sf6 {a} 2. e5) 2. ♘f3 Nc6 3. Bb5 a6 4. O-O ½-½\n\n1. d4 *',
    '[GameType "21"] [Termination "time"] [TakenBack "15x22 0-1"] 1. 11-15 22-18 *',
    '[FEN "8/4P1k1/8/3pP3/8/8/8/4K3 w - d6 0 9"]\n9. exd6 e.p. {[%clk 0:02:54]} Kf6 10. e8Q',
    '[Variant "reversi"]\nf5d6c3 # a\nWhite resigns',
    '[Variant "four"]\n4453',
    '[Result "1/2-0"] [Variant "chess"]\n1. e4 {[%cal Ge2e4,Rd1h5] [%csl Yd5]} -- 1/2-0',
)


def records():
    saved = (format_record(short_game(name)) for name in NAMES)
    return [text.encode() for text in (*TYPED_RECORDS, *saved)]


def record_file(data):
    """The games' spans leave out nothing but a byte-order mark, or a file that is all blank."""
    file = RecordFile(data)
    is_record_file(file)
    games = b"".join(data[file.span(index)] for index in range(len(file)))
    assert not file or (data.endswith(games) and len(data) - len(games) <= 3)
    list(file)


def encoded_records():
    text = '[White "Jürgen"]\n1. e4 {schön} e5 *\n'
    return [text.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")]


def memory(text):
    """What is accepted can be shown, played on from, and saved in a form that is accepted too."""
    firmware, preferences = recalled(text)
    quiet = replace(preferences, speech=False, coach=False)
    device = Handheld(state=memory_format.encode(save(firmware), quiet))
    user = user_of(device)
    for key in (Key.E, Key.START, Key.E, Key.DOWN, Key.E):
        check(user.screen)
        user.key(key)
    with must_accept():
        recalled(device.save_state())
        read_game(device.save_record())


def memories():
    def memory_of(name):
        sides = len(rules_named(name).sides)
        device = Handheld(game=name, humans=sides, seed=1, clock="5+3" if sides == 2 else None)
        device.play(device.legal_moves[0])
        device.press("DOWN", "START", "E")
        return device.save_state()

    old = [file.read_text("utf-8") for file in sorted(ROOT.glob("tests/released/*/*.json"))]
    migrated = (Handheld(state=text).save_state() for text in old[1::2])
    every = *old[::7], *migrated, *map(memory_of, NAMES[::4])
    return [msgspec.json.format(text, indent=-1).encode() for text in every]


def progress(data):
    """Damage is only warned of. What is left can be shown, and its failed puzzles posed."""
    device = humans(game="chess")
    store = device.progress
    store.log = ProgressLog(as_file(data), lambda warning: warning("de"))
    user = user_of(device)
    for player in store.players():
        user.do(Command.PROGRESS)
        for game in store.games_of(player) & set(NAMES):
            user.do(ShowProgress(player, game))
            for page in ProgressPage:
                user.do(page)
                check(user.screen)
    for task in store.profile("", "chess").due(math.inf):
        pose(Puzzle(CHESS, task))


def progress_files():
    return [(ROOT / "tests/progress/format-1.jsonl").read_bytes()]


def pose(problem):
    """Its task can be worded, and its solution solves it."""
    assert problem.title("de")
    assert problem.task("de")
    game = problem.start()
    while line := problem.solution(game):
        game.play(line.moves[0])
        if isinstance(problem.judge(game), Solved):
            return
    assert isinstance(problem, PlayOut)


def puzzle_file(suffix, data):
    file = PuzzleFile(as_file(data, suffix), None, None, lambda warning: warning("de"))
    problems = [entry.open() for entry in islice(file.entries(), 3)]
    if not any(problems):
        raise MalformedError("it has no puzzle")
    for problem in filter(None, problems):
        with must_accept():
            pose(problem)


LICHESS = (
    "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n"
    "0000a,6k1/5ppp/8/8/8/8/r4PPP/4R1K1 b - - 0 30,a2b2 e1e8,600,75,90,100,mate short,,\n"
)
PROBLEMS = (
    '[FEN "6k1/5ppp/8/8/8/8/5PPP/4R1K1 w - - 0 1"]\n1. Re8# 1-0',
    '[GameType "21"] [FEN "W:WK10,K14:BK1"] [Result "1-0"]\n*',
)


def puzzle_tables():
    def table(game):
        write_rows(text := io.StringIO(), shipped(game)[:1])
        return text.getvalue()

    spreadsheet = "\ufeffMy puzzles\r\n" + LICHESS.replace(",", ";")
    return [text.encode() for text in (LICHESS, spreadsheet, *map(table, MINED))]


def openings(name, data):
    rules = rules_named(name)
    opened_game(rules, read_openings(as_file(data), rules, 2, Random(1)), 0, 0, seed=1)


def opening_files(game):
    begun = Game(game.rules, game.positions[0])
    begun.play(game.moves[0])
    lines = f"# One\n{written(game, 1)}\n" if "/" in written(game, 1) else ""
    return filter(None, (lines, format_record(begun)))


def book(data):
    with closing(PolyglotBook(as_file(data))) as opened:
        found = opened.move(SearchRequest(1, CHESS, (CHESS.start(),), level=1, seed=1))
    assert found is None or found in CHESS.legal_moves(CHESS.start())


def books():
    key = chess.polyglot.zobrist_hash(chess.Board())
    return [b"".join(struct.pack(">QHHI", key, code, 1, 0) for code in (0o1434, 0o0625))]


PARSERS = {
    "record": Parser(textual(record), records),
    "record-file": Parser(record_file, encoded_records),
    "memory": Parser(textual(memory), memories, is_json=True),
    "progress": Parser(progress, progress_files, is_json=True),
    "puzzles-csv": Parser(partial(puzzle_file, ".csv"), puzzle_tables),
    "puzzles-zst": Parser(
        partial(puzzle_file, ".zst"), lambda: [zstandard.compress(LICHESS.encode())]
    ),
    "puzzles-pgn": Parser(partial(puzzle_file, ".pgn"), texts(*PROBLEMS)),
    "openings": Parser(one_of(NAMES, openings), in_every_game(opening_files)),
    "book": Parser(book, books),
}
