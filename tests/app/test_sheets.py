"""The start sheet, the settings, the help and the game's own sheet."""

import pytest

from emulator.app.actions import Command, Edit, Resized, SeatAtBottom, Toggle
from emulator.app.screen import Buttons, Cards, Paragraph, Table, TextField
from firmware_sim.games import LISTINGS
from firmware_sim.machine.events import Key
from tests.app.user import User, after
from tests.support import Handheld, humans


def planning(device=None):
    user = User(device or humans())
    user.choose("New game")
    return user


def rows(user):
    return [row.label for row in user.blocks(Buttons)]


def test_three_sides_with_two_people_are_chosen_on_one_sheet():
    user = planning()
    user.choose("Star Halma", "Sides 3", "Players Yellow: person", "Players Green: computer")
    user.choose("Level 1")
    assert user.device.view.game == "halma"
    user.choose("Start")
    view = user.device.view
    assert (view.game, view.human_sides, view.settings.level) == ("star3", ("W", "G"), 1)
    assert user.screen.sheet is None


@pytest.mark.parametrize("detour", [(), ("Chess",)])
def test_three_people_stay_three_where_there_is_room(detour):
    user = planning(humans(game="star3"))
    user.choose(*detour, "Classic Halma", "Start")
    assert (user.device.view.game, len(user.device.view.human_sides)) == ("classic4", 3)


def test_the_sheet_sets_options_and_clock_and_seats_a_lone_player_at_the_bottom():
    user = planning(humans(game="nim"))
    user.choose("The last stone loses", "Piles 7", "Minutes 5+3", "Players White: person")
    user.do(user.screen.sheet.default)
    view = Handheld(state=user.device.save_state()).view
    assert (view.game, view.position.rest, view.human_sides) == ("nim-misere", 7, ("B",))
    assert (view.clocks["B"], view.settings.turned, view.turned) == (300_000, True, False)


def test_the_start_sheet_shows_only_what_fits_and_in_whole_words():
    user = planning()
    assert rows(user) == ["Players", "Minutes"]
    user.choose("Star Halma", "Sides 3")
    assert rows(user) == ["Sides", "Players", "Level"]
    user.choose("Checkers")
    assert "English rules" in user.blocks(Paragraph)[0].text
    user = planning(humans(game="nim", language="en"))
    user.device.change_setting("language", "de")
    assert {"Der letzte Stein gewinnt", "Der letzte Stein verliert"} < set(user.labels)


def test_help_on_the_start_sheet_has_the_chosen_games_rules_and_leads_back():
    user = planning()
    user.choose("Checkers", "Rules")
    assert user.screen.sheet.title == "How to play: Checkers"
    user.do(Command.CLOSE_SHEET)
    user.choose("Start")
    assert user.device.view.game == "checkers"


def test_names_are_remembered_and_go_into_records():
    user = planning()
    assert [field.label for field in user.blocks(TextField)] == ["Name for White", "Name for Black"]
    user.do(Edit("0", '  Anna "A"\n'), Edit("1", "Łukasz"))
    user.choose("Start")
    user.type("g1e3 e ")
    user = User(Handheld(state=user.device.save_state()))
    assert [row.name for row in user.screen.panel.players] == ['Anna "A"', "Łukasz"]
    assert '[White "Anna \\"A\\""]\n[Black "Łukasz"]' in user.device.save_record()
    user.choose("New game", "Players White: person")
    assert [(each.label, each.text) for each in user.blocks(TextField)] == [
        ("Your name", 'Anna "A"')
    ]


def test_a_cancelled_sheet_changes_nothing():
    user = planning()
    memory = user.device.save_state()
    user.do(Edit("0", "Anna"))
    user.choose("Chess", "Cancel")
    assert user.device.save_state() == memory


def test_a_sheet_covers_the_device_and_stops_the_clocks():
    user = User(after("e2e4", game="chess", clock="1"))
    user.choose("New game")
    user.key(Key.START)
    user.click("E7")
    user.type("e5")
    user.do(Command.UNDO)
    user.app.tick(70_000)
    assert (user.device.lcd.text, user.device.clocks["B"]) == ("E2E4", 60_000)
    user.choose("Cancel")
    user.app.tick(1000)
    assert user.device.clocks["B"] == 59_000


@pytest.mark.parametrize("game", {each.folder: each.names[0] for each in LISTINGS}.values())
def test_every_games_help_has_its_rules_and_examples(game):
    user = User(humans(game=game, language="de"))
    user.choose("Hilfe")
    (examples,) = user.blocks(Cards)
    assert len(user.blocks(Paragraph)) > 2
    assert examples.cards
    for card in examples.cards:
        named = {*card.board.pieces, *(at for arrow in card.board.arrows for at in arrow.path)}
        assert named <= card.board.style.board.points.keys()


@pytest.mark.parametrize("game", ["star3", "classic4"])
@pytest.mark.parametrize("plies", range(4))
def test_help_has_its_examples_whichever_side_has_left(game, plies):
    device = humans(game=game)
    for _ in range(plies):
        device.play(device.legal_moves[0])
    user = User(device)
    user.choose("Help")
    before = [card.board.pieces for card in user.blocks(Cards)[0].cards]
    user.do(Command.HELP)
    user.do(Command.RESIGN)
    user.choose("Play on for places")
    user.choose("Help")
    assert [card.board.pieces for card in user.blocks(Cards)[0].cards] == before


def test_the_keys_have_a_page_of_their_own():
    user = User(humans())
    user.do(Command.HELP)
    assert not user.blocks(Table)
    user.choose("Mouse and keyboard")
    assert ("Ctrl-N", "Choose a new game") in [
        row.cells for table in user.blocks(Table) for row in table.rows
    ]
    user.do(Command.HELP)
    assert user.screen.sheet is None


def test_settings_take_effect_at_once_and_are_remembered():
    user = User(humans("G1", game="halma"))
    user.choose("Large board", "Settings", "Sound", "Mark squares", "Text size 150%")
    user.choose("Language Deutsch")
    assert (user.screen.sheet.title, user.screen.board.lifted) == ("Einstellungen", "G1")
    user.do(Resized((900, 700)), Resized((1000, 800)))
    user.idle(500)
    again = User(Handheld(state=user.device.save_state()))
    looks = again.screen.appearance
    assert (looks.large_board, looks.text_percent, looks.size) == (True, 150, (1000, 800))
    assert (again.device.view.settings.sound, again.device.preferences.marks) == (False, False)


def test_anti_block_is_offered_where_it_applies():
    user = User(humans())
    user.choose("Settings")
    assert "Anti-block" not in user.labels
    user = User(humans(game="star2"))
    user.choose("Settings")
    for is_on in (True, False):
        user.choose("Anti-block")
        assert (user.device.view.rules.unblocking, user.device.view.in_menu) == (is_on, False)


@pytest.mark.parametrize("presses", [(), ("E7",), ("START", "DOWN", "E")])
@pytest.mark.parametrize(("label", "result"), [("Play Resign", "W"), ("Play Offer a draw", "draw")])
def test_two_clicks_end_a_game(presses, label, result):
    user = User(after("e2e4", game="chess"))
    user.device.press(*presses)
    user.app.take_effects()
    user.choose("This game", label)
    assert (user.device.result, user.screen.sheet) == (result, None)
    assert [tone.value for tone in user.app.take_effects()] == ["key", "end"]
    user.choose("This game")
    assert label not in user.labels


@pytest.mark.parametrize(
    ("game", "angles"),
    [("chess", [180, 0]), ("classic4", [270, 180, 90, 0]), ("star3", [240, 120, 0]), ("nim", [0])],
)
def test_the_board_is_turned_to_each_side_in_turn(game, angles):
    user, seen = User(humans(game=game)), []
    for _ in angles:
        user.do(Command.TURN_BOARD)
        seen.append(user.screen.board.angle)
    assert seen == angles
    if game != "nim":
        user.do(SeatAtBottom(user.device.view.rules.sides[1]))
        assert user.screen.board.angle == angles[0]


def test_the_terminal_is_offered_nothing_that_needs_a_window():
    user = User(humans(), has_window=False)
    offered = user.controls()
    for sheet in (Command.SETTINGS, Command.GAME_MENU):
        user.do(sheet)
        offered += user.controls()
    windows = {Toggle.LARGE_BOARD, Toggle.FULL_SCREEN, Toggle.AUTOMATIC_PRESSES, Command.PASTE}
    assert windows.isdisjoint(action for _, action in offered)
