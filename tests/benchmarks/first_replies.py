"""The computer's first twelve replies in every game, at the default level, with an empty cache.

    python -m tests.benchmarks.first_replies

Each game has a process and a cache of its own, and compiles in the background as the window does.
The person's moves are random. A reply is timed from the press that calls for it.
"""

import os
import subprocess
import sys
import tempfile
import time
from random import Random

from emulator.device.device import Device
from emulator.device.power_on import PowerOnOptions
from firmware_sim.games import NAMES
from tests.benchmarks import is_quick

REPLIES = 12


def reply_times(game):
    """Wall and processor seconds of each reply, from as many games as it takes."""
    times, chance = [], Random(1)
    for seed in range(REPLIES):
        started = time.perf_counter(), time.process_time()
        device = Device(PowerOnOptions(game=game, seed=seed))
        device.prepare_engine()
        while device.game.can_move() and len(times) < REPLIES:
            if device.view.scene.hourglass:
                device.wait()
                times.append((time.perf_counter() - started[0], time.process_time() - started[1]))
            started = time.perf_counter(), time.process_time()
            if device.lcd.blinking:
                device.press("E")
            else:
                rules, position = device.game.rules, device.game.position
                device.play(chance.choice(sorted(rules.legal_moves(position), key=str)))
        device.close()
        if len(times) == REPLIES:
            break
    return times


if __name__ == "__main__":
    if sys.argv[1:2] == ["--cold"]:
        wall, processor = zip(*reply_times(sys.argv[2]), strict=True)
        print(
            f"{sys.argv[2]:<11} slowest of {len(wall)}: {1000 * max(wall):4.0f} ms "
            f"({1000 * max(processor):.0f} ms of processor time)"
        )
    else:
        for name in (NAMES[0], NAMES[-1]) if is_quick() else NAMES:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
                command = [sys.executable, "-m", __spec__.name, "--cold", name]
                subprocess.run(command, env=os.environ | {"M800_CACHE_DIR": cache}, check=True)
