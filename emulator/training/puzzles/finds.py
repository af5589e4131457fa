"""The miner's checkpoint: a file with one line of JSON for each game that has been searched."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from emulator.engine_host.uci_moves import format_move
from emulator.training.puzzles.mining import RECIPES, Find, Miner
from firmware_sim.core.rules import Rules
from firmware_sim.search.interface import Engine


def mine_into(path: Path, engine: Engine) -> Iterator[Counter[str]]:
    """Go on from the file's last game, without end. Yields the count of each kind after each."""
    games = [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []
    kinds = Counter(find["kind"] for game in games for find in game)
    miner, seed = Miner(engine, RECIPES[engine.rules.name], kinds), len(games)
    while True:
        yield kinds
        finds = [_as_data(engine.rules, find) for find in miner.mine(seed)]
        with path.open("a") as file:
            file.write(json.dumps(finds) + "\n")
        seed += 1


def _as_data(rules: Rules, find: Find) -> dict[str, Any]:
    return {
        "position": rules.notation.format_position(find.before),
        "moves": " ".join(map(format_move, (find.opening_move, *find.line.moves))),
        "score": find.line.score,
        "steps": find.steps,
        "others": [" ".join(map(format_move, way)) for way in find.others],
        "kind": find.kind,
    }
