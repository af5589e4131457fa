"""Short games of Four in a row against level 1, which a person wins or loses at will."""

from firmware_sim.search.interface import Stop
from firmware_sim.search.plain import plain_engine_at
from tests.support import Handheld

RESIGN = "START" + " DOWN" * 7 + " E"
SHORT_LOSS = f"G1 E3 E {RESIGN}"
"""A script for Halma in which each side moves once."""


def against_computer(**options):
    return Handheld(**{"game": "four", "level": 1, "seed": 1, "humans": 1, **options})


def move(device):
    """The person makes a good move, and then the presses for the computer's."""
    game = device.game
    engine = plain_engine_at(game.rules, 5)
    *_, best = engine.play(game.recent_positions, 5, 1, Stop())
    device.press(best.target)
    if not device.result:
        device.wait()
        device.press("E")


def win(device):
    while not device.result:
        move(device)
    assert device.view.outcome.winner in device.view.human_sides


def counted(device, player="", game="four"):
    """The level, the score and the reason for practice of each game that has been counted."""
    games = device.progress.profile(player, game).games.values()
    return [(each.level, each.score, each.practice) for each in games]
