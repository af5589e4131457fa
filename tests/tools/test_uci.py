import re
import shlex
from contextlib import closing

import pytest

from emulator.tools.uci.client import Client
from emulator.tools.uci.commands import Options, parse_go, parse_move, parse_option
from firmware_sim.core.board import Side
from firmware_sim.games.halma.variants import HALMA, VARIANTS
from tests.support import EIGHT_JUMPS, M800, WHITE_WINS_IN_ONE, m800

WHITE_MUST_PASS = (
    "BWWWW11/WWWWW11/WWWW12/WWW13/WW14/16/16/4BBBBBBBBBBBB/16/16/16/16/16/B1B13/BB14/WBB13 w 9"
)


@pytest.fixture(scope="module")
def process():
    with closing(Client(shlex.join([*M800, "engine"]))) as client:
        yield client


@pytest.fixture
def engine(process):
    process.send("setoption name UCI_Variant value halma", "ucinewgame", "isready")
    process.expect("readyok")
    return process


def ask(engine, *commands, until="bestmove"):
    engine.send(*commands)
    return engine.expect(until)


def test_the_greeting_lists_the_variants(engine):
    assert any(
        "UCI_Variant" in line and "star6" in line for line in ask(engine, "uci", until="uciok")
    )


@pytest.mark.parametrize(
    ("variant", "position", "depth", "leaves"),
    [
        ("halma", "startpos", 0, 1),
        ("halma", "startpos", 5, 27_326_084),
        ("halma", f"fen {EIGHT_JUMPS}", 1, 82),
        ("halma", f"fen {WHITE_WINS_IN_ONE} moves b5a5", 2, 0),
        ("classic2", "startpos", 4, 4_562_496),
        ("classic2", f"fen {WHITE_MUST_PASS}", 1, 0),
        ("star6", "startpos", 3, 2_828),
    ],
)
def test_perft(engine, variant, position, depth, leaves):
    commands = f"setoption name UCI_Variant value {variant}", f"position {position}"
    assert (
        ask(engine, *commands, f"go perft {depth}", until="Nodes")[-1]
        == f"Nodes searched: {leaves}"
    )


@pytest.mark.parametrize("variant", ["halma", "star3"])
@pytest.mark.parametrize("limit", ["depth 4", "nodes 5000", "movetime 10", "wtime 300 btime 300"])
def test_a_search_reports_a_legal_line(engine, variant, limit):
    *_, info, best = ask(engine, f"setoption name UCI_Variant value {variant}", f"go {limit}")
    found = re.fullmatch(r"info depth \d+ score cp -?\d+ nodes \d+ nps \d+ time \d+ pv (.+)", info)
    rules = VARIANTS[variant]
    position = rules.start()
    for word in found[1].split():
        position = rules.play(position, parse_move(rules, position, word))
    assert best == f"bestmove {found[1].split()[0]}"


def test_an_infinite_search_answers_only_after_stop_even_with_a_win_in_hand(engine):
    assert (
        "score mate 1"
        in ask(engine, f"position fen {WHITE_WINS_IN_ONE}", "go infinite", until="info")[0]
    )
    assert not any("bestmove" in line for line in ask(engine, "isready", until="readyok"))
    assert ask(engine, "stop")[-1] == "bestmove b5a5"


def test_stop_ends_a_search_and_a_perft_that_would_never_end(engine):
    assert parse_move(HALMA, HALMA.start(), ask(engine, "go depth 99", "stop")[-1].split()[1])
    assert ask(engine, "go perft 12", "stop", until="info") == ["info string perft was stopped"]


def test_a_finished_game_has_no_best_move(engine):
    assert (
        ask(engine, "position startpos moves e1d1 a5a4 d1e1", "go depth 2")[-1] == "bestmove (none)"
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("dance", "unknown command 'dance'"),
        ("position", "expected: position"),
        ("position fen 8/8 w 1", "2 ranks"),
        ("position startpos moves e1d2 a8a1", "move 'a8a1'"),
        ("position startpos moves 0000", "may pass"),
        ("position startpos moves e1d2x", "lists its squares"),
        ("setoption name UCI_Variant value backgammon", "unknown game"),
        ("setoption name Hash value 1", "unknown option"),
        ("go depth", "whole number"),
        ("go depth 0", "at least 1"),
        ("go perft 21", "at most 20"),
        ("go sideways 1", "does not know"),
        pytest.param("x" * 1_500_000, "longer than", id="endless"),
    ],
)
def test_a_bad_line_is_explained_and_changes_nothing(engine, line, cause):
    lines = ask(engine, f"position fen {EIGHT_JUMPS}", line, "go perft 1", until="Nodes")
    assert re.match(f"info string .*{cause}", lines[0])
    assert (len(lines), lines[-1]) == (84, "Nodes searched: 82")


def test_the_end_of_input_finishes_a_limited_search_and_stops_an_endless_one():
    done = m800("engine", stdin="go depth 6\ngo infinite\n")
    assert (done.returncode, done.stdout.count("bestmove")) == (0, 2)
    assert "info depth 6 " in done.stdout.split("bestmove")[0]


def test_options_come_in_any_order():
    options = parse_option(Options(), ["name", "AntiBlock", "value", "true"])
    options = parse_option(options, ["name", "UCI_Variant", "value", "star2"])
    assert options == Options(VARIANTS["star2"], unblocking=True)


def test_each_side_spends_a_share_of_its_own_clock():
    words = ["wtime", "1500", "btime", "30", "binc", "100"]
    assert [parse_go(words, side).milliseconds for side in (Side.WHITE, Side.BLACK)] == [100, 15]
