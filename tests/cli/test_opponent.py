"""An outside engine behind the device's prompts."""

import json
import re
import sys
from contextlib import closing

import pytest

from emulator.engine_host import opponent
from emulator.engine_host.uci_client import command_line
from tests.support import Handheld, assert_refused, follow_prompt, m800, m800_here, require

ENGINE = """
import sys, time
for line in sys.stdin:
    match line.split():
        case ["uci"]:
            print("id name Tin\\noption name UCI_Variant type combo var halma\\nuciok")
        case ["isready"]:
            print("readyok")
        case ["go", *_]:
            {}
    sys.stdout.flush()
"""


def command(on_go):
    return command_line(sys.executable, "-c", ENGINE.format(on_go))


def test_stockfish_plays_chess_under_its_own_name(tmp_path):
    require("stockfish")
    options = "--opponent=stockfish", "--opponent-option=Hash=1", "--save=game.pgn", "--json"
    position = "--position=rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2"
    done = m800("run", position, *options, stdin="g2 g4\nd8 h4", cwd=tmp_path)
    assert (json.loads(done.stdout.splitlines()[-1])["result"], done.stderr) == ("B", "")
    assert '[Black "Stockfish' in (tmp_path / "game.pgn").read_text()


def test_it_makes_the_moves_but_gives_no_hints():
    done = m800_here("run", "--opponent", command("print('bestmove a5a4')"), stdin="g1 e3\nE hint")
    assert "A5A4" in done.stdout.splitlines()[1]
    assert done.stderr == ""  # As a hint for White, its one move would have broken the rules.


@pytest.mark.parametrize(
    ("on_go", "cause"),
    [
        ("sys.exit()", "ended without"),
        ("time.sleep(1000)", "did not say bestmove"),
        ("print('bestmove a1h8')", "broke the rules"),
        ("print('bestmove')", "broke the rules"),
    ],
)
def test_our_engine_goes_on_when_it_fails(monkeypatch, on_go, cause):
    told = []
    with closing(opponent.Opponent(command(on_go), (), told.append)) as outsider:
        if "sleep" in on_go:
            monkeypatch.setattr(opponent, "GRACE_SECONDS", 0.1)
        with Handheld(seed=1, opponent=outsider) as device:
            for move in (("G1", "E3"), ("H2", "F4")):
                assert device.move(*move)
                assert follow_prompt(device)
    (message,) = told
    assert cause in message("en")


@pytest.mark.parametrize(
    ("options", "limits"),
    [
        ([], "go movetime 50"),
        (["--opponent-nodes=1"], "go nodes 1"),
        (["--opponent-nodes=7", "--clock=5"], r"go nodes 7 movetime \d+"),
    ],
)
def test_it_is_limited_by_the_level_s_time_or_by_nodes(tmp_path, options, limits):
    on_go = f"open({str(tmp_path / 'go')!r}, 'w').write(line); print('bestmove a5a4')"
    m800_here("run", "--opponent", command(on_go), *options, stdin="g1 e3")
    assert re.fullmatch(limits, (tmp_path / "go").read_text().strip())


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    home = tmp_path / "my home"
    home.mkdir()
    on_go = (
        "open(sys.argv[1].removeprefix('--log='), 'w').write(sys.argv[2]); print('bestmove a5a4')"
    )
    (home / "tin.py").write_text(ENGINE.format(on_go))
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    line = f"{command_line(sys.executable)} ~/tin.py --log=~/log a~/b"
    assert m800_here("run", "--opponent", line, stdin="g1 e3").stderr == ""
    assert (home / "log").read_text() == "a~/b"


def test_our_engine_plays_the_games_that_it_does_not():
    done = m800("run", "--game=nim", "--humans=0", "--opponent", command("pass"), stdin="E\nE")
    assert (done.returncode, done.stderr) == (
        0,
        "m800: Tin does not play nim; our own engine does\n",
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--opponent=no-such-program"], "cannot start"),
        (["--opponent", command_line(sys.executable, "-c", "")], "needs a UCI engine"),
        (["--opponent", command("pass"), "--opponent-option=Elo=1"], "has no option 'Elo'"),
        (["--opponent", command("pass"), "--opponent-option=a=1\nquit"], "NAME=VALUE"),
        (["--opponent-option=Hash=1"], "needs --opponent"),
        (["--opponent-nodes=1"], "needs --opponent"),
        (["--opponent", command("pass"), "--opponent-nodes=0"], "--opponent-nodes"),
    ],
)
def test_a_bad_opponent_is_refused_at_once(options, cause):
    assert_refused(m800_here("run", *options), cause)
