"""Positions that no game leads to, but that can be played."""

import pytest

from emulator.engine_host.loading import load_engine
from firmware_sim.core.errors import MalformedError
from firmware_sim.games import rules_named
from firmware_sim.search.interface import DECISIVE, Engine, Limits, Pace, Stop
from firmware_sim.search.plain import plain_engine

CHESS = rules_named("chess")
FIFTY_QUEENS = "krQQQQQQ/rnQQQQQQ/rrrQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQQQ1K w"
ODD = {
    "nine pawns": "4k3/8/8/8/8/P7/PPPPPPPP/4K3 w",
    "seventeen men": "rnbqkbnr/pppppppp/8/8/8/N7/PPPPPPPP/RNBQKBNR w KQkq",
    "a full board": "rnbqkbnr/pppppppp/pppppppp/pppppppp/PPPPPPPP/PPPPPPPP/PPPPPPPP/RNBQKBNR w",
    "over 256 moves": "QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w",
    "endless captures": "qqqqkqqq/qqqqqqqq/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/QQQQQQQQ/QQQQKQQQ w",
    "a triple check": "4k3/8/3N1N2/8/8/8/8/K3R3 b",
    "fifty queens": FIFTY_QUEENS,
}


@pytest.fixture(scope="module")
def engine():
    return load_engine(CHESS)


@pytest.mark.parametrize("name", ODD)
def test_every_engine_plays_it(engine, name):
    position, plain = CHESS.notation.parse_position(ODD[name]), plain_engine(CHESS)
    legal = set(CHESS.legal_moves(position))
    assert engine.perft(position, 1) == Engine.perft(plain, position, 1)
    assert abs(plain.evaluate(position)) < DECISIVE
    for searcher, nodes in ((engine, 20_000), (plain, 50)):
        assert [*searcher.search([position], Limits(nodes=nodes), Stop())][-1].line[0] in legal
    for level in (1, 5):
        assert [*engine.play([position], level, 0, Stop(), Pace())][-1] in legal


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("8/8/8/8/8/8/8/4K3 w", "no black king"),
        ("P3k3/8/8/8/8/8/8/4K3 w", "first or last rank"),
        ("4k3/8/8/8/8/8/8/K3R3 w", "not to move is in check"),
    ],
)
def test_what_cannot_be_played_is_refused(fen, cause):
    with pytest.raises(MalformedError, match=cause):
        CHESS.notation.parse_position(fen)


@pytest.mark.parametrize(
    ("pieces", "given", "kept"),
    [
        ("4k3/8/8/3pP3/8/8/8/4K3", "d6", "d6"),
        ("4k3/8/8/3pP3/8/8/8/4K3", "f6", "-"),
        ("4k3/8/8/3pP3/8/8/8/4K3", "a1", "-"),
        ("4k3/3b4/8/3pP3/8/8/8/4K3", "d6", "-"),
        ("4k3/8/8/3pP3/8/5n2/8/4K3", "d6", "-"),
    ],
)
def test_an_en_passant_square_that_no_pawn_can_have_passed_is_dropped(pieces, given, kept):
    position = CHESS.notation.parse_position(f"{pieces} w - {given}")
    assert CHESS.notation.format_position(position) == f"{pieces} w - {kept} 0 1"
