"""Coverage-guided fuzzing of one parser: python -m tests.benchmarks.fuzz PARSER [SECONDS]

Needs `pip install atheris`. Only a clean refusal may come out of a parser.
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["emulator", "firmware_sim"]):
    from emulator import Handheld, IllegalMoveError, MalformedError
    from emulator.boards.drivers import DRIVERS
    from emulator.power_on import recalled
    from emulator.records.reading import read_game
    from emulator.records.splitting import entries
    from emulator.records.summary import summary
    from emulator.records.writing import format_record
    from emulator.script import parse_line
    from emulator.tools.uci.commands import Replay, parse_go
    from emulator.tools.uci.options import Options, parse_option
    from firmware_sim.games import NAMES, recognised_position, rules_named
    from firmware_sim.games.halma.variants import HALMA
    from firmware_sim.machine.events import Key

from tests.boards import examples
from tests.support import ROOT, START


def position(text):
    rules, parsed = recognised_position(text)
    assert rules.notation.parse_position(rules.notation.format_position(parsed)) == parsed


def record(text):
    game = read_game(text, pick=1)
    again = read_game(format_record(game, ()))
    assert (again.positions, again.declared) == (game.positions, game.declared)
    assert again.notes == game.notes
    assert again.tags.items() >= {tag for tag in game.tags.items() if tag[0] != "PlyCount"}
    summary(entries(text)[-1])


def memory(text):
    firmware, _ = recalled(text)
    for key in (Key.E, Key.START, Key.E, Key.DOWN, Key.E):
        firmware.scene()
        firmware.handle(key)


def uci(text):
    match text.split():
        case ["go", *words]:
            parse_go(words).pace(HALMA.sides[0], 0)
        case ["setoption", *words]:
            parse_option(Options(HALMA.name), words)
        case [_, *words]:
            Replay(HALMA).history(words)


def board(kind):
    def decode(data):
        whole, pieces, cut = DRIVERS[kind](), DRIVERS[kind](), len(data) // 2
        assert whole.decode(data) == pieces.decode(data[:cut]) + pieces.decode(data[cut:])

    return decode


def textual(parse):
    def feed(data):
        with suppress(MalformedError, IllegalMoveError):
            parse(data.decode(errors="replace"))

    return feed


def start_of(name):
    rules = rules_named(name)
    return rules.notation.format_position(rules.start())


def memory_of(name):
    device = Handheld(game=name, humans=len(rules_named(name).sides), seed=1)
    device.play(device.legal_moves[0])
    device.press("DOWN", "START", "E")
    return device.save_state().encode()


FORMAT_1 = ROOT / "tests/storage/memory-format-1.json"
RECORD = f'Title\n[Variant "halma"] [FEN "{START}"]\n1. e1-d2 {{a}} a8c6 (a5-a4) ; b\n2. g1-c1! 1-0'
PGN = '[White "A"]\n1. e4 $1 e5 (1... Sf6 {a} 2. e5) 2. ♘f3 Nc6 3. Bb5 a6 4. O-O ½-½\n\n1. d4 *'
PDN = '[GameType "21"] [Termination "time"] [TakenBack "15x22 0-1"] 1. 11-15 22-18 *'
PARSERS = {
    "position": (textual(position), [start_of(name).encode() for name in NAMES]),
    "record": (textual(record), [text.encode() for text in (RECORD, PGN, PDN)]),
    "script": (textual(parse_line), ["1. g1-e3, ▲ start wait 500 # note".encode()]),
    "memory": (textual(memory), [FORMAT_1.read_bytes(), *map(memory_of, NAMES)]),
    "uci": (
        textual(uci),
        [
            f"position fen {START} moves e1d2 a8c6 g1e3c1".encode(),
            b"go wtime 100 winc 5 movestogo 3 depth 4",
            b"setoption name UCI_Variant value star2",
        ],
    ),
    "dgt": (board("dgt"), [examples.DGT_BOARD + examples.DGT_C2_TO_D3]),
    "chesslink": (board("chesslink"), [examples.CHESSLINK_STATUS]),
    "certabo": (board("certabo"), [examples.CERTABO_TAGS, examples.CERTABO_PRESENCE]),
    "line": (board("line"), [b"BOARD uno\r\nPRESS E1\nKEY START\nSCAN 0F07030180C0E0F0\n"]),
}

if __name__ == "__main__":
    target, samples = PARSERS[sys.argv[1]]
    with tempfile.TemporaryDirectory() as corpus:
        for number, sample in enumerate(samples):
            Path(corpus, str(number)).write_bytes(sample)
        limits = [f"-max_total_time={[*sys.argv, 120][2]}", "-timeout=5", "-rss_limit_mb=300"]
        atheris.Setup([sys.argv[0], corpus, "-seed=1", *limits], target)
        atheris.Fuzz()
