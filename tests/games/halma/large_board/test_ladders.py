"""Among several rivals the computer builds ladders for itself, and spoils theirs."""

import pytest

from firmware_sim.core.board import Side
from firmware_sim.core.position import Position
from tests.games.halma.large_board.support import choose, play_out, variant

W = Side.WHITE


def most_jumps(rules, position, side):
    return max(len(move.path) - 1 for move in rules.legal_moves(Position(position.pieces, side)))


@pytest.mark.parametrize(
    "text",
    [
        "1/2/3/4/1Y1Y4G1G2/3Y2W2GG1/1WY1W1G4/3Y1GY2G/Y3WY3/3GWY4/1GG3W4/7Y4/6W6/2W1/1W1/1W/1 w 13",
        "1/2/3/4/5W7/1Y1W1W6/3WY2G1G1/4WWGG1G/Y1YYG1GY1/5GYY2/3GW2Y3/3G2WY4/6W6/2W1/3/2/1 g 13",
    ],
)
def test_a_rival_s_long_ladder_is_blocked_instead_of_making_a_long_jump(text):
    rules = variant("star3")
    position = rules.notation.parse_position(text)
    rival, move = rules.side_after(position.turn), choose(rules, [position], level=7)
    assert len(move.path) - 1 < most_jumps(rules, position, position.turn)
    after = rules.play(position, move)
    assert most_jumps(rules, after, rival) <= most_jumps(rules, position, rival) - 2


@pytest.mark.parametrize("name", ["classic4", "star3", "star6"])
def test_looking_ahead_brings_longer_chains_than_a_beginner_s_play(name):
    rules = variant(name)
    history = play_out(rules, rules.start(), dict.fromkeys(rules.sides, 2) | {W: 6}, rounds=14)
    chains = dict.fromkeys(rules.sides, 0)
    for position in history[:-1]:
        chains[position.turn] += most_jumps(rules, position, position.turn)
    assert max(chains, key=chains.get) is W
