"""The panel, the banner, and when a screen counts as changed."""

from dataclasses import replace

import pytest

from emulator.app.actions import Command, KeyUp, Toggle
from emulator.app.application import Application, screen_of
from emulator.app.stopwatch import Stopwatch
from firmware_sim.core.board import Side
from firmware_sim.core.position import Piece
from firmware_sim.core.texts import untranslated
from firmware_sim.machine.events import Key
from tests.app.user import User, after
from tests.support import WHITE_WINS_IN_ONE, Handheld, humans, random_game


def changed_parts(before, after):
    return {name for name, part in vars(after).items() if part is not getattr(before, name)}


def test_the_screen_is_the_same_object_until_something_changes():
    user = User(humans("G1", "E3"))
    first = user.screen
    user.app.tick(10_000)
    user.do(KeyUp(Key.E))
    assert user.screen is first
    user.do(Toggle.PANEL)
    assert changed_parts(first, user.screen) == {"appearance"}


@pytest.mark.parametrize(
    ("presses", "clock", "parts"), [(["LEGAL"], None, {"lcd"}), ([], "5", {"lcd", "panel"})]
)
def test_time_changes_only_the_lcd_and_the_clocks(presses, clock, parts):
    user = User(humans(*presses, clock=clock))
    first = user.screen
    user.app.tick(1500)
    assert changed_parts(first, user.screen) == parts


@pytest.mark.parametrize("command", [Command.BACK_TO_GAME, Command.FIRST, Command.NEW_GAME])
def test_an_idle_application_builds_nothing(monkeypatch, command):
    user = User(humans("G1", "E3"))
    user.do(command)
    first = user.screen
    monkeypatch.delattr(Application, "_build")
    user.idle(1000)
    assert user.screen is first


def test_a_suspended_process_loses_no_time_on_the_clock(monkeypatch):
    seconds = iter([0, 1, 600, 601])
    monkeypatch.setattr("time.monotonic_ns", lambda: next(seconds) * 10**9)
    stopwatch = Stopwatch()
    assert [stopwatch.lap() for _ in range(3)] == [1000, 0, 1000]


def test_warnings_become_messages_one_after_another():
    warnings = [untranslated("first"), untranslated("second")]
    user = User(humans(), warnings=warnings)
    seen = []
    for _ in range(3):
        user.app.tick(0)
        seen.append(user.screen.message)
        user.do(Command.DISMISS_MESSAGE)
    assert seen == ["First", "Second", ""]


def test_a_message_gives_way_when_the_game_moves_on_by_itself():
    user = User(humans())
    user.do(Command.COPY_GAME)
    user.idle(4000)
    user.device.press("G1")  # As a physical board would.
    user.idle(500)
    assert user.screen.message == "The game is copied."
    user.idle(500)
    assert user.screen.message == ""


def test_the_screen_of_a_handheld_leaves_it_as_it_is():
    device = humans("G1", clock="5")
    state, screen = device.save_state(), screen_of(device)
    assert (screen.lcd.text, screen.board.lifted, screen.toolbar) == ("G1", "G1", ())
    assert (device.save_state(), device.buzzer.listeners) == (state, [])


def test_the_panel_counts_captures_and_the_balance_of_material():
    user = User(after("b7a8q", game="chess", position="r3k3/1P5p/8/8/8/8/8/4K3 w - - 0 1"))
    white, black = user.screen.panel.players
    assert (white.captured, white.material) == (((Piece(Side.BLACK, "R"), 1),), "+8")
    assert (black.captured, black.material, black.is_to_move) == ((), "", True)


@pytest.mark.parametrize(
    ("game", "language", "moves", "listed"),
    [
        ("chess", "de", "g1f3 e7e5 f3e5 f8b4", "Sf3 e5 Sxe5 Lb4"),
        ("checkers", "en", "c3d4 f6e5 d4f6", "c3-d4 f6-e5 d4xf6"),
    ],
)
def test_moves_are_listed_in_the_users_words(game, language, moves, listed):
    user = User(after(moves, game=game, language=language))
    assert [move.text for move in user.screen.panel.moves] == listed.split()


def test_of_a_long_game_only_the_moves_nearby_are_listed():
    user = User(humans())
    user.device.open_game(random_game("halma", 400, seed=1))
    assert [user.screen.panel.moves[at].number for at in (0, -1)] == [141, 200]
    user.do(Command.FIRST)
    assert [user.screen.panel.moves[at].number for at in (0, -1)] == [1, 60]


def test_a_win_gets_a_banner_that_says_who_and_why():
    user = User(Handheld(position=WHITE_WINS_IN_ONE))
    user.drag("B5", "A5")
    banner = user.screen.banner
    assert (banner.title, banner.text) == ("You win!", "White wins: Black's home is full.")
    assert (banner.winner, banner.celebrates) == (Side.WHITE, True)
    assert [button.label for button in banner.buttons] == [
        "Try level 4",
        "Play again",
        "Review",
        "Close",
    ]
    assert "wins" not in user.caption
    user.choose("Close")
    assert (user.screen.banner, user.caption[:10]) == (None, "White wins")


def test_the_running_score_counts_each_game_once():
    user = User(humans(game="chess"))
    user.device.preferences = replace(user.device.preferences, names=("Anna", "Ben"))
    user.type("f3 e5 g4 Qh4")
    assert (user.screen.banner.title, user.screen.banner.score) == ("Ben wins!", "Anna 0 · Ben 1")
    user.choose("Undo my move")
    user.do(Command.RESIGN)
    assert user.screen.banner.score == "Anna 1 · Ben 0"
    user.choose("Play again")
    assert (user.screen.banner, user.device.moves) == (None, [])
    user.do(Command.OFFER_DRAW)
    assert (user.screen.banner.title, user.screen.banner.celebrates) == ("A draw", False)
    assert user.screen.banner.score == "Anna 1 · Ben 0 · 1 draw"


def test_an_opened_game_gets_no_banner_however_it_is_stepped_through():
    user = User(Handheld())
    user.device.load_record("1. f3 e5 2. g4 Qh4# 0-1")
    user.key(Key.DOWN, Key.UP)
    user.idle(1000)
    assert (user.device.result, user.screen.banner) == ("B", None)


def test_the_others_play_on_for_the_places_from_the_banner():
    user = User(humans(game="star3"))
    user.do(Command.RESIGN)
    user.choose("Play on for places")
    assert (user.screen.banner, len(user.device.view.rules.sides)) == (None, 2)
    assert [row.place for row in user.screen.panel.players].count("No. 3") == 1
