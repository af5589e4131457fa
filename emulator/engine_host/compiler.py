"""Compiles engines into the cache, one at a time, each in a child process of low priority.

A thread would hold the interpreter's lock for seconds, could not be stopped, and would keep the
compiler's memory. The child is this module, run with its parent's id and games' names. It reports
in lines of JSON, and ends with the parent, however that ends.
"""

import base64
import json
import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from emulator.engine_host import cache
from emulator.engine_host.loading import is_in_cache, load_engine
from firmware_sim.core.rules import Rules
from firmware_sim.games import NAMES, rules_named

_NICENESS = 5
_ALL_ENGINES = "all"


@dataclass(eq=False)
class Compilation:
    """The work of one child."""

    engine: str
    """The engine's module, which may serve several games; or `_ALL_ENGINES`."""
    games: tuple[str, ...]
    progress: float = 0
    """From 0 to 1."""
    failure: str | None = None
    done: threading.Event = field(default_factory=threading.Event)


class _Queue:
    """The compilations that wait. The first one runs, and a thread lives while there is any."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: list[Compilation] = []
        self._succeeded: set[str] = set()
        self._child: subprocess.Popen[bytes] | None = None

    def add(self, new: Compilation, is_urgent: bool) -> Compilation | None:
        """Queue a compilation, and return it or an earlier one of the engine; None if done."""
        with self._lock:
            if new.engine in self._succeeded:
                return None
            waiting = self._waiting
            if not waiting:
                threading.Thread(target=self._work, name="compiler", daemon=True).start()
            compilation = next((each for each in waiting if each.engine == new.engine), new)
            if compilation not in waiting:
                waiting.append(compilation)
            if is_urgent and compilation is not waiting[0]:
                waiting.sort(key=lambda each: each is not compilation)
                if self._child:
                    self._child.kill()  # What it has finished is kept, and it goes on later.
                    self._child = None
            return compilation

    def _work(self) -> None:
        is_more_to_do = True
        while is_more_to_do:
            failure: str | None
            try:
                with self._lock:
                    compilation = self._waiting[0]
                    child = self._child = _start_child(compilation.games)
                failure = _follow(child, compilation)
            except OSError as error:
                child, failure = None, str(error)
            with self._lock:
                if child and child is not self._child:
                    continue  # It gave way to an urgent one.
                self._child, compilation.failure = None, failure
                if failure is None:
                    self._succeeded.add(compilation.engine)
                self._waiting.remove(compilation)
                compilation.done.set()
                is_more_to_do = bool(self._waiting)


_queue = _Queue()


def compile_first(rules: Rules) -> Compilation | None:
    """Compile a game's engine ahead of all others. None if a child has already done so."""
    return _queue.add(Compilation(rules.engine, (rules.name,)), is_urgent=True)


def compile_the_rest(after: Rules) -> None:
    """Compile every engine that the cache lacks, after this game's and any that is asked for.

    The child finds out which they are, so that this process need not import every game.
    """
    if not is_in_cache(after):
        compile_first(after)
    _queue.add(Compilation(_ALL_ENGINES, NAMES), is_urgent=False)


def _start_child(games: Sequence[str]) -> "subprocess.Popen[bytes]":
    """The child finds this process's modules, and gets neither its Ctrl-C nor a console window."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, str(os.getpid()), *games],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        process_group=0 if os.name == "posix" else None,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _follow(child: "subprocess.Popen[bytes]", compilation: Compilation) -> str | None:
    """Take in the child's reports until it ends. Returns why it failed, or None."""
    assert child.stdout
    last_words = ""
    with child:
        for line in child.stdout:
            report = None
            with suppress(ValueError):
                report = json.loads(line)
            match report:
                case {"progress": float(progress)}:
                    compilation.progress = max(compilation.progress, progress)
                case {"file": str(file), "code": str(code)}:
                    cache.unwritten[Path(file)] = base64.b64decode(code)
                case _:
                    last_words = line.decode(errors="replace").strip() or last_words
    if child.returncode < 0:
        return f"signal {-child.returncode}"
    return (last_words or f"status {child.returncode}") if child.returncode else None


# The child


def _compile(parent: int, games: Sequence[str]) -> None:
    with suppress(psutil.Error, OSError):
        process = psutil.Process()
        process.nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", process.nice() + _NICENESS))
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()
    try:
        for rules in map(rules_named, games):
            # Once the cache proves unwritable, no engine is compiled that may never be wanted.
            if not (is_in_cache(rules) or cache.unwritten):
                load_engine(rules, lambda progress: _report(progress=progress))
    except Exception as failure:
        sys.exit(" ".join(f"{type(failure).__name__}: {failure}".split()))
    # With nowhere to write, the parent keeps the code in its memory.
    for file, code in cache.unwritten.items():
        _report(file=str(file), code=base64.b64encode(code).decode())
    os._exit(0)  # Python would spend time on collecting numba.


def _report(**fields: object) -> None:
    print(json.dumps(fields), flush=True)


def _end_with(parent: int) -> None:
    if os.name == "nt":  # There, a thread that reads a pipe can make the loading of a DLL hang.
        with suppress(psutil.Error):
            psutil.Process(parent).wait()
    else:
        os.read(sys.stdin.fileno(), 1)  # The system closes the pipe even after SIGKILL.
    os._exit(1)


if __name__ == "__main__":
    _compile(int(sys.argv[1]), sys.argv[2:])
