"""Makes a game's set of puzzles from the miner's finds: ends, themes and rates each, or drops it.

The finds are kept in a file with one line of JSON for each game that has been searched. So mining
can be resumed, and a set made anew without it.
"""

import hashlib
import io
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import msgspec
from rich.console import Console
from rich.progress import Progress

from emulator.engine_host.loading import load_engine
from emulator.engine_host.uci_moves import format_move
from emulator.progress.entries import Analysis, Task
from emulator.puzzles.puzzle import played
from emulator.puzzles.table import write_rows
from emulator.puzzles.themes import IN_THE_TASK
from emulator.storage import files
from emulator.training.puzzles.difficulty import balance, estimate
from emulator.training.puzzles.mining import RECIPES, Find, Miner
from emulator.training.puzzles.weeding import is_weed
from firmware_sim.core.game import Game
from firmware_sim.core.rules import Rules
from firmware_sim.search.interface import Engine
from firmware_sim.teaching.explainer import explainer_for
from firmware_sim.teaching.findings import ScoredLine

_SEQUEL_PLIES = 6
_OBVIOUS, _SHARE_OBVIOUS = 500, 0.12
"""Puzzles below this rating are for the first day, and a set needs no more of them than this."""


def mine_set(rules: Rules, folder: Path, count: int | None) -> Path:
    """Mine until the folder has so many finds, and write the set. Returns its path."""
    folder.mkdir(parents=True, exist_ok=True)
    engine, recipe = load_engine(rules), RECIPES[rules.name]
    checkpoint, wanted = folder / f"{rules.name}.jsonl", count or recipe.finds
    with (
        checkpoint.open("a+b") as file,
        Progress(console=Console(stderr=True), transient=True) as bar,
    ):
        file.seek(0)
        games = [msgspec.json.decode(line, type=list[Find]) for line in file]
        kinds = Counter(find.kind for game in games for find in game)
        times = math.ceil(wanted / recipe.finds)
        recipe = recipe._replace(quota=times * recipe.quota, win_quota=times * recipe.win_quota)
        miner = Miner(engine, recipe, kinds)
        task = bar.add_task(rules.name, total=wanted, visible=bar.console.is_terminal)
        while kinds.total() < wanted:
            games.append(list(miner.mine(seed=len(games))))
            files.append(file, msgspec.json.encode(games[-1]) + b"\n")
            bar.update(task, completed=kinds.total())
    text, path = io.StringIO(), checkpoint.with_suffix(".csv")
    write_rows(text, make_set(engine, chain.from_iterable(games)), with_analysis=True)
    files.write_text(path, text.getvalue())
    return path


def make_set(engine: Engine, finds: Iterable[Find]) -> list[Task]:
    """The puzzles that are worth solving, each position once, and the easiest first."""
    tasks = {task.id: task for find in finds for task in _puzzle(engine, find)}
    obvious = [name for name, task in tasks.items() if (task.rating or 0) < _OBVIOUS]
    for name in obvious[int(_SHARE_OBVIOUS * len(tasks)) :]:
        del tasks[name]
    return sorted(tasks.values(), key=lambda task: (task.rating, task.id))


def _puzzle(engine: Engine, find: Find) -> Iterator[Task]:
    rules, words = engine.rules, find.moves.split()
    game = played(Game(rules, rules.notation.parse_position(find.position)), words)
    position, line = game.positions[1], ScoredLine(tuple(game.moves[1:]), find.score)
    explainer = explainer_for(rules)
    # A win that is too long to be played out is not the puzzle's point.
    left_out = None if find.kind.startswith("win") else explainer.win_theme
    ideas = (idea for idea in explainer.ideas(position, line) if idea.theme is not left_out)
    themes = tuple(dict.fromkeys(idea.theme.word for idea in ideas))
    if not themes or is_weed(rules, game.positions[0], game.moves, find.kind):
        return
    game.ply = 2 * _steps_to_the_point(game, find, themes[0])
    name = hashlib.sha256(rules.notation.format_position(position).encode()).hexdigest()[:6]
    others = tuple(tuple(way.split()) for way in find.others)
    sequel = tuple(map(format_move, game.moves[game.ply :][:_SEQUEL_PLIES]))
    yield Task(
        f"{rules.name}-{name}",
        find.position,
        tuple(words[: game.ply]),
        estimate(engine, game, first_ply=1),
        themes,
        analysis=Analysis(find.score, others, sequel),
    )


def _steps_to_the_point(game: Game, find: Find, theme: str) -> int:
    """How many of the clear steps it takes to win the game, to gain the material, or else one."""
    if find.kind.startswith("win"):
        return find.steps
    if theme in IN_THE_TASK:
        return min(find.steps, 2 if theme in ("ladder", "corner") else 1)
    gains = [
        _balance_at(game, 2 * step + 1) - _balance_at(game, 1) for step in range(1, find.steps + 1)
    ]
    return gains.index(max(gains)) + 1 if max(gains) > 0 else find.steps


def _balance_at(game: Game, ply: int) -> int:
    """The solver's lead in material at this ply, or at the end of a shorter line."""
    return balance(game.rules, game.positions[: ply + 1][-1], game.positions[1])
