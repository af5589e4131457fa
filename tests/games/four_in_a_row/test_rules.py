import pytest

from emulator import IllegalMoveError, MalformedError
from emulator.app.captions import caption
from firmware_sim.games import rules_named
from firmware_sim.search.interface import Engine
from tests.support import Handheld, buzzes, choose, humans

LAST_DISC_WINS = "775616662145756643417411517744255322223333"
DRAWN = "757341132773575647262416323134652254654611"
AFTER_4453 = "7/7/7/7/3B3/2BWW2 w 3"


def loaded(record, game="four"):
    device = Handheld(game=game, humans=2)
    device.load_record(record)
    return device


def test_move_counts():
    class Plain(Engine):
        play = search = None

    rules = rules_named("four")
    assert [Plain(rules).perft(rules.start(), depth) for depth in (1, 2, 3)] == [7, 49, 343]


def test_a_press_anywhere_in_a_column_drops_a_disc():
    device = humans("D6", "D1", "E3", "C2", game="four")
    assert (device.position, device.lcd.text) == (AFTER_4453, "C1")


@pytest.mark.parametrize(("name", "rows"), [("four", 6), ("four7", 7), ("four8", 8)])
def test_the_menu_asks_for_the_rows_and_a_full_column_buzzes(name, rows):
    device = humans()
    choose(device, "New Game", "4 IN A ROW", f"ROWS {rows}")
    assert device.view.game == name
    assert not buzzes(device, *["A1"] * rows)
    assert buzzes(device, "A3")
    assert caption(device.view).startswith("Column a is full.")


@pytest.mark.parametrize(
    ("columns", "squares"),
    [
        ("1212121", "A1 A2 A3 A4"),
        ("12234334544", "A1 B2 C3 D4"),
        ("76654554344", "D4 E3 F2 G1"),
        ("112244553", "A1 B1 C1 D1 E1"),
    ],
)
def test_the_winning_line_is_marked(columns, squares):
    device = humans(*(f"{'ABCDEFG'[int(digit) - 1]}6" for digit in columns), game="four")
    assert (device.result, device.lcd.text) == ("W", "1:0")
    assert device.view.outcome.squares == tuple(squares.split())


@pytest.mark.parametrize(("columns", "result"), [(LAST_DISC_WINS, "B"), (DRAWN, "draw")])
def test_a_full_board(columns, result):
    device = loaded(columns)
    assert device.result == loaded(device.save_record()).result == result


@pytest.mark.parametrize(
    "record",
    [
        "4453",
        "4 4 5 3\n",
        "4,4,5,3",
        "1. 4 4 2. 5 3",
        "44\n53",
        "d1d2e1c1",
        "1. D1 D2 2. E1 C1 *",
        '[Variant "Connect Four"]\n\n4453',
    ],
)
def test_records_as_people_write_them(record):
    assert loaded(record).position == AFTER_4453


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ("4444444", "column 4 is full"),
        ("4480", "no column 8"),
        ("3340", "no column 0"),
        ("12121211", "already over"),
        ('[Variant "four"] d1 d3', "lands on d2"),
    ],
)
def test_a_wrong_move_is_refused_by_name(record, cause):
    with pytest.raises((IllegalMoveError, MalformedError), match=cause):
        loaded(record)


def test_column_numbers_are_a_position_too():
    assert Handheld(game="four", position="4453", humans=2).position == AFTER_4453


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("7/7/7/7/3W3/7 b 1", "d2 rests on nothing"),
        ("7/7/7/7/BBBB3/WWWW3 w 5", "both sides have four"),
        ("4444444", "disc 7 of the position cannot be played: column 4 is full"),
        ("7/7/7/7/7/7/7 w 1", "has 7 ranks"),
    ],
)
def test_impossible_positions(position, cause):
    with pytest.raises(MalformedError, match=cause):
        Handheld(game="four", position=position)


@pytest.mark.parametrize(("name", "rows"), [("four", 6), ("four7", 7), ("four8", 8)])
def test_a_position_tells_its_rows(name, rows):
    assert Handheld(position=f"{'7/' * (rows - 1)}3W3 b 1", humans=2).view.game == name


def test_discs_drop_in_set_up():
    device = humans(game="four", position=AFTER_4453)
    choose(device, "Set-up")
    device.press("A6", "E", "D1", "ESC", "C1", "E", "UP", "E")
    assert device.position == "7/7/7/7/7/W1WBW2 w 1"
