from itertools import combinations, combinations_with_replacement

import pytest

from emulator import MalformedError
from emulator.app.captions import caption
from firmware_sim.core.board import Side
from firmware_sim.core.game import Game
from firmware_sim.core.position import Move
from firmware_sim.games import rules_named
from firmware_sim.games.northcote.engine import create
from firmware_sim.games.northcote.rules import columns_of
from firmware_sim.search.interface import WIN_SCORE, Limits, Stop
from tests.support import Handheld, buzzes, choose, humans, with_stones

RULES = rules_named("northcote")
ENGINE = create(RULES)
EXAMPLE = "B1B5/1B6/8/3B4/8/2W5/8/WW1W4 w 1"
read = RULES.notation.parse_position


def plies_by_working_backwards(columns, ranks):
    """For every position on a small board: odd if the side to move wins.

    A column is the room behind the mover's piece, and that behind its rival's.
    """
    pairs = [(own, ranks - 1 - rival) for own, rival in combinations(range(ranks), 2)]
    followers = {
        position: {
            tuple(sorted(each[::-1] for each in (*position[:at], (to, rival), *position[at + 1 :])))
            for at, (own, rival) in enumerate(position)
            for to in range(ranks - 1 - rival)
            if to != own
        }
        for position in combinations_with_replacement(sorted(pairs), columns)
    }
    plies = {}
    for ply in range(2 * columns * ranks):
        test = any if ply % 2 else all
        plies |= {
            position: ply
            for position, after in followers.items()
            if position not in plies
            and test(each in plies and plies[each] % 2 != ply % 2 for each in after)
        }
    assert plies.keys() == followers.keys()
    return plies


@pytest.mark.parametrize("presses", [["A5"], ["A1", "A5"], ["B1", "B1", "A5"]])
def test_the_destination_is_enough(presses):
    device = humans(game="northcote", position=EXAMPLE)
    assert not buzzes(device, *presses)
    assert (device.position, device.lcd.text) == ("B1B5/1B6/8/W2B4/8/2W5/8/1W1W4 b 1", "A1A5")


def test_it_is_enough_for_the_computers_move_too():
    with Handheld(game="northcote", position=EXAMPLE, humans=0, seed=1) as device:
        device.wait()
        move = device.view.scene.move
        assert buzzes(device, "H1")
        assert not buzzes(device, move.target)
        assert device.view.last_move == move


@pytest.mark.parametrize(
    ("presses", "reason"),
    [
        (["D5"], "The other side's stone stands on D5."),
        (["D6"], "D6 lies behind the other side's stone"),
        (["E1"], "The column of E1 is not in use."),
        (["A1", "B2"], "A stone stays in its column."),
    ],
)
def test_a_buzz_has_its_reason(presses, reason):
    device = humans(game="northcote", position=EXAMPLE)
    assert buzzes(device, *presses)
    assert caption(device.view).startswith(reason)


def test_whoever_cannot_move_loses():
    device = humans("C7", game="northcote", position="BBB5/WW6/8/8/2W5/8/8/8 w 9")
    assert (device.result, device.lcd.text) == ("W", "1:0")


def test_the_third_repetition_is_a_draw():
    device = humans(*["A2", "A7", "A1", "A8"] * 2, game="northcote", position=EXAMPLE)
    assert device.result == "draw"


@pytest.mark.parametrize(
    "pieces", ["B7/8/8/8/8/8/8/WW6", "B7/B7/8/8/8/8/8/W7", "W7/8/8/8/8/8/8/W7", "8/8/8/8/8/8/8/8"]
)
def test_a_column_needs_a_stone_of_each_colour(pieces):
    with pytest.raises(MalformedError, match="stone of each colour"):
        Handheld(game="northcote", position=f"{pieces} w 1")


def test_set_up_moves_the_stone_that_the_column_has():
    device = humans(game="northcote", position=EXAMPLE)
    choose(device, "Set-up")
    device.press("A4", "E", "UP", "E")
    assert device.position == "B1B5/1B6/8/3B4/W7/2W5/8/1W1W4 w 1"


@pytest.mark.parametrize("count", [3, 8])
def test_the_menu_asks_for_the_columns_and_white_can_win(count):
    starts = set()
    for seed in range(10):
        device = humans(seed=seed)
        choose(device, "New Game", "NORTHCOTE", f"COLUMNS {count}")
        columns = columns_of(device.view.position)
        assert [column.file for column in columns] == list(range(count))
        assert all(column.own < column.rival for column in columns)
        assert ENGINE.score(device.view.position) > 0
        starts.add(device.position)
    assert len(starts) > 7


@pytest.mark.parametrize(("columns", "ranks"), [(2, 8), (3, 6)])
def test_the_formula_gives_the_exact_length(columns, ranks):
    spare = 8 - ranks
    for rooms, plies in plies_by_working_backwards(columns, ranks).items():
        if spare:  # The rival's edge is further off, so only the winner's room is changed by it.
            rooms = [(own, rival + spare) for own, rival in rooms]
        stones = {}
        for file, (own, rival) in zip("ABC", rooms, strict=False):
            stones |= {f"{file}{own + 1}": Side.WHITE, f"{file}{8 - rival}": Side.BLACK}
        if plies % 2:
            plies += 2 * spare * columns
        expected = WIN_SCORE - plies if plies % 2 else plies - WIN_SCORE
        assert ENGINE.score(with_stones(stones, Side.WHITE)) == expected


def test_level_10_wins_as_soon_as_it_said():
    for seed in range(4):
        game = Game(RULES, RULES.drawn_start(seed))
        (report,) = ENGINE.search([game.position], Limits(), Stop())
        while not game.outcome():
            game.play(*ENGINE.play(game.recent_positions, 10, seed, Stop()))
        assert game.outcome().winner is Side.WHITE
        assert game.ply <= WIN_SCORE - report.score


def test_a_lost_computer_takes_a_repetition():
    game = Game(RULES, read("BB6/8/8/8/8/8/W7/1W6 b 1"))
    for path in ("A8 A7", "A2 A1", "A7 A8", "A1 A2") * 2:
        game.play(Move(tuple(path.split())))
    game.take_back()
    assert ENGINE.score(game.position) < 0
    assert list(ENGINE.play(game.recent_positions, 10, 1, Stop())) == [Move(("A1", "A2"))]
