"""The rules, presses, positions and records, through the device."""

import re

import pytest

from emulator import IllegalMoveError, MalformedError
from emulator.app.captions import caption
from firmware_sim.core.position import Move
from tests.games.reversi.support import OTHERS_DATA, REVERSI, moves_or_pass
from tests.support import Handheld, buzzes, choose, humans, scroll_to

START = "8/8/8/3BW3/3WB3/8/8/8 b 1"
START_IN_MARKS = "-" * 27 + "OX------XO" + "-" * 27
WIPE_OUT = ("E6", "F4", "E3", "F6", "G5", "D6", "E7", "F5", "C5")
UNTIL_A_PASS = ("D3", "C3", "B3", "B2", "F5", "A3", "A1", "C1")


def reversi(*presses, **options):
    return humans(*presses, game="reversi", **options)


def loaded(record):
    device = Handheld(humans=2)
    device.load_record(record)
    return device


def perft(position, depth):
    children = [REVERSI.play(position, move) for move in moves_or_pass(position)]
    return sum(perft(child, depth - 1) for child in children) if depth > 1 else len(children)


def test_the_published_move_counts():
    assert [perft(REVERSI.start(), depth) for depth in range(1, 6)] == [4, 12, 56, 244, 1396]


def test_one_press_puts_a_disc_down_and_turns_the_row():
    device = reversi()
    assert (device.position, sorted(device.legal_moves)) == (START, ["c4", "d3", "e6", "f5"])
    device.press("F5")
    assert (device.position, device.lcd.text) == ("8/8/8/3BBB2/3WB3/8/8/8 w 1", "F5")


def test_all_eight_rows_turn_but_none_behind_ones_own_disc():
    device = reversi("D4", position="8/3W4/1B1B1B2/2WWW3/1BW1WWB1/2WWW3/1B1B1B2/8 b 9")
    assert device.position == "8/3W4/1B1B1B2/2BBB3/1BBBBBB1/2BBB3/1B1B1B2/8 w 9"


def test_the_helps_example_is_true():
    before, after = REVERSI.look.examples

    def position_in(example):
        ranks = [f"{rank:.<8}" for rank in example.picture.split("/")][::-1]
        return REVERSI.notation.parse_position(f"{''.join(ranks):.<64} X")

    played = REVERSI.play(position_in(before), Move(before.moves))
    assert played.pieces == position_in(after).pieces


@pytest.mark.parametrize(
    ("square", "reason"),
    [
        ("D5", "D5 is occupied"),
        ("D4", "D4 is occupied"),
        ("A1", "A1 is not next to a disc of the other colour"),
        ("C3", "A disc on C3 would turn nothing over"),
    ],
)
def test_a_buzz_has_its_reason(square, reason):
    device = reversi()
    assert buzzes(device, square)
    assert caption(device.view).startswith(reason)
    assert device.position == START


def test_a_side_with_no_move_passes_by_itself():
    device = reversi(*UNTIL_A_PASS)
    assert (device.turn, device.lcd.text) == ("W", "C1 PASS")
    assert "Black" in caption(device.view)
    device.press("E3", "DOWN", "E3", "DOWN", "C1")
    assert device.position == reversi(*UNTIL_A_PASS[:-1]).position


def test_the_end_gives_the_count():
    device = reversi(*WIPE_OUT)
    assert (device.result, device.lcd.text) == ("B", "1:0")
    assert "13 to 0" in caption(device.view)
    assert '[Result "13-0"]' in device.save_record()


def test_as_many_discs_are_a_draw():
    device = reversi("C1", position="WWW5/8/8/8/8/8/8/BW6 b 30")
    assert (device.result, device.lcd.text) == ("draw", "1/2:1/2")
    assert "3 to 3" in caption(device.view)
    assert loaded(device.save_record()).result == "draw"


def test_a_resignation_is_not_written_as_discs():
    device = reversi("F5")
    choose(device, "Resign")
    device.press("E")
    assert '[Result "1-0"]' in device.save_record()
    assert loaded(device.save_record()).result == "B"


def test_set_up_refuses_a_position_in_which_nobody_can_move():
    device = reversi()
    choose(device, "Set-up", "Clear ?")
    device.press("A1", "E")
    scroll_to(device, "Ready ?")
    assert buzzes(device, "E")
    assert device.lcd.text == "???"


@pytest.mark.parametrize(
    "text",
    [
        f"{START_IN_MARKS} X",
        f"{START_IN_MARKS}X",
        f"{START_IN_MARKS} X; D3:+0; C4:+0;",
        f"{START_IN_MARKS} Black % the start",
        f"{START_IN_MARKS} x".lower().replace("-", "."),
        f"{START_IN_MARKS} *".replace("X", "*"),
        "\n".join(re.findall(".{8}", START_IN_MARKS)) + "\nX\n",
    ],
)
def test_a_position_as_solvers_write_it_needs_no_game(text):
    device = Handheld(position=text, humans=2)
    assert (device.view.game, device.position) == ("reversi", START)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (START_IN_MARKS, "has 64 marks"),
        (f"{START_IN_MARKS}- X", "has 66 marks"),
        (f"{START_IN_MARKS} -", "must end in X or O"),
        (f"{START_IN_MARKS[:-1]}q X", "'Q' is not a mark"),
    ],
)
def test_a_faulty_position_is_refused_with_its_cause(text, cause):
    with pytest.raises(MalformedError, match=cause):
        Handheld(position=text)


@pytest.mark.parametrize(
    "record",
    [
        "d3c3b3b2f5a3a1c1e3",
        "D3C3B3B2F5A3A1C1PAE3",
        "d3c3b3b2f5a3a1c1--e3",
        "d3 c3 b3 b2 f5 a3 a1 c1 PA e3",
        "d3,c3,b3,b2,f5,a3,a1,c1,pass,e3",
        "1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 5... e3 *",
        '[Variant "Othello"]\n1. D3 C3\n2. B3 B2\n3. F5 A3\n4. A1 C1\n5. E3',
    ],
)
def test_a_transcript_with_or_without_its_pass(record):
    assert loaded(record).position == reversi(*UNTIL_A_PASS, "E3").position


@pytest.mark.parametrize(
    ("record", "cause"), [("f5d6c3a1", "a1 is not next to"), ("f5d6PAc3", "no legal move may pass")]
)
def test_a_wrong_move_is_refused_by_name(record, cause):
    with pytest.raises((MalformedError, IllegalMoveError), match=cause):
        loaded(record)


def test_every_tournament_game_loads_with_its_result():
    path = OTHERS_DATA / "othello-wthor-2024.pgn"
    if not path.exists():
        pytest.skip("needs other people's games, kept outside")
    text, device = path.read_text(), Handheld(humans=2)
    results = re.findall(r'Result "(\d+)-(\d+)"', text)
    assert len(results) == 60
    for pick, figures in enumerate(results, 1):
        device.load_record(text, pick)
        black, white = map(int, figures)
        assert device.result == ("draw" if black == white else "B" if black > white else "W")
        discs = list(device.board.values())
        assert min(discs.count("B"), discs.count("W")) == min(black, white)
