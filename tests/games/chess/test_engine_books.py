import struct
import subprocess
import sys

import chess
import chess.polyglot
import pytest

from emulator.engine_host.loading import load_engine
from firmware_sim.games import rules_named
from firmware_sim.games.chess.book import LINES
from firmware_sim.games.chess.translation import position_of
from firmware_sim.search.interface import Limits, Stop
from tests.support import PATIENCE, m800_here

CHESS = rules_named("chess")
MAY_CASTLE = "4k3/8/8/8/8/8/7P/4K2R w K - 0 1"


def test_every_line_of_the_book_ends_about_level():
    engine = load_engine(CHESS)
    for line in LINES:
        board = chess.Board()
        for san in line.split():
            board.push_san(san)
        *_, report = engine.search([position_of(board)], Limits(nodes=4_000), Stop())
        assert abs(report.score) < 150, line


def test_the_higher_levels_vary_their_games_by_the_book():
    assert len({CHESS.book_move(CHESS.start(), 6, seed) for seed in range(60)}) == 4
    assert CHESS.book_move(CHESS.start(), 5, 0) is None


def test_the_first_move_needs_no_compiler():
    program = (
        "import sys; from emulator import Handheld\n"
        "device = Handheld(game='chess', humans=0, level=6); device.wait()\n"
        "print(device.lcd.text, 'numba' in sys.modules)"
    )
    words = subprocess.check_output(
        [sys.executable, "-c", program], text=True, timeout=PATIENCE
    ).split()
    assert words[0] in {"E2E4", "D2D4", "C2C4", "G1F3"}
    assert words[1] == "False"


def write_book(path, *entries):
    def packed(fen, move, weight):
        key, move = chess.polyglot.zobrist_hash(chess.Board(fen)), chess.Move.from_uci(move)
        return struct.pack(">QHHI", key, move.from_square << 6 | move.to_square, weight, 0)

    path.write_bytes(b"".join(sorted(packed(*entry) for entry in entries)))
    return path


@pytest.mark.parametrize(("fen", "shown"), [(chess.STARTING_FEN, "H2H4"), (MAY_CASTLE, "E1G1")])
def test_a_polyglot_book_is_played_from(tmp_path, fen, shown):
    start = chess.STARTING_FEN
    entries = (start, "h2h4", 5), (start, "a2a4", 0), (start, "a1a8", 90), (MAY_CASTLE, "e1h1", 1)
    book = write_book(tmp_path / "book.bin", *entries)
    result = m800_here("run", "--position", fen, "--humans", 0, "--book", book)
    assert shown in result.stdout, result.stderr


def test_our_own_book_goes_on_where_the_users_has_nothing(tmp_path):
    book = write_book(tmp_path / "book.bin", (MAY_CASTLE, "e1h1", 1))
    options = "run", "--game", "chess", "--humans", 0, "--seed", 3
    assert m800_here(*options, "--book", book).stdout == m800_here(*options).stdout != ""


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot read"),
        (b"", "no Polyglot"),
        (b"1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *\n" * 2, "no Polyglot"),
    ],
)
def test_another_file_is_refused(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "book.bin").write_bytes(content)
    result = m800_here("run", "--game", "chess", "--book", tmp_path / "book.bin")
    assert result.returncode == 2
    assert cause in result.stderr
