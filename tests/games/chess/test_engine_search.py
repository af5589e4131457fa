from random import Random

import chess
import numpy as np
import pytest

from emulator.engine_host.loading import load_engine
from firmware_sim.core.game import Game
from firmware_sim.games import rules_named
from firmware_sim.games.chess.translation import board_of, our_move, position_of, their_move
from firmware_sim.search.interface import WIN_SCORE, Limits, Stop

CHESS = rules_named("chess")
MIDDLE_GAME = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/2PP4/2N1PN2/PP2BPPP/R1BQ1RK1 w - - 0 12"


@pytest.fixture(scope="module")
def engine():
    return load_engine(CHESS)


def game_from(fen, moves=""):
    game = Game(CHESS, position_of(chess.Board(fen)))
    for san in moves.split():
        game.play(our_move(board_of(game.position).parse_san(san)))
    return game


def searched(engine, game, **limits):
    engine.forget()
    return [*engine.search(game.recent_positions, Limits(**limits), Stop())][-1]


def chosen(engine, game, level, seed=0):
    return [*engine.play(game.recent_positions, level, seed, Stop())][-1]


def san(game, move):
    return board_of(game.position).san(their_move(move))


def played_out(game, *players):
    while not game.outcome():
        game.play(players[game.ply % 2](game))
    return game.outcome()


@pytest.mark.parametrize(
    ("fen", "first", "moves"),
    [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "Ra8#", 1),
        ("6nb/5Ppk/7p/8/8/8/8/K5R1 w - - 0 1", "f8=N#", 1),
        ("r4r1k/6pp/7N/3Q4/8/8/8/6K1 w - - 0 1", "Qg8+", 2),
        ("r4rk1/6pp/8/6N1/8/8/8/1Q4K1 w - - 99 80", "Qxh7#", 1),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra8#", 1),
    ],
)
def test_mates_are_found_and_counted(engine, fen, first, moves):
    game = game_from(fen)
    report = searched(engine, game, nodes=50_000)
    assert (san(game, report.line[0]), report.score) == (first, WIN_SCORE - 2 * moves + 1)


@pytest.mark.parametrize(
    "fen",
    [
        "8/8/4k3/8/8/2N5/4K3/8 w - - 0 1",
        "8/8/4k3/8/8/2B1B3/4K3/8 w - - 0 1",
        "8/8/4k3/8/8/2Q5/4K3/8 w - - 99 80",
    ],
)
def test_too_little_material_or_time_is_a_draw(engine, fen):
    assert searched(engine, game_from(fen), depth=6).score == 0


def test_the_loser_takes_a_third_repetition_and_the_winner_avoids_it(engine):
    start, shuffle = "1n4k1/8/8/8/8/8/3Q4/R5K1 w - - 0 1", "Kh1 Kh8 Kg1 Kg8 Kh1 Kh8"
    losing = game_from(start, f"{shuffle} Kg1")
    report = searched(engine, losing, depth=4)
    assert (san(losing, report.line[0]), report.score) == ("Kg8", 0)
    assert searched(engine, game_from(start, "Kh1 Kh8 Kg1"), depth=4).score < -300
    assert searched(engine, game_from(start, shuffle), depth=4).score > 300


def test_repetitions_are_seen_in_a_game_that_is_searched_at_every_move(engine):
    game = game_from("1n4k1/8/8/8/8/8/3Q4/R5K1 w - - 0 1")
    scores = []
    for written in ["Kh1", "Kh8", "Kg1", "Kg8", "Kh1", "Kh8", "Kg1"]:
        game.play(our_move(board_of(game.position).parse_san(written)))
        scores.append(searched(engine, game, depth=2).score)
    assert [score == 0 for score in scores] == [False] * 6 + [True]


@pytest.mark.parametrize("pieces", ["Q7", "R7", "2B2B2"])
@pytest.mark.parametrize("level", [1, 4, 7])
def test_a_bare_king_is_mated_in_time(engine, pieces, level):
    game = game_from(f"8/8/8/4k3/8/8/7K/{pieces} b - - 0 1")
    outcome = played_out(
        game, lambda game: chosen(engine, game, 7), lambda game: chosen(engine, game, level)
    )
    assert outcome.winner is CHESS.sides[0]


@pytest.mark.parametrize("seed", range(3))
def test_level_4_mates_a_random_mover(engine, seed):
    chance = Random(seed)
    outcome = played_out(
        Game(CHESS, CHESS.start()),
        lambda game: chance.choice(list(CHESS.legal_moves(game.position))),
        lambda game: chosen(engine, game, 4, seed),
    )
    assert outcome.winner is CHESS.sides[1]


def test_the_seed_alone_decides_a_levels_move(engine):
    game = game_from(MIDDLE_GAME)
    orders = [(level, seed) for level in (1, 4, 6) for seed in range(6)]
    first = [chosen(engine, game, *order) for order in orders]
    searched(engine, game_from(chess.STARTING_FEN), nodes=20_000)
    assert [chosen(engine, game, *order) for order in orders[::-1]] == first[::-1]
    assert len(set(first)) > 3


def test_only_the_allowed_moves_are_searched(engine):
    game = game_from("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
    allowed = frozenset(move for move in CHESS.legal_moves(game.position) if move.origin == "E1")
    assert searched(engine, game, depth=6, moves=allowed).line[0] in allowed


def test_a_search_keeps_to_its_nodes_and_its_lines_are_legal(engine):
    game = game_from(MIDDLE_GAME)
    engine.resize_table(1)
    for report in engine.search(game.recent_positions, Limits(nodes=30_000), Stop()):
        board = board_of(game.position)
        for move in report.line:
            board.push_uci(their_move(move).uci())
    assert 30_000 <= report.nodes < 30_500


def test_a_stopped_search_still_gives_a_move(engine):
    stop = Stop()
    stop.set()
    *_, report = engine.search([CHESS.start()], Limits(), stop)
    assert report.depth == 1
    assert report.line[0] in CHESS.legal_moves(CHESS.start())


def test_the_sums_that_moves_update_are_those_of_the_position(engine):
    from firmware_sim.games.chess.engine.weights import shipped_weights

    weights, work = shipped_weights(), engine._work
    board = chess.Board("r3k2r/1P4P1/8/2pP4/8/8/1p4p1/R3K2R w KQkq c6 0 1")
    for move in board.legal_moves:
        searched(engine, game_from(board.fen()), depth=1, moves={our_move(move)})
        after = board.copy()
        after.push(move)
        for side, seen in enumerate((after, after.mirror())):
            rank, file = divmod(seen.king(chess.WHITE), 8)
            flip, bucket = 7 * (file > 3), min(rank + 1, 3) if rank else int(2 <= file <= 5)
            rows = [
                64 * (2 * piece.piece_type - 1 - piece.color) + (square ^ flip)
                for square, piece in seen.piece_map().items()
            ]
            expected = weights.unit_biases + weights.input_weights[bucket, rows].sum(axis=0)
            assert np.array_equal(work.accumulators[1].by_side[side].ravel(), expected), move


def test_a_mate_by_zugzwang_is_not_lost_to_the_null_move():
    rules = rules_named("chess")
    morphy = rules.notation.parse_position("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1")
    *_, report = load_engine(rules).search([morphy], Limits(nodes=50_000), Stop())
    assert (str(report.line[0]), report.score) == ("a1-a6", WIN_SCORE - 3)
