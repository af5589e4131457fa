"""Moves by click, by drag and by typing."""

import pytest

from emulator.app.actions import Command, DrawArrow, KeyDown, KeyUp, PointerDown, Toggle
from emulator.app.move_input import PickPiece
from emulator.app.screen import Arrow, ArrowKind, MarkKind
from emulator.device.memory_format import BoardAddress, Bus
from emulator.engine_host.uci_moves import parse_move
from firmware_sim.core.board import Side
from firmware_sim.core.position import Piece
from firmware_sim.machine.events import Key, MoveFound
from tests.app.user import User, after
from tests.support import CHAIN_CAN_GO_ON, EIGHT_JUMPS, START, choose, humans

CASTLING = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
EN_PASSANT = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2"
PROMOTION = "3r4/4P3/8/8/k7/8/7P/K7 w - - 0 1"
TWO_ROOKS = "4k3/8/8/8/R7/8/8/R3K3 w - - 0 1"


def chess(position=None):
    return User(humans(game="chess", position=position))


def test_clicks_are_presses_and_the_caption_follows():
    user = User(humans())
    user.click("A8")
    assert user.has_buzzed()
    assert user.screen.caption.is_warning
    assert user.caption.startswith("The stone on A8 is not yours.")
    user.click(*CHAIN_CAN_GO_ON)
    assert user.caption == "Press E3 again to stop here, or jump on to C1."
    assert (user.marked(MarkKind.SELECTED), user.marked(MarkKind.TARGET)) == ({"E3"}, {"C1"})
    user.click("E3")
    assert user.device.turn == "B"


@pytest.mark.parametrize("picked_first", [False, True])
def test_a_drag_enters_a_whole_chain(picked_first):
    user = User(humans(position=EIGHT_JUMPS))
    user.click(*["F6"] * picked_first)
    assert "F6" in user.screen.board.draggable
    user.drag("F6", "F4")
    assert (user.device.turn, user.screen.board.pieces["F4"].side) == ("B", "W")


def test_a_drag_to_a_square_out_of_reach_puts_the_stone_back():
    user = User(humans())
    user.drag("G1", "A1")
    assert user.screen.board.pieces == humans().view.scene.pieces
    assert user.caption.startswith("Neither a step nor a jump leads to A1.")


def test_dragging_another_stone_drops_the_one_in_hand():
    user = User(humans("G1"))
    user.drag("F1", "D1")
    assert (user.device.lcd.text, user.has_buzzed()) == ("F1D1", False)


def test_the_caption_names_the_limit_that_ends_a_chain():
    limit = "That chain had to end there: 8 jumps are the most in one move."
    user = User(humans(position=EIGHT_JUMPS))
    user.type("f6 d8 d6 b4 b6 d4 f2 d2 f4")
    assert user.caption.startswith(limit)
    user.click("H2")
    assert user.caption.startswith(f"There is no stone on H2. {limit}")


@pytest.mark.parametrize(
    ("position", "squares", "move"),
    [
        (CASTLING, "E1 G1 H1 F1", "e1g1"),
        (EN_PASSANT, "E5 D6 D5", "e5d6"),
        (PROMOTION, "E7 E8 E8", "e7e8q"),
    ],
)
def test_clicks_make_the_prompted_presses_too(position, squares, move):
    user, (*first, last) = chess(position), squares.split()
    user.click(*first)
    user.idle(1000)
    assert user.device.moves == []
    user.click(last)
    assert user.device.moves == [move]


def test_with_automatic_presses_the_rook_follows_by_itself():
    user = chess(CASTLING)
    user.do(Toggle.AUTOMATIC_PRESSES)
    user.click("E1", "G1")
    user.idle(500)
    assert user.device.moves == ["e1g1"]


@pytest.mark.parametrize(("target", "move"), [("C1", "e1c1"), ("A1", "e1c1"), ("H1", "e1g1")])
def test_a_king_castles_when_dragged_to_its_square_or_onto_its_rook(target, move):
    user = chess(CASTLING)
    user.drag("E1", target)
    assert (user.device.moves, user.has_buzzed()) == ([move], False)


def test_a_click_on_the_rook_castles_only_where_that_is_legal():
    user = chess(CASTLING.replace("KQkq", "Qk"))
    user.click("E1", "H1")
    assert (user.device.moves, user.screen.board.lifted) == ([], "H1")
    user.click("E1", "A1")
    assert user.device.moves == ["e1c1"]


@pytest.mark.parametrize(("name", "kind"), [("Queen", "q"), ("Knight", "n")])
def test_a_click_picks_what_a_dragged_pawn_becomes(name, kind):
    user = chess(PROMOTION)
    user.drag("E7", "E8")
    assert user.device.moves == []
    user.choose(name)
    assert user.device.moves == [f"e7e8{kind}"]


def test_a_position_is_set_up_from_the_tray():
    user = chess()
    choose(user.device, "Set-up")
    user.choose("Clear the board")
    for side, kind, squares in (("B", "K", "H8"), ("W", "R", "A1 B2 B2"), ("W", "K", "C3")):
        user.do(PickPiece(Piece(Side(side), kind)))
        user.click(*squares.split())
    user.drag("C3", "C4")
    user.choose("Play: Black to move")
    assert user.device.position == "7k/8/8/8/2K5/8/8/R7 b - - 0 1"


def test_with_the_marks_on_a_click_on_a_far_target_makes_the_whole_chain():
    user = User(humans(position=EIGHT_JUMPS))
    user.click("F6")
    far = min(user.marked(MarkKind.FAR_TARGET))
    user.click(far)
    assert (user.device.view.last_move.target, user.has_buzzed()) == (far, False)


def test_with_the_marks_on_a_click_picks_up_another_piece():
    user = chess()
    user.click("E2", "G1", "F3")
    assert (user.device.moves, user.has_buzzed()) == (["g1f3"], False)


@pytest.mark.parametrize(("position", "squares"), [(EIGHT_JUMPS, "F6 F4"), (None, "G1 F1")])
def test_with_the_marks_off_a_click_is_one_press(position, squares):
    user, twin = User(humans(position=position)), humans(*squares.split(), position=position)
    user.do(Toggle.MARKS)
    user.click(*squares.split())
    assert user.device.view.scene == twin.view.scene
    assert not user.marked(MarkKind.TARGET)


def test_a_double_click_drops_one_disc():
    user = User(humans(game="four"))
    user.click("D4", "D4")
    assert user.device.moves == ["d1"]
    user.idle(300)
    user.click("D4")
    assert user.device.moves == ["d1", "d2"]


def test_a_held_key_repeats_in_a_list():
    user = User(humans("START", "DOWN", "E"))
    user.do(KeyDown(Key.DOWN))
    user.idle(700)
    user.do(KeyUp(Key.DOWN))
    user.idle(1000)
    assert user.screen.lcd.text == "Level 6"


# Typing


def test_typed_squares_are_pressed_at_their_last_digit():
    user = User(humans())
    user.type("e")
    assert (user.screen.typed, user.device.take_beeps()) == ("e", [])
    user.type("1-D2z9")
    assert user.device.lcd.text == "E1D2"
    assert (
        user.screen.message == "Cannot play 'z9': it is neither a square on this board nor a move."
    )


def test_where_a_digit_could_follow_a_space_ends_the_square():
    user = User(humans(game="classic2"))
    user.type("a1")
    assert user.device.view.last_press is None
    user.type("6a2")
    assert user.device.view.last_press == "A2"
    user.type("a1 ")
    assert user.device.view.last_press == "A1"


@pytest.mark.parametrize(
    ("options", "typed", "moves"),
    [
        ({}, "e4d5exd5Qxd5nc3", "e2e4 d7d5 e4d5 d8d5 b1c3"),
        ({}, "1. Sf3 g8-f6 2. Nb1-c3+ b7b5 Nxb5", "g1f3 g8f6 b1c3 b7b5 c3b5"),
        ({"position": CASTLING}, "O-O 0-0-0 ", "e1g1 e8c8"),
        ({"position": TWO_ROOKS}, "R1a2", "a1a2"),
        ({"position": PROMOTION}, "e8=N", "e7e8n"),
        ({"position": PROMOTION}, "exd8R", "e7d8r"),
        ({"game": "checkers"}, "11-15 f6e5 ", "c3d4 f6e5"),
        ({"game": "four"}, "4 d6", "d1 d2"),
    ],
)
def test_moves_are_typed_as_records_write_them(options, typed, moves):
    user = User(humans(**{"game": "chess", **options}))
    user.type(typed)
    assert (user.device.moves, user.screen.message) == (moves.split(), "")
    assert not user.has_buzzed()


def test_a_typed_move_that_cannot_be_played_says_why():
    user = chess(TWO_ROOKS)
    user.type("Ra2")
    assert user.screen.message == "Cannot play 'Ra2': it is ambiguous: it could be R1a2, R4a2."
    user.type("Ra")
    user.do(Command.BACKSPACE)
    assert (user.screen.typed, user.screen.message) == ("R", "")
    user.key(Key.ESC)
    assert (user.screen.typed, user.device.moves) == ("", [])


# Prompted presses


def test_take_back_and_replay_press_themselves():
    user = User(humans(*CHAIN_CAN_GO_ON, "C1"))
    end = user.device.position
    user.key(*[Key.DOWN] * 3)
    user.idle(1000)
    assert user.device.position == START
    user.key(*[Key.UP] * 3)
    user.idle(1000)
    assert user.device.position == end


def test_with_a_board_attached_they_do_not():
    user = User(humans("G1", "E3"))
    user.app._context.board.connect(BoardAddress(Bus.SIMULATED, "dgt"))
    user.app.tick(0)
    user.key(Key.DOWN)
    user.idle(2000)
    assert user.caption == "Taking back: E3–G1. Move E3 to G1."


def test_the_computers_presses_are_automatic_only_on_request():
    user = User(humans("G1", "E3", humans=1, level=1))
    user.app.wait()
    user.idle(2000)
    route = user.screen.board.route
    assert user.marked(MarkKind.PROMPT) == {route[0]}
    user.do(Toggle.AUTOMATIC_PRESSES)
    user.idle(400)
    assert user.marked(MarkKind.PROMPT) == {route[1]}
    user.key(Key.SWAP)  # Too late to make the computer move now, and must not give away a side.
    assert (user.has_buzzed(), user.device.view.human_sides) == (True, ("W",))
    user.idle(4000)
    assert user.device.turn == "W"


def test_in_the_terminal_a_move_waits_for_the_prompt_to_be_made():
    user = User(after("e2e4", game="chess", humans=1, level=1), has_window=False)
    user.app.wait()
    user.type("Ke2")
    assert (
        user.screen.message == "Cannot play 'Ke2': the blinking move comes first, and E makes it."
    )
    user.key(Key.E)
    assert len(user.device.moves) == 2


# Premoves


@pytest.fixture
def waiting(monkeypatch):
    """Makes a user whose opponent thinks until it is told what to play."""
    monkeypatch.setattr("emulator.engine_host.worker.EngineWorker.start", lambda *_: None)

    def make(first_move, **options):
        user = User(after(first_move, humans=1, **options))

        def reply(move):
            firmware = user.device._firmware
            found = parse_move(firmware.session.rules, firmware.session.position, move)
            user.device._send([MoveFound(firmware.session.search.search_id, found, decided=True)])
            user.key(Key.E)

        return user, reply

    return make


@pytest.mark.parametrize(
    "make",
    [
        lambda user: user.drag("E4", "D5"),
        lambda user: user.click("E4", "D5"),
        lambda user: user.type("e4d5"),
        lambda user: user.type("exd5"),
    ],
)
@pytest.mark.parametrize(("answer", "follows"), [("d7d5", ["e4d5"]), ("e7e5", [])])
def test_a_premove_is_played_if_it_is_legal_then(waiting, make, answer, follows):
    user, reply = waiting("e2e4", game="chess")
    make(user)
    assert user.caption.endswith("Your move will follow, if it is legal then. ESC cancels it.")
    reply(answer)
    assert (user.device.moves[2:], user.has_buzzed()) == (follows, False)
    assert not user.marked(MarkKind.PREMOVE)


@pytest.mark.parametrize("cancel", [KeyDown(Key.ESC), PointerDown("H5")])
def test_a_premove_is_marked_and_can_be_cancelled(waiting, cancel):
    user, reply = waiting("e2e4", game="chess")
    assert "G1" in user.screen.board.draggable
    user.drag("G1", "F3")
    assert user.marked(MarkKind.PREMOVE) == {"G1", "F3"}
    user.do(cancel)
    reply("e7e5")
    assert user.device.moves == ["e2e4", "e7e5"]


def test_a_premove_does_not_outlive_an_undo(waiting):
    user, _ = waiting("e2e4", game="chess")
    user.drag("G1", "F3")
    user.do(Command.UNDO)
    assert user.device.moves == []


def test_where_one_press_is_a_move_one_click_is_a_premove(waiting):
    user, reply = waiting("d1", game="four")
    user.click("C5")
    reply("c1")
    assert user.device.moves == ["d1", "c1", "c2"]


def test_a_double_click_is_no_premove(waiting):
    user, reply = waiting("", game="four")
    user.click("D4", "D4")
    reply("c1")
    assert user.device.moves == ["d1", "c1"]


# Arrows


def test_drawn_arrows_stay_until_a_click_or_a_move():
    user = chess()
    user.do(DrawArrow("E2", "E4"), DrawArrow("D5", "D5"), DrawArrow("A2", "A4"))
    user.do(DrawArrow("A2", "A4"))
    drawn = Arrow(("E2", "E4"), ArrowKind.DRAWN), Arrow(("D5",), ArrowKind.DRAWN)
    assert user.screen.board.arrows == drawn
    user.type("e4")
    assert user.screen.board.arrows == ()
    user.do(DrawArrow("E7", "E5"), PointerDown("E7"))
    assert user.screen.board.arrows == ()
