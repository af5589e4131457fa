"""Talks to an engine in another process."""

import queue
import shlex
import subprocess
import threading
from contextlib import suppress

from firmware_sim.errors import MalformedError

START_UP_SECONDS = 300
"""An engine may have to compile itself."""


class UciError(RuntimeError):
    """The other engine has died, fallen silent or broken the rules."""


class Client:
    def __init__(self, command: str) -> None:
        self.command = command
        try:
            self._process = subprocess.Popen(
                shlex.split(command) or [""],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
            )
        except (OSError, ValueError) as error:
            raise MalformedError(f"cannot start {command!r}: {error}") from None
        self._lines: queue.Queue[str | None] = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, *lines: str) -> None:
        assert self._process.stdin
        with suppress(OSError):  # `expect` will find that the engine has ended.
            print(*lines, sep="\n", file=self._process.stdin, flush=True)

    def expect(self, first_word: str, patience: float = START_UP_SECONDS) -> list[str]:
        """All lines up to and including the next one that begins with this word."""
        heard: list[str] = []
        while not heard or heard[-1].split()[:1] != [first_word]:
            try:
                line = self._lines.get(timeout=patience)
            except queue.Empty:
                raise UciError(
                    f"{self.command!r} did not say {first_word} within {patience:.0f} s"
                ) from None
            if line is None:
                raise UciError(f"{self.command!r} ended without saying {first_word}")
            heard.append(line)
        return heard

    @property
    def pid(self) -> int:
        return self._process.pid

    def close(self) -> None:
        self.send("quit")
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self._process.kill()
        with suppress(OSError), self._process:
            pass

    def _listen(self) -> None:
        assert self._process.stdout
        with suppress(ValueError):  # `close` has shut the pipe.
            for line in self._process.stdout:
                self._lines.put(line.strip())
        self._lines.put(None)
