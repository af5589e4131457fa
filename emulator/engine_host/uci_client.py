"""Talks to an engine in another process."""

import os
import queue
import shlex
import subprocess
import threading
import time
from collections import deque
from contextlib import suppress

import psutil

from emulator.storage.files import reason_of
from firmware_sim.core.errors import FailureError, MalformedError
from firmware_sim.core.texts import Text
from firmware_sim.search.interface import Stop

START_UP_SECONDS = 300
"""An engine may have to compile itself."""

_SECONDS_TO_QUIT = 1
_SECONDS_BETWEEN_LOOKS_AT_STOP = 0.02
_LINES_KEPT = 10_000
_LONGEST_LINE = 100_000

_CANNOT_START = Text("cannot start {command!r}: {reason}")
_BAD_QUOTES = Text("a quotation or an escape is left open")


_SILENT = Text("{command!r} did not say {word} within {time:.0f} s")
_ENDED = Text("{command!r} ended without saying {word}")


class UciError(FailureError):
    """The other engine has died, fallen silent or broken the rules."""


def kill_family(process: psutil.Process) -> None:
    """Kill a process and its descendants: a command may be only a launcher of the engine."""
    with suppress(psutil.NoSuchProcess):
        process.suspend()  # So that it neither starts another child nor reports the death of one.
        for child in process.children():
            kill_family(child)
        process.kill()


def command_line(*words: str) -> str:
    """As `Client` takes it."""
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


class Client:
    def __init__(self, command: str) -> None:
        self.command = command
        try:
            self._process = subprocess.Popen(
                # Windows takes the line whole, and a backslash there is part of a path.
                command if os.name == "nt" else shlex.split(command) or [""],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
            )
        except (OSError, ValueError) as error:
            reason = reason_of(error) if isinstance(error, OSError) else _BAD_QUOTES
            raise MalformedError(_CANNOT_START.given(command=command, reason=reason)) from None
        self._lines: queue.Queue[str | None] = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, *lines: str) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # `expect` will find that the engine has ended.
            print(*lines, sep="\n", file=self._process.stdin, flush=True)

    def expect(
        self, first_word: str, patience: float = START_UP_SECONDS, stop: Stop | None = None
    ) -> list[str]:
        """The lines up to and with the next that begins with this word. `stop` is passed on."""
        heard: deque[str] = deque(maxlen=_LINES_KEPT)
        deadline = time.monotonic() + patience
        while not heard or heard[-1].split()[:1] != [first_word]:
            if time.monotonic() > deadline:
                raise UciError(_SILENT.given(command=self.command, word=first_word, time=patience))
            if stop and stop.is_set():
                self.send("stop")
                stop = None
            with suppress(queue.Empty):
                line = self._lines.get(timeout=_SECONDS_BETWEEN_LOOKS_AT_STOP)
                if line is None:
                    raise UciError(_ENDED.given(command=self.command, word=first_word))
                heard.append(line)
        return list(heard)

    @property
    def pid(self) -> int:
        return self._process.pid

    def close(self) -> None:
        assert self._process.stdin
        self.send("quit")
        with suppress(OSError):
            self._process.stdin.close()
        try:
            self._process.wait(_SECONDS_TO_QUIT)
        except subprocess.TimeoutExpired:
            kill_family(psutil.Process(self.pid))
            self._process.wait()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout:  # Closing it from another thread would wait for this read.
            while line := self._process.stdout.readline(_LONGEST_LINE):
                self._lines.put(line.strip())
        self._lines.put(None)
