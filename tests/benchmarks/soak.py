"""A million random presses, keys and ticks: python -m tests.benchmarks.soak [STEPS]"""

import gc
import sys
import time
import traceback
from random import Random

import psutil

from emulator.app.captions import caption
from firmware_sim.games import NAMES
from firmware_sim.machine.events import Key
from firmware_sim.machine.scene import Situation
from tests.support import Handheld

STEPS_TO_A_DEVICE = 1_000
KEYS = [*(key.name for key in Key), "E", "DOWN"]


def step(device, chance, seen):
    """Some press blindly. The others look at the device first, and do what leads on."""
    roll = chance.random()
    if roll < 0.4:
        device.press(chance.choice(KEYS))
        return
    if roll < 0.5:
        device.tick(chance.randrange(2_000))
        return
    view = device.view
    seen.add(view.scene.situation)
    assert caption(view)
    if roll < 0.6:
        device.press(chance.choice(list(view.board.points)))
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


def soak_one_device(number, seen):
    chance, game = Random(number), NAMES[-1 - number % len(NAMES)]
    device = Handheld(game=game, humans=chance.randrange(3), level=1, seed=number)
    for _ in range(STEPS_TO_A_DEVICE):
        step(device, chance, seen)
        if chance.random() < 0.002:
            device = restarted(device)
    device.close()


def soak(steps):
    devices, seen, faults = steps // STEPS_TO_A_DEVICE, set(), 0
    for number in range(1, devices + 1):
        try:
            soak_one_device(number, seen)
        except Exception:
            faults += 1
            print(f"device {number}: {traceback.format_exc()}", flush=True)
        if number % 50 == 0 or number == devices:
            gc.collect()
            megabytes = psutil.Process().memory_info().rss / 1e6
            done = f"{number * STEPS_TO_A_DEVICE:,} steps, {faults} faults"
            print(f"{done}, {time.process_time():.0f} s, {megabytes:.0f} MB", flush=True)
    print("never reached:", [each.name for each in Situation if each not in seen])
    return faults


if __name__ == "__main__":
    sys.exit(soak(int(sys.argv[1]) if sys.argv[1:] else 1_000_000) > 0)
