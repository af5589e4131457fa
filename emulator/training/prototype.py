"""Trains the 128×64 network: `python -m emulator.training.prototype WEIGHTS.npz`."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat

import numpy as np

from emulator.training.learning import learn, new_model, quantised
from emulator.training.selfplay import SAMPLE, play_games

# Depth and games of each round: 1.4 million one-ply games, then 215,000 at depth 3.
_ROUNDS = [(1, 20_000)] * 70 + [(3, 2_500)] * 86
_POOL = 2_000_000
_SAMPLES_A_ROUND = 1_500_000


def train(output: str) -> None:
    chance = np.random.default_rng(1)
    model = new_model(chance)
    pool = np.zeros(0, SAMPLE)
    with ThreadPoolExecutor(2) as threads:
        for number, (depth, games) in enumerate(_ROUNDS):
            weights = quantised(model) if number else None
            seeds = (2 * number, 2 * number + 1)
            played = threads.map(
                play_games, repeat(weights), repeat(games // 2), repeat(depth), seeds
            )
            pool = np.concatenate([pool, *played])[-_POOL:]
            rate = 0.002 * min(1, 0.05 + 2 * (1 - number / len(_ROUNDS)))
            error = learn(model, pool, _SAMPLES_A_ROUND, rate, chance)
            np.savez_compressed(output, **quantised(model)._asdict())
            print(f"round {number}: error {error:.3f}, {time.process_time():.0f} s", flush=True)


if __name__ == "__main__":
    train(sys.argv[1])
