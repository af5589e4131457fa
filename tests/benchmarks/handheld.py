"""The speed of presses, levels, records and memory: python -m tests.benchmarks.handheld"""

import statistics
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from emulator import MalformedError
from emulator.device.memory import Memory
from emulator.records.writing import format_record
from tests.benchmarks import is_quick
from tests.support import Handheld, random_game


def seconds(action, *arguments):
    """Of processor time, in all threads."""
    start = time.process_time()
    action(*arguments)
    return time.process_time() - start


def presses_a_second(plies):
    game = random_game("halma", plies, seed=1)
    presses = [name for move in game.moves for name in (*move.path, "E")]
    device = Handheld(humans=2)
    elapsed = seconds(lambda: [device.press(name) for name in presses])
    assert "error" not in device.take_beeps()
    print(f"presses: {len(presses) / elapsed:,.0f} a second")


def answers(game, level, moves):
    with Handheld(game=game, humans=0, level=level, seed=1) as device:
        device.wait()
        times = []
        while len(times) < moves and not device.result:
            times.append(1000 * seconds(lambda: (device.press("E"), device.wait())))
    median, slowest = statistics.median(times), max(times)
    print(f"{game} level {level}: median {median:.1f} ms, slowest of {len(times)} {slowest:.1f} ms")


def long_game(plies, folder):
    record = format_record(random_game("halma", plies, seed=1))
    loading = min(seconds(Handheld(humans=2).load_record, record) for _ in range(3))
    with closing(Memory(folder / f"{plies}.json", print)) as memory:
        device = Handheld(humans=2, memory=memory)
        device.load_record(record)
        press = statistics.median(seconds(device.press, "START") for _ in range(50))
    print(f"{plies:,} moves: load {1000 * loading:.0f} ms, press with memory {1000 * press:.1f} ms")


def refusals():
    def load(text):
        with suppress(MalformedError):
            Handheld().load_record(text)
            raise AssertionError("it was not refused")

    texts = {"size": " " * 51_000_000, "moves": "e1-d1 " * 300_000, "nesting": "(" * 1_000_000}
    for limit, text in texts.items():
        print(f"past the limit of {limit}: refused in {1000 * seconds(load, text):.0f} ms")


if __name__ == "__main__":
    quick = is_quick()
    lengths = (10, 100) if quick else (1_000, 10_000)
    presses_a_second(max(lengths))
    for level, moves in ((1, 4), (5, 4)) if quick else ((1, 200), (5, 200), (10, 4)):
        answers("halma", level, moves)
    with tempfile.TemporaryDirectory() as scratch:
        for length in lengths:
            long_game(length, Path(scratch))
    refusals()
