"""What the adapters of all parsers share."""

import atexit
import tempfile
from collections.abc import Callable
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from emulator.handheld import device_of
from firmware_sim.core.errors import InputError
from firmware_sim.core.game import Game
from firmware_sim.games import NAMES, rules_named
from tests.app.user import User
from tests.boards.rig import Puppet

CHESS = rules_named("chess")
PLIES = 4

_scratch = tempfile.TemporaryDirectory()
atexit.register(_scratch.cleanup)


class Parser(NamedTuple):
    feed: Callable[[bytes], object]
    samples: Callable[[], list[bytes]]
    is_json: bool = False


def as_file(data, suffix=""):
    path = Path(_scratch.name, f"input{suffix}")
    path.write_bytes(data)
    return path


def textual(parse):
    return lambda *chosen: parse(*chosen[:-1], chosen[-1].decode(errors="replace"))


def one_of(choices, parse):
    """The first byte chooses."""
    return lambda data: parse(choices[sum(data[:1]) % len(choices)], data[1:])


def texts(*samples):
    return lambda: [sample.encode() for sample in samples]


def in_every_game(samples_of):
    """The samples for a parser that is `one_of(NAMES, ...)`."""
    return lambda: [
        bytes([index]) + text.encode()
        for index, name in enumerate(NAMES)
        for text in samples_of(short_game(name))
    ]


@cache
def short_game(name):
    rules = rules_named(name)
    game = Game(rules, rules.drawn_start(1))
    for _ in range(PLIES):
        game.play(min(rules.legal_moves(game.position), key=str))
    return game


def written(game, ply=PLIES):
    return game.rules.notation.format_position(game.positions[ply])


def user_of(device):
    """The application, with a computer that moves at random and at once."""
    device_of(device)._worker.close()
    device_of(device)._worker = Puppet(1)
    return User(device)


@contextmanager
def must_accept():
    """Here a refusal is a fault too: the input is our own."""
    try:
        yield
    except InputError as error:
        raise AssertionError(error) from error
