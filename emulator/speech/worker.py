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
"""After each sentence. pyttsx3 cancels one that comes while eSpeak is still ending the last."""


def main() -> None:
    import pyttsx3

    # The libraries print, so the answers get a copy of standard output to themselves.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    if sys.platform == "linux" and not shutil.which("aplay"):  # pyttsx3 would be mute in silence.
        return
    engine, finished = pyttsx3.init(), threading.Event()
    engine.setProperty("rate", _WORDS_A_MINUTE)
    engine.connect("finished-utterance", lambda name, completed: finished.set())
    usual = engine.getProperty("voice")
    voices = sorted(engine.getProperty("voices"), key=lambda voice: voice.id != usual)
    for line in sys.stdin:
        language, text = json.loads(line)
        voice = next((voice for voice in voices if _speaks(voice, language)), None)
        if voice:
            finished.clear()
            engine.setProperty("voice", voice.id)
            engine.say(text)
            engine.runAndWait()
            finished.wait(_LONGEST_SENTENCE_SECONDS)  # With eSpeak, that call returns too early.
            time.sleep(_PAUSE_SECONDS)
        print(SPOKEN if voice else NO_VOICE, file=answers, flush=True)


def _speaks(voice: Any, language: str) -> bool:
    """Whether a voice is for this language. Systems write de, de-DE or de_DE."""
    return any(str(code).replace("_", "-").split("-")[0] == language for code in voice.languages)


if __name__ == "__main__":
    main()
