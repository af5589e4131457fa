"""A bad cache costs only time. Each run is a process of its own, as on a user's machine."""

import os
import shutil
import subprocess
import sys

import pytest

from emulator.engine_host.cache import folder_for
from emulator.engine_host.loading import load_engine
from firmware_sim.games.halma.variants import HALMA
from tests.support import PATIENCE, ROOT, m800, run_json

SMALL_BOARD = "firmware_sim.games.halma.small_board"


def play(cache, **options):
    environment = os.environ | {"M800_CACHE_DIR": str(cache)}
    return run_json("--seed", 1, stdin="g1 e3", env=environment, **options)


def stamps(cache):
    return {path: path.stat().st_mtime_ns for path in cache.rglob("*.code")}


@pytest.fixture(scope="module")
def filled(tmp_path_factory):
    """A cache with the small engine, taken from the one that the other tests use."""
    load_engine(HALMA)
    cache = tmp_path_factory.mktemp("cache")
    for package in ("firmware_sim.search", SMALL_BOARD):
        shutil.copytree(folder_for(package), cache / folder_for(package).name)
    return cache


@pytest.fixture
def cache(filled, tmp_path):
    return shutil.copytree(filled, tmp_path / "cache")


@pytest.fixture
def copy(tmp_path):
    """The sources under another path, with new time stamps."""
    for package in ("emulator", "firmware_sim"):
        shutil.copytree(ROOT / package, tmp_path / "copy" / package, copy_function=shutil.copy)
    return tmp_path / "copy"


def test_only_what_is_damaged_is_compiled_again_wherever_the_sources_lie(cache, copy):
    expected, made = play(cache), stamps(cache)
    victim = next(cache.rglob("may_win_soon-*"))
    victim.write_bytes(victim.read_bytes()[:-100])
    whole = {path: stamp for path, stamp in made.items() if path != victim}
    damaged = stamps(cache)[victim]
    assert play(cache, cwd=copy) == expected
    after = stamps(cache)
    assert (after.pop(victim) != damaged, after) == (True, whole)


def test_what_compiles_late_is_kept_and_spoils_nothing(cache):
    def match():
        environment = os.environ | {"M800_CACHE_DIR": str(cache)}
        assert m800("match", 1, "textbook", "--games", 2, env=environment).returncode == 0
        return stamps(cache)

    before, first = stamps(cache), match()
    assert before.items() <= first.items()
    assert any(path.name.startswith("_alpha_beta") for path in first)
    assert match() == first


@pytest.mark.slow
@pytest.mark.parametrize("changed", ["games/halma/small_board/moves.py", "search/table.py"])
def test_changed_sources_never_meet_old_code(cache, copy, changed):
    expected = play(cache)
    with (copy / "firmware_sim" / changed).open("a") as source:
        source.write("# changed\n")
    assert play(cache, cwd=copy) == expected
    assert len(list(cache.rglob("_search-*"))) == 2


@pytest.mark.slow
def test_it_may_be_unwritable(tmp_path):
    blocked = tmp_path / "a file"
    blocked.touch()
    assert play(blocked) == run_json("--seed", 1, stdin="g1 e3")


def test_prepare_leaves_nothing_to_compile(cache):
    environment = os.environ | {"M800_CACHE_DIR": str(cache)}
    next(cache.rglob("may_win_soon-*")).unlink()
    assert m800("prepare", "halma", "nim", env=environment).stdout == "Ready: halma, nim\n"
    made = stamps(cache)
    play(cache)
    assert stamps(cache) == made


def test_a_compile_gives_way_to_another_game(tmp_path):
    program = """
import time
from emulator import Handheld
device = Handheld(humans=0)
while not device.is_compiling:
    time.sleep(0.01)
device.press("START", "E")
while device.lcd.text != "NIM":
    device.press("DOWN")
while device.view.in_menu:
    device.press("E")
device.wait()
print(device.lcd.blinking)
"""
    environment = os.environ | {"M800_CACHE_DIR": str(tmp_path)}
    command = [sys.executable, "-c", program]
    assert subprocess.check_output(command, env=environment, cwd=ROOT, timeout=PATIENCE).strip()
    assert not any(tmp_path.rglob("_search-*"))
