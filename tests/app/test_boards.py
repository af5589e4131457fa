"""Connecting, playing on and testing a board through the application."""

import sys
import tempfile
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest

from emulator.app.actions import Command, Toggle
from emulator.app.screen import Cards, MarkKind, Paragraph, Style, Table
from emulator.boards.connection import Connection
from emulator.device.memory_format import BoardAddress, Bus
from emulator.handheld import device_of
from firmware_sim.games import rules_named
from tests.app.user import User
from tests.boards.rig import Puppet, simulator
from tests.boards.test_ports import listed
from tests.support import Handheld, choose, needs_pseudo_terminals

SENSING = ["Chessnut Air", "ChessLink", "DGT e-Board", "Revelation II", "Certabo", "Sentio"]
REED, PRESSED = "Home-made, reed switches", "Home-made, pressed"


@pytest.fixture(autouse=True)
def plugged(monkeypatch, tmp_path):
    """The only ports that the system lists."""
    plugged = []
    lister = SimpleNamespace(comports=lambda: list(plugged))
    monkeypatch.setitem(sys.modules, "serial.tools.list_ports", lister)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return plugged


class Owner(User):
    """The board's time is the application's, and the computer plays the moves in `script`."""

    def __init__(self, model=None, script=(), **options):
        device = Handheld(**{"language": "en"} | options)
        device_of(device)._worker = puppet = Puppet(1)
        puppet.script += script
        self.board = Connection(device_of(device), clock=lambda: self.app._context.now_ms / 1000)
        super().__init__(device, board=self.board)
        if model:
            self.choose("Board", "Simulated boards", model)
            self.idle(2500)

    def move(self, *moves):
        for move in moves:
            self.drag(move[:2].upper(), move[2:].upper())
            self.idle(2000)

    @property
    def status(self):
        return self.screen.panel.above[0].text


@pytest.mark.parametrize("model", [*SENSING, REED])
def test_the_mouse_plays_both_sides_on_each_simulated_board_across_a_pulled_cable(model):
    user = Owner(model, ["d7-d5", "d8-d5"], game="chess")
    assert user.status.startswith(f"{model} (simulated) is connected.")
    user.move("e2e4")
    assert user.marked(MarkKind.PROMPT) == (set() if model == "DGT e-Board" else {"D7", "D5"})
    user.choose("Switch it off" if model == "Chessnut Air" else "Pull the cable")
    user.move("d7d5")
    assert (user.screen.lcd.text, user.device.moves) == ("No board", ["e2e4"])
    user.choose("Switch it on" if model == "Chessnut Air" else "Plug it in")
    user.idle(2000)
    user.move("e4d5", "d8d5")
    assert user.device.moves == ["e2e4", "d7d5", "e4d5", "d8d5"]
    assert not user.has_buzzed()


def test_the_mouse_presses_a_simulated_pressed_board():
    user = Owner(PRESSED, game="star2", humans=2)
    origin, target = (user.device.view.moves[0].path[end] for end in (0, -1))
    user.choose("Pull the cable")
    user.click(origin)
    user.choose("Plug it in")
    for square in (origin, target):
        user.click(square)
        user.idle(100)
    assert user.status.startswith("Home-made")
    assert user.device.view.scene.pieces.get(target)


@pytest.mark.parametrize("model", ["Chessnut Air", REED])
def test_a_promotion_and_en_passant_by_mouse(model):
    user = Owner(model, game="chess", humans=2, position="7k/P7/8/8/4p3/8/3P4/K7 w - - 0 1")
    user.move("d2d4", "e4d3")
    user.click("D4")
    user.choose("Take this piece off")
    user.idle(2000)
    user.move("a7a8")
    user.choose("Rook")
    user.idle(3000)
    assert (user.device.moves, user.device.view.notice.trouble) == (["d2d4", "e4d3", "a7a8r"], None)
    assert user.screen.board.pieces == user.device.view.position.pieces


def test_a_promotion_may_be_chosen_with_the_pawn_in_hand():
    user = Owner("Chessnut Air", game="chess", humans=2, position="7k/P7/8/8/8/8/8/K7 w - - 0 1")
    user.move("a7a8")
    user.click("A8")
    user.choose("Rook")
    user.idle(3000)
    assert user.device.moves == ["a7a8r"]
    assert user.screen.board.pieces == user.device.view.position.pieces


@pytest.mark.parametrize(
    ("game", "position", "clicks", "moves"),
    [
        ("reversi", None, ["D3", "C3"], ["d3", "c3"]),
        ("four", None, ["D1", "D2"], ["d1", "d2"]),
        ("nim", "1/3/5 w 1", ["C5 C4", "B3"], ["c4", "b3"]),
    ],
)
def test_clicks_put_counters_on_and_take_them_off(game, position, clicks, moves):
    user = Owner(REED, moves[1:], game=game, position=position)
    for squares in clicks:
        user.click(*squares.split())
        user.idle(2000)
    assert user.device.moves == moves
    assert user.screen.board.pieces == user.device.view.position.pieces


def test_a_wrong_move_is_marked_and_one_click_puts_the_pieces_right():
    user = Owner("ChessLink", humans=2)
    user.move("g1g5")
    user.idle(1000)
    assert user.marked(MarkKind.WRONG) == {"G1", "G5"}
    user.choose("Put the pieces right")
    user.idle(1000)
    assert (user.screen.lcd.text, user.marked(MarkKind.WRONG)) == ("HALMA", set())


def test_one_click_goes_on_without_the_board_and_another_returns_to_it():
    user = Owner("Chessnut Air", humans=2)
    assert user.status.endswith("Battery: 88%.")
    user.choose("Switch it off", "Play without the board")
    assert user.screen.lcd.text == "HALMA"
    user.move("g1e3")
    assert user.device.moves == ["g1e3"]
    user.choose("Return to the board", "Switch it on")
    user.idle(3000)
    assert user.marked(MarkKind.WRONG) == {"G1", "E3"}


def test_the_board_is_remembered_until_it_is_forgotten():
    first = Owner("DGT e-Board", humans=2)
    first.move("g1e3")
    user = Owner(state=first.device.save_state())
    assert user.board.link is None
    user.app.look_for_board()
    user.idle(1000)
    user.move("a5a4")
    assert user.device.moves == ["g1e3", "a5a4"]
    user.choose("Board", "Forget the board", "Close")
    assert (user.device.preferences.board, user.screen.panel.above) == (None, ())


def test_a_simulated_board_does_not_displace_the_remembered_real_one(tmp_path):
    user, real = Owner(humans=2), BoardAddress(Bus.SERIAL, str(tmp_path / "unplugged"), kind="dgt")
    user.device.preferences = replace(user.device.preferences, board=real)
    with closing(user.board):
        user.choose("Board", "Try a simulated board")
        user.idle(2500)
        user.move("g1e3")
        assert (user.device.moves, user.device.preferences.board) == (["g1e3"], real)
        user.choose("Board", "Forget the board", "Close")
        assert user.device.preferences.board == user.board.link.address == real


def test_a_simulated_board_is_set_up_for_a_lesson_and_then_for_the_game_again():
    user = Owner("Chessnut Air", game="chess", humans=2)
    user.move("d2d4")
    user.choose("Lessons", "Start")
    user.idle(2500)
    user.move("e2e4")
    assert (user.device.moves[0], user.marked(MarkKind.WRONG)) == ("e2e4", set())
    user.choose("Play without the board", "Return to the board", "Back to the game")
    user.idle(2500)
    user.move("d7d5")
    assert user.device.moves == ["d2d4", "d7d5"]


def test_a_game_that_the_board_cannot_hold_says_so_on_its_card_and_plays_on_the_screen():
    user = Owner("DGT e-Board", humans=2)
    user.choose("New game")
    notes = {card.title: card.text for card in user.blocks(Cards)[0].cards}
    assert (notes["Reversi"], notes["Chess"]) == ("Not on your board", "")
    user.choose("Reversi")
    assert Style.WARNING in [paragraph.style for paragraph in user.blocks(Paragraph)]
    user.choose("Start")
    user.idle(1000)
    assert user.device.view.notice.trouble is None
    user.click("D3")
    assert user.device.moves == ["d3"]


def test_help_explains_moving_pieces_once_a_board_senses_them():
    user = Owner(humans=2)
    user.do(Command.HELP)
    assert "press the blinking" in user.blocks(Paragraph)[-1].text
    user.choose("Close", "Board", "Try a simulated board")
    user.idle(500)
    user.do(Command.HELP)
    assert user.blocks(Paragraph)[0].text.startswith("Move the pieces on your board")


def test_the_devices_menu_opens_the_list_where_there_is_one():
    user = Owner(humans=2)
    choose(user.device, "Board")
    user.idle(100)
    assert user.screen.sheet.title == "Board"
    user.app.close()
    choose(user.device, "Board")
    assert "--board" in user.device.view.refusal("en")


def test_the_board_test_shows_sensors_and_traffic_and_leaves_the_game_alone():
    user = Owner(PRESSED, humans=2)
    user.choose("Board", "Test the board")
    user.idle(500)
    for square in ("H1", "A1", "A8", "H8"):  # As a mirrored matrix would report them.
        user.click(square)
        user.idle(100)
    texts = [paragraph.text for paragraph in user.screen.panel.above]
    assert "mirrored from left to right" in texts[2]
    assert "< PRESS H8\n> LCD TEST B2" in texts[-1]
    assert (set(user.screen.board.pieces), user.marked(MarkKind.PROMPT)) == ({"H8"}, {"B2"})
    user.choose("Nothing happens", "Back to the game")
    assert (user.screen.lcd.text, user.device.view.last_press) == ("HALMA", None)


@needs_pseudo_terminals
def test_only_the_picked_port_is_opened_and_a_busy_one_is_explained(plugged, tmp_path):
    from emulator.boards.simulators.pseudo_terminal import PseudoTerminal, PtyTabletop
    from emulator.boards.transports.serial_ports import open_port

    table = PtyTabletop("certabo", simulator("sentio"), rules_named("halma"), lambda line: None)
    user = User(Handheld(humans=2, language="en"))
    with (
        closing(table),
        closing(PseudoTerminal(tmp_path / "printer")) as printer,
        closing(user.app),
        closing(user.app._context.board),
    ):
        table.switch_on()
        plugged += [listed(printer.path, (1, 2)), listed(table.terminal, (0x10C4, 0xEA60))]
        plugged[1].description = "CP2102 Bridge"
        user.choose("Board")
        user.settle()
        names = [row.cells[0] for row in user.blocks(Table)[0].rows]
        assert names == ["m800 simulate certabo", "CP2102 Bridge", "USB device 0001:0002"]
        with open_port(table.terminal, 9600):
            user.choose(f"CP2102 Bridge | {table.terminal}")
            user.wait_until(lambda: "is busy" in user.blocks(Paragraph)[1].text)
        user.wait_until(lambda: not user.screen.sheet)
        assert user.screen.panel.above[0].text == "Certabo is connected."
        assert printer.read() == b""


def test_the_coach_warns_on_a_board_and_putting_the_piece_back_answers_it():
    user = Owner("DGT e-Board", ["d7-d5", "c8-g4"], game="chess")
    user.move("e2e4", "d7d5")
    user.do(Toggle.COACH)
    user.move("d1g4")
    user.settle()
    assert (user.screen.lcd.text, user.screen.caption.is_warning) == ("PIECE HANGS", True)
    user.move("g4d1")
    assert (user.device.moves, user.screen.caption.is_warning) == (["e2e4", "d7d5"], False)
