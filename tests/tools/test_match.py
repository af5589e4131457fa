import sys
import threading
from random import Random
from types import SimpleNamespace

import pytest

from emulator.engine_host.uci_client import UciEngine, command_line
from emulator.records.reading import read_game
from emulator.tools.match import games as match_games
from emulator.tools.match.games import Played, Result
from emulator.tools.match.openings import Opening, opened_game, read_openings
from emulator.tools.match.results import Sprt, elo, match_score
from firmware_sim.core.board import Side
from firmware_sim.core.errors import MalformedError
from firmware_sim.games import rules_named
from firmware_sim.games.halma import greedy
from firmware_sim.games.halma.variants import VARIANTS
from tests.support import M800, PATIENCE, assert_refused, m800, m800_here, require

CHEAT = """
import sys
answers = {"uci": "uciok", "isready": "readyok", "go": "bestmove a1h8"}
for line in sys.stdin:
    print(answers.get(line.split()[0]), flush=True)
"""
LINGERER = CHEAT.replace("a1h8", "g1e3") + "import time; time.sleep(1000)"
ONE_MOVE = "random", "--opening=0", "--max-plies=1"


def match(tmp_path, *arguments, games, jobs=1, through=m800_here):
    done = through("match", *arguments, "--games", games, "--jobs", jobs, "--seed=1", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    (saved,) = tmp_path.glob("*.pgn")
    as_they_ended = [read_game(saved.read_text(), pick + 1) for pick in range(games)]
    return done.stdout, sorted(as_they_ended, key=lambda game: int(game.tags["Round"]))


def test_openings_are_paired_and_the_score_is_the_records(tmp_path):
    report, games = match(tmp_path, 5, "greedy", games=4, jobs=2)
    assert [game.tags["White"] for game in games] == ["M800 level 5", "greedy"] * 2
    assert games[0].moves[:4] == games[1].moves[:4] != games[2].moves[:4]
    assert [game.outcome().winner for game in games] == ["W", "B"] * 2
    assert "4 won, 0 lost, 0 unfinished" in report


@pytest.mark.parametrize(("name", "square"), [("halma", "C6"), ("classic2", "A11")])
def test_the_greedy_player_prefers_the_goal_to_squares_beside_it(name, square):
    rules = VARIANTS[name]
    distance = greedy.distance_to_tip(rules.board, rules.homes[Side.WHITE])
    assert distance[square] > max(distance[end] for end in rules.goals[Side.WHITE])


def test_a_uci_command_plays_and_the_ply_limit_holds(tmp_path):
    engine = command_line(*M800, "engine")
    report, games = match(
        tmp_path, engine, "random", "--nodes=100", "--max-plies=12", "--game=star3", games=3
    )
    assert [game.ply for game in games] == [12] * 3
    assert "0 won, 0 lost, 3 unfinished" in report


@pytest.mark.parametrize(
    ("arguments", "cause", "status"),
    [
        ([11, 1], "from 1 to 10", 2),
        ([1, 2, "--first-option=Hash=1"], "only a command", 2),
        ([1, 2, "--first-option=Hash"], "NAME=VALUE", 2),
        ([1, 2, "--clock=soon"], "a clock is", 2),
        ([1, 2, "--clock=1", "--nodes=5"], "only one of", 2),
        ([1, 2, "--sprt", 5, 0], "lower Elo first", 2),
        ([1, 2, "--game=star3", "--adjudicate=500"], "two sides", 2),
        ([command_line(sys.executable, "-c", CHEAT), 1, "--first-option=Hsh=1"], "no option", 2),
        (["no-such-program", "greedy"], "cannot start", 2),
        (["textbook", "greedy", "--game=star2"], "star2 has 1 to 10, engine, random, greedy", 2),
        ([command_line(sys.executable, "-c", ""), "greedy"], "ended without", 1),
    ],
)
def test_a_player_that_cannot_play(tmp_path, arguments, cause, status):
    assert_refused(m800_here("match", *arguments, "--jobs=1", cwd=tmp_path), cause, status=status)


@pytest.mark.parametrize("answer", ["a1h8", "(none)"])
def test_an_illegal_answer_loses_the_game_and_the_match_goes_on(tmp_path, answer):
    cheat = command_line(sys.executable, "-c", CHEAT.replace("a1h8", answer))
    done = m800_here(
        "match", "random", cheat, "--games=2", "--jobs=1", "--save=all.pgn", cwd=tmp_path
    )
    assert done.returncode == 1
    assert "2 won, 0 lost" in done.stdout
    assert "broke the rules" in done.stderr
    assert "illegal move: number 1, 2" in done.stderr
    assert read_game((tmp_path / "all.pgn").read_text(), 2).outcome().winner == "B"


def claiming(score, moves):
    script = f"""
import sys
moves = iter("{moves}".split())
for line in sys.stdin:
    if line.startswith("go"):
        print("info depth 1 multipv 1 score {score} nodes 1")
        print("info depth 1 multipv 2 score cp 0\\ninfo string my score cp 0")
        print("bestmove", next(moves))
    print(dict(uci="uciok", isready="readyok").get(line.strip()), flush=True)
"""
    return command_line(sys.executable, "-c", script)


@pytest.mark.parametrize(
    ("white", "black", "winner", "plies"),
    [
        ("cp 500", "mate -9", "W", 6),
        ("cp -500", "cp 700", "B", 7),
        ("cp 900", "cp -499", None, 8),
        ("cp 900", "cp 900", None, 8),
    ],
)
def test_a_game_is_adjudicated_only_if_both_agree(tmp_path, white, black, winner, plies):
    players = claiming(white, "a2a3 b2b3 c2c3 d2d3"), claiming(black, "a7a6 b7b6 c7c6 d7d6")
    options = "--game=chess", "--opening=0", "--max-plies=8", "--adjudicate=500"
    _, (game,) = match(tmp_path, *players, *options, games=1)
    assert (game.outcome() and game.outcome().winner, game.ply) == (winner, plies)


def test_no_player_outlives_the_match(tmp_path):
    """One that did would hold standard error open, and this call would time out."""
    player = command_line(sys.executable, "-c", LINGERER)
    _, (game,) = match(tmp_path, player, *ONE_MOVE, games=1, through=m800)
    assert str(game.last_move) == "g1-e3"


def test_a_player_behind_a_launcher_is_ended_too(tmp_path):
    launcher = "import subprocess, sys; subprocess.run([sys.executable, '-c', sys.argv[1]])"
    player = command_line(sys.executable, "-c", launcher, LINGERER)
    match(tmp_path, player, *ONE_MOVE, games=1, through=m800)


def test_no_player_starts_once_the_match_is_ending(monkeypatch):
    ending, started = threading.Lock(), threading.Event()
    monkeypatch.setattr(match_games, "_launching", ending, raising=False)
    monkeypatch.setattr(match_games, "UciProcess", lambda command: started.set())
    monkeypatch.setattr(match_games.multiprocessing, "active_children", list)
    match_games._end_uci_players(ending)
    threading.Thread(target=match_games._launch, args=["a player"], daemon=True).start()
    assert not started.wait(0.1)
    ending.release()
    assert started.wait(PATIENCE)


def test_an_outside_engine_plays_chess_from_a_file_of_openings_on_the_clock(tmp_path):
    require("stockfish")
    (tmp_path / "openings.epd").write_text('7k/8/5K2/8/8/8/8/6Q1 w - - bm Qg7#; id "one";\n')
    options = "--game=chess", "--openings=openings.epd", "--clock=30s+20ms", "--max-plies=1"
    done = m800_here(
        "match",
        "stockfish",
        "random",
        "--first-option=Skill Level=20",
        "--games=1",
        *options,
        cwd=tmp_path,
    )
    assert "1 won, 0 lost" in done.stdout
    assert "Out of time: the first player 0, the second 0" in done.stdout


@pytest.mark.parametrize(("rival", "counts"), [("r", "0 won, 1 lost"), ("1", "0 won, 1 drawn")])
def test_a_fallen_flag_loses_unless_the_rival_cannot_win(tmp_path, rival, counts):
    (tmp_path / "one.fen").write_text(f"k{rival}6/8/8/8/8/8/7P/7K w - - 0 1".replace("16", "7"))
    sluggard = CHEAT.replace("a1h8", "h2h3").replace(
        "    print", "    __import__('time').sleep(0.05); print"
    )
    options = "--game=chess", "--openings=one.fen", "--clock=10ms", "--games=1"
    done = m800_here(
        "match", command_line(sys.executable, "-c", sluggard), "random", *options, cwd=tmp_path
    )
    assert counts in done.stdout
    assert "Out of time: the first player 1, the second 0" in done.stdout


@pytest.mark.parametrize(
    "text",
    [
        "e1-d2 a8-c6\ng1-e3\n",
        "\ufeff# A comment\r\n001 e1-d2 a8-c6\r\n\r\n002 g1-e3",
        '[Event "a"]\n[Round "1"]\n\n1. e1-d2 a8-c6 *\n\n[Event "b"]\n\n1. g1-e3 *\n',
        '[Event "a"]\n1. e1-d2 {Usual:\n[see below]} a8-c6 * [Event "b"] 1. g1-e3 *',
    ],
)
def test_openings_as_people_keep_them(tmp_path, text):
    (file := tmp_path / "openings").write_bytes(text.encode())
    openings = read_openings(file, rules_named("halma"), 9, Random(1))
    assert {" ".join(map(str, each.moves)) for each in openings} == {"e1-d2 a8-c6", "g1-e3"}


@pytest.mark.parametrize(("text", "cause"), [("", "no opening"), ("e1-d2\ne1-e8", "line 2")])
def test_a_bad_file_of_openings(tmp_path, text, cause):
    (file := tmp_path / "openings").write_text(text)
    with pytest.raises(MalformedError, match=cause):
        read_openings(file, rules_named("halma"), 9, Random(1))


def test_the_encoding_of_the_openings_can_be_named(tmp_path):
    (tmp_path / "openings").write_bytes("e1-d2 a8-c6\n".encode("utf-32"))
    options = "--openings=openings", "--games=1", "--max-plies=4", "--jobs=1", "--save=games.pgn"
    done = m800_here("match", "random", "random", *options, "--encoding=utf-32", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "1. e1-d2 a8-c6" in (tmp_path / "games.pgn").read_text()


def test_a_sequential_test_ends_the_match_early(tmp_path):
    done = m800_here(
        "match", 10, "random", "--game=nim", "--sprt", 0, 50, "--seed=1", "--jobs=1", cwd=tmp_path
    )
    assert "SPRT: passed, +50 Elo rather than +0" in done.stdout
    assert int(done.stdout.splitlines()[1].split()[0]) < 200


@pytest.mark.parametrize(("share", "should_pass"), [(0.5, False), (0.64, True)])
def test_the_sequential_test_errs_about_once_in_twenty(share, should_pass):
    test, chance, errors = Sprt(0, 100), Random(1), 0
    for _ in range(500):
        pairs = []
        while not test.is_over(pairs):
            pairs.append(sum(chance.random() < share for _ in range(2)) / 2)
        errors += (test.llr(pairs) > 0) != should_pass
    assert 5 <= errors <= 35


def test_a_draw_counts_half():
    games = [Played(number, each, 0, "") for number, each in enumerate([Result.WON, Result.DRAWN])]
    assert match_score(games, 2).share == 0.75


def played(results):
    return [
        Played(number, Result.WON if won else Result.LOST, 0, "")
        for number, won in enumerate(results)
    ]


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


def test_only_our_own_engine_is_made_to_finish_compiling_before_a_game():
    def lines_sent(name, **options):
        sent = []
        process = SimpleNamespace(
            command=name,
            send=lambda *lines: sent.extend(lines),
            expect=lambda *arguments: [f"id name {name}"],
            await_compile=lambda patience: sent.append("compile"),
        )
        UciEngine(process, ()).begin_game(rules_named("chess"), **options)
        return sent[1:]

    assert lines_sent("M800 Chess 0.1") == ["compile", "ucinewgame", "isready"]
    assert lines_sent("M800 Chess 0.1", at_full_strength=False) == ["ucinewgame", "isready"]
    assert lines_sent("Tin") == ["ucinewgame", "isready"]


def test_a_random_opening_leaves_no_win_at_once():
    rules = rules_named("four")
    three_on_the_bottom = read_game("1. d1 d2 2. e1 e2 3. f1 g1 4. a1 a2", game="four")
    opening = Opening(three_on_the_bottom.positions[0], tuple(three_on_the_bottom.moves))
    for seed in range(20):
        game = opened_game(rules, [opening], 0, 1, seed)
        after = (rules.play(game.position, move) for move in rules.legal_moves(game.position))
        assert not any(map(rules.outcome, after)), game.moves
