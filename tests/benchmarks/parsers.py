"""Every parser that we wrote, as a function of bytes, with inputs that it accepts.

Each may raise InputError, and nothing else. What it accepts is checked against its writer.
"""

import atexit
import re
import struct
import tempfile
from collections.abc import Callable
from contextlib import closing
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import chess.polyglot

from emulator import MalformedError
from emulator.app.captions import caption
from emulator.boards.drivers import DRIVERS
from emulator.boards.simulators import MODELS
from emulator.boards.simulators.commands import SimulatorCommands
from emulator.boards.simulators.dgt_clock import Dgt3000
from emulator.boards.simulators.tabletop import Tabletop
from emulator.device.power_on import recalled
from emulator.device.script import parse_line
from emulator.device.view import View
from emulator.engine_host.polyglot import PolyglotBook
from emulator.engine_host.uci_client import UciEngine, UciError, parse_options
from emulator.engine_host.uci_moves import format_move, parse_move
from emulator.records.listing import searched_text, summary
from emulator.records.reading import is_record_file, read_game
from emulator.records.record_file import RecordFile
from emulator.records.tokens import plain
from emulator.records.writing import format_record
from emulator.tools.match.openings import opened_game, read_openings
from emulator.tools.uci.commands import PositionParser, parse_go
from emulator.tools.uci.options import Options, parse_option
from firmware_sim.core.game import Game
from firmware_sim.core.time_control import TimeControl
from firmware_sim.games import NAMES, recognised_position, rules_named
from firmware_sim.machine.effects import Search
from firmware_sim.machine.events import Key
from tests.boards import examples
from tests.support import ROOT, START, Handheld

CHESS = rules_named("chess")
BOARDS = [model.make for model in MODELS.values()]
PLIES = 4

_scratch = tempfile.TemporaryDirectory()
atexit.register(_scratch.cleanup)


class Parser(NamedTuple):
    feed: Callable[[bytes], object]
    samples: Callable[[], list[bytes]]


def as_file(data):
    path = Path(_scratch.name, "input")
    path.write_bytes(data)
    return path


def textual(parse):
    return lambda *chosen: parse(*chosen[:-1], chosen[-1].decode(errors="replace"))


def one_of(choices, parse):
    """The first byte chooses."""
    return lambda data: parse(choices[sum(data[:1]) % len(choices)], data[1:])


def texts(*samples):
    return lambda: [sample.encode() for sample in samples]


def in_every_game(samples_of):
    """The samples for a parser that is `one_of(NAMES, ...)`."""
    return lambda: [
        bytes([index]) + text.encode()
        for index, name in enumerate(NAMES)
        for text in samples_of(short_game(name))
    ]


@cache
def short_game(name):
    rules = rules_named(name)
    game = Game(rules, rules.drawn_start(1))
    for _ in range(PLIES):
        game.play(min(rules.legal_moves(game.position), key=str))
    return game


def written(game, ply=PLIES):
    return game.rules.notation.format_position(game.positions[ply])


# Positions and moves


def position(name, text):
    """A position that is accepted can be written, judged and played from."""
    rules = rules_named(name)
    parsed = rules.notation.parse_position(text)
    assert rules.notation.parse_position(rules.notation.format_position(parsed)) == parsed
    if not rules.outcome(parsed) and (move := next(rules.legal_moves(parsed), None)):
        after = rules.play(parsed, move)
        if parsed.move_number < 10**8:
            rules.notation.parse_position(rules.notation.format_position(after))


def move(name, text):
    """As UCI writes it if a space comes first, and otherwise as a record does."""
    rules, before = rules_named(name), short_game(name).positions[PLIES - 1]
    if text.startswith(" "):
        parsed = parse_move(rules, before, text[1:])
    elif re.fullmatch(rules.dialect.move_pattern, plain(text), re.IGNORECASE):
        parsed = rules.dialect.parse_move(before, plain(text))
    else:
        raise MalformedError("the reader would not take it for a move")
    reachable = (rules.play(before, legal) for legal in rules.legal_moves(before))
    assert rules.play(before, parsed) in reachable


def last_move(game):
    before, last = game.positions[PLIES - 1], game.moves[PLIES - 1]
    return game.rules.notation.format_move(before, last), f" {format_move(last)}"


# Files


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
    firmware, _ = recalled(text)
    for key in (Key.E, Key.START, Key.E, Key.DOWN, Key.E):
        assert caption(View.of(firmware))
        firmware.handle(key)


def memories():
    def memory_of(name):
        sides = len(rules_named(name).sides)
        device = Handheld(game=name, humans=sides, seed=1, clock="5+3" if sides == 2 else None)
        device.play(device.legal_moves[0])
        device.press("DOWN", "START", "E")
        return device.save_state().encode()

    return [(ROOT / "tests/storage/memory-format-1.json").read_bytes(), *map(memory_of, NAMES)]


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
        found = opened.move(Search(1, CHESS, (CHESS.start(),), level=1, seed=1))
    assert found is None or found in CHESS.legal_moves(CHESS.start())


def books():
    key = chess.polyglot.zobrist_hash(chess.Board())
    return [b"".join(struct.pack(">QHHI", key, code, 1, 0) for code in (0o1434, 0o0625))]


# What is typed, and UCI


def clock(text):
    assert TimeControl.parse(str(TimeControl.parse(text))).is_possible


def uci_commands(name, text):
    options, replay = Options(name), PositionParser(rules_named(name))
    for line in text.splitlines():
        match line.split():
            case ["go", *words]:
                parse_go(words).pace(options.rules.sides[0], options.move_overhead)
            case ["setoption", *words]:
                options = parse_option(options, " ".join(words))
                assert options.rating in (None, *range(600, 3001))
            case [_, *words]:
                replay.history(words)


def uci_session(game):
    moves = " ".join(map(format_move, game.moves))
    yield f"position fen {written(game, 0)} moves {moves}\ngo wtime 100 winc 5 movestogo 3 depth 4"
    if game.rules is CHESS:
        yield "setoption name UCI_Elo value 900\nsetoption name UCI_LimitStrength value true"
        yield "setoption name UCI_Variant value star2\nposition startpos\ngo searchmoves e2e4"


class Transcript:
    """In place of a client: an outside engine that says this, whatever it is asked."""

    command = "engine"

    def __init__(self, text):
        self._lines = (line.strip() for line in text.split("\n"))

    def send(self, *lines):
        pass

    def expect(self, first_word, *patience):
        heard = []
        for line in self._lines:
            heard.append(line)
            if line.split()[:1] == [first_word]:
                return heard
        raise UciError("it ended")


def uci_answers(name, text):
    """The first line is what the user gives as the engine's option."""
    game, (option, _, said) = short_game(name), text.partition("\n")
    try:
        outsider = UciEngine(Transcript(said), parse_options([option]))
        outsider.begin_game(game.rules)
        outsider.answer(game.rules, game.positions[:PLIES], game.moves[:-1], "nodes 1", 1)
    except UciError as error:
        raise MalformedError(str(error)) from None


def answers_in(game):
    yield (
        "Hash=1\nid name A\noption name Hash type spin\n"
        f"option name UCI_Variant type combo var {game.rules.name}\nuciok\nreadyok\n"
        f"info depth 1 multipv 1 score cp 5 nodes 1\n"
        f"bestmove {format_move(game.moves[-1])} ponder 0000"
    )


# Boards


def driver(kind, *samples):
    def decode(data):
        whole, pieces, cut = DRIVERS[kind](), DRIVERS[kind](), len(data) // 2
        reports = whole.decode(data)
        assert reports == pieces.decode(data[:cut]) + pieces.decode(data[cut:])

    return Parser(decode, lambda: list(samples))


def plugged_in(make):
    board = make()
    if hasattr(board, "clock"):
        board.clock = Dgt3000()
    return board


def simulated_board(make, data):
    """What a host, which need not be ours, sends to a simulator."""
    board, cut = plugged_in(make), len(data) // 2
    for now, part in enumerate((data[:cut], data[cut:], b"")):
        board.exchange(part, now)


def host_commands():
    def commands(protocol):
        host = DRIVERS[protocol]()
        lights = b"".join(host.encode_lights(("C2", "D3")))
        return b"".join(host.poll) + lights + host.encode_text("HALMA") + b"\x2b\x03\x03\x09\x00"

    protocols = [model.kind for model in MODELS.values()]
    return [bytes([index]) + commands(protocol) for index, protocol in enumerate(protocols)]


class BareTable(Tabletop):
    """With no cable, and no time."""

    def wait(self, seconds):
        pass

    def unplug(self):
        pass

    plug_in = unplug


def hand(make, text):
    """The commands of `m800 simulate`, short of whole games."""
    player = SimulatorCommands(
        BareTable(plugged_in(make), CHESS), CHESS.start(), 1, lambda line: None
    )
    for line in re.sub("[0-9]{2,}", "2", text).splitlines()[:10]:
        player.obey(line)


def hand_commands():
    line = "clumsy e2 e4\nclumsy 2\nreset\ne2-e4 # a\nlift g1\nplace f3 white queen\nturn\nshow\ne"
    with_keys = next(index for index, make in enumerate(BOARDS) if plugged_in(make).keys)
    return [bytes([with_keys]) + line.encode()]


PARSERS = {
    "position": Parser(
        one_of(NAMES, textual(position)), in_every_game(lambda game: [written(game)])
    ),
    "unnamed-position": Parser(
        textual(recognised_position),
        lambda: [written(short_game(name)).encode() for name in ("halma", "chess", "checkers")],
    ),
    "move": Parser(one_of(NAMES, textual(move)), in_every_game(last_move)),
    "record": Parser(textual(record), records),
    "record-file": Parser(record_file, encoded_records),
    "memory": Parser(textual(memory), memories),
    "openings": Parser(one_of(NAMES, openings), in_every_game(opening_files)),
    "book": Parser(book, books),
    "script": Parser(textual(parse_line), texts("1. g1-e3, ▲ start wait 500 # note")),
    "clock": Parser(textual(clock), texts("5+3", "2s + 20ms", "1,5 h|30")),
    "uci-commands": Parser(one_of(NAMES, textual(uci_commands)), in_every_game(uci_session)),
    "uci-answers": Parser(one_of(NAMES, textual(uci_answers)), in_every_game(answers_in)),
    "dgt": driver("dgt", examples.DGT_BOARD + examples.DGT_C2_TO_D3, examples.DGT_CLOCK),
    "chesslink": driver("chesslink", examples.CHESSLINK_STATUS),
    "certabo": driver("certabo", examples.CERTABO_TAGS, examples.CERTABO_PRESENCE),
    "line": driver("line", b"BOARD uno\r\nPRESS E1\nKEY START\nSCAN 0F07030180C0E0F0\n"),
    "simulators": Parser(one_of(BOARDS, simulated_board), host_commands),
    "simulate": Parser(one_of(BOARDS, textual(hand)), hand_commands),
}
