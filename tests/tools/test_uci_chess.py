"""The chess engine as a chess program meets it: a process, through python-chess's client."""

import sys
import tomllib

import chess
import pytest
from chess.engine import INFO_ALL, Limit, Mate, SimpleEngine

from emulator.tools.uci.commands import PositionParser
from emulator.tools.uci.server import Server
from firmware_sim.games import rules_named
from firmware_sim.teaching.explainer import explainer_for
from tests.support import PATIENCE, ROOT

MATE_IN_TWO = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
FAR_FROM_MATE = "4k3/8/2pppp2/8/8/8/2PPPP2/4K3 w - - 0 1"


@pytest.fixture(scope="module")
def engine():
    """Started as pip's `m800-chess` starts it."""
    scripts = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["scripts"]
    module, function = scripts["m800-chess"].split(":")
    command = [sys.executable, "-c", f"import {module}; {module}.{function}()"]
    with SimpleEngine.popen_uci(command, timeout=PATIENCE, cwd=ROOT) as started:
        started.ping()
        yield started


def test_it_offers_the_usual_options(engine):
    assert engine.id["name"].startswith("M800 Chess")
    assert {"Hash", "MultiPV", "Ponder"} <= set(engine.options)
    assert ("UCI_Elo" in engine.options) == bool(rules_named("chess").ratings)
    assert "AntiBlock" not in engine.options


def test_the_default_settings_of_lichess_bot(engine):
    settings = {
        "Move Overhead": 100,
        "Threads": 4,
        "Hash": 512,
        "SyzygyPath": "./syzygy/",
        "UCI_ShowWDL": True,
    }
    assert engine.options["Hash"].parse(settings["Hash"]) == 512
    settings["Hash"] = 8  # The system takes a second to supply the whole.
    board, clock = chess.Board(), Limit(white_clock=1, black_clock=1)
    for _ in range(2):
        played = engine.play(board.copy(), clock, ponder=True, info=INFO_ALL, options=settings)
        assert played.info["wdl"].relative.total() == 1000
        board.push(played.move)
        board.push(played.ponder or next(iter(board.legal_moves)))
    engine.ping()


def test_the_wins_draws_and_losses_add_up_to_the_reviews_winning_chance(engine):
    def analysed(fen, depth=6):
        return engine.analyse(chess.Board(fen), Limit(depth=depth), options={"UCI_ShowWDL": True})

    info = analysed("4k3/3ppp2/8/8/8/8/2PPPP2/4K3 w - - 0 1")
    chance = explainer_for(rules_named("chess")).curve.chance(info["score"].relative.score())
    assert 50 < 100 * info["wdl"].relative.expectation() == pytest.approx(chance, abs=0.1)
    assert tuple(analysed(MATE_IN_TWO, 16)["wdl"].relative) == (1000, 0, 0)
    assert "wdl" not in engine.analyse(chess.Board(), Limit(depth=1))


def test_a_game_on_the_clock_with_pondering(engine):
    board = chess.Board(FAR_FROM_MATE)
    for _ in range(6):
        # The client keeps the board, and would take our next pushes for a late ponder hit.
        played = engine.play(board.copy(), Limit(white_clock=0.5, black_clock=0.5), ponder=True)
        board.push(played.move)
        # Every other time the expected reply comes, and the client says `ponderhit`.
        is_hit = played.ponder and board.fullmove_number % 2
        board.push(played.ponder if is_hit else next(iter(board.legal_moves)))
    engine.ping()
    assert board.fullmove_number == 7


def test_mate_and_underpromotion(engine):
    info = engine.analyse(chess.Board(MATE_IN_TWO), Limit(mate=2))
    assert (info["score"].relative, info["pv"][0].uci()) == (Mate(2), "a1a6")
    board = chess.Board("6nb/5Ppk/6pp/8/8/8/8/K5R1 w - - 0 1")
    assert engine.play(board, Limit(depth=3)).move.uci() == "f7f8n"


def test_several_lines_among_given_moves(engine):
    board = chess.Board()
    wanted = [board.parse_san(move) for move in ("a3", "e4", "Nh3")]
    lines = engine.analyse(board, Limit(depth=5), multipv=5, root_moves=wanted)
    assert sorted(line["pv"][0].uci() for line in lines) == ["a2a3", "e2e4", "g1h3"]


def test_a_game_goes_on_past_a_repetition_but_not_past_mate(engine):
    board = chess.Board()
    for move in ["Nf3", "Nf6", "Ng1", "Ng8"] * 3 + ["f3", "e5", "g4"]:
        board.push_san(move)
    board.push(engine.play(board, Limit(depth=2)).move)
    assert board.is_checkmate()
    assert engine.analyse(board, Limit(depth=1))["score"].relative == Mate(0)


def test_a_dead_castling_right_and_castling_onto_the_rook():
    command = "fen r4rk1/5ppp/8/8/8/8/5PPP/4K2R w Kq - 0 1 moves e1h1"
    rules = rules_named("chess")
    position = PositionParser(rules).history(command.split())[-1]
    assert rules.notation.format_position(position) == "r4rk1/5ppp/8/8/8/8/5PPP/5RK1 b - - 1 1"


def test_castling_may_be_written_onto_the_rook_and_a_dead_right_is_dropped():
    fen = "r4rk1/5ppp/8/8/8/8/5PPP/4K2R w Kq - 0 1"
    said = []
    Server(said.append, "chess").serve(
        [f"position fen {fen} moves e1h1 a8a2", "go depth 1 searchmoves f1e1"]
    )
    assert (said[0].split()[:2], said[-1]) == (["info", "depth"], "bestmove f1e1")
