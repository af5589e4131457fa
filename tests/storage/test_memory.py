import json
import os
import threading
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emulator import MalformedError
from emulator.device.memory import Memory, read_memory
from emulator.records.reading import read_game
from emulator.storage.background_file import pending_beside
from tests.support import (
    CHAIN_CAN_GO_ON,
    PATIENCE,
    START,
    WHITE_WINS_IN_ONE,
    Handheld,
    assert_refused,
    follow_prompt,
    humans,
    m800,
    m800_here,
    random_game,
    run_here,
    run_json,
    started,
)

FORMAT_1 = Path(__file__).with_name("memory-format-1.json")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX resource limits")


@pytest.fixture
def memory(tmp_path):
    return tmp_path / "memory.json"


def archived(memory):
    records = memory.with_name("m800-archive").glob("*.pgn")
    return sorted([str(move) for move in read_game(path.read_text()).moves] for path in records)


def shown(report):
    return {name: value for name, value in report.items() if name != "beeps"}


def test_format_1_still_opens_whole():
    device = Handheld(state=FORMAT_1.read_text(encoding="utf-8"))
    assert device.lcd.text == "Stufe 8"
    settings = device.view.settings
    assert (settings.level, settings.sound, settings.contrast, settings.turned) == (
        7,
        False,
        4,
        True,
    )
    assert (device.preferences.marks, device.preferences.automatic_presses) == (False, True)
    assert '[White "Zoë \\"Z\\""]' in device.save_record()
    device.press("START")
    assert (device.lcd.text, device.turn) == ("G1E3", "W")
    device.press("ESC", "UP")
    assert follow_prompt(device) == ["H4", "H5"]
    device.press(*["DOWN", "E"] * 3)
    assert device.position == START


@pytest.mark.parametrize(
    ("options", "script"),
    [
        (["--humans", 2], " ".join(CHAIN_CAN_GO_ON)),
        (["--humans", 2], "g1 e3 down e3"),
        (["--humans", 2], "f1 legal legal"),
        (["--humans", 2], "g1 start down e down"),
        (["--humans", 2], "start" + " down" * 8 + " e d4 e up e"),
        (["--position", WHITE_WINS_IN_ONE], "b5 a5"),
        (["--level", 1], "g1 e3"),
        (["--game", "star3", "--humans", 3, "--lang", "de"], ""),
    ],
)
def test_switching_on_shows_what_was_there(memory, options, script):
    before = run_here("--memory", memory, *options, stdin=script)[-1]
    assert [shown(report) for report in run_json("--memory", memory)] == [shown(before)]


def test_a_search_that_was_cut_off_starts_again_and_finds_the_same():
    device = humans("G1", "E3", humans=1, level=4)
    restored = Handheld(state=device.save_state())
    assert restored.view.scene.hourglass
    assert follow_prompt(restored) == follow_prompt(device)


def test_options_win_over_memory_but_do_not_undo_a_swap():
    device = humans("SWAP", humans=1, level=1)
    follow_prompt(device)
    restored = Handheld(state=device.save_state(), game="halma", humans=1, level=2, language="de")
    assert (restored.position, restored.view.human_sides) == (device.position, ("B",))
    assert (restored.view.settings.level, restored.view.settings.language) == (2, "de")


@pytest.mark.parametrize(
    ("options", "script"),
    [([], "start e e"), (["--game", "star2"], ""), (["--position", WHITE_WINS_IN_ONE], "")],
)
def test_an_abandoned_game_is_archived_with_its_moves_taken_back(memory, options, script):
    run_here("--memory", memory, "--humans", 2, stdin="e1 d2 a8 c6 down e")
    assert archived(memory) == []
    run_here("--memory", memory, *options, stdin=script)
    assert archived(memory) == [["e1-d2", "a8-c6"]]


def test_a_finished_game_is_archived_at_once_and_only_once(memory):
    run_here("--memory", memory, "--humans", 2, stdin="e1 d1 a5 a4 d1 e1")
    assert len(archived(memory)) == 1
    run_json("--memory", memory, stdin="start e e start e e")
    assert archived(memory) == [["e1-d1", "a5-a4", "d1-e1"]]


def test_resigning_after_a_take_back_keeps_both_endings(memory):
    resign = "start" + " down" * 7 + " e"
    run_here("--memory", memory, "--humans", 2, stdin=f"e1 d2 a8 c6 down e {resign}")
    assert archived(memory) == [["e1-d2"], ["e1-d2", "a8-c6"]]


def assert_warns_once_and_prints(done, warning, moves):
    first, failure, *_, last = done.stderr.splitlines()
    assert (done.returncode, warning in first, last) == (1, True, f"{moves} *")
    assert "neither the memory nor the archive" in failure


def test_an_archive_that_cannot_be_written_is_named(memory):
    memory.with_name("m800-archive").touch()
    done = m800("run", "--memory", memory, "--humans", 2, stdin="e1 d2 start e e")
    assert_warns_once_and_prints(done, f"cannot keep the game in {memory.parent}", "1. e1-d2")


def test_bad_input_leaves_the_memory_as_it_was(memory, tmp_path):
    run_here("--memory", memory, "--humans", 2, stdin="g1 e3")
    before, record = memory.read_bytes(), tmp_path / "bad.pgn"
    record.write_text("1. e1-d2\na8-a1")
    assert_refused(m800("run", "--memory", memory, "--load", record), "line 2", "a8-a1")
    assert_refused(m800_here("run", "--memory", memory, "--game=star2", "--humans=3"), "2 sides")
    assert_refused(m800_here("run", "--memory", memory, "--game=star2", "--board=dgt"), "8x8")
    assert (memory.read_bytes(), archived(memory)) == (before, [])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:200], "damaged"),
        (lambda data: b"", "damaged"),
        (lambda data: b"\xff" + data, "encoding"),
        (lambda data: b'{"x":' + b"[" * 100_000, "damaged"),
        (lambda data: data.replace(b'"format": 1', b'"format": 4'), "newer version"),
        (lambda data: data.replace(b"a8-c6", b"a8-a1"), "illegal"),
    ],
)
def test_an_unusable_file_is_kept_aside_and_named(memory, spoil, cause):
    spoilt = spoil(FORMAT_1.read_bytes())
    for kept in ("memory.json.unreadable", "memory.json.unreadable-2"):
        memory.write_bytes(spoilt)
        done = m800_here("run", "--memory", memory)
        assert_refused(done, cause, kept, status=0)
        assert (done.stdout, memory.with_name(kept).read_bytes()) == ("[W] HALMA\n", spoilt)


def _places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from _places(value)


@settings(max_examples=250)
@given(
    place=st.integers(0, 999),
    value=st.sampled_from([None, True, -1, 0, 3, 99, "", "R", "B", "A1", "swap", "star2", [], {}]),
)
def test_an_edited_file_is_refused_or_playable(place, value):
    data = json.loads(FORMAT_1.read_bytes())
    places = list(_places(data))
    holder, key = places[place % len(places)]
    holder[key] = value
    try:
        device = Handheld(state=json.dumps(data))
    except MalformedError:
        return
    for key in ("UP", "E", "START", "E", "DOWN", "E"):
        assert any(map(any, device.lcd.dots))
        device.press(key)
    device.close()


@posix_only
def test_a_full_disk_gives_one_warning_and_spares_the_old_file(memory):
    import resource

    run_here("--memory", memory, "--humans", 2)
    before = memory.read_bytes()
    done = m800(
        "run",
        "--memory",
        memory,
        stdin="e1 d2\na8 c6\nstart e e",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert_warns_once_and_prints(done, "cannot keep the memory", "1. e1-d2 a8-c6")
    assert (len(done.stdout.splitlines()), memory.read_bytes()) == (4, before)
    assert not list(memory.parent.rglob("*.tmp"))


def test_a_folder_that_cannot_be_made_gives_one_warning(memory):
    memory.write_text("a file, where a folder should be")
    done = m800("run", "--humans", 2, "--memory", memory / "memory.json", stdin="g1 e3")
    assert_warns_once_and_prints(done, "cannot keep the memory", "1. g1-e3")
    assert done.stdout.endswith("G1E3\n")


def test_a_second_copy_leaves_the_memory_alone_and_archives_its_game(memory):
    with started("run", "--humans", 2, "--memory", memory) as first:
        first.stdout.readline()
        second = m800("run", "--memory", memory, stdin="e1 d2")
        assert_refused(second, "another copy", status=0)
        first.communicate("g1 e3\n")
    assert run_here("--memory", memory)[0]["text"] == "G1E3"
    assert archived(memory) == [["e1-d2"]]


@pytest.mark.parametrize("seed", range(3))
def test_killing_the_process_loses_nothing_that_was_shown(memory, seed):
    game, chance = random_game("halma", 400, seed), Random(seed)
    positions = [game.rules.notation.format_position(position) for position in game.positions]
    with started("run", "--json", "--humans", 2, "--memory", memory) as process:
        process.stdin.write("".join(f"{move} E\n" for move in game.moves))
        process.stdin.flush()
        reports = [process.stdout.readline() for _ in range(chance.randrange(1, 100))]
        time.sleep(chance.random() / 100)
        process.kill()
        reports += process.stdout.readlines()
    device = Handheld(state=memory.read_text())
    moves = read_game(device.save_record()).moves
    assert len(reports) - 1 <= len(moves) <= len(reports)
    assert (moves, device.position) == (game.moves[: len(moves)], positions[len(moves)])


def test_the_window_never_waits_for_the_disk_and_a_power_cut_leaves_a_state(memory, monkeypatch):
    before = humans().save_state()
    memory.write_text(before)
    disk_is_ready, fsync = threading.Event(), os.fsync
    monkeypatch.setattr(os, "fsync", lambda file: disk_is_ready.wait(PATIENCE) and fsync(file))
    with closing(Memory(memory, pytest.fail, in_background=True)) as kept:
        device = Handheld(memory=kept)
        device.press("G1", "E3")
        assert memory.read_text() == before
        after_a_kill = read_memory(memory, str.splitlines)
        assert after_a_kill == device.save_state().splitlines()
        pending_beside(memory).write_text("")  # As after a power cut.
        assert read_memory(memory, lambda state: Handheld(state=state).position) == START
        disk_is_ready.set()
    assert (memory.read_text(), pending_beside(memory).exists()) == (device.save_state(), False)
