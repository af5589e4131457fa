"""Measures the shipped puzzles: their difficulty's fit, who agrees with them, how soon one opens.

Usage: python -m tests.benchmarks.puzzles difficulty LICHESS.csv [ROWS]
       python -m tests.benchmarks.puzzles stockfish [PUZZLES]
       python -m tests.benchmarks.puzzles solvers [PUZZLES of each game]
       python -m tests.benchmarks.puzzles opening
"""

import subprocess
import sys
from pathlib import Path
from random import Random

import chess
import chess.engine
import numpy as np

from emulator.engine_host.loading import load_engine
from emulator.puzzles.library import MINED, SOLVED, shipped
from emulator.puzzles.puzzle import played
from emulator.puzzles.table import read_rows
from emulator.training.puzzles.difficulty import estimate, features
from firmware_sim.core.game import Game
from firmware_sim.games import rules_named
from firmware_sim.search.interface import DECISIVE, Limits, Stop

STOCKFISH_NODES = 100_000
SOLVER_NODES = 3_000_000
RIDGE = 5


def sample(tasks, count):
    return Random(1).sample(tasks, min(int(count or len(tasks)), len(tasks)))


def game_of(rules, task, moves=None):
    return played(Game(rules, rules.notation.parse_position(task.position)), moves or task.moves)


def difficulty(path, count=2100):
    """Fit the weights to two thirds of the rows, and measure on the rest."""
    rules = rules_named("chess")
    engine = load_engine(rules)
    engine.resize_table(1)
    with Path(path).open(encoding="utf-8") as file:
        tasks = sample([row.task() for row in read_rows(file)], count)
    games, split = [game_of(rules, task) for task in tasks], 2 * len(tasks) // 3
    rows = [features(engine, game, 1) for game in games[:split]]
    x, y = np.array([[*row.values()] for row in rows], float), np.array([t.rating for t in tasks])
    penalty = RIDGE * np.diag([name != "one" for name in rows[0]])
    weights = np.linalg.solve(x.T @ x + penalty, x.T @ np.log(y[:split]))
    print("fitted:", {name: round(w, 3) for name, w in zip(rows[0], weights.tolist(), strict=True)})
    guesses = np.array([estimate(engine, game, 1) for game in games[split:]])
    print(
        f"the shipped weights on the {len(guesses)} rows left out of a fit to {split}: "
        f"r = {np.corrcoef(guesses, y[split:])[0, 1]:.2f}, "
        f"mean error {np.abs(guesses - y[split:]).mean():.0f}, "
        f"of guessing the mean {np.abs(y[:split].mean() - y[split:]).mean():.0f}"
    )


def stockfish(count=None):
    """It agrees if at every step its move is one that the puzzle accepts."""
    tasks, doubted = sample(shipped("chess"), count), []
    with chess.engine.SimpleEngine.popen_uci("stockfish") as engine:
        for task in tasks:
            board, ways = chess.Board(task.position), [task.moves[1:], *task.analysis.others]
            for ply, word in enumerate(task.moves):
                if ply % 2:
                    mate = (len(task.moves) - ply + 1) // 2 if "mate" in task.themes else None
                    limit = chess.engine.Limit(nodes=STOCKFISH_NODES, mate=mate)
                    its = engine.play(board, limit, game=task.id).move
                    accepted = {way[ply - 1] for way in ways if way[: ply - 1] == task.moves[1:ply]}
                    after = board.copy()
                    after.push(its)
                    if its.uci() not in accepted and not after.is_checkmate():
                        doubted.append(f"{task.id} ({its} for {word})")
                        break
                board.push_uci(word)
        name = engine.id["name"]
    print(f"{name} agrees with {len(tasks) - len(doubted)} of {len(tasks)}", *doubted, sep="\n")


def exact_score(engine, position, moves):
    """The score of the best of these moves, and whether the search has proved it."""
    *_, report = engine.search([position], Limits(nodes=SOLVER_NODES, moves=moves), Stop())
    empty = len(engine.rules.board.points) - len(position.pieces)
    is_full = engine.rules.name in ("four", "reversi") and report.depth >= empty
    return report.score, is_full or abs(report.score) > DECISIVE


def solver_agrees(engine, task):
    """Whether each answer beats all moves that are not accepted. None if the first has no proof."""
    rules = engine.rules
    ways = [game_of(rules, task, (task.moves[0], *way)) for way in task.analysis.others]
    game = game_of(rules, task)
    for ply in range(1, game.ply, 2):
        position, so_far = game.positions[ply], game.positions[: ply + 1]
        accepted = [
            way.positions[ply + 1] for way in (game, *ways) if way.positions[: ply + 1] == so_far
        ]
        after = {move: rules.play(position, move) for move in rules.legal_moves(position)}
        score, is_proved = exact_score(engine, position, None)
        if not is_proved:
            return None if ply == 1 else True
        wrong = frozenset(
            move
            for move, reached in after.items()
            if reached not in accepted
            and not ((outcome := rules.outcome(reached)) and outcome.winner is position.turn)
        )
        if wrong and exact_score(engine, position, wrong)[0] >= score:
            return False
    return True


def solvers(count=None):
    for name in (name for name in MINED if name != "chess"):
        engine, tasks = load_engine(rules_named(name)), sample(shipped(name), count)
        verdicts = {task.id: solver_agrees(engine, task) for task in tasks}
        doubted = [name for name, agrees in verdicts.items() if agrees is False]
        reached = sum(agrees is not None for agrees in verdicts.values())
        print(
            f"{name}: of {len(tasks)}, proofs reach {reached} and refute {len(doubted)}", *doubted
        )


OPEN = """
import sys, time
from emulator import Handheld
device = Handheld(game=sys.argv[1])
device.press("START", "UP")
while device.lcd.text != "Puzzles":
    device.press("UP")
start = time.process_time()
device.press("E", "E")
first, start = time.process_time() - start, time.process_time()
device.press("START", "E")
print(f"{sys.argv[1]}: {first:.3f} s, the next {time.process_time() - start:.3f} s")
assert "numba" not in sys.modules
"""


def opening():
    """Processor time from the menu to the first puzzle, in a new process."""
    for name in MINED + SOLVED:
        subprocess.run([sys.executable, "-c", OPEN, name], check=True)


if __name__ == "__main__":
    measures = {each.__name__: each for each in (difficulty, stockfish, solvers, opening)}
    measures[sys.argv[1]](*sys.argv[2:])
