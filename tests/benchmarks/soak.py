"""A million random presses, keys and ticks: python -m tests.benchmarks.soak [STEPS]"""

import gc
import sys
import time
from collections import Counter
from random import Random

import psutil

from emulator import Handheld
from emulator.captions import caption
from emulator.view import Key, Situation
from firmware_sim.games import NAMES

STEPS_TO_A_DEVICE = 1_000
KEYS = [*(key.name for key in Key), "E", "DOWN"]


def step(device, chance):
    view, roll = device.view, chance.random()
    assert caption(view)
    if roll < 0.35:
        device.press(chance.choice(KEYS))
    elif roll < 0.45:
        device.press(chance.choice(list(view.board.points)))
    elif roll < 0.55:
        device.tick(chance.randrange(2_000))
    elif view.scene.hourglass:
        device.press("SWAP")
        device.wait()
    elif view.in_menu:
        device.press(chance.choice(["START", "UP", "DOWN"]))
    else:
        likely = sorted(view.next_landings) or [move.origin for move in view.moves]
        device.press(view.scene.prompted or chance.choice(likely or KEYS))


def restarted(device):
    state, record = device.save_state(), device.save_record()
    device.close()
    restored, reloaded = Handheld(state=state), Handheld()
    reloaded.load_record(record)
    assert (restored.save_state(), reloaded.position) == (state, device.position)
    return restored


def soak(steps):
    chance, seen, start = Random(1), Counter(), time.monotonic()
    for round_ in range(steps // STEPS_TO_A_DEVICE):
        game = NAMES[-1 - round_ % len(NAMES)]
        device = Handheld(game=game, humans=chance.randrange(3), level=1, seed=round_)
        for _ in range(STEPS_TO_A_DEVICE):
            step(device, chance)
            seen[device.view.scene.situation] += 1
            if chance.random() < 0.002:
                device = restarted(device)
        device.close()
        if seen.total() % (steps // 10) == 0:
            gc.collect()
            megabytes, elapsed = psutil.Process().memory_info().rss / 1e6, time.monotonic() - start
            print(f"{seen.total():,} steps, {elapsed:.0f} s, {megabytes:.0f} MB", flush=True)
    print("never reached:", [each.name for each in Situation if each not in seen])


if __name__ == "__main__":
    soak(int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
