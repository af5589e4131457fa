import pytest
from hypothesis import given, settings

from firmware_sim.core.position import Move, Position
from firmware_sim.games.halma.small_board.geometry import decode_move, encode_position
from firmware_sim.games.halma.small_board.moves import legal_moves
from firmware_sim.games.halma.variants import HALMA
from firmware_sim.search.interface import Engine
from tests.games.halma.small_board.players import any_positions, position_from


def compiled_moves(position: Position) -> list[Move]:
    own, rival, _ = encode_position(position)
    return [decode_move(HALMA, position, move) for move in legal_moves(own, rival).tolist()]


def plain_perft(position: Position, depth: int) -> int:
    moves = list(HALMA.legal_moves(position))
    if depth == 1:
        return len(moves)
    return sum(plain_perft(HALMA.play(position, move), depth - 1) for move in moves)


@pytest.mark.parametrize(
    ("depth", "leaves"), list(enumerate([1, 24, 576, 20_050, 679_678, 27_326_084]))
)
def test_perft_from_the_start(engine: Engine, depth: int, leaves: int) -> None:
    assert engine.perft(HALMA.start(), depth) == leaves


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(any_positions.filter(lambda position: not HALMA.outcome(position)))
def test_the_compiled_moves_are_those_of_the_plain_rules(position: Position) -> None:
    assert sorted(compiled_moves(position), key=str) == sorted(HALMA.legal_moves(position), key=str)


def test_a_chain_ends_after_eight_jumps(engine: Engine) -> None:
    position = position_from("6WB/3BBW2/5W2/BBW5/8/1B2W1B1/1W2B3/WW1WBBW1 w 11")
    targets = {move.target for move in compiled_moves(position) if move.origin == "F6"}
    assert "F4" in targets
    assert "H2" not in targets
    assert engine.perft(position, 1) == 82


@pytest.mark.parametrize(
    "text",
    [
        "BWWW4/WWW5/WW6/1W6/4BBB1/3BBB2/3BBB2/W7 w 30",
        "BWWW4/WWW5/WW6/1W6/4BBB1/3BBB2/3BBB2/W7 w 1",
        "BWWW4/WWW5/WW6/W7/4BBB1/3BBB2/3BBB2/W7 b 1",
        "BWWW4/WWW5/WW6/W7/4BBB1/3BBB2/3BBB2/W7 b 2",
        "BBBB4/BBB5/BB6/B7/7W/6WW/5WWW/4WWWW w 2",
        "BBBB4/BBB5/BW6/W7/6B1/6WW/5WWW/3BWWW1 b 1",
    ],
)
def test_games_end_as_in_the_plain_rules(engine: Engine, text: str) -> None:
    position = position_from(text)
    for depth in (1, 2, 3):
        assert engine.perft(position, depth) == plain_perft(position, depth)
