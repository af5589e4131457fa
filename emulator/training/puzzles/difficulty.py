"""Estimates a puzzle's difficulty, as a weighted sum of what makes an answer hard to see.

For chess, `python -m tests.benchmarks.puzzles difficulty` fits the weights to the ratings that
people have given Lichess's puzzles by solving them. The other games have no such data, so their
weights are set by judgement, on the same scale.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

from firmware_sim.core.game import Game
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.search.interface import Engine, Limits, Stop

_DEEPEST = 8
_NODES = 20_000
_EASIEST, _HARDEST = 400, 2300

_CHESS: Mapping[str, float] = {"one": 800, "steps": 500, "depth": 100}
_OTHERS = {
    "halma": {
        "one": 330,
        "steps": 420,
        "depth": 130,
        "hops": 70,
        "later_hops": 40,
        "retreats": 200,
    },
    "checkers": {"one": 400, "steps": 300, "depth": 70, "offers": 220, "choice": 60},
    "reversi": {"one": 400, "steps": 300, "depth": 110, "choice": 150},
    "four": {"one": 250, "steps": 560, "depth": 50, "choice": 80},
}


def estimate(engine: Engine, solution: Game, first_ply: int) -> int:
    """The rating of the puzzle that is solved from this ply to where the game stands."""
    weights, found = _OTHERS.get(engine.rules.name, _CHESS), features(engine, solution, first_ply)
    rating = sum(weight * found[name] for name, weight in weights.items())
    return max(_EASIEST, min(round(rating), _HARDEST))


def features(engine: Engine, solution: Game, first_ply: int) -> dict[str, float]:
    """All but `depth` are read off the board. Those of a single move are about the first."""
    rules, positions = solution.rules, solution.positions[first_ply : solution.ply + 1]
    moves, before = solution.moves[first_ply : solution.ply], positions[0]
    gains = [balance(rules, each, before) - balance(rules, before, before) for each in positions]
    takes = [new > old for old, new in pairwise(gains)][::2]
    checks = [rules.in_check(each) for each in positions[1::2]]
    quiet = [not (took or checked) for took, checked in zip(takes, checks, strict=True)]
    options = [rules.play(before, move) for move in rules.legal_moves(before)]
    piece, is_won = before.pieces.get(moves[0].origin), bool(solution.outcome())
    across, ahead = _direction(rules, before, moves[0].origin, moves[0].target)
    return {
        "one": 1,
        "steps": math.log(len(takes)),
        "depth": _depth_needed(engine, positions[:2]) - 1,
        "last_depth": _depth_needed(engine, positions[-2:]) - 1 if len(moves) > 1 else 0,
        "wins": is_won,
        "wins_later": is_won * math.log(len(takes)),
        "choice": math.log(len(options)),
        "captures": sum(len(each.pieces) < len(before.pieces) for each in options),
        "other_checks": math.log1p(sum(map(rules.in_check, options))),
        "in_check": rules.in_check(before),
        "takes": min(gains[1], 9),
        "checks": checks[0],
        "is_quiet": quiet[0],
        "later_quiet": sum(quiet[1:]),
        "later_checks": sum(checks[1:]),
        "offers": min(gains) < 0,
        "is_taken": len(moves) > 1 and moves[1].path[-1:] == moves[0].path[-1:],
        "gain": 0 if is_won else min(gains[-1], 9),
        "piece": rules.piece_values.get(piece.kind, 0) if piece else 0,
        "pieces": len(before.pieces),
        "movers": _movers(moves[::2]),
        "length": max(abs(across), abs(ahead)),
        "retreats": ahead < 0,
        "hops": max(0, len(moves[0].path) - 2),
        "later_hops": sum(max(0, len(move.path) - 2) for move in moves[2::2]),
    }


def balance(rules: Rules, position: Position, solver: Position) -> int:
    """The lead in material of the side that is to move in `solver`."""
    return sum(
        rules.piece_values.get(piece.kind, 0) * (1 if piece.side is solver.turn else -1)
        for piece in position.pieces.values()
    )


def _depth_needed(engine: Engine, step: Sequence[Position]) -> int:
    """From which depth on a search chooses the move that leads from one position to the next."""
    before, after = step
    engine.forget()
    reports = engine.search([before], Limits(_DEEPEST, _NODES), Stop())
    misses = (it.depth for it in reports if engine.rules.play(before, it.line[0]) != after)
    return 1 if engine.rules.outcome(after) else min(max(misses, default=0) + 1, _DEEPEST)


def _direction(rules: Rules, position: Position, origin: str, target: str) -> tuple[int, int]:
    """How far a move goes across the board, and away from its side's own edge."""
    (file, rank), (new_file, new_rank) = (rules.board.points[at] for at in (origin, target))
    start = rules.start()
    ranks = [rules.board.points[at][1] for at in start.squares_of(position.turn)]
    is_at_top = 2 * sum(ranks) > len(ranks) * (rules.board.ranks - 1)
    return new_file - file, (rank - new_rank if is_at_top else new_rank - rank)


def _movers(moves: Sequence[Move]) -> int:
    """How many different pieces make these moves."""
    return len({move.origin for move in moves} - {move.target for move in moves})
