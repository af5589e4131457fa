"""The program that speaks. For each JSON line `[language, text]` it answers with one word.

It is a process because the systems' speech libraries block, want the main thread, and can crash.
It imports nothing of this project, so that it starts at once.
"""

import json
import os
import shutil
import sys
import threading
import time
from typing import Any

SPOKEN, NO_VOICE = "spoken", "no-voice"

_WORDS_A_MINUTE = 160
_LONGEST_SENTENCE_SECONDS = 30
_PAUSE_SECONDS = 0.2
"""pyttsx3 cancels a sentence if eSpeak is still busy with a setting, or with ending the last."""


class Speaker:
    """Speaks through an engine of pyttsx3."""

    def __init__(self, engine: Any) -> None:
        self._engine, self._finished = engine, threading.Event()
        engine.connect("finished-utterance", lambda name, completed: self._finished.set())
        usual = engine.getProperty("voice")
        self._voices = sorted(engine.getProperty("voices"), key=lambda voice: voice.id != usual)
        engine.proxy.setBusy(False)  # So that the rate is set at once.
        engine.setProperty("rate", _WORDS_A_MINUTE)
        time.sleep(_PAUSE_SECONDS)

    def say(self, language: str, text: str) -> bool:
        """Speak a sentence to its end. False if there is no voice for the language."""
        voice = next((voice for voice in self._voices if _speaks(voice, language)), None)
        if not voice:
            return False
        self._finished.clear()
        # Or Windows speaks only once: https://github.com/nateshmbhat/pyttsx3/issues/419
        self._engine.proxy.setBusy(True)
        self._engine.setProperty("voice", voice.id)
        self._engine.say(text)
        self._engine.runAndWait()
        self._finished.wait(_LONGEST_SENTENCE_SECONDS)  # With eSpeak, that call returns too early.
        time.sleep(_PAUSE_SECONDS)
        return True


def main() -> None:
    import pyttsx3

    # The libraries print, so the answers get a copy of standard output to themselves.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    if sys.platform == "linux" and not shutil.which("aplay"):  # pyttsx3 would be mute in silence.
        return
    speaker = Speaker(pyttsx3.init())
    for line in sys.stdin:
        print(SPOKEN if speaker.say(*json.loads(line)) else NO_VOICE, file=answers, flush=True)


def _speaks(voice: Any, language: str) -> bool:
    """Whether a voice is for this language. Systems write de, de-DE or de_DE."""
    return any(str(code).replace("_", "-").split("-")[0] == language for code in voice.languages)


if __name__ == "__main__":
    main()
