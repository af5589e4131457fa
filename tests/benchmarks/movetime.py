"""How late each engine answers `go movetime 20` by UCI: in a new process, and then at worst.

python -m tests.benchmarks.movetime [GAME...]
"""

import subprocess
import sys
import time

from tests.support import M800

GAMES = ("halma", "star3", "four8", "reversi", "checkers", "chess")
MOVETIME, SEARCHES = 20, 50


def delays(game):
    """In milliseconds past the time, for each search."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    subprocess.check_output([*M800, "prepare", game])
    with subprocess.Popen([*M800, "engine", "--game", game], **pipes) as engine:

        def ask(command, answer):
            print(command, file=engine.stdin)
            return next(line for line in engine.stdout if line.startswith(answer))

        ask("uci", "uciok")
        ask("isready", "readyok")
        for _ in range(SEARCHES):
            start = time.perf_counter()
            ask(f"position startpos\ngo movetime {MOVETIME}", "bestmove")
            yield 1000 * (time.perf_counter() - start) - MOVETIME


if __name__ == "__main__":
    for game in sys.argv[1:] or GAMES:
        first, *later = delays(game)
        print(f"{game}: first {first:+.1f} ms, worst of {len(later)} more {max(later):+.1f} ms")
