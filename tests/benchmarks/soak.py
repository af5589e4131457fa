"""Random use of the device and of the application: python -m tests.benchmarks.soak

The device gets presses, keys and ticks. The application gets every action that a front end has.
Each sitting has a seed of its own, and its game is saved and restored now and then.
"""

import argparse
import gc
import json
import time
import traceback
from contextlib import closing
from random import Random

import psutil

from emulator.app.application import ACTIVITIES
from emulator.app.captions import caption
from emulator.app.components import Dialog
from firmware_sim.games import NAMES
from firmware_sim.machine.events import Key
from firmware_sim.machine.scene import Situation
from tests.app.random_user import RandomUser, sandbox
from tests.boards.clumsy_games import OPENINGS
from tests.support import EIGHT_JUMPS, WHITE_WINS_IN_ONE, Handheld

STEPS_TO_A_SITTING = 1_000
RESTARTS = 4
STARTS = [*((name, None) for name in NAMES), *(each for each in OPENINGS if each[1])]
STARTS += [("halma", WHITE_WINS_IN_ONE), ("halma", EIGHT_JUMPS)]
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
    menu = json.loads(device.save_state())["firmware"]["menu"]
    if menu and menu["topic"] in ("puzzles", "lessons"):
        device.press("ESC")  # Their lists come from the host, and are not restored.
    state, record = device.save_state(), device.save_record()
    device.close()
    restored, reloaded = Handheld(state=state), Handheld()
    reloaded.load_record(record)
    assert (restored.save_state(), reloaded.position) == (state, device.position)
    return restored


def soak_device(number, seen):
    chance, game = Random(number), NAMES[-1 - number % len(NAMES)]
    device = Handheld(game=game, humans=chance.randrange(3), level=1, seed=number)
    for _ in range(STEPS_TO_A_SITTING):
        step(device, chance, seen)
        if chance.random() < 0.002:
            device = restarted(device)
    device.close()


def soak_application(number, seen):
    """The memory must open without a warning, with the game that was left in it."""
    chance, (game, position) = Random(number), STARTS[number % len(STARTS)]
    options = {"game": game, "position": position, "level": 1, "seed": number}
    options["humans"], left = chance.choice([1, 1, 2]), None
    with sandbox():
        for _ in range(RESTARTS):
            with closing(RandomUser(chance, **options)) as user:
                assert left in (None, user.device.save_record())
                for _ in range(STEPS_TO_A_SITTING // RESTARTS):
                    user.act()
                    shown = user.front, *user.app._context.dialogs
                    seen.update(map(type, shown), [user.front.device.view.scene.situation])
            options, left = {}, user.device.save_record()
            Handheld().load_record(left)


def soak(sit, steps, first, seen):
    """Returns the number of sittings that ended in a fault."""
    sittings, faults = steps // STEPS_TO_A_SITTING, 0
    for done, number in enumerate(range(first, first + sittings), 1):
        try:
            sit(number, seen)
        except Exception:
            faults += 1
            print(f"sitting {number}: {traceback.format_exc()}", flush=True)
        if done % max(1, sittings // 5) == 0 or done == sittings:
            gc.collect()
            megabytes = psutil.Process().memory_info().rss / 1e6
            count = f"{sit.__name__}: {done * STEPS_TO_A_SITTING:,} steps, {faults} faults"
            print(f"{count}, {time.process_time():.0f} s, {megabytes:.0f} MB", flush=True)
    return faults


def main():
    command = argparse.ArgumentParser()
    command.add_argument("--presses", type=int, default=1_000_000, help="on the device")
    command.add_argument("--actions", type=int, default=100_000, help="in the application")
    command.add_argument("--first", type=int, default=1, help="the seed of the first sitting")
    given, seen = command.parse_args(), set()
    faults = soak(soak_device, given.presses, given.first, seen)
    faults += soak(soak_application, given.actions, given.first, seen)
    wanted = *Situation, *ACTIVITIES, *Dialog.__subclasses__()
    print("never reached:", [each for each in wanted if each not in seen])
    return faults > 0


if __name__ == "__main__":
    raise SystemExit(main())
