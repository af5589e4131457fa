"""Variants, positions and games for the tests of the large boards' engine."""

from collections.abc import Mapping, Sequence
from functools import cache

from hypothesis import strategies as st

from emulator.engine_host.loading import load_engine
from firmware_sim.core.board import Side, Square
from firmware_sim.core.position import PASS, Move, Position
from firmware_sim.games.halma.rules import Halma
from firmware_sim.games.halma.variants import VARIANTS
from firmware_sim.search.interface import Engine, Stop
from tests.support import with_stones

LARGE = [name for name, rules in VARIANTS.items() if rules.board.size > 8]
HISTORY = 32


@cache
def variant(name: str, unblocking: bool = False) -> Halma:
    return VARIANTS[name].with_switches({"unblocking": unblocking})


@cache
def engine_for(rules: Halma) -> Engine:
    return load_engine(rules)


def position_with(rules: Halma, turn: str, **squares: str) -> Position:
    """Stones by side, as in `W="A1 B2"`. Those not named fill the side's goal from its far end."""
    stones = {square: Side(side) for side, names in squares.items() for square in names.split()}
    for side, goal in rules.goals.items():
        missing = len(goal) - list(stones.values()).count(side)
        free = [square for square in deepest_first(rules, side) if square not in stones]
        stones |= dict.fromkeys(free[:missing], side)
    return with_stones(stones, Side(turn), 30)


def deepest_first(rules: Halma, side: Side) -> list[Square]:
    """The side's goal, ordered by the steps that it takes to get out."""
    left, order = set(rules.goals[side]), []
    while left:
        rim = sorted(square for square in left if not left >= set(rules.board.neighbours[square]))
        order += rim
        left -= set(rim)
    return order[::-1]


@st.composite
def positions(draw: st.DrawFn, rules: Halma) -> Position:
    """Every side starts at home or in its goal, and then a few or all of the stones stray."""
    chance = draw(st.randoms(use_true_random=True))
    camps = draw(st.sampled_from([rules.goals, rules.homes]))
    stones = {square: side for side, camp in camps.items() for square in sorted(camp)}
    for side in rules.sides:
        own = [square for square, owner in stones.items() if owner is side]
        for square in chance.sample(own, draw(st.sampled_from([1, 2, 5, len(own)]))):
            near = [landing for _, landing in rules.board.jumps[square]]
            other = chance.choice(chance.choice([near, list(rules.board.points)]))
            if other in stones:
                stones[square], stones[other] = stones[other], stones[square]
            else:
                stones[other] = stones.pop(square)
    return with_stones(stones, draw(st.sampled_from(rules.sides)), 30)


def choose(rules: Halma, history: Sequence[Position], level: int, seed: int = 0) -> Move:
    *_, move = engine_for(rules).play(history[-HISTORY:], level, seed, Stop())
    return move


def play_out(
    rules: Halma, start: Position, levels: Mapping[Side, int], rounds: int, seed: int = 0
) -> list[Position]:
    """Play until the game is won or the rounds are up. A side without a level stands still."""
    history = [start]
    while not rules.outcome(history[-1]) and len(history) <= rounds * len(rules.sides):
        level = levels.get(history[-1].turn)
        move = choose(rules, history, level, seed) if level else PASS
        history.append(rules.play(history[-1], move))
    return history


def winner(rules: Halma, history: Sequence[Position]) -> Side | None:
    outcome = rules.outcome(history[-1])
    return outcome.winner if outcome else None
