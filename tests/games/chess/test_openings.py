import chess
import pytest

from emulator.records.reading import read_game
from firmware_sim.games.chess.openings import OPENINGS


def name_after(record, language="en"):
    game = read_game(record, game="chess")
    name = game.rules.opening_name(game.positions)
    return name and name(language)


def test_every_line_is_legal_and_leads_to_a_position_of_its_own():
    lines, reached = [line for lines in OPENINGS.values() for line in lines], set()
    for line in lines:
        board = chess.Board()
        for move in line.split():
            board.push_san(move)
        reached.add(board.epd())
    assert len(reached) == len(lines) >= 150


@pytest.mark.parametrize(
    ("record", "name"),
    [
        ("e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Be3 e5", "Sicilian Defence: Najdorf Variation"),
        ("e4 c5 Nf3 d6 d4", "Sicilian Defence"),
        ("c4 e6 Nc3 Nf6 d4 Bb4", "Nimzo-Indian Defence"),
        ("h4 a5", None),
        ('[FEN "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"] e4', None),
    ],
)
def test_a_game_is_named_after_the_last_known_position(record, name):
    assert name_after(record) == name


def test_in_german():
    assert name_after("e4 e6 d4 d5 e5", "de") == "Französische Verteidigung: Vorstoßvariante"
