import os
import re
import subprocess
import sys
from contextlib import suppress

import pytest

from tests.support import M800, assert_refused, eventually, m800, m800_here


def test_piped_it_speaks_in_plain_sentences(tmp_path):
    done = m800("--terminal", "--humans", 2, "--memory", tmp_path / "m", stdin="g1 e3\ne3 e3\ndown")
    blocks = done.stdout.split("\n\n")
    assert blocks[2].splitlines() == [
        "Buzz. Display: G1E3.",
        "The stone on E3 is not yours. Black to move: press one of your stones.",
        "White: E1 E3 F1 F2 G2 G3 H1 H2 H3 H4.",
        "Black: A5 A6 A7 A8 B6 B7 B8 C7 C8 D8.",
    ]
    assert blocks[3].startswith("Display: E3G1, E3 blinking.")
    assert done.stdout.isascii()


@pytest.mark.skipif(os.name == "nt", reason="on Windows the output is always UTF-8")
def test_an_ascii_locale_is_no_obstacle(tmp_path):
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    options = "--lang=de", "--humans=2", "--memory", tmp_path / "m"
    done = m800("--terminal", *options, stdin="g1 e3 ▼", env=ascii_only)
    assert (done.returncode, "Zur?cknehmen" in done.stdout) == (0, True)


def test_help_and_quit(tmp_path):
    done = m800("--terminal", "--memory", tmp_path / "m", stdin="help\nQuit\noops")
    assert (done.returncode, "at most 8 jumps" in done.stdout) == (0, True)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_without_a_display_it_says_so_and_resumes_from_the_users_folder(tmp_path):
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    first = m800("--humans", 2, stdin="g1 e3", env=environment)
    assert (first.returncode, first.stderr.count("\n"), "no display" in first.stderr) == (
        0,
        1,
        True,
    )
    assert m800(env=environment).stdout.startswith("Display: G1E3.")
    assert (tmp_path / "m800-emulator" / "memory.json").exists()


def test_on_a_terminal_it_draws_and_survives_a_typing_mistake(tmp_path):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    os.set_blocking(ours, False)
    screen = bytearray()

    def shows(text):
        with suppress(BlockingIOError):
            screen.extend(os.read(ours, 65536))
        return text.encode() in screen

    command = [*M800, "--terminal", "--level=10", f"--memory={tmp_path / 'm'}"]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(command, env=os.environ | {"TERM": "xterm"}, **streams) as process:
        try:
            eventually(lambda: shows("□ HALMA"))
            for typed, expected in [
                ("oops", "unknown word"),
                ("g1 e3", "The computer is thinking"),
                ("swap", "The computer plays"),
            ]:
                os.write(ours, f"{typed}\n".encode())
                eventually(lambda expected=expected: shows(expected))
            os.write(ours, b"\x04")
            eventually(lambda: shows("") and process.poll() is not None)
            assert process.returncode == 0
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def typed(tmp_path, *lines, options=()):
    """The answer to each line, in a pipe."""
    arguments = "--terminal", "--memory", tmp_path / "m", *options
    done = m800_here(*arguments, stdin="\n".join(lines), cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split("\n\n")[1:-1]


def number_of(label, answer):
    return re.search(rf"\[([0-9]+)\] {label}", answer)[1]


def test_it_offers_the_review(tmp_path):
    options = "--game=nim", "--humans=2", "--position=1/2/2/4/5/7 w 1"
    _, review = typed(tmp_path, "a1", "review", options=options)
    assert "The review finds 1 mistake." in review
    _, task, solved, back = typed(
        tmp_path, "review", number_of("Next mistake", review), "f1", "back"
    )
    assert "White played a1 here" in task
    assert "Well done" in solved
    assert "Black to move" in back


def test_a_sheet_is_filled_in_by_numbers(tmp_path):
    (sheet,) = typed(tmp_path, "new", options=["--humans=2"])
    name, chess = number_of("Name for White", sheet), number_of("Chess", sheet)
    lines = "new", f"{name} Anna [bold]", chess, "E", "f2f3 e7e5 g2 g4 Qh4#", "save"
    *_, ended, saved = typed(tmp_path, *lines)
    assert "Well played, Black!" in ended
    assert "Anna [bold] 0 · Black 1" in ended
    assert "Saved as" in saved
    (record,) = tmp_path.glob("*.pgn")
    assert '[White "Anna [bold]"]' in record.read_text()
    *_, opened = typed(tmp_path, "start e e e", f"open {record}")
    assert "Opened" in opened


def test_a_number_that_is_not_listed_is_refused(tmp_path):
    done = m800_here("--terminal", "--memory", tmp_path / "m", stdin="settings\n99")
    assert_refused(done, "line 2: nothing is listed under the number 99")
