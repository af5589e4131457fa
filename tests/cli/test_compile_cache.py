"""A bad cache costs only time. Each run is a process of its own, as on a user's machine."""

import os
import shutil

import pytest

from tests.support import ROOT, run_json


def play(cache, **options):
    environment = os.environ | {"M800_CACHE_DIR": str(cache)}
    return run_json("--seed", 1, stdin="g1 e3", env=environment, **options)


def stamps(cache):
    return {path: path.stat().st_mtime_ns for path in cache.rglob("*.nb?")}


def test_it_is_made_once_and_made_again_when_damaged(tmp_path):
    expected = play(tmp_path)
    made = stamps(tmp_path)
    assert (play(tmp_path), stamps(tmp_path)) == (expected, made)
    victim = max(made, key=lambda path: path.stat().st_size)
    victim.write_bytes(victim.read_bytes()[:-100])
    assert play(tmp_path) == expected
    assert len(stamps(tmp_path)) == len(made)
    assert stamps(tmp_path).items().isdisjoint(made.items())


@pytest.mark.slow
def test_changed_sources_never_meet_old_code(tmp_path):
    cache, copy = tmp_path / "cache", tmp_path / "copy"
    for package in ("emulator", "firmware_sim"):
        shutil.copytree(ROOT / package, copy / package)
    expected = play(cache, cwd=copy)
    with (copy / "firmware_sim/games/halma/small_board/moves.py").open("a") as source:
        source.write("# changed\n")
    assert play(cache, cwd=copy) == expected
    assert len(list(cache.glob("*/checksum"))) == 2


@pytest.mark.slow
def test_it_may_be_unwritable(tmp_path):
    blocked = tmp_path / "a file"
    blocked.touch()
    assert play(blocked) == run_json("--seed", 1, stdin="g1 e3")
