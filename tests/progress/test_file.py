"""The progress file is the user's data: real processes share it, die, and find it damaged."""

import shutil
import sys
from pathlib import Path

import filelock
import pytest

from emulator.progress.log import ProgressLog
from emulator.progress.store import ProgressStore
from tests.progress.support import SHORT_LOSS, against_computer, counted, win
from tests.support import M800, assert_refused, keeping_data_in, m800, m800_here, running

RELEASED = Path(__file__).with_name("format-1.jsonl")
NEW_GAME = "START E E"

WRITER = """
import itertools, pathlib, sys
from emulator.progress.log import ProgressLog
from emulator.progress.store import ProgressStore
store = ProgressStore(ProgressLog(pathlib.Path(sys.argv[1]), sys.exit))
for number in itertools.count():
    store.note_game("", "nim", f"{sys.argv[2]}{number}", 1, 1, None)
    print("written", number, flush=True)
    sys.stdin.readline()
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "m800-progress.jsonl"


def opened(path):
    warnings = []
    return ProgressStore(ProgressLog(path, lambda text: warnings.append(text("en")))), warnings


def games_in(path, game="halma"):
    store, warnings = opened(path)
    games = store.profile("", game).games
    assert warnings == []
    return games


def run(path):
    return "run", "--level", "1", "--memory", str(path.with_name("memory.json"))


def test_without_a_memory_nothing_is_written(tmp_path, monkeypatch):
    for name, value in keeping_data_in(tmp_path).items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(tmp_path)
    device = against_computer()
    win(device)
    assert counted(device)
    assert "0:1" in m800_here("run", "--level", "1", stdin=SHORT_LOSS).stdout
    assert list(tmp_path.iterdir()) == []


def test_two_copies_keep_all_their_games_and_count_a_shared_one_once(path):
    m800_here(*run(path), stdin="G1 E3 E")
    with running(*M800, *run(path)) as first:
        first.expect("[W]")
        with running(*M800, *run(path)) as second:
            second.expect("another copy")
            second.expect("[W]")
            for script in SHORT_LOSS.removeprefix("G1 E3 E"), f"{NEW_GAME} {SHORT_LOSS}":
                for copy in first, second:
                    copy.type(script)
                    copy.expect("0:1")
            second.finish()
        first.finish()
    assert len(games_in(path)) == 3


def test_a_result_is_safe_once_it_is_shown_and_is_not_counted_again(path):
    m800_here(*run(path), stdin="G1 E3 E")
    memory, ending = path.with_name("memory.json"), SHORT_LOSS.removeprefix("G1 E3 E")
    before_the_end = memory.read_bytes()
    with running(*M800, *run(path)) as copy:
        copy.type(ending)
        copy.expect("0:1")
        copy.process.kill()
    assert len(games_in(path)) == 1
    memory.write_bytes(before_the_end)  # As if the kill had come between the two files.
    assert "0:1" in m800_here(*run(path), stdin=ending).stdout
    assert len(games_in(path)) == 1


def test_writers_that_race_and_are_killed_lose_nothing_that_they_have_confirmed(path):
    with (
        running(sys.executable, "-c", WRITER, path, "a") as one,
        running(sys.executable, "-c", WRITER, path, "b") as other,
    ):
        for writer in one, other:
            writer.expect("written 0")
        for writer in one, other:
            writer.type("\n" * 300)
        for writer in one, other:
            writer.expect("written 40")
            writer.process.kill()
    assert games_in(path, "nim").keys() >= {f"{who}{n}" for who in "ab" for n in range(41)}


def test_damage_costs_only_its_own_lines_and_is_never_written_over(path):
    m800_here(*run(path), stdin=SHORT_LOSS)
    good = path.read_bytes()
    damaged = b"\0\xff" * 50 + b"\n" + good + good.replace(b'"level":1', b'"level":77') + good[:40]
    path.write_bytes(damaged)
    done = m800(*run(path), stdin=f"{NEW_GAME} {SHORT_LOSS}")
    assert done.returncode == 0
    assert f"3 lines of {path} are damaged" in done.stderr
    assert path.read_bytes().startswith(damaged)
    assert len(opened(path)[0].profile("", "halma").games) == 2


@pytest.mark.parametrize("line", [b"[]", b"null", b"{}", b'{"format":1}', b"[" * 100_000])
def test_a_line_of_another_shape_is_named(path, line):
    path.write_bytes(b"\n" + line)
    store, warnings = opened(path)
    assert store.players() == []
    assert warnings == [f"line 2 of {path} is damaged, and is left out of your progress"]


@pytest.mark.parametrize("option", ["--memory", "--save"])
def test_no_option_writes_over_it(path, option):
    shutil.copy(RELEASED, path)
    assert_refused(m800_here("run", option, path, stdin="G1 E3"), str(path))
    assert path.read_bytes() == RELEASED.read_bytes()


def test_a_newer_releases_entries_are_kept(path):
    newer = b'{"kind":"tournament","format":2}\n'
    path.write_bytes(newer)
    store, warnings = opened(path)
    store.note_lesson("", "halma", "step")
    assert path.read_bytes().startswith(newer)
    assert ["newer version" in warning for warning in warnings] == [True]


@pytest.mark.parametrize("obstacle", ["read-only", "lock"])
def test_what_the_disk_refuses_is_reported_once_and_written_later(path, obstacle):
    path.touch(0o444 if obstacle == "read-only" else 0o644)
    store, warnings = opened(path)
    with filelock.FileLock(f"{path}.lock"):
        store.note_game("", "halma", "a", 1, 1, None)
    assert (len(store.profile("", "halma").games), path.read_bytes()) == (1, b"")
    assert ["cannot keep your progress" in warning for warning in warnings] == [True]
    path.chmod(0o644)
    store.close()
    assert list(games_in(path)) == ["a"]


@pytest.mark.parametrize("saved_on_windows", [False, True])
def test_a_file_of_format_1_opens_whole(path, saved_on_windows):
    """Never change that file: every later release must read it."""
    shutil.copy(RELEASED, path)
    if saved_on_windows:
        path.write_text(RELEASED.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    store, warnings = opened(path)
    halma, chess = store.profile("Zoë", "halma"), store.profile("", "chess")
    games = [(each.level, each.score, each.practice) for each in halma.games.values()]
    assert games == [(2, 1, None), (3, 0, None), (3, 1, "hint")]
    assert (halma.play.count, halma.lessons) == (2, {"step"})
    assert (chess.play.scores, chess.puzzles.scores) == ([0.5], [1, 0])
    assert chess.weaknesses == [("hangs-piece", 1, 46.5), ("misses-fork", 1, 14)]
    assert [task.blunder or task.id for task in chess.due(2 * 10**9)] == ["second", "d1g4"]
    assert warnings == []
