"""Among several rivals the computer spoils a ladder where that is worth more than its own."""

import pytest

from firmware_sim.core.position import Position
from firmware_sim.games.halma.large_board.square_costs import bearings
from tests.games.halma.large_board.support import choose, variant


def gain(rules, side, move):
    """In steps towards the goal."""
    seen = bearings(rules.board, rules.goals[side])
    return (seen[move.origin].along - seen[move.target].along) / 2


def reach(rules, position, side):
    moves = rules.legal_moves(Position(position.pieces, side))
    return max(gain(rules, side, move) for move in moves)


@pytest.mark.parametrize(
    "text",
    [
        "1/2/3/4/1Y1Y4G1G2/3Y2W2GG1/1WY1W1G4/3Y1GY2G/Y3WY3/3GWY4/1GG3W4/7Y4/6W6/2W1/1W1/1W/1 w 13",
        "1/2/1W1/1W2/3W9/4WWWWG3/3G2YG3/4Y2YY1/2YWYGG2/2G1G1YY2/3GWY1Y3/3GG7/7W5/4/3/2/1 y 21",
    ],
)
def test_a_rival_s_long_ladder_is_blocked_instead_of_making_a_long_jump(text):
    rules = variant("star3")
    position = rules.notation.parse_position(text)
    rival, move = rules.side_after(position.turn), choose(rules, [position], level=7)
    assert gain(rules, position.turn, move) < reach(rules, position, position.turn)
    after = rules.play(position, move)
    assert reach(rules, after, rival) <= reach(rules, position, rival) - 4
