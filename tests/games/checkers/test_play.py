"""Checkers as its player meets it: presses, refusals, endings, set-up and positions."""

import pytest

from emulator import MalformedError
from emulator.app.captions import caption
from firmware_sim.games import rules_named
from firmware_sim.search.interface import Engine
from tests.support import Handheld, buzzes, choose, follow_prompt, humans, scroll_to

RULES = rules_named("checkers")
START = "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12"
THREE_TO_TAKE = "B:W8,16,24,29:B4,1"


def after(presses, position=None, **options):
    return humans(*presses.split(), game="checkers", position=position, **options)


def test_the_books_numbers():
    device = after("")
    assert (device.position, device.turn) == (START, "B")
    corners = Handheld(position="B:W29,K32:B1,K4,5", humans=2).board
    assert corners == {"g1": "b", "a1": "B", "h2": "b", "h8": "w", "b8": "W"}


def test_published_move_counts():
    counts = [Engine.perft(_Plain(RULES), RULES.start(), depth) for depth in range(1, 5)]
    assert counts == [7, 49, 302, 1469]


class _Plain(Engine):
    play = search = None


@pytest.mark.parametrize(
    ("position", "presses", "reached"),
    [
        ("B:W8,16,24,29:B4", "A1 C3 A5 C7", "W:W29:B27"),
        ("B:W15,23,27,29:B10,11", "C3 E5", "W:W23,27,29:B10,18"),
        ("B:W15,23,27,29:B10,11", "E3 C5 E7", "W:W27,29:B11,26"),
        ("B:W26,27:B24", "B6 D8", "W:W26:BK31"),
        ("B:W7,8,15,16,29:BK3", "C1 A3 C5 E3 C1", "W:W29:BK3"),
        ("W:W5:B29", "H2 G1", "B:WK1:BK29"),
    ],
)
def test_a_move_ends_by_itself_and_is_taken_back_along_its_path(position, presses, reached):
    device = after("", position)
    before = device.position
    assert not buzzes(device, *presses.split())
    assert (device.position, device.lcd.blinking) == (reached, "")
    device.press("DOWN")
    assert follow_prompt(device) == presses.split()[::-1]
    assert device.position == before


@pytest.mark.parametrize(
    ("position", "presses", "english", "german"),
    [
        (THREE_TO_TAKE, "G1", "piece on a1 must capture", "Stein auf a1 muss schlagen"),
        (THREE_TO_TAKE, "G1 H2", "piece on a1 must capture", "Stein auf a1 muss schlagen"),
        ("B:W15,29:B1,10,11", "G1", "on c3 or e3 must", "auf c3 oder e3 muss"),
        ("B:W15,29:B11", "C3 B4", "by a jump to e5", "Sprung nach e5"),
        (THREE_TO_TAKE, "A1 C3 D4", "go on from c3 to a5", "von c3 aus muss nach a5"),
        (THREE_TO_TAKE, "A1 C3 C3", "go on from c3 to a5", "von c3 aus muss nach a5"),
        (THREE_TO_TAKE, "A1 C3 E", "go on from c3 to a5", "von c3 aus muss nach a5"),
        (START, "C3 C4", "c4 is light", "c4 ist hell"),
        (START, "B1", "b1 is light", "b1 ist hell"),
        (START, "D2 F4", "piece of the other side", "gegnerischen Stein"),
        (START, "C3 C5", "one square diagonally", "ein Feld schräg"),
        (START, "D2 C3", "c3 is occupied", "c3 ist besetzt"),
        (START, "B6", "not yours", "nicht deine"),
        ("B:W11,29:B15", "D4 B2", "only a king", "nur eine Dame"),
        ("B:W29:B15", "D4 C3", "only a king", "nur eine Dame"),
        ("B:W29:BK4", "A1 D4", "even a king", "auch eine Dame"),
    ],
)
def test_a_buzz_says_why(position, presses, english, german):
    *accepted, last = presses.split()
    for language, reason in (("en", english), ("de", german)):
        device = after(" ".join(accepted), position, language=language)
        before = device.position
        assert buzzes(device, last)
        assert reason.lower() in caption(device.view).lower()
        assert device.position == before


def test_a_chain_outlasts_a_wrong_press():
    assert after("A1 C3 H8 A5 C7", THREE_TO_TAKE).position == "W:W29:B1,27"


@pytest.mark.parametrize(
    ("position", "presses", "result", "text", "reason"),
    [
        ("B:W15:B11", "C3 E5", "B", "1:0", "White has no pieces left"),
        ("W:W8,15:B4", "D4 C3", "W", "0:1", "Black is blocked"),
        ("B:W18:B", "", "W", "0:1", "Black has no pieces left"),
        ("W:W18:B", "", "W", "0:1", "Black has no pieces left"),
        ("B:W8,11:B4", "", "W", "0:1", "Black is blocked"),
        ("B:WK32:BK1", "G1 H2 B8 A7 H2 G1 A7 B8 " * 2, "draw", "1/2:1/2", "third time"),
    ],
)
def test_endings(position, presses, result, text, reason):
    device = after(presses, position)
    assert (device.result, device.lcd.text) == (result, text)
    assert reason in caption(device.view)


def test_a_blocked_side_has_not_lost_until_it_is_to_move():
    assert after("", "W:W8,11:B4").result is None


def wander(device, plies):
    """Each king goes round a ring, of six squares and of eight, so nothing comes up thrice."""
    rings = {"B": "c1 b2 a3 b4 c3 d2", "W": "f8 e7 d6 e5 f4 g5 h6 g7"}
    laps = {side: ring.split() * 20 for side, ring in rings.items()}
    for ply in range(plies):
        device.play("".join(laps[device.turn][ply // 2 : ply // 2 + 2]))


def test_forty_quiet_moves_each_are_a_draw():
    nearly, drawn = after("", "B:WK30:BK3"), after("", "B:WK30:BK3")
    wander(nearly, 79)
    wander(drawn, 80)
    assert (nearly.result, drawn.result) == (None, "draw")
    assert "40 moves each" in caption(drawn.view)


def test_a_man_s_step_and_a_capture_begin_the_count_anew():
    device = after("A1 B2 H8 G7", "B:WK29,K19:BK4,12,1")
    assert device.view.position.rest == 2
    device.play("g1h2")
    assert device.view.position.rest == 0
    device = after("A1 B2 D4 C3", "B:WK29,K15:BK4")
    device.play("b2d4")
    assert device.view.position.rest == 0


def test_set_up_crowns_on_the_far_rank_and_refuses_a_light_square():
    device = after("")
    choose(device, "Set-up", "Clear ?")
    device.press("B8", "E", "SWAP", "H6", "E", "A2", "E")
    scroll_to(device, "Ready ?")
    assert buzzes(device, "E")
    assert (device.lcd.text, "a2 is light" in caption(device.view)) == ("???", True)
    device.press("A2", "ESC")
    scroll_to(device, "Ready ?")
    device.press("E")
    assert device.position == "W:W21:BK32"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("B:W21-32:B1-12", START),
        ("B:W21–32:B1–12.", START),
        (" b : b 1-12 : w 21-32 ", START),
        ("W:W31,27,19:B17,12,05.", "W:W19,27,31:B5,12,17"),
        ("W:W31 27 k19:BK1-2,", "W:WK19,27,31:BK1,K2"),
        ("W:W18:B9:H0:F1", "W:W18:B9"),
        ("W:W18,1:B2", "W:WK1,18:B2"),
    ],
)
def test_positions_as_people_type_them_need_no_game_named(typed, meant):
    assert Handheld(position=typed, humans=2).position == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("B:W21-32", "as in B:W21-32:B1,5,K9"),
        ("B:W21:W22", "each side's squares"),
        ("B:W33:B1", "no 33"),
        ("W:W31-50:B1-20", "no 33"),
        ("B:W0:B1", "no 0"),
        ("B:W32-21:B1", "'32-21' is not a piece"),
        ("B:WQ9:B1", "'Q9' is not a piece"),
        ("B:W9:BK9", "9 is listed twice"),
        ("B:W20-32:B1", "White has more than twelve"),
        ("B:W:B", "empty"),
    ],
)
def test_a_faulty_position_is_refused_with_its_cause(typed, cause):
    with pytest.raises(MalformedError, match=cause):
        Handheld(position=typed)
