"""A bad cache costs only time. Each run is a process of its own, as on a user's machine."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from emulator.engine_host.cache import _folders
from emulator.engine_host.loading import load_engine
from firmware_sim.games.halma.variants import HALMA
from tests.support import PATIENCE, ROOT, m800, run_here, run_json

CALLED = """
from firmware_sim.jit.compiling import compiled
@compiled()
def more(number):
    return number + 1
"""
RECURSIVE = """
from firmware_sim.jit.compiling import inner
from firmware_sim.jit.intrinsics import recurse
@inner()
def more(number: int) -> int:
    return recurse(number - 1) + 1 if number else 1
"""
CALLER = """
from firmware_sim.jit.compiling import compiled
from tiny.called import more
@compiled()
def twice_more(number):
    return more(more(number))
"""
TINY_HOST = """
from emulator.engine_host import cache
cache.keep("tiny")
from tiny.caller import twice_more
said = set()
with cache.announcing(lambda: said.add("compiled")):
    result = twice_more(1)
print(*said, result)
"""


def run_tiny(folder, cache):
    environment = os.environ | {"M800_CACHE_DIR": str(cache)}
    command = [sys.executable, "-c", TINY_HOST]
    return subprocess.check_output(
        command, env=environment, cwd=folder, text=True, timeout=PATIENCE
    ).strip()


def stamps(cache):
    return {path: path.stat().st_mtime_ns for path in cache.rglob("*.code")}


@pytest.fixture
def cache(tmp_path):
    """A copy of the one that the other tests use, with at least the small engine."""
    load_engine(HALMA)
    for folder in filter(Path.exists, _folders.values()):
        shutil.copytree(folder, tmp_path / "cache" / folder.name)
    return tmp_path / "cache"


@pytest.fixture
def copy(tmp_path):
    """The firmware under another path, with new time stamps."""
    shutil.copytree(
        ROOT / "firmware_sim", tmp_path / "copy/firmware_sim", copy_function=shutil.copy
    )
    return tmp_path / "copy"


@pytest.fixture
def tiny(copy):
    """Beside that, an engine that compiles in a moment."""
    (copy / "tiny").mkdir()
    for name, text in {"__init__": "", "called": CALLED, "caller": CALLER}.items():
        (copy / f"tiny/{name}.py").write_text(text)
    return copy


def test_only_what_is_damaged_is_compiled_again_wherever_the_sources_lie(cache, copy):
    made = stamps(cache)
    victim = next(cache.rglob("may_win_soon-*"))
    victim.write_bytes(victim.read_bytes()[:-100])
    damaged = stamps(cache)[victim]
    environment = os.environ | {"M800_CACHE_DIR": str(cache)}
    prepared = m800("prepare", "halma", "nim", env=environment, cwd=copy)
    assert prepared.stdout == "Ready: halma, nim\n"
    mended = stamps(cache)
    assert mended[victim] != damaged
    assert mended == made | {victim: mended[victim]}

    played = run_json("--seed", 1, stdin="g1 e3", env=environment)
    assert played == run_here("--seed", 1, stdin="g1 e3")
    assert stamps(cache) == mended, "prepare left something to compile"


def test_what_compiles_late_is_kept_until_any_source_changes(tiny, tmp_path):
    cache = tmp_path / "cache"
    assert run_tiny(tiny, cache) == "compiled 3"
    assert run_tiny(tiny, cache) == "3"
    (tiny / "tiny/called.py").write_text(CALLED.replace("+ 1", "+ 2"))
    assert run_tiny(tiny, cache) == "compiled 5"
    with (tiny / "firmware_sim/search/transposition.py").open("a") as shared:
        shared.write("# changed\n")
    assert run_tiny(tiny, cache) == "compiled 5"


@pytest.mark.parametrize(
    "change",
    ["del CompileResult._rebuild", "CompileResult._reduce = lambda self, new_argument: None"],
)
def test_with_other_numba_internals_it_runs_uncached_and_says_so_once(tiny, tmp_path, change):
    (tiny / "tiny/called.py").write_text(RECURSIVE)
    program = f"from numba.core.compiler import CompileResult\n{change}{TINY_HOST}"
    environment = os.environ | {"M800_CACHE_DIR": str(tmp_path / "cache")}
    command = [sys.executable, "-W", "always::RuntimeWarning", "-c", program]
    ran = subprocess.run(
        command, env=environment, cwd=tiny, text=True, capture_output=True, timeout=PATIENCE
    )
    assert ran.stdout.split()[-1] == "3", ran.stderr
    assert ran.stderr.count("compiled anew on every start") == 1
    assert not stamps(tmp_path / "cache")


def test_it_may_be_unwritable(tiny, tmp_path):
    blocked = tmp_path / "a file"
    blocked.touch()
    assert run_tiny(tiny, blocked) == "compiled 3"
