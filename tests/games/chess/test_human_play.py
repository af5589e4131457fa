"""The model of people's play: its inputs, its scale of strength, and its training."""

from collections import Counter
from itertools import pairwise
from random import Random

import chess
import chess.pgn
import numpy as np
import pytest

from emulator.tools.uci.server import Server
from firmware_sim.core.game import Game
from firmware_sim.games import rules_named
from firmware_sim.games.chess.engine.attack_maps import attacks_of, union
from firmware_sim.games.chess.engine.human import features
from firmware_sim.games.chess.engine.human.policy import Policy
from firmware_sim.games.chess.engine.human.strength import LEVELS_WITHOUT_SEARCH, strength_at
from firmware_sim.games.chess.engine.plain import evaluate
from firmware_sim.games.chess.translation import our_move, position_of, their_move
from firmware_sim.search.interface import Stop
from firmware_sim.search.plain import plain_engine
from tests.support import assert_refused, m800_here

CHESS = rules_named("chess")

EVERY_KIND_OF_MOVE = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/Pp2P3/2N2Q1p/1PPBBPPP/R3K2R b KQkq a3 0 1",
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
    "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N w - - 0 1",
    "3k4/2p1p3/2p1p3/8/8/1B6/8/R3K1N1 w Q - 0 1",
    "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1",
]


def drawn(game, rating, seed):
    *_, move = plain_engine(CHESS).play_at_rating(game.recent_positions, rating, seed, Stop())
    return their_move(move).uci()


def game_after(fen, *moves):
    game = Game(CHESS, position_of(chess.Board(fen)))
    for move in moves:
        game.play(our_move(chess.Move.from_uci(move)))
    return game


@pytest.mark.parametrize("fen", EVERY_KIND_OF_MOVE)
def test_the_arrays_agree_with_python_chess_after_every_move(fen):
    board = chess.Board(fen)
    moves = list(board.legal_moves)
    choice = features.choice_in([board], moves, 1500)
    men = np.array([choice.men], np.uint64).T
    after = features._Moves([choice], men, np.array([len(moves)]))._after
    scores = features._evaluations(after.rival.men.byteswap(), after.men.byteswap())
    attacks = attacks_of(after.men, union(after.men) | union(after.rival.men), 1)
    for index, move in enumerate(moves):
        board.push(move)
        upright = board.mirror() if board.turn == chess.WHITE else board
        attackers = [len(upright.attackers(chess.WHITE, square)) for square in chess.SQUARES]
        for least, squares in ((1, attacks.once), (2, attacks.twice)):
            found = list(chess.SquareSet(int(squares[index])))
            assert found == [square for square, count in enumerate(attackers) if count >= least]
        assert (scores[index], choice.moves[index][3]) == (evaluate(board), board.is_checkmate())
        board.pop()


def test_strength_grows_with_every_step_of_the_rating():
    scale = [strength_at(CHESS, rating) for rating in range(600, 3001, 50)]
    for weak, strong in pairwise(scale):
        assert weak != strong
        assert weak.temperature >= strong.temperature
        assert weak.policy_weight >= strong.policy_weight
        assert weak.nodes <= strong.nodes
    searches = [strength_at(CHESS, rating).nodes > 0 for rating in CHESS.ratings]
    assert searches.index(True) == LEVELS_WITHOUT_SEARCH


def test_openings_vary_as_peoples_do():
    start = game_after(chess.STARTING_FEN)
    first = Counter(drawn(start, 1300, seed) for seed in range(60))
    assert ([move for move, _ in first.most_common(2)], len(first) > 3) == (["e2e4", "d2d4"], True)


def test_a_beginner_misses_what_a_club_player_takes():
    game = game_after("r5k1/5pp1/7p/8/8/7P/5PP1/1Q4K1 b - - 0 30", "a8b8")
    beginner, club = (
        [drawn(game, rating, seed) for seed in range(40)].count("b1b8") for rating in (600, 1300)
    )
    assert 15 < beginner < club == 40


def test_a_player_who_is_ahead_does_not_repeat():
    game = game_after("6k1/5pp1/7p/8/8/7P/5PP1/1Q4K1 w - - 0 30", "b1b8", "g8h7", "b8b1", "h7g8")
    assert "b1b8" not in {drawn(game, 1300, seed) for seed in range(10)}


@pytest.mark.parametrize(("elo", "rating"), [(100, 600), (1234, 1234), (1777, 1777), (9999, 3000)])
def test_uci_plays_at_the_very_rating(monkeypatch, elo, rating):
    asked = []
    for module in ("engine.engine", "engine.human.strength"):
        monkeypatch.setattr(
            f"firmware_sim.games.chess.{module}.strength_at",
            lambda rules, at: asked.append(at) or strength_at(rules, min(at, 1777)),
        )
    options = ["setoption name UCI_LimitStrength value true", f"setoption name UCI_Elo value {elo}"]
    said, position = [], f"position fen {EVERY_KIND_OF_MOVE[-1]}"
    Server(said.append, "chess").serve(["uci", *options, "isready", position, "go movetime 5000"])
    assert "option name UCI_Elo type spin default 600 min 600 max 3000" in said
    assert (asked[-1], said[-1].split()[0]) == (rating, "bestmove")


def games_of_two_tastes(rated):
    """White moves a pawn whenever possible, and Black a knight. Only one of them has a rating."""
    chance = Random(1)
    for _ in range(40):
        game = chess.pgn.Game({f"{rated}Elo": "1500"})
        board, node = game.board(), game
        for _ in range(10):
            liked = board.generate_legal_moves(board.pawns if board.turn else board.knights)
            board.push(move := chance.choice(list(liked) or list(board.legal_moves)))
            node = node.add_variation(move)
        yield f"{game}\n\n"


@pytest.mark.parametrize(("rated", "kind"), [("White", chess.PAWN), ("Black", chess.KNIGHT)])
def test_training_learns_what_the_rated_players_play(tmp_path, rated, kind):
    useless = "1. e4 e5 *\n\n", '[WhiteElo "900"]\n\n1. e4 Ke3 *\n\n'
    (games := tmp_path / "games.pgn").write_text(
        "".join([*useless, *games_of_two_tastes(rated)]), "utf-16"
    )
    done = m800_here("train", tmp_path / "policy.npz", "--from", games)
    assert (done.returncode, done.stderr, "in 41 games" in done.stdout) == (0, "", True)
    policy, board = Policy(**np.load(tmp_path / "policy.npz")), chess.Board()
    moves = list(board.legal_moves)
    likeliest = moves[np.argmax(policy.logits([board], moves, 1500))]
    assert board.piece_type_at(likeliest.from_square) == kind


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (b"1. e4 e5 *", [], "no game of chess with a WhiteElo"),
        (b'[WhiteElo "900"] [WhiteTitle "BOT"]\n\n1. e4 *', [], "no game of chess"),
        (b"\x28\xb5\x2f\xfd" + bytes(range(256)), [], "not a text file"),
        (b"", ["--game", "halma"], "neither --nodes nor another game"),
    ],
)
def test_training_refuses_what_it_cannot_learn_from(tmp_path, content, options, cause):
    (games := tmp_path / "games.pgn").write_bytes(content)
    assert_refused(m800_here("train", "--from", games, *options, cwd=tmp_path), cause)
    assert list(tmp_path.iterdir()) == [games]
