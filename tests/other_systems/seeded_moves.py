"""Names its system, and then answers each game's name on its input with that game's moves.

It needs no test library, and one process serves all games, as starting one under qemu is slow.
"""

import json
import platform
import sys

from emulator import Handheld

MOST_MOVES = 120


def make_move(device):
    device.wait()
    device.press("E")
    return device.moves[-1]


def seeded_moves(game):
    """A game at level 3, and what level 7 would play after a quarter and three quarters of it."""
    positions, moves = [], []
    with Handheld(game=game, humans=0, level=3, seed=1) as device:
        while not device.result and len(moves) < MOST_MOVES:
            positions.append(device.position)
            moves.append(make_move(device))
    for quarter in (1, 3):
        position = positions[quarter * len(positions) // 4]
        with Handheld(game=game, position=position, humans=0, level=7, seed=1) as device:
            moves.append(make_move(device))
    return moves


if __name__ == "__main__":
    print(sys.platform, platform.machine(), flush=True)
    for line in sys.stdin:
        print(json.dumps(seeded_moves(line.strip())), flush=True)
