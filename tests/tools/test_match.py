import shlex
import sys
import threading

import pytest

from emulator.records.reading import read_game
from emulator.tools.match import games as match_games
from emulator.tools.match.games import Played
from emulator.tools.match.players import _remoteness
from emulator.tools.match.standing import elo, match_score
from firmware_sim.core.board import Side
from firmware_sim.games.halma.variants import VARIANTS
from tests.support import M800, PATIENCE, assert_refused, m800

CHEAT = """
import sys
answers = {"uci": "uciok", "isready": "readyok", "go": "bestmove a1h8"}
for line in sys.stdin:
    print(answers.get(line.split()[0]), flush=True)
"""
LINGERER = CHEAT.replace("a1h8", "g1e3") + "import time; time.sleep(1000)"


def match(tmp_path, *arguments, games):
    done = m800("match", *arguments, "--games", games, "--seed", 1, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    (saved,) = tmp_path.glob("*.pgn")
    return done.stdout, [read_game(saved.read_text(), pick + 1) for pick in range(games)]


def test_openings_are_paired_and_the_score_is_the_records(tmp_path):
    report, games = match(tmp_path, 5, "greedy", games=4)
    assert [game.tags["White"] for game in games] == ["M800 level 5", "greedy"] * 2
    assert games[0].moves[:4] == games[1].moves[:4] != games[2].moves[:4]
    assert [game.outcome().winner for game in games] == ["W", "B"] * 2
    assert "4 won, 0 lost, 0 unfinished" in report


@pytest.mark.parametrize(("name", "square"), [("halma", "C6"), ("classic2", "A11")])
def test_the_greedy_player_prefers_the_goal_to_squares_beside_it(name, square):
    rules = VARIANTS[name]
    remoteness = _remoteness(rules.board, rules.homes[Side.WHITE])
    assert remoteness[square] > max(remoteness[end] for end in rules.goals[Side.WHITE])


def test_a_uci_command_plays_and_the_ply_limit_holds(tmp_path):
    engine = shlex.join([*M800, "engine"])
    report, games = match(
        tmp_path, engine, 1, "--nodes=100", "--max-plies=12", "--game=star3", games=3
    )
    assert [game.ply for game in games] == [12] * 3
    assert "0 won, 0 lost, 3 unfinished" in report


@pytest.mark.parametrize(
    ("arguments", "cause", "status"),
    [
        ([11, 1], "from 1 to 10", 2),
        (["no-such-program", "greedy"], "cannot start", 2),
        (["textbook", "greedy", "--game=star2"], "only halma", 2),
        ([shlex.join([sys.executable, "-c", ""]), "greedy"], "ended without", 1),
        ([shlex.join([sys.executable, "-c", CHEAT]), "greedy"], "broke the rules", 1),
    ],
)
def test_a_player_that_cannot_play(tmp_path, arguments, cause, status):
    assert_refused(m800("match", *arguments, "--jobs=1", cwd=tmp_path), cause, status=status)


def test_no_player_outlives_the_match(tmp_path):
    """One that did would hold standard error open, and this call would time out."""
    player = shlex.join([sys.executable, "-c", LINGERER])
    _, (game,) = match(tmp_path, player, "greedy", "--opening=0", "--max-plies=1", games=1)
    assert str(game.last_move) == "g1-e3"


def test_a_player_behind_a_launcher_is_ended_too(tmp_path):
    launcher = "import subprocess, sys; subprocess.run([sys.executable, '-c', sys.argv[1]])"
    player = shlex.join([sys.executable, "-c", launcher, LINGERER])
    match(tmp_path, player, "greedy", "--opening=0", "--max-plies=1", games=1)


def test_no_player_starts_once_the_match_is_ending(monkeypatch):
    ending, started = threading.Lock(), threading.Event()
    monkeypatch.setattr(match_games, "_launching", ending, raising=False)
    monkeypatch.setattr(match_games, "Client", lambda command: started.set())
    monkeypatch.setattr(match_games.multiprocessing, "active_children", list)
    match_games._end_uci_players(ending)
    threading.Thread(target=match_games._launch, args=["a player"], daemon=True).start()
    assert not started.wait(0.1)
    ending.release()
    assert started.wait(PATIENCE)


def played(results):
    return [Played(number, won, 0, "") for number, won in enumerate(results)]


def test_elo():
    assert (elo(0.5), round(elo(0.75), 1)) == (0, 190.8)


def test_a_clean_sweep_has_wilsons_bound():
    assert match_score(played([True] * 100), 2) == pytest.approx((0.963, 1, 1), abs=5e-4)


def test_pairs_that_go_together_count_as_one_game_each():
    low, score, high = match_score(played([True, True, False, False] * 50), 2)
    assert (low, score, high) == pytest.approx((0.404, 0.5, 0.596), abs=2e-3)


def test_pairs_that_split_never_count_as_more_than_their_games():
    low, score, high = match_score(played([True, False] * 49 + [True, True]), 2)
    assert (low, score, high) == pytest.approx((0.413, 0.51, 0.606), abs=2e-3)
