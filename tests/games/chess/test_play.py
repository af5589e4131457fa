"""Chess as its player meets it: presses, prompts, endings, set-up and FEN."""

import subprocess
import sys

import pytest

from emulator import MalformedError
from emulator.app.captions import caption
from tests.support import (
    Handheld,
    assert_refused,
    buzzes,
    choose,
    follow_prompt,
    humans,
    m800_here,
    scroll_to,
)

CASTLING = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
EN_PASSANT = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2"
PROMOTION = "3r4/4P3/8/8/k7/8/7P/K7 w - - 0 1"


def after(moves, position=None, **options):
    squares = (move[index : index + 2] for move in moves.split() for index in (0, 2))
    return humans(*squares, game="chess", position=position, **options)


def shown(device):
    return device.lcd.text, device.lcd.blinking, device.turn


def test_mate():
    device = after("f2f3 e7e5 g2g4 d8h4")
    assert (device.result, device.lcd.text) == ("B", "0:1")
    assert caption(device.view).startswith("Checkmate: Black wins.")


@pytest.mark.parametrize(
    ("king", "rook", "rank"), [("G1", "H1F1", "R4RK1"), ("C1", "A1D1", "2KR3R")]
)
def test_castling_prompts_the_rook_and_is_complete_at_its_last_press(king, rook, rank):
    device = after(f"e1{king}", CASTLING)
    assert (*shown(device), device.position) == (rook, rook[:2], "W", CASTLING)
    assert follow_prompt(device) == [rook[:2], rook[2:]]
    assert device.position == f"r3k2r/8/8/8/8/8/8/{rank} b kq - 1 1"
    device.press("DOWN")
    assert follow_prompt(device) == [king, "E1", rook[2:], rook[:2]]
    assert device.position == CASTLING


def test_esc_calls_off_a_castling():
    device = after("e1g1", CASTLING)
    device.press("H1", "ESC")
    assert (device.view.scene.pieces, device.lcd.blinking) == (device.view.position.pieces, "")


def test_en_passant_prompts_the_captured_pawn():
    device = after("e5d6", EN_PASSANT)
    assert shown(device) == ("D5", "D5", "W")
    device.press("D5")
    assert device.position == "4k3/8/3P4/8/8/8/8/4K3 b - - 0 2"
    device.press("DOWN", "D6", "E5")
    assert "Black gets a pawn back." in caption(device.view)
    device.press("D5")
    assert device.position == EN_PASSANT


@pytest.mark.parametrize("language", ["en", "de"])
def test_promotion_offers_a_queen_then_the_others(language):
    device, offered = after("e7e8", PROMOTION, language=language), []
    for _ in range(5):
        offered.append(shown(device))
        device.press("DOWN")
    assert offered == [(f"E7E8{letter}", letter, "W") for letter in "QRBNQ"]
    assert buzzes(device, "A1")
    device.press("E8")
    assert device.position.startswith("3rR3/8/")


def test_check_beeps_and_adds_a_plus():
    device = after("e7e8", PROMOTION)
    device.press("E")
    assert (device.lcd.text, device.take_beeps()) == ("E7E8Q+", ["key", "check"])
    assert caption(device.view).startswith("Check!")


def test_taking_back_a_capturing_promotion_brings_back_both_pieces():
    device = after("e7d8", PROMOTION)
    device.press("UP", "E", "DOWN", "D8", "E7")
    assert "Black gets a rook back." in caption(device.view)
    device.press("D8", "UP")
    assert shown(device) == ("E7D8N", "E7", "W")
    assert follow_prompt(device) == ["E7", "D8"]
    assert device.position.startswith("3N4/8/")


@pytest.mark.parametrize(
    ("position", "ends", "pieces"),
    [
        (CASTLING, ("E1", "C1"), "r3k2r/8/8/8/8/8/8/2KR3R"),
        (EN_PASSANT, ("E5", "D6"), "4k3/8/3P4/8/8/8/8/4K3"),
        (PROMOTION, ("E7", "D8"), "3Q4/8/8/8/k7/8/7P/K7"),
    ],
)
def test_move_makes_the_whole_of_a_special_move_also_when_it_is_prompted(position, ends, pieces):
    device = after("", position)
    assert device.move(*ends)
    assert device.position.startswith(f"{pieces} b")
    device.press("DOWN", "E", "UP")
    assert device.move(*ends)
    assert device.position.startswith(f"{pieces} b")


@pytest.mark.parametrize(
    ("position", "moves", "reason"),
    [
        ("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", "g1g6", "stalemate"),
        ("7k/8/8/8/8/8/r7/KN6 w - - 0 1", "a1a2", "pieces to give mate"),
        ("7k/8/8/8/8/8/8/KR6 w - - 99 80", "b1b2", "50 moves"),
        (None, "g1f3 g8f6 f3g1 f6g8 " * 2, "third time"),
        # The pawn on b5 is pinned, so the first position had no en passant that the others lack.
        ("4k3/2p5/8/KP5r/8/8/8/7N b - - 0 1", "c7c5 " + "h1g3 e8d8 g3h1 d8e8 " * 2, "third time"),
    ],
)
def test_a_draw_ends_play_and_can_be_taken_back(position, moves, reason):
    device = after(moves, position)
    assert (device.result, device.lcd.text) == ("draw", "1/2:1/2")
    assert reason in caption(device.view)
    assert Handheld(state=device.save_state()).result == "draw"
    device.press("DOWN", "E")
    assert device.result is None


def test_a_position_that_has_lost_its_castling_is_no_repetition():
    assert after("h1h2 e8d8 h2h1 d8e8 " * 2, "4k3/8/8/8/8/8/8/4K2R w K - 0 1").result is None


def test_mate_on_the_fiftieth_move_wins():
    assert after("b1b8", "7k/8/6K1/8/8/8/8/1R6 w - - 99 80").result == "W"


def test_two_players_agree_on_a_draw():
    device = after("e2e4")
    choose(device, "Offer draw")
    assert (device.result, caption(device.view)[:20]) == ("draw", "A draw by agreement.")
    assert Handheld(state=device.save_state()).result == "draw"


@pytest.mark.parametrize(
    ("position", "result"),
    [
        (None, None),
        ("r3k3/8/8/8/8/8/8/4K2R w - - 0 60", "draw"),
        ("4k3/8/8/8/8/8/8/4K2R w - - 0 60", "draw"),
        ("q3k3/8/8/8/8/8/7P/4K3 w - - 0 60", None),
    ],
)
def test_the_computer_accepts_a_draw_late_in_a_game_that_it_does_not_lead(position, result):
    with after("", position, humans=1) as device:
        choose(device, "Offer draw")
        device.wait()
        assert (device.result, device.lcd.text) == (result, "1/2:1/2" if result else "No draw")
        assert buzzes(device, "H2" if position else "E2") == bool(result)


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        (None, "g1g3", "A knight leaps"),
        (None, "e2d3", "A pawn steps"),
        (None, "e1g1", "G1 is occupied"),
        ("4k3/8/8/8/8/8/8/4K2R w - - 0 1", "e1g1", "that have not moved"),
        ("4k3/8/8/8/8/8/8/RN2K3 w Q - 0 1", "e1c1", "empty squares"),
        ("4kr2/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1", "through"),
        ("4r2k/8/8/8/8/8/4B3/4K3 w - - 0 1", "e2d3", "would put the king in check"),
        ("4r2k/8/8/8/8/8/P7/4K3 w - - 0 1", "a2a3", "leaves the king in check"),
    ],
)
def test_a_buzz_says_why(position, move, reason):
    assert reason in caption(after(move, position).view)


def test_legal_shows_each_promotion():
    device, texts = humans("E7", game="chess", position=PROMOTION), set()
    for _ in range(8):
        device.press("LEGAL")
        texts.add(device.lcd.text)
    assert texts == {f"E7{file}8{letter}" for file in "DE" for letter in "QRBN"}


def test_a_lone_player_takes_the_side_to_move_and_swap_hands_it_over():
    with Handheld(position="6k1/8/8/8/8/8/r4PPP/6K1 b - - 0 1", level=5, seed=1) as device:
        assert (device.view.game, device.view.human_sides) == ("chess", ("B",))
        device.press("SWAP")
        assert follow_prompt(device) == ["A2", "A1"]
        assert device.result == "B"


def test_the_computers_promotion_takes_two_presses():
    with Handheld(position="6nr/5Ppk/6pp/8/8/8/8/K7 w - - 0 1", level=7, humans=0) as device:
        device.wait()
        assert shown(device) == ("F7F8N", "F7", "W")
        assert follow_prompt(device) == ["F7", "F8"]
        assert device.result == "W"


def test_set_up_with_kinds_of_pieces():
    device = after("")
    choose(device, "Set-up", "Clear ?")
    device.press("D4", "E", "E1", "E", "DOWN", "DOWN", "H1")
    assert device.lcd.text == "H1 Rook"
    device.press("E", "B1", "E")
    scroll_to(device, "Ready ?")
    assert buzzes(device, "E")
    assert (device.lcd.text, caption(device.view)[:23]) == ("???", "There is no black king.")
    scroll_to(device, "King")
    device.press("SWAP", "E8", "E")
    assert device.move("B1", "B2")
    device.press("UP", "E")
    assert device.position == "4k3/8/8/8/8/8/1R6/4K2R b K - 0 1"


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("8/8/8/8/8/8/8/K7 w - - 0 1", "no black king"),
        ("k7/8/8/8/8/8/K7 w - - 0 1", "7 ranks"),
        ("k7/8/8/8/8/8/8/K8 w - - 0 1", "rank 1 of the position has 9 squares"),
        ("k7/8/8/8/8/8/8/KX6 w - - 0 1", "'X' is not a piece"),
        ("k7/8/8/8/8/8/8/KP6 w - - 0 1", "first or last rank"),
        ("k7/8/8/8/8/8/8/RK6 w - - 0 1", "not to move is in check"),
        ("k7/8/8/8/8/8/8/KR6 x - - 0 1", "'x' is not a side"),
        ("k7/8/8/8/8/8/8/KR6 w yes - 0 1", "castling must be"),
        ("k7/8/8/8/8/8/8/KR6 w - - -1 1", "quiet moves"),
        ("k7/8/8/8/8/8/8/KR6 w - - 0 one", "move number"),
        ("k7/8/8/8/8/8/8/KR6", "a FEN has"),
    ],
)
@pytest.mark.parametrize("game", ["chess", None])
def test_a_bad_fen_names_its_cause(game, position, cause):
    with pytest.raises(MalformedError, match=cause):
        Handheld(game=game, position=position)


def test_a_bad_fen_gets_status_2_and_changes_nothing(tmp_path):
    memory = tmp_path / "memory.json"
    memory.write_text(state := after("e2e4").save_state())
    refused = m800_here("run", "--memory", memory, "--position", "8/8/8/8/8/8/8/K7 w - - 0 1")
    assert_refused(refused, "no black king")
    assert memory.read_text() == state


def test_a_fen_may_leave_off_its_last_fields():
    assert Handheld(position="k7/8/8/8/8/8/8/KR6 b").position == "k7/8/8/8/8/8/8/KR6 b - - 0 1"


def test_halma_imports_nothing_of_chess_even_with_its_name_on_the_display():
    probe = (
        "import sys, emulator.cli, emulator.window.window; device = emulator.Handheld(humans=2);"
        "device.press('G1', 'E3', 'START', 'E', 'UP', 'UP'); device.save_record();"
        "print(device.lcd.text, [name for name in sys.modules if 'chess' in name.split('.')])"
    )
    assert subprocess.check_output([sys.executable, "-c", probe], text=True) == "CHESS []\n"


@pytest.mark.parametrize(
    ("typed", "rights"), [("KkQ", "KQk"), ("qkQK", "KQkq"), ("KKK", "K"), ("-", "-")]
)
def test_castling_rights_may_stand_in_any_order(typed, rights):
    device = humans(game="chess", position=CASTLING.replace("KQkq", typed))
    assert device.position == CASTLING.replace("KQkq", rights)
