"""Speaks sentences in the background, so that play never waits for them."""

import json
import os
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress

from emulator.speech import worker
from firmware_sim.core.texts import Language, Text, language_name

_NO_VOICE = Text("There is no voice for {language}. {remedy}")
_REMEDIES = {
    "darwin": Text("Add one in System Settings, under Accessibility and Spoken Content."),
    "win32": Text("Add one in Settings, under Time & language and Speech."),
}
_ON_LINUX = Text("Install the packages espeak-ng and alsa-utils, then turn speech on again.")


class Voice:
    """Speaks one sentence at a time. Of those that come meanwhile, only the newest is kept."""

    def __init__(self) -> None:
        self.problem: Text | None = None
        """Why the last sentence was not spoken, and how to get a voice."""
        self._waiting: tuple[Language, str] | None = None
        self._is_closed = False
        self._changed = threading.Condition()
        self._process: subprocess.Popen[str] | None = None
        self._thread = threading.Thread(target=self._run, name="speech", daemon=True)
        self._thread.start()

    def say(self, text: str, language: Language) -> None:
        """Have a sentence spoken. Returns at once."""
        with self._changed:
            self._waiting = language, text
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify()
            if self._process:
                self._process.kill()
        self._thread.join()

    def _run(self) -> None:
        # pyttsx3 leaves a sound file behind if it is stopped in the middle of a sentence.
        with tempfile.TemporaryDirectory(prefix="m800.speech.") as folder:
            while request := self._next_request():
                answer = ""
                with suppress(OSError):
                    answer = self._ask(request, folder)
                remedy = _REMEDIES.get(sys.platform, _ON_LINUX)
                missing = _NO_VOICE.given(language=language_name(request[0]), remedy=remedy)
                self.problem = None if answer == worker.SPOKEN else missing
                if not answer:
                    self._end_process()
            self._end_process()

    def _next_request(self) -> tuple[Language, str] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._is_closed)
            request, self._waiting = self._waiting, None
            return None if self._is_closed else request

    def _ask(self, request: tuple[Language, str], folder: str) -> str:
        """Have a sentence spoken, and return the worker's answer, or "" if it has ended."""
        with self._changed:
            if self._is_closed:
                return ""
        process = self._process or subprocess.Popen(
            [sys.executable, "-P", worker.__file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"TMPDIR": folder},
            text=True,
        )
        with self._changed:
            self._process = process
            if self._is_closed:
                return ""
        assert process.stdin
        assert process.stdout
        print(json.dumps(request), file=process.stdin, flush=True)
        return process.stdout.readline().strip()

    def _end_process(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()
