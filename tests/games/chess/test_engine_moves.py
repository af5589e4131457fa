from random import Random

import chess
import pytest

from emulator.engine_host.loading import load_engine
from firmware_sim.games import rules_named
from firmware_sim.games.chess.translation import position_of

CHESS = rules_named("chess")

AWKWARD = [
    chess.STARTING_FEN,
    "r3k2r/1P4P1/8/3b4/3B4/8/1p4p1/R3K2R w KQkq - 0 1",
    "8/2p1p3/8/KP1P3r/R2p1p1k/8/2P1P1P1/8 w - - 0 1",
    "4k3/1b1p4/8/2P1P3/4K3/8/8/8 b - - 0 1",
    "2r1r1qk/3P1P2/4K3/8/8/8/8/8 w - - 0 1",
]


@pytest.fixture(scope="module")
def engine():
    return load_engine(CHESS)


def plain_perft(board, depth):
    if depth == 1:
        return board.legal_moves.count()
    leaves = 0
    for move in board.legal_moves:
        board.push(move)
        leaves += plain_perft(board, depth - 1)
        board.pop()
    return leaves


def test_the_published_counts_from_the_start(engine):
    counts = [engine.perft(CHESS.start(), depth) for depth in range(6)]
    assert counts == [1, 20, 400, 8_902, 197_281, 4_865_609]


@pytest.mark.parametrize("fen", AWKWARD)
def test_castling_en_passant_promotions_and_pins_count_as_in_the_plain_rules(engine, fen):
    board, chance = chess.Board(fen), Random(fen)
    assert engine.perft(position_of(board), 3) == plain_perft(board, 3)
    while board.ply() < 40 and not board.is_game_over():
        assert engine.perft(position_of(board), 2) == plain_perft(board, 2), board.fen()
        board.push(chance.choice(list(board.legal_moves)))
