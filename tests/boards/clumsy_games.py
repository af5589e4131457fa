"""Seeded games by the clumsy hand: `python -m tests.boards.clumsy_games [--quick] [MODEL ...]`.

Each is played in virtual time through a simulator and its driver, and has to end with the record
that the hand meant. In half of them a computer that moves at random has one side.
"""

import argparse
import time
from collections import Counter
from random import Random

from emulator.boards.simulators import MODELS
from emulator.boards.simulators.clumsy_hand import ClumsyHand
from firmware_sim.core.game import Game
from firmware_sim.games import NAMES, rules_named
from firmware_sim.machine.events import Key
from firmware_sim.machine.scene import Situation
from tests.boards.rig import seated

PLIES = 8

# Random play from the start is slow to reach castling, en passant, promotions and long captures.
OPENINGS = [
    ("chess", None),
    ("chess", "r3k2r/pP3ppp/2n5/3pP3/8/5N2/PPP2PpP/R3K2R w KQkq d6 0 9"),
    ("halma", None),
    ("chess", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/Pp2P3/2N2Q1p/1PPBBPPP/R3K2R b KQkq a3 0 1"),
    ("checkers", None),
    ("chess", "1n2k1n1/P1P4P/8/1pP5/5p2/8/p3P1p1/1N2K2N w - b6 0 30"),
    ("fox", None),
    ("checkers", "B:W7,8,15,16,24,29,30,K10:B1,2,4,12,21,K3"),
    ("northcote", None),
]
PRESSED_GAMES = [name for name in NAMES if rules_named(name).board.size <= 8]


def played(game):
    """A chain that was not made hop by hop has no one path."""
    moves = [(move.path[:1], move.path[-1:], move.choice) for move in game.moves[: game.ply]]
    return moves, game.position


def clumsy_game(model, seed, plies=PLIES, openings=OPENINGS):
    """Returns what the hand did."""
    if model == "line":
        return pressed_game(seed, plies)
    game, position = openings[seed % len(openings)]
    humans = 1 + seed // len(openings) % 2
    rig = seated(model, game, position, humans, seed, step=0.1)
    hand = ClumsyHand(rig, rig.device.view.position, Random(seed))
    players = rig.device.view.human_sides
    for _ in range(plies):
        if hand.game.position.turn in players and hand.regrets():
            for _ in range(3 - humans):
                hand.take_back()
        is_prompted = hand.game.position.turn not in players
        move = prompted_move(rig, hand) if is_prompted else hand.choose()
        if move is None:
            break
        hand.play(move, is_prompted=is_prompted, may_hurry=is_prompted or humans == 2)
        hand.habits["moves"] += 1
    hand.rest()
    while rig.device.view.move_if_stopped:
        rig.run(0.2)
    assert played(rig.device.view.history) == played(hand.game)
    assert (rig.trouble, "error" in rig.device.take_beeps()) == (None, False)

    start = rig.rules.drawn_start(seed)
    endings = (
        rig.rules.play(hand.game.position, it) for it in rig.rules.legal_moves(hand.game.position)
    )
    if hand.game.ply > 3 and start.pieces not in [ending.pieces for ending in endings]:
        hand.start_again(start)
        assert (rig.device.view.position, rig.device.view.history.moves) == (start, [])
        hand.habits["a new game"] += 1
    return hand.habits


def prompted_move(rig, hand):
    """None where the hand would have chosen otherwise, as it could not be told from another."""
    while rig.device.view.move_if_stopped:
        rig.run(0.2)
    rig.run(0.1)
    assert played(rig.device.view.history) == played(hand.game)
    move = rig.device.view.scene.move
    return move if move and hand.can_make(move) else None


def pressed_game(seed, plies):
    """On a board with presses, in every game of its size. Lit squares are pressed as they come."""
    chance, habits = Random(seed), Counter()
    rig = seated("line", PRESSED_GAMES[seed % len(PRESSED_GAMES)], seed=seed, step=0.1)
    game = Game(rig.rules, rig.device.view.position)

    def press(line):
        if chance.random() < 0.05:
            rig.unplug()
            rig.run().plug_in()
            habits["a pulled cable"] += 1
        rig.run(0.1).board.say(line)
        rig.run(0.2)

    while game.ply < plies and game.can_move():
        move = chance.choice(list(game.rules.legal_moves(game.position)))
        for square in move.path:
            press(f"PRESS {square}")
        if rig.device.view.move_if_stopped or rig.device.view.scene.situation is Situation.CHOOSING:
            press(f"KEY {Key.E.name}")
        while rig.lights:
            press(f"PRESS {min(rig.lights)}")
        game.play(move)
        habits["moves"] += 1
    assert played(rig.device.view.history) == played(game)
    assert "error" not in rig.device.take_beeps()
    return habits


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--quick", action="store_true", help="only show that it works")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--game", help="only this one, from its start")
    parser.add_argument("models", nargs="*", metavar="MODEL", help=", ".join(MODELS))
    options = parser.parse_args()
    seeds, failures = range(1 if options.quick else options.games), 0
    openings = [(options.game, None)] if options.game else OPENINGS
    for model in options.models or MODELS:
        habits, wrong, began = Counter(), [], time.process_time()
        for seed in seeds:
            try:
                habits += clumsy_game(model, seed, openings=openings)
            except AssertionError:
                wrong.append(seed)
        failures += len(wrong)
        print(
            f"{model}: {len(seeds) - len(wrong)} of {len(seeds)} games right",
            f"in {time.process_time() - began:.0f} s",
            *["but not seeds", *wrong] * bool(wrong),
        )
        print(
            *(f"{count:6} {habit}" for habit, count in habits.most_common()), sep="\n", flush=True
        )
    return int(failures > 0)


if __name__ == "__main__":
    raise SystemExit(main())
