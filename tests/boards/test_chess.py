"""Chess and checkers, handled as people handle them, on every board that senses pieces."""

import pytest

from emulator.app.captions import Hands, caption
from emulator.boards.tracker.tracker import PATIENCE_IN_MID_MOVE
from emulator.device.memory import Memory
from firmware_sim.core.board import Side
from firmware_sim.core.position import Piece
from firmware_sim.machine.scene import Situation
from tests.boards.rig import HELD_GAMES, Rig, seated
from tests.support import Handheld, choose

CAPTURES = "4k3/8/2p1p3/8/3N4/8/8/4K3 w - - 0 1"
SPECIALS = "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 2"
FOOLS_MATE = "f2f3 e7e5 g2g4 d8h4"
A_WHILE = PATIENCE_IN_MID_MOVE + 1

telling_kinds = pytest.mark.parametrize("kind", ["dgt", "chesslink", "certabo"])
with_lights = pytest.mark.parametrize("kind", ["chesslink", "certabo", "revelation", "reed"])
on_two = pytest.mark.parametrize("kind", ["dgt", "reed"])


def told(rig):
    return caption(rig.device.view, Hands.MOVE_PIECES)


@pytest.mark.parametrize("handling", ["-e6 -d4 +e6", "-c6 +c6 -e6 d4e6"])
def test_a_capture_with_the_captured_piece_lifted_first(sit, handling):
    assert sit("chess", CAPTURES).handle(handling).moves == ["d4-e6"]


def test_a_capture_with_the_captor_lifted_first(sit):
    rig = sit("chess", CAPTURES).handle("-d4")
    assert (rig.moves, rig.device.lcd.text) == ([], "D4")
    rig.handle("-e6").put("E6", Piece(Side.WHITE, "N"))
    assert rig.run().moves == ["d4-e6"]


@on_two
@pytest.mark.parametrize(
    ("handling", "move"),
    [
        ("e5d6 -d5", "e5-d6"),
        ("-d5 e5d6", "e5-d6"),
        ("e1g1 h1f1", "e1-g1"),
        ("h1f1 e1g1", "e1-g1"),
        ("e1d1 d1c1 a1d1", "e1-c1"),
        ("a1a2 a2a3 a3a4 a4a5", "a1-a5"),
        ("a1a7 -a8 a7a8", "a1-a8"),
        ("a1a5 a5a1 h1h5", "h1-h5"),
        ("-e1 +e1 -h8 +h8 h1g1", "h1-g1"),
    ],
)
@pytest.mark.parametrize("humans", [1, 2])
def test_however_a_move_is_made_it_is_one_move(sit, handling, move, humans):
    rig = sit("chess", SPECIALS, humans=humans).handle(handling)
    assert (rig.moves, rig.run(A_WHILE).wrong) == ([move], set())


@telling_kinds
@pytest.mark.parametrize("letter", "QRBN")
def test_the_piece_that_replaces_the_pawn_decides(sit, letter):
    rig = sit("chess", "4k3/1P6/8/8/8/8/7P/4K3 w - - 0 1").handle("b7b8", A_WHILE)
    assert (rig.moves, rig.wrong) == ([], set())
    assert rig.handle(f"-b8 +b8={letter}").moves == [f"b7-b8={letter.lower()}"]


@pytest.mark.parametrize("kind", ["reed", "sentio"])
def test_a_board_without_colours_asks_for_the_promotion(sit):
    rig = sit("chess", SPECIALS).handle("-a8 b7a8 -a8 +a8", 2)
    assert (rig.moves, rig.device.lcd.text, rig.device.lcd.blinking) == ([], "B7A8Q", "Q")
    rig.device.press("UP", "E")
    assert rig.handle("e8e7").moves == ["b7-a8=n", "e8-e7"]


def prompted(sit, move):
    rig = sit("chess", SPECIALS, humans=1)
    rig.computer.script.append(move)
    rig.device.press("SWAP")
    return rig.run(3)


@with_lights
@pytest.mark.parametrize(
    ("move", "lit", "first_half", "still_lit", "rest"),
    [
        ("e1-c1", "A1 C1 D1 E1", "e1c1", "A1 D1", "a1d1"),
        ("e5-d6", "D5 D6 E5", "e5d6", "D5", "-d5"),
    ],
)
def test_the_computers_move_lights_all_its_squares(sit, move, lit, first_half, still_lit, rest):
    rig = prompted(sit, move)
    assert rig.lights == set(lit.split())
    assert rig.handle(first_half, 2).lights == set(still_lit.split())
    assert (rig.handle(rest, 2).moves, rig.lights) == ([move], set())


@pytest.mark.parametrize("kind", ["rgb"])
def test_rgb_lights_are_found_out_and_used(sit):
    assert prompted(sit, "e5-d6").lights == {"D5", "D6", "E5"}


@on_two
def test_the_computers_castling_is_put_in_words_and_may_begin_with_the_rook(sit):
    rig = prompted(sit, "e1-g1")
    assert told(rig).endswith("Move E1 to G1. Move H1 to F1.")
    assert rig.handle("h1f1 e1g1").moves == ["e1-g1"]


@telling_kinds
def test_a_wrong_piece_is_named_and_lit(sit, kind):
    rig = prompted(sit, "b7-b8=n").handle("-b7 +b8=Q").run(A_WHILE)
    assert (rig.device.lcd.text, rig.lights) == ("? B8", set() if kind == "dgt" else {"B8"})
    assert told(rig).endswith("B8 has a queen for White. Put a knight for White on B8.")
    assert rig.handle("-b8 +b8=N").moves == ["b7-b8=n"]


@pytest.mark.parametrize(
    ("game", "position", "handling", "reason"),
    [
        ("chess", "4k3/4r3/8/8/8/8/4N3/4K3 w - - 0 1", "e2c3", "check"),
        ("checkers", "B:W15,29:B1,11", "g1h2", "c3 must capture"),
    ],
)
def test_an_illegal_move_is_given_its_reason(game, position, handling, reason):
    rig = seated("dgt", game, position).handle(handling, A_WHILE)
    assert reason in told(rig).partition("The board differs")[0]


@pytest.mark.parametrize("game", HELD_GAMES)
def test_a_game_that_claims_to_fit_needs_no_more_than_a_chess_set(game):
    rig = seated("dgt", game)
    assert (len(rig.rules.board.points), len(rig.box) + len(rig.pieces)) == (64, 34)


def test_a_recapture_right_behind_the_computers_capture(sit):
    rig = sit("chess", "3qk3/8/8/3p4/4P3/8/8/4K3 w - - 0 1", humans=1)
    rig.computer.script.append("e4-d5")
    rig.device.press("SWAP")
    rig.run().handle("-d5 -e4").handle("+d5 -d5 -d8 +d5", 0)
    assert rig.run().moves == ["e4-d5", "d8-d5"]


@on_two
def test_a_piece_in_the_hand_right_behind_a_move_is_no_capture(sit):
    rig = sit().handle("e2e4").handle("d7d5", 0.2).handle("-e4")
    assert (rig.moves, rig.device.lcd.text) == (["e2-e4", "d7-d5"], "E4")


@on_two
@pytest.mark.parametrize(
    ("haste", "moves"),
    [("a3a4 a8b8", ["a1-a4", "a8-b8"]), ("a8b8 a3a4", ["a1-a3", "a8-b8", "a3-a4"])],
)
def test_the_order_tells_a_slide_with_a_fast_reply_from_a_second_move(sit, haste, moves):
    assert sit("chess", SPECIALS).handle("a1a3").handle(haste, 0.3).run().moves == moves


@on_two
def test_a_slide_towards_a_piece_that_is_already_off_the_board(sit):
    rig = sit("chess", "4k3/7p/b7/8/8/8/4B3/7K b - - 0 1").handle("-e2 a6b5 b5c4 c4d3 d3e2")
    assert rig.moves == ["a6-e2"]


def test_putting_pieces_back_takes_moves_back(sit):
    rig = sit().handle("e2e4 d7d5 -d5 e4d5 -d5 d8d5")
    rig.arrange(rig.device.view.history.positions[2].pieces)
    assert rig.run().moves == ["e2-e4", "d7-d5"]
    assert rig.handle("d5d7 c7c5").moves == ["e2-e4", "c7-c5"]


@on_two
def test_the_computer_waits_after_a_take_back_and_keeps_its_side(sit):
    rig = sit(humans=1)
    rig.computer.script.append("e7-e5")
    rig.handle("e2e4 e7e5 e5e7")
    assert (rig.moves, rig.device.view.scene.situation) == (["e2-e4"], Situation.COMPUTER_WAITS)
    rig.handle("e7e5 g1f3")
    assert (len(rig.moves), rig.device.view.human_sides) == (3, (Side.WHITE,))
    assert rig.prompt()


@on_two
def test_a_legal_move_to_the_start_position_is_a_move(sit):
    assert len(sit().handle("g1f3 g8f6 f3g1 f6g8").moves) == 4


@pytest.mark.parametrize(
    ("game", "handling"),
    [("chess", "g1f3 g8f6"), ("chess", FOOLS_MATE), ("halma", "g1e3 a5a4"), ("checkers", "c3d4")],
)
def test_the_start_position_begins_a_new_game_and_archives_the_old(game, handling, tmp_path):
    memory = Memory(tmp_path / "memory.json", pytest.fail)
    rig = Rig("dgt", Handheld(game=game, humans=2, memory=memory)).run().handle(handling)
    rig.arrange(rig.device.view.start_pieces)
    assert (rig.run(A_WHILE).device.view.history.moves, rig.wrong) == ([], set())
    [record] = memory.archive_folder.iterdir()
    archived = Handheld()
    archived.load_record(record.read_text("utf-8"))
    assert archived.view.history.ply == len(handling.split())
    assert len(rig.handle(handling[:4]).moves) == 1
    memory.close()


@pytest.mark.parametrize("game", HELD_GAMES)
def test_any_game_begins_again_from_its_start_even_if_that_was_drawn(game):
    rig = Rig("reed", Handheld(game=game, humans=2)).run()
    start, move = rig.device.view.position, rig.device.view.moves[0]
    for _ in range(2):
        rig.arrange(rig.rules.play(start, move).pieces)
        assert rig.run(2).moves == [str(move)]
        rig.arrange(start.pieces)
        assert (rig.run(3).device.view.history.moves, rig.wrong) == ([], set())


def test_a_start_position_found_on_the_board_ends_a_finished_game_but_no_other():
    over = seated("dgt").handle(FOOLS_MATE).device
    assert Rig("dgt", Handheld(state=over.save_state())).run().handle("e2e4").moves == ["e2-e4"]
    loaded = Handheld()
    loaded.load_record(over.save_record())
    assert len(Rig("dgt", loaded).run(A_WHILE).moves) == 4
    resumed = Rig("dgt", Handheld(state=seated("dgt").handle("e2e4").device.save_state()))
    assert (resumed.run(A_WHILE).moves, resumed.wrong) == (["e2-e4"], {"E2", "E4"})
    assert "lift one and put it back" in told(resumed)
    assert resumed.handle("-a2 +a2").moves == []


@telling_kinds
def test_a_position_set_up_by_hand_is_adopted(sit):
    rig = sit()
    rig.arrange(rig.rules.notation.parse_position(CAPTURES).pieces)
    assert "adopt" in told(rig.run(A_WHILE))
    choose(rig.device, "Set-up")
    rig.run().device.press("UP", "E")
    assert (rig.device.position, rig.handle("d4f5").moves) == (CAPTURES, ["d4-f5"])


def test_without_colours_set_up_follows_a_piece_and_adds_the_one_on_show():
    rig = seated("reed", "chess", CAPTURES)
    choose(rig.device, "Set-up")
    rig.handle("d4h4").device.press("DOWN")
    rig.handle("+a1").device.press("UP", "UP", "E")
    assert rig.device.position == "4k3/8/2p1p3/8/7N/8/8/Q3K3 w - - 0 1"


@pytest.mark.parametrize("handling", ["a1c3 -b2 c3a5 -b4 a5c7 -b6", "a1c7 -b2 -b4 -b6"])
def test_a_chain_in_checkers_counts_once_its_captives_are_off(sit, handling):
    rig = sit("checkers", "B:W8,16,24,29:B4").handle(handling[:-4])
    assert (rig.moves, rig.run(A_WHILE).wrong) == ([], {"B6"})
    assert rig.handle("-b6").moves == ["a1-c3-a5-c7"]


@on_two
def test_a_man_that_is_jumped_before_it_was_seen_to_land(sit):
    rig = sit("checkers", "B:W19,29:B1,11").handle("c3d4 -d4 c5e3", 0)
    assert rig.run().moves == ["c3-d4", "c5-e3"]


@on_two
def test_a_king_in_checkers_is_any_piece_of_its_colour(sit):
    rig = sit("checkers", "B:W26,27:B24").handle("-c7 b6d8 e7f6 d8c7")
    assert rig.device.position == "W:W22:BK27"


@on_two
def test_a_changed_move_gains_no_time(sit):
    rig = sit("chess", SPECIALS, clocks="5+30").run(10).handle("h1f1")
    left = rig.device.clocks["W"]
    assert (rig.handle("e1g1").moves, rig.device.clocks["W"]) == (["e1-g1"], left)
