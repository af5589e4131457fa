"""Stockfish as the labelling engine: it scores the best moves of many positions in one go.

A question costs as much as a dozen more answers, so each position is asked for sixteen moves, one
ply deep. Each comes with the captures that follow it, and its score is that of the quiet position
at their end.
"""

import os
import re
import shutil
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import IO, cast

import numpy as np
from numpy.typing import NDArray

from firmware_sim.core.errors import FailureError
from firmware_sim.core.texts import Text

LINES = 16
MATE = 30_000

_LINE_BYTES = 32
_OPTIONS = f"setoption name MultiPV value {LINES}\nsetoption name Hash value 1\n".encode()
_ANSWER = re.compile(rb" score (cp|mate) (-?\d+) nodes [^v]*v ([^\r\n]*)")
_LETTERS = np.frombuffer(b"PpNnBbRrQqKk1", np.uint8)
_CASTLINGS = {
    b"K": (4, 7, b"KR"),
    b"Q": (4, 0, b"KR"),
    b"k": (60, 63, b"kr"),
    b"q": (60, 56, b"kr"),
}
_PAUSE_SECONDS = 0.004
"""Answers pile up meanwhile. Waking for each line would cost as much as finding it."""

_STOPPED = Text("Stockfish has stopped; the same command resumes the run")
_MISSING = Text("chess learns from Stockfish's scores, but there is no `stockfish` command")


class LabellingEngine:
    def __init__(self, questions: IO[bytes], answers: IO[bytes]) -> None:
        self._questions, self._answers = questions, answers
        self._send(_OPTIONS)

    def ask(
        self, boards: NDArray[np.uint8], turns: NDArray[np.uint8]
    ) -> tuple[NDArray[np.int64], NDArray[np.uint8]]:
        """For each board `LINES` scores for the side to move, the best first, and their lines as
        text. Where there are fewer moves, the last texts are empty."""
        text = b"".join(b"position fen %s\ngo depth 1\n" % fen for fen in map(_fen, boards, turns))
        with ThreadPoolExecutor(1) as sender:  # Either pipe would fill before the other is read.
            sender.submit(self._send, text)
            replies = self._replies(len(boards))
        scores, lines = [], []
        for reply in replies:
            found = _ANSWER.findall(reply)
            for unit, number, line in found + [(b"cp", 0, b"")] * (LINES - len(found)):
                scores.append(int(number) if unit == b"cp" else MATE if int(number) > 0 else -MATE)
                lines.append(line)
        texts = np.array(lines, f"S{_LINE_BYTES}").view(np.uint8)
        return np.array(scores, np.int64).reshape(-1, LINES), texts.reshape(-1, LINES, _LINE_BYTES)

    def _send(self, text: bytes) -> None:
        self._questions.write(text)
        self._questions.flush()

    def _replies(self, count: int) -> list[bytes]:
        replies: list[bytes] = []
        rest = b""
        while len(replies) < count:
            time.sleep(_PAUSE_SECONDS)
            more = os.read(self._answers.fileno(), 1 << 16)
            if not more:
                raise FailureError(_STOPPED)
            *whole, rest = (rest + more).split(b"bestmove")
            replies += whole
        return replies


def stockfish_path() -> str:
    # Debian installs it in a folder that is not on everybody's path.
    path = shutil.which("stockfish", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
    if not path:
        raise FailureError(_MISSING)
    return path


@contextmanager
def labelling_engine() -> Iterator[LabellingEngine]:
    """Stockfish in a new process, because what it has seen before colours its answers."""
    pipe = subprocess.PIPE
    # In its own group, so that Ctrl-C reaches only us.
    with subprocess.Popen([stockfish_path()], stdin=pipe, stdout=pipe, process_group=0) as it:
        yield LabellingEngine(cast(IO[bytes], it.stdin), cast(IO[bytes], it.stdout))


def _fen(board: NDArray[np.uint8], turn: int) -> bytes:
    """A side may castle wherever king and rook stand at home. Stockfish reads `11` as `2`."""
    letters = _LETTERS[board].tobytes()
    rights = b"".join(
        right
        for right, (king, rook, pair) in _CASTLINGS.items()
        if letters[king] == pair[0] and letters[rook] == pair[1]
    )
    ranks = b"/".join(letters[first : first + 8] for first in range(56, -1, -8))
    return b"%s %c %s - 0 1" % (ranks, b"wb"[turn], rights or b"-")
