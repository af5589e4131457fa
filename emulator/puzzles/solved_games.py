"""Makes a puzzle of a solved game on the spot, from a game between two of its levels."""

import itertools
import math
from collections.abc import Iterator
from random import Random

from emulator.engine_host.loading import load_engine
from emulator.engine_host.uci_moves import format_move
from emulator.progress.entries import Analysis, Task
from firmware_sim.core.game import Game
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.search.interface import Limits, Stop
from firmware_sim.search.perfect import PerfectEngine
from firmware_sim.teaching.explainer import explainer_for
from firmware_sim.teaching.findings import ScoredLine

_LEVELS = range(1, 5)
_PLIES = range(4, 40)
"""How far a game is played."""
_MOST_STEPS = 3
_LEAST_CHOICE = 3
_EASIEST, _HARDEST = 400, 2000


def made_puzzles(rules: Rules, first_seed: int = 0) -> Iterator[Task]:
    """Endless puzzles, in each of which only one move wins. A seed always gives the same."""
    engine = load_engine(rules)
    assert isinstance(engine, PerfectEngine)
    for seed in itertools.count(first_seed):
        if task := _puzzle(engine, seed):
            yield task


def _puzzle(engine: PerfectEngine, seed: int) -> Task | None:
    rules, chance = engine.rules, Random(seed)
    game = _game(engine, seed, chance.choice(_LEVELS), chance.choice(_PLIES))
    for ply in chance.sample(range(1, game.ply), max(0, game.ply - 1)):
        position, opening = game.positions[ply], game.moves[ply - 1]
        choice = len(list(rules.legal_moves(position)))
        if opening.path and choice >= _LEAST_CHOICE and (moves := _solution(engine, position)):
            line = ScoredLine(moves, engine.score(position))
            themes = (idea.theme.word for idea in explainer_for(rules).ideas(position, line))
            # It grows with how far off the end is, as the levels see it, and with the choice.
            distance = round(400 * math.log1p(engine.difficulty(position)))
            rating = distance + 15 * choice + 40 * len(moves) - 150
            return Task(
                f"{rules.name}-{seed}",
                rules.notation.format_position(game.positions[ply - 1]),
                tuple(map(format_move, (opening, *moves))),
                max(_EASIEST, min(rating, _HARDEST)),
                tuple(themes),
                analysis=Analysis(line.score),
            )
    return None


def _game(engine: PerfectEngine, seed: int, level: int, plies: int) -> Game:
    game = Game(engine.rules, engine.rules.drawn_start(seed))
    while game.can_move() and game.ply < plies:
        game.play(next(engine.play([game.position], level, seed, Stop())))
    return game


def _solution(engine: PerfectEngine, position: Position) -> tuple[Move, ...]:
    """The only winning moves and the best replies, for as long as there is just one."""
    rules, moves = engine.rules, tuple[Move, ...]()
    reply: tuple[Move, ...] = ()
    for _ in range(_MOST_STEPS):
        if engine.score(position) <= 0:
            break
        wins = [m for m in rules.legal_moves(position) if engine.score(rules.play(position, m)) < 0]
        if len(wins) != 1:
            break
        moves, position = (*moves, *reply, *wins), rules.play(position, wins[0])
        if not any(rules.legal_moves(position)):
            break
        reply = next(engine.search([position], Limits(), Stop())).line[:1]
        position = rules.play(position, reply[0])
    return moves
