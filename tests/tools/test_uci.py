import re
import time
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest

from emulator.engine_host import background
from emulator.engine_host.background import EngineError
from emulator.engine_host.timing import Lag
from emulator.engine_host.uci_client import UciProcess, command_line
from emulator.engine_host.uci_moves import parse_move
from emulator.tools.uci.commands import PositionParser, parse_go
from emulator.tools.uci.options import Options, parse_option
from emulator.tools.uci.search import GoSearch
from emulator.tools.uci.server import Server
from firmware_sim.core.board import Side
from firmware_sim.games import rules_named
from firmware_sim.games.halma.variants import HALMA, VARIANTS
from firmware_sim.search.interface import Engine, Report
from tests.support import EIGHT_JUMPS, M800, WHITE_WINS_IN_ONE, m800

WHITE_MUST_PASS = (
    "BWWWW11/WWWWW11/WWWW12/WWW13/WW14/16/16/4BBBBBBBBBBBB/16/16/16/16/16/B1B13/BB14/WBB13 w 9"
)


@pytest.fixture(scope="module")
def process():
    with closing(UciProcess(command_line(*M800, "engine"))) as client:
        yield client


@pytest.fixture
def engine(process):
    process.send("setoption name UCI_Variant value halma", "setoption name MultiPV value 1")
    process.send("ucinewgame", "isready")
    process.expect("readyok")
    return process


def ask(engine, *commands, until="bestmove"):
    engine.send(*commands)
    return engine.expect(until)


def test_the_greeting_lists_the_variants(engine):
    assert any(
        "UCI_Variant" in line and "star6" in line for line in ask(engine, "uci", until="uciok")
    )


def test_the_greeting_names_the_game():
    said = []
    Server(said.append, "star3").serve(["uci"])
    assert said[0].startswith("id name M800 Star 3 ")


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
        ("position", "expected: position"),
        ("position fen 8/8 w 1", "2 ranks"),
        ("position startpos moves e1d2 a8a1", "move 'a8a1'"),
        ("position startpos moves 0000", "may pass"),
        ("position startpos moves e1d2?", "lists its squares"),
        pytest.param("position " + "x" * 1_500_000, "longer than", id="endless"),
    ],
)
def test_no_move_is_made_after_a_refused_position(engine, line, cause):
    first, *_, last = ask(engine, "position startpos moves e1d2", line, "go depth 1")
    assert re.match(f"info string .*{cause}", first)
    assert last == "bestmove (none)"
    assert ask(engine, "position startpos moves e1d2", "go depth 1")[-1] != last


@pytest.mark.parametrize(
    "arguments",
    [
        *("depth 0", "depth -3", "nodes 0", "movetime -1", "mate 1", "wtime 900.5", "wtime -20"),
        *(
            "wtime 200 movestogo 0",
            "wtime 1e99 depth 2",
            "sideways 1 depth 2",
            "depth",
            "depth nan",
        ),
        *("depth 2 searchmoves", "searchmoves a1a1 nonsense depth 2"),
    ],
)
def test_every_go_gets_one_legal_move(engine, arguments):
    assert parse_move(HALMA, HALMA.start(), ask(engine, f"go {arguments}")[-1].split()[1])
    assert ask(engine, "isready", until="readyok") == ["readyok"]


@pytest.mark.parametrize(("variant", "move"), [("halma", "e1d1"), ("star2", "m4m5")])
def test_searchmoves_and_several_lines(engine, variant, move):
    engine.send(f"setoption name UCI_Variant value {variant}", "setoption name Hash value 1")
    assert ask(engine, f"go searchmoves {move} depth 4")[-1] == f"bestmove {move}"
    *lines, best = ask(engine, "setoption name MultiPV value 3", "go depth 4")[-4:]
    found = [re.search(r"depth 4 multipv (\d) score cp (\S+) .* pv (\S+)", each) for each in lines]
    ranks, scores, moves = zip(*(each.groups() for each in found), strict=True)
    assert (ranks, len(set(moves)), best) == (("1", "2", "3"), 3, f"bestmove {moves[0]}")
    assert list(scores) == sorted(scores, key=int, reverse=True)


@pytest.mark.parametrize("ending", ["ponderhit", "stop"])
def test_pondering_answers_only_when_it_is_ended(engine, ending):
    ask(engine, f"position fen {WHITE_WINS_IN_ONE}", "go ponder wtime 100", until="info")
    assert not any("bestmove" in line for line in ask(engine, "isready", until="readyok"))
    assert ask(engine, ending)[-1] == "bestmove b5a5"


def test_a_forced_pass_may_be_left_out():
    rules, words = VARIANTS["classic2"], ["fen", *WHITE_MUST_PASS.split(), "moves"]
    whole = PositionParser(rules).history([*words, "0000", "e9e8"])
    assert PositionParser(rules).history([*words, "e9e8"]) == whole
    assert len(whole) == 3


def test_a_closing_pass_is_answered_and_explained_and_may_be_left_out_before_a_move():
    said, position = [], "position startpos moves d3 c3 b3 b2 f5 a3 a1 c1"
    lines = [
        position,
        "go depth 1",
        f"{position} 0000",
        "go depth 1",
        f"{position} e3",
        "go depth 1",
    ]
    Server(said.append, "reversi").serve(lines)
    assert "must pass; add 0000" in said[0]
    passing, white, black = (line.split()[1] for line in said if line.startswith("bestmove"))
    assert (passing, white in ("e3", "f6"), len(black)) == ("0000", True, 2)


def test_unknown_words_before_a_command_are_skipped(engine):
    assert parse_move(HALMA, HALMA.start(), ask(engine, "joho go depth 1")[-1].split()[1])
    assert ask(engine, "register later", "jo ho isready", until="readyok") == ["readyok"]


def test_a_game_is_followed_forwards_and_back():
    replay = PositionParser(HALMA)
    for moves in ("e1d2", "e1d2 a8c6 g1e3", "e1d2", "g1e3 a8c6", ""):
        words = ["startpos", "moves", *moves.split()]
        assert replay.history(words) == PositionParser(HALMA).history(words)


def test_a_search_that_raises_still_answers(monkeypatch):
    class Broken(Engine):
        play = None

        def search(self, history, limits, stop):
            return [] if limits.depth == 1 else 1 / 0

    monkeypatch.setattr(background, "load_engine", lambda rules, on_compile: Broken(rules))
    said = []
    with pytest.raises(EngineError, match="division by zero"):
        Server(said.append, "halma").serve(["go depth 2"])
    assert said[0] == "info string the engine failed: division by zero"
    assert parse_move(HALMA, HALMA.start(), said[1].removeprefix("bestmove "))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("dance", "unknown command 'dance'"),
        ("setoption name UCI_Variant value poker", "unknown game"),
        ("setoption name Contempt value 1", "unknown option"),
        ("setoption name Hash value much", "whole number"),
        ("setoption name Ponder value 1", "true or false"),
        ("go perft 21", "at most 20"),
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
    options = parse_option(Options("halma"), "name AntiBlock value true")
    options = parse_option(options, "name UCI_Variant value star2")
    assert (options.rules.name, options.rules.unblocking) == ("star2", True)


def test_each_side_spends_a_share_of_its_own_clock(monkeypatch):
    monkeypatch.setattr(time, "perf_counter", lambda: 0)
    go = parse_go(["wtime", "2100", "btime", "150", "binc", "1000"])
    assert [go.pace(side, 100).deadline for side in (Side.WHITE, Side.BLACK)] == [0.25, 0.02]


@pytest.mark.parametrize("increment", [20, 50, 1000])
def test_slow_handovers_do_not_run_the_clock_down(monkeypatch, increment):
    monkeypatch.setattr(time, "perf_counter", lambda: 0)
    left, handover = 2000, 10
    for _ in range(200):
        pace = parse_go(["wtime", str(left), "winc", str(increment)]).pace(Side.WHITE, 100)
        left += increment - handover - 1000 * pace.soft_deadline / 0.6
    assert left > 290


@pytest.mark.parametrize(("handover", "least", "most"), [(0, 100, 600), (30, 250, 1500)])
def test_time_is_put_aside_only_if_handovers_outrun_the_increment(
    monkeypatch, handover, least, most
):
    now, left, lag, chess = [0], 2000, Lag(), rules_named("chess")
    monkeypatch.setattr(time, "perf_counter", lambda: now[0])

    class Punctual(Engine):
        play = None

        def search(self, history, limits, stop):
            now[0] += (limits.soft_deadline - now[0]) / 0.6
            yield Report(1, 0, 1, (next(chess.legal_moves(history[-1])),))

    loader = SimpleNamespace(wait_unless_compiling=lambda: Punctual(chess))
    slot = SimpleNamespace(loader=loader, configured=lambda engine, options: engine)
    for number in range(1, 81):
        history, started = [replace(chess.start(), move_number=number)], now[0]
        go = parse_go(["wtime", str(left), "winc", "20"])
        GoSearch(slot, Options("chess"), chess, history, go, lambda line: None, lag).run()
        left += 20 - handover - 1000 * (now[0] - started)
    assert least < left < most
