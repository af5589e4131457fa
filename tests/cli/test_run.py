import os
import signal
import subprocess
import sys

import pytest

from emulator import MalformedError
from emulator.device.script import Wait, parse_line
from tests.support import (
    PATIENCE,
    ROOT,
    START,
    assert_refused,
    eventually,
    m800,
    m800_here,
    run_here,
    run_json,
    started,
)

OTHERS_GAMES = ROOT.parent / "shared" / "games"


def test_json_lines():
    first, second = run_here("--seed", 1, stdin="# only a comment\n\ng1 e3\n")
    assert first == {
        "text": "HALMA",
        "blinking": "",
        "turn": "W",
        "beeps": [],
        "result": None,
        "position": START,
        "clocks": None,
    }
    assert (second["beeps"], second["turn"]) == (["key", "key", "ready"], "B")
    assert second["blinking"] == second["text"][:2]
    assert second["position"] == "BBBB4/BBB5/BB6/B7/7W/4W1WW/5WWW/4WW1W b 1"


def test_the_computer_decides_before_the_first_line_and_before_each_word():
    first, second = run_here("--humans", 0, "--level", 1, stdin="e e e wait 500")
    assert (first["beeps"], second["position"][-4:]) == (["ready"], " b 2")


def test_plain_lines():
    done = m800("run", "--humans", 2, stdin="a1\ng1 e3\ndown\n")
    assert done.stdout == "[W] HALMA\n[W] HALMA (buzz)\n[B] G1E3\n[B] E3G1 (E3 blinks)\n"


@pytest.mark.skipif(not OTHERS_GAMES.is_dir(), reason="needs other people's games, kept outside")
def test_the_shortest_known_game():
    reports = run_json("--humans", 2, OTHERS_GAMES / "shortest-halma.txt")
    assert not any("error" in report["beeps"] for report in reports)
    loaded = run_json("--load", OTHERS_GAMES / "shortest-halma.pgn")[0]
    for end in (reports[-1], loaded):
        assert (end["result"], end["position"]) == (
            "B",
            "8/W1W5/2W2W2/4WWW1/3W3B/6BB/4WBBB/3WBBBB w 13",
        )


@pytest.mark.parametrize(
    "line",
    ["G1 E3", "g1e3", "g1-e3 # e4", "g1,e3,", "1. g1–e3\r\n", "g1\u00a0—\u00a0e3", "\tg1 -> e3;"],
)
def test_spellings_of_squares(line):
    assert parse_line(line) == ["G1", "E3"]


def test_keys_and_waits():
    assert parse_line("▲ Enter wait 500 e") == ["▲", "Enter", Wait(500), "e"]


@pytest.mark.parametrize("line", ["g1e", "wait", "wait -1", "wait 1.5", "g100", "x" * 100_001])
def test_bad_words(line):
    with pytest.raises(MalformedError):
        parse_line(line)


def test_a_script_as_windows_saves_it(tmp_path):
    script = tmp_path / "game.txt"
    script.write_bytes("g1 e3\r\n▼\r\n".encode("utf-8-sig"))
    assert run_here("--humans", 2, script)[-1]["text"] == "E3G1"
    script.write_bytes("g1 e3".encode("utf-16"))
    assert_refused(m800_here("run", script), "encoding")


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["run"], "\ne1 jump", "line 2: unknown word 'jump'"),
        (["run"], "a9", "line 1: A9 is not a square"),
        (["run", "--level", 11], "", "--level"),
        (["run", "--humans", 3], "", "halma has 2 sides"),
        (["run", "--game", "backgammon"], "", "unknown game 'backgammon'"),
        (["run", "--position", "8/8 w 1"], "", "2 ranks"),
        (["run", "--lang", "fr"], "", "--lang"),
        (["run", "missing.txt"], "", "missing.txt"),
        (["run", "--load", "missing.pgn"], "", "missing.pgn"),
        (["run", "--save", "no/such/folder.pgn"], "", "no folder"),
        (["run", "--memory", os.devnull], "", "ordinary file"),
        (["--position", "x"], "", "three fields"),
        (["--level", 2, "run"], "", "after the command"),
        (["--bogus"], "", "--bogus"),
        (["fly"], "", "fly"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(arguments, stdin, cause):
    assert_refused(m800_here(*arguments, stdin=stdin), cause)


def test_the_language_follows_the_locale_until_one_is_remembered(tmp_path):
    german = os.environ | {"LC_ALL": "de_DE.UTF-8"}
    memory = ["--memory", tmp_path / "memory.json"]
    assert run_json(*memory, stdin="start", env=german)[-1]["text"] == "N. Spiel"
    assert run_json(*memory)[-1]["text"] == "N. Spiel"
    assert run_json(*memory, "--lang", "en")[-1]["text"] == "New Game"


def test_picking_loading_and_saving(tmp_path):
    games, saved = tmp_path / "games.pgn", tmp_path / "saved.pgn"
    games.write_text('1. e1-d1 *\n[Black "Zoë"]\n1. g1-e3 *', encoding="utf-8")
    refused = m800_here("run", "--load", games)
    assert (refused.returncode, "2 games" in refused.stderr, "--pick" in refused.stderr) == (
        2,
        1,
        1,
    )
    run_here("--load", games, "--pick", 2, "--humans", 2, "--save", saved, stdin="a5 a4")
    record = saved.read_text(encoding="utf-8")
    assert '[Black "Zoë"]' in record
    assert record.endswith("1. g1-e3 a5-a4 *\n\n")


def test_save_destroys_nothing(tmp_path):
    kept = tmp_path / "kept"
    kept.write_text("1. e1-d1 *\n1. g1-e3 *")
    memory = tmp_path / "memory.json"
    for arguments in ([kept, kept], [memory, "--memory", memory]):
        assert_refused(m800_here("run", "--save", *arguments), "would be lost")
    assert_refused(m800("run", "--save", kept, stdin="oops"), "unknown word", "is as it was")
    assert kept.read_text() == "1. e1-d1 *\n1. g1-e3 *"


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_ends_a_search_and_the_record_is_still_saved(tmp_path, name):
    memory, saved = tmp_path / "memory.json", tmp_path / "game.pgn"
    with started("run", "--level", 10, "--memory", memory, "--save", saved) as process:
        print("g1 e3", file=process.stdin)
        eventually(lambda: memory.exists() and "g1-e3" in memory.read_text())
        process.send_signal(signal.Signals[name])
        output, complaints = process.communicate(timeout=PATIENCE)
    assert (process.returncode, output, complaints.strip()) == (130, "[W] HALMA\n", "")
    assert "1. g1-e3" in saved.read_text()


def test_the_facade_loads_no_front_end():
    probe = "import sys, emulator; emulator.Handheld(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", probe], text=True).split()
    assert {"pygame", "serial", "numba"}.isdisjoint(loaded)
