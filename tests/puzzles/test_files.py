"""`--puzzles FILE` and `m800 puzzles`."""

import csv
import tracemalloc

import pytest
import zstandard

from emulator.puzzles.library import MINED, SOLVED
from tests.puzzles.examples import BACK_RANK, FORK, HEADING, answer, posing, solve
from tests.support import assert_refused, m800, m800_here, run_here, run_json

CLEAN = HEADING + FORK + BACK_RANK
PROBLEMS = """[FEN "6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1"]
1. Ra8# 1-0

[Event "A whole game"]
1. e4 e5 *

[FEN "6k1/1p3ppp/8/8/8/8/5PPP/R5K1 b - - 0 1"]
1... b6 2. Ra8# 1-0

[FEN "7k/8/6K1/8/8/8/8/R7 w - - 0 1"]
*
"""


def listed(tmp_path, data, name="puzzles.csv"):
    (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return m800_here("puzzles", "--puzzles", name, cwd=tmp_path)


@pytest.mark.parametrize("game", MINED + SOLVED)
def test_a_listing_has_lichesss_columns_and_can_be_played(tmp_path, game):
    text = m800_here("puzzles", "--game", game, "--count", 2).stdout
    heading, *rows = csv.reader(text.splitlines())
    assert (heading, len(rows)) == (["PuzzleId", "FEN", "Moves", "Rating", "Themes"], 2)
    device = posing(tmp_path, text)
    assert (device.view.game, solve(device)) == (game, "SOLVED")


def test_a_script_solves_a_file_in_a_process_of_its_own(tmp_path):
    (tmp_path / "two.csv").write_text(CLEAN)
    script = "g3 e2\nE\ne2 d4\nE\na1 a2\nE\na1 a8\n"
    lines = run_json("--puzzles", tmp_path / "two.csv", stdin=script, through=m800)
    texts = ["BEST MOVE", "G1H1", "G1H1", "SOLVED", "MATE IN 1", "WRONG", "MATE IN 1", "SOLVED"]
    assert [line["text"] for line in lines] == texts


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "My puzzles\n\n" + CLEAN.replace(",", ";") + ";;;;\n",
        CLEAN.replace(",", "\t").replace("PuzzleId\tFEN", " puzzle id \tfen"),
        HEADING + FORK.replace("1147", '"1,147.0"') + HEADING + BACK_RANK,
    ],
)
def test_a_file_reads_alike_however_it_was_saved(tmp_path, text):
    done = listed(tmp_path, text)
    assert (done.stdout, done.stderr) == (CLEAN, "")


def test_lichesss_download_is_read_packed_and_with_all_its_columns(tmp_path):
    heading = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl\n"
    row = FORK.replace(",fork\n", ",75,90,1000,fork,https://example.org/a\n")
    frames = b"".join(zstandard.compress(part.encode()) for part in (heading, row))
    assert listed(tmp_path, frames, "db.csv.zst").stdout == HEADING + FORK
    assert_refused(listed(tmp_path, b"no zstd", "db.csv.zst"), "db.csv.zst", "damaged")


def test_each_bad_row_is_named_and_skipped(tmp_path):
    bad = [
        FORK.replace("fork,", "illegal,").replace("g3e2", "g3g4"),
        FORK.replace("fork,", "fen,").replace("r2q1rk1", "r9"),
        FORK.replace("fork,", "rating,").replace("1147", "hard"),
        FORK.replace("fork,", "short,").replace(" g3e2 g1h1 e2d4", ""),
        '"stray quote,\n',
        "x" * 50_000 + "\n",
    ]
    done = listed(tmp_path, HEADING + "".join(bad) + BACK_RANK)
    assert (done.returncode, done.stdout) == (0, HEADING + BACK_RANK)
    named = done.stderr.splitlines()
    assert [f"line {number}:" in each for number, each in enumerate(named, 2)] == [True] * len(bad)
    assert "'illegal'" in named[0]
    assert "g3g4" in named[0]


@pytest.mark.parametrize(
    ("data", "cause"), [("a,b\n1,2\n", "FEN and Moves"), (HEADING, "no puzzle")]
)
def test_a_file_without_puzzles_is_refused(tmp_path, data, cause):
    assert_refused(listed(tmp_path, data), "puzzles.csv", cause)
    assert_refused(m800_here("run", "--puzzles", "puzzles.csv", cwd=tmp_path), cause)
    assert_refused(m800_here("run", "--puzzles", "missing.csv", cwd=tmp_path), "missing.csv")


def test_a_long_file_is_not_held_in_memory_and_gives_what_fits(tmp_path):
    rows = (f"p{n}{BACK_RANK[4:].replace('600', str(400 + n * 37 % 2400))}" for n in range(100_000))
    text = HEADING + "".join(rows)
    device = posing(tmp_path, text)
    tracemalloc.start()
    device.pose(device.puzzles.open_file(device.puzzles.file.file))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < len(text) / 5
    assert abs(device.view.attempt.problem.source.rating - 800) < 30


def test_a_pgn_of_problems_hides_its_solutions(tmp_path):
    warnings = []
    device = posing(tmp_path, PROBLEMS, "problems.pgn", warnings)
    assert ["problem 2" in each("en") for each in warnings] == [True]
    for title in ("MATE IN 1", "MATE IN 1", "WIN"):
        assert (device.lcd.text, device.turn, device.view.history.next_move) == (title, "W", None)
        assert answer(device, "a1a8") == "SOLVED"
        device.press("E")
    assert device.lcd.text == "NO MORE"


def test_a_pdn_problem_without_a_solution_is_played_out(tmp_path):
    (tmp_path / "one.pdn").write_text('[FEN "W:W18,22:B10"]\n*\n')
    lines = run_here("--puzzles", "one.pdn", stdin="d4 c5\nE\n", cwd=tmp_path)
    assert [line["text"] for line in lines[:1]] == ["WIN"]
    assert (lines[1]["blinking"], lines[2]["turn"]) != ("", "B")
