"""How the computer plays at any rating. The ten levels are points on this scale.

The lowest levels draw their move from the policy network alone. Above them a search checks
the network's liking, with more nodes and more say the higher the rating, until only the search is
left. That is KL-regularised search: https://arxiv.org/abs/2112.07544
"""

import math
from bisect import bisect_right
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.games.chess.engine.human.policy import shipped_policy
from firmware_sim.games.chess.translation import board_of, our_move
from firmware_sim.search.levels import MISSED_MOVE_BIAS


class Strength(NamedTuple):
    temperature: float
    """1 draws each move as often as the network expects people to play it, and 0 the likeliest."""
    policy_weight: int
    """How many hundredths of a pawn the search must gain to outweigh one unit of a logit."""
    nodes: int


# One for each of `Rules.ratings`. Hints are level 8's, so it has no liking for what people play.
_LEVELS = (
    Strength(1.2, 1000, 0),
    Strength(0.8, 1000, 0),
    Strength(0.25, 1000, 0),
    Strength(0.25, 250, 100),
    Strength(0.25, 60, 800),
    Strength(0.25, 25, 4_000),
    Strength(0.25, 12, 9_000),
    Strength(0, 0, 35_000),
    Strength(0, 0, 250_000),
    Strength(0, 0, 4_500_000),
)
LEVELS_WITHOUT_SEARCH = 3

_LEARNT_RATINGS = 600, 2400
"""The network has seen too few players beyond these."""
_OPENING_PLIES = 14
"""The temperature falls from 1 to nothing over these, so that openings vary as people's do."""
_AGAINST_REPEATING = 4
"""In logits. The network does not see the game's history, but a player who is ahead does."""


def strength_at(rules: Rules, rating: int) -> Strength:
    """Between two levels the temperature changes by equal steps, and the rest by equal factors."""
    upper = min(max(bisect_right(rules.ratings, rating), 1), len(_LEVELS) - 1)
    (weak, strong), (low, high) = (
        _LEVELS[upper - 1 : upper + 1],
        rules.ratings[upper - 1 : upper + 1],
    )
    share = min(max((rating - low) / (high - low), 0), 1)

    def between(one: int, other: int) -> int:
        return round(math.pow(one + 1, 1 - share) * math.pow(other + 1, share)) - 1

    return Strength(
        weak.temperature + share * (strong.temperature - weak.temperature),
        between(weak.policy_weight, strong.policy_weight),
        between(weak.nodes, strong.nodes),
    )


def likings(rules: Rules, history: Sequence[Position], rating: int, seed: int) -> dict[Move, float]:
    """Each legal move's logit with noise added, so that the highest is a draw from the policy.

    That is the Gumbel-max trick: https://en.wikipedia.org/wiki/Gumbel_distribution
    """
    position, boards = history[-1], [board_of(each) for each in history[-3:]]
    moves = list(boards[-1].legal_moves)
    learnt = min(max(rating, _LEARNT_RATINGS[0]), _LEARNT_RATINGS[1])
    logits = shipped_policy().logits(boards, moves, learnt)
    temperature = strength_at(rules, rating).temperature
    if len(position.pieces) > 24:  # A position that was set up may have any move number.
        temperature = max(temperature, 1 - boards[-1].ply() / _OPENING_PLIES)
    chance = Random(f"{seed} {boards[-1].fen()}")
    found = {
        our_move(move): logit - temperature * math.log(-math.log(chance.random() or 0.5))
        for move, logit in zip(moves, logits, strict=True)
    }
    if boards[-1].halfmove_clock and _is_ahead(rules, position):
        seen = set(map(rules.repetition_key, history))
        for move in found:
            found[move] -= _AGAINST_REPEATING * (
                rules.repetition_key(rules.play(position, move)) in seen
            )
    return found


def root_biases(
    rules: Rules, history: Sequence[Position], rating: int, seed: int
) -> dict[Move, int]:
    """What a search at this rating adds to each move's score."""
    liked, weight = likings(rules, history, rating, seed), strength_at(rules, rating).policy_weight
    best = max(liked.values())
    return {
        move: max(round(weight * (each - best)), MISSED_MOVE_BIAS) for move, each in liked.items()
    }


def _is_ahead(rules: Rules, position: Position) -> bool:
    return (
        sum(
            rules.piece_values.get(piece.kind, 0) * (1 if piece.side is position.turn else -1)
            for piece in position.pieces.values()
        )
        > 0
    )


def faces_bare_king(position: Position) -> bool:
    """Then every level searches, as nobody enjoys being chased by a player who cannot mate."""
    return len(position.pieces) == len(position.squares_of(position.turn)) + 1
