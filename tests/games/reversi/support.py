from functools import cache
from random import Random

from firmware_sim.core.position import PASS
from firmware_sim.games import rules_named
from tests.support import ROOT

REVERSI = rules_named("reversi")
OTHERS_DATA = ROOT.parent / "shared" / "data"


def moves_or_pass(position):
    return sorted(REVERSI.legal_moves(position), key=str) or [PASS]


@cache
def random_positions(seed):
    """Those of one game, without the last."""
    chance, position, positions = Random(seed), REVERSI.start(), []
    while not REVERSI.outcome(position):
        positions.append(position)
        position = REVERSI.play(position, chance.choice(moves_or_pass(position)))
    return positions


def problems(path):
    """Each line of an OBF file as a position, and the exact score of its moves."""
    for line in filter(None, path.read_text().splitlines()):
        answers = (answer.split(":") for answer in line.split(";")[1:] if ":" in answer)
        scores = {square.strip().upper(): int(score) for square, score in answers}
        yield REVERSI.notation.parse_position(line), scores
