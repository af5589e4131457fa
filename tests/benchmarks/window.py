"""The real window's speed, seen from the X server: python -m tests.benchmarks.window"""

import argparse
import functools
import math
import tempfile
import time
from pathlib import Path
from random import Random

import psutil

from tests.benchmarks.observer import Observer, peak_megabytes
from tests.support import eventually, humans, started
from tests.window.desktop import x_screen


def idle_share(process, scale):
    time.sleep(1.5 * scale)
    return psutil.Process(process.pid).cpu_percent(6 * scale)


def wait_for_compiler(process):
    window = psutil.Process(process.pid)
    eventually(lambda: window.cpu_percent(0.5) < 10 and not window.children(), patience=600)


def measure(environment, folder, scale, runs):
    """`scale` shortens the waits and the series of presses."""
    observer = Observer(environment["DISPLAY"])
    many, few = math.ceil(60 * scale), math.ceil(10 * scale)
    for run in runs:
        memory = folder / f"{run}.json"
        start = time.perf_counter()
        seconds, process = observer.seconds_until_change(
            lambda memory=memory: started("--memory", memory, "--level=10", env=environment)
        )
        print(f"{run}: window up in {seconds:.2f} s")
        with process:
            try:
                if run == "first run":
                    wait_for_compiler(process)
                    print(f"  all engines compiled after {time.perf_counter() - start:.0f} s")
                time.sleep(3 * scale)
                observer.focus()
                print(f"  press, idle: {observer.press_delays(many)}")
                print(f"  press after a pause: {observer.press_delays(few, pause=1.2 * scale)}")
                print(f"  idle: {idle_share(process, scale):.1f}% of a core")
                print(f"  resize: {observer.resize_delays(math.ceil(30 * scale))}")
                observer.tap("F3")
                time.sleep(0.2)
                print(f"  press, engine thinking: {observer.press_delays(many)}")
                time.sleep(4 * scale)
                print(f"  idle, a prompt blinking: {idle_share(process, scale):.1f}% of a core")
                print(f"  peak memory: {peak_megabytes(process):.0f} MB")
            finally:
                process.kill()
        eventually(lambda: not observer.display.screen().root.query_tree().children)


def measure_chess(environment, folder, scale):
    """With a clock running, and during the review of a game of 200 random plies."""
    observer, chance, device = Observer(environment["DISPLAY"]), Random(3), humans(game="chess")
    while len(device.moves) < 200 * scale and not device.result:
        device.play(chance.choice(device.legal_moves))
    device.evaluate()  # So that the engine is compiled.
    memory = folder / "chess.json"
    memory.write_text(device.save_state())
    start = functools.partial(started, "--memory", memory, "--clock=60", env=environment)
    seconds, process = observer.seconds_until_change(start)
    with process:
        try:
            used = sum(psutil.Process(process.pid).cpu_times()[:2])
            print(f"chess: window up in {seconds:.2f} s, after {used:.2f} s of processor time")
            time.sleep(10 * scale)
            observer.focus()
            print(f"  idle, a clock running: {idle_share(process, scale):.1f}% of a core")
            print(f"  press, idle: {observer.press_delays(math.ceil(60 * scale))}")
            observer.tap("F9")
            print(f"  press, reviewing: {observer.press_delays(math.ceil(60 * scale))}")
        finally:
            process.kill()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--quick", action="store_true", help="only show that it works")
    parser.add_argument("--warm", action="store_true", help="no first run; needs `m800 prepare`")
    options = parser.parse_args()
    scale = 0.03 if options.quick else 1
    runs = ("later run",) if options.warm else ("first run", "later run")
    with tempfile.TemporaryDirectory() as scratch, x_screen() as screen:
        cold = {"M800_CACHE_DIR": scratch} if not (options.quick or options.warm) else {}
        measure(screen | cold, Path(scratch), scale, runs)
        measure_chess(screen, Path(scratch), scale)
