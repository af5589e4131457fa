"""However the program ends, the game is saved, and no traceback is shown."""

import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support import (
    M800,
    PATIENCE,
    assert_refused,
    m800,
    m800_here,
    run_here,
    run_json,
    started,
)

needs_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and permissions")


def playing(saved, **options):
    process = started("run", "--humans", 2, "--save", saved, **options)
    print("g1 e3", file=process.stdin)
    assert [process.stdout.readline() for _ in range(2)][-1] == "[B] G1E3\n"
    return process


@needs_posix
def test_a_storm_of_signals_still_saves(tmp_path):
    with playing(tmp_path / "game.pgn") as process:
        for _ in range(200):
            for ending in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
                process.send_signal(ending)
            time.sleep(0.0005)
        assert process.communicate(timeout=PATIENCE)[1].strip() == ""
    assert "1. g1-e3" in (tmp_path / "game.pgn").read_text()


@needs_posix
def test_closing_the_terminal_saves(tmp_path):
    import fcntl
    import termios

    ours, theirs = os.openpty()
    with started(
        *("run", "--humans", 2, "--save", tmp_path / "game.pgn"),
        **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
        start_new_session=True,
        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
    ) as process:
        os.close(theirs)
        os.write(ours, b"g1 e3\n")
        shown = b""
        while b"G1E3" not in shown:
            shown += os.read(ours, 999)
        os.close(ours)
        process.wait(PATIENCE)
    assert "1. g1-e3" in (tmp_path / "game.pgn").read_text()


@needs_posix
def test_a_writable_file_in_a_read_only_folder_is_written_in_place(tmp_path):
    saved = tmp_path / "game.pgn"
    saved.touch()
    inode = saved.stat().st_ino
    tmp_path.chmod(0o555)
    run_json("--humans", 2, "--save", saved, stdin="g1 e3")
    assert ("1. g1-e3" in saved.read_text(), saved.stat().st_ino) == (True, inode)


@needs_posix
def test_a_record_that_cannot_be_saved_is_put_elsewhere(tmp_path):
    (folder := tmp_path / "stick").mkdir()
    with playing(folder / "game.pgn", env=os.environ | {"TMPDIR": str(tmp_path)}) as process:
        folder.rmdir()
        complaint = process.communicate(timeout=PATIENCE)[1]
    assert (process.returncode, len(complaint.splitlines())) == (1, 1)
    assert "1. g1-e3" in Path(complaint.split("the game is in ")[1].strip()).read_text()


@needs_posix
@pytest.mark.parametrize("command", ["run <&-", "engine <&-", "run >&-"])
def test_a_closed_stream_gives_one_line(command):
    line = f"echo g1 | {shlex.join(M800)} {command}"
    done = subprocess.run(line, shell=True, capture_output=True, text=True, timeout=PATIENCE)
    assert_refused(done, "standard input or output is closed", status=1)


@needs_posix
@pytest.mark.parametrize(("option", "status"), [("--memory", 0), ("--save", 2), ("--load", 2)])
def test_a_link_to_itself_gives_one_line(tmp_path, option, status):
    (link := tmp_path / "link").symlink_to(link)
    assert_refused(m800_here("run", option, link), "leads to itself", status=status)


@needs_posix
def test_ctrl_c_while_the_program_loads():
    probe = (
        "import os, signal, sys\n"
        "def on_import(event, details):\n"
        "    if event == 'import' and details[0] in ('typing', 'click', 'msgspec'):\n"
        "        os.kill(os.getpid(), signal.SIGINT)\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "sys.addaudithook(on_import)\n"
        "from emulator.cli import main\n"
        "main()"
    )
    done = subprocess.run([sys.executable, "-c", probe, "run"], capture_output=True, input=b"")
    assert (done.returncode, done.stderr) == (130, b"")


def test_a_read_only_memory_stays_and_is_named(tmp_path):
    memory = tmp_path / "memory.json"
    run_here("--memory", memory, "--humans", 2, "--lang", "de")
    memory.chmod(0o444)
    before = memory.read_bytes()
    done = m800("run", "--memory", memory, stdin="g1 e3")
    assert_refused(done, "keine Berechtigung", status=0)
    assert memory.read_bytes() == before


def test_a_refusal_is_in_the_language_of_the_option_the_memory_or_the_locale(tmp_path):
    record, memory = tmp_path / "bad.pgn", tmp_path / "memory.json"
    record.write_text("1. e4 e5\n2. Ke4")
    run_here("--memory", memory, "--lang", "de")
    for options, locale in ((["--lang", "de"], "C"), (["--memory", memory], "C"), ([], "de_DE")):
        done = m800("run", "--load", record, *options, env=os.environ | {"LC_ALL": locale})
        assert_refused(done, "Zeile 2: 'Ke4': e4 ist besetzt")


def test_a_halma_record_does_not_load_chess():
    probe = "import sys, emulator; emulator.Handheld().load_record('e1-d2'); print(*sys.modules)"
    assert "chess" not in subprocess.check_output([sys.executable, "-c", probe], text=True).split()
