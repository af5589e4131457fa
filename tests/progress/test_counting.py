"""Which games are counted, which are practice, and how the level Auto follows."""

import pytest

from emulator.app.actions import Command, Edit, Toggle
from emulator.app.screen import Graph, Paragraph, Table
from emulator.progress.entries import Mistake
from tests.app.user import User
from tests.progress.support import against_computer, counted, move, win
from tests.support import Handheld, choose, humans


def hint(device):
    device.press("HINT")
    device.wait()


def other_level(device):
    choose(device, "Level", "Level 2")
    move(device)
    choose(device, "Level", "Level 1")


def swap_twice(device):
    for _ in range(2):
        device.press("SWAP")
        device.wait()
        device.press("E")


def test_a_win_is_rated_and_the_banner_offers_the_next_level():
    user = User(against_computer())
    user.do(Command.NEW_GAME, Edit("0", "Ada"))
    user.choose("Start")
    win(user.device)
    user.app.tick(0)
    assert counted(user.device, "Ada") == [(1, 1, None)]
    before, after = user.device.progress.profile("Ada", "four").play.points
    gain = round(after.value) - round(before.value)
    assert user.screen.banner.note == f"Your provisional rating: {after.value:.0f} (+{gain})."
    user.choose("Try level 2")
    assert (user.device.view.settings.level, user.device.game.ply) == (2, 0)


def test_a_loss_offers_no_next_level():
    user = User(against_computer())
    move(user.device)
    user.do(Command.RESIGN)
    assert counted(user.device) == [(1, 0, None)]
    assert [each.label for each in user.screen.banner.buttons if each.is_selected] == ["Play again"]


@pytest.mark.parametrize(
    ("helping", "reason"),
    [
        (hint, "hint"),
        (lambda device: device.undo_turn(), "take-back"),
        (other_level, "change"),
        (swap_twice, "change"),
    ],
)
def test_help_makes_practice_also_after_a_restart(helping, reason):
    device = against_computer()
    move(device)
    helping(device)
    user = User(Handheld(state=device.save_state()))
    assert user.screen.panel.below[-1].text.startswith("Practice, not rated: ")
    move(user.device)
    user.do(Command.RESIGN)
    assert counted(user.device) == [(1, 0, reason)]
    assert user.screen.banner.note.startswith("Practice, not rated: ")
    user.choose("Play again")
    assert user.screen.panel.below == ()


@pytest.mark.parametrize(
    ("command", "reason"),
    [(Command.HINT, "hint"), (Command.ANALYSE, "analysis"), (Command.REVIEW, "analysis")],
)
def test_the_applications_help_makes_practice(command, reason):
    user = User(against_computer(game="nim"))
    user.device.play(user.device.legal_moves[0])
    user.device.wait()
    user.device.press("E")
    user.do(command, Command.BACK_TO_GAME)
    assert user.device.view.scorecard.practice == reason
    user.app.close()


@pytest.mark.parametrize(("played", "reason"), [("best", None), ("worst", "coach")])
def test_the_coach_makes_practice_only_if_it_speaks(played, reason):
    user = User(against_computer(game="nim"))
    user.do(Toggle.COACH)
    best = user.device.hint()
    user.device.play(best if played == "best" else max(set(user.device.legal_moves) - {best}))
    user.app.tick(0)
    user.settle()
    assert user.device.view.scorecard.practice == reason


def test_looking_back_and_letting_the_computer_begin_are_no_help():
    user = User(against_computer())
    user.device.press("SWAP")
    user.device.wait()
    user.device.press("E")
    move(user.device)
    user.do(Command.FIRST, Command.BACK_TO_GAME, Command.RESIGN)
    assert counted(user.device) == [(1, 0, None)]


def test_a_game_counts_once_however_often_it_is_won():
    device = against_computer()
    win(device)
    assert counted(device) == [(1, 1, None)]
    # The new device has an empty store, so any result that it counted would show.
    user = User(device := Handheld(state=device.save_state()))
    device.undo()
    user.app.tick(0)
    win(device)
    user.app.tick(0)
    assert user.screen.banner.note == "Practice, not rated: only a game's first result counts."
    device.go_on_from(device.game, 2)
    win(device)
    record = device.save_record()
    device.load_record(record)
    device.undo()
    win(device)
    assert counted(device) == []


def test_other_games_are_not_counted():
    between_people, unplayed = humans("D1", "D2", game="four"), against_computer()
    set_up = against_computer(position="7/7/7/7/7/3WB2 w 2")
    move(set_up)
    for device in between_people, unplayed, set_up:
        choose(device, "Resign")
        assert (bool(device.result), counted(device)) == (True, [])


def test_auto_ends_the_list_follows_the_rating_and_records_name_the_real_level():
    device = against_computer(level=10)
    device.press("START", "DOWN", "E", "DOWN")
    assert device.lcd.text == "Level Auto"
    device.press("E")
    assert device.view.settings.level == 2
    user = User(device)
    move(device)
    user.do(Command.RESIGN)
    assert "M800 level 2" in device.save_record()
    assert user.screen.banner.note.endswith("Auto plays level 1 next.")
    user.choose("Play again")
    assert "M800 level 1" in device.save_record()
    device.press("START", "DOWN", "E")
    assert device.lcd.text == "Level Auto"
    device.press("UP", "E")
    choose(device, "New Game", "4 IN A ROW", "ROWS 6")
    assert device.view.settings.level == 10


def test_the_start_sheet_has_auto_for_the_name_that_is_typed():
    user = User(against_computer())
    for key in range(3):
        user.device.progress.note_game("Ada", "four", str(key), 5, 1, None)
    user.do(Command.NEW_GAME, Edit("0", "ada"))
    user.choose("Level Auto", "Start")
    settings = user.device.view.settings
    assert settings.is_auto
    assert settings.level == user.device.progress.profile("Ada", "four").fitting_level > 5


def test_the_sheet_shows_other_players_and_games_without_changing_who_plays():
    user = User(against_computer())
    user.device.progress.note_mistakes("Ada", "chess", [Mistake("a", "misses-fork", 30)])
    user.choose("Progress", "Player Ada", "Game Chess", "Mistakes")
    assert user.blocks(Table)[0].rows[0].cells == ("Overlooking a fork", "1", "30")
    assert "Practise these" not in user.labels
    assert user.device.preferences.player == ""


def test_a_review_feeds_the_sheet_and_the_queue_once():
    user = User(against_computer(game="nim", level=10))
    device = user.device
    device.play(max(set(device.legal_moves) - {device.hint()}))
    played = device.game.positions[0]
    device.wait()
    device.press("E")
    user.do(Command.RESIGN)
    for _ in range(2):
        user.do(Command.REVIEW)
        user.settle()
        user.do(Command.BACK_TO_GAME)
    (task,) = device.progress.profile("", "nim").due(device.progress.now() + 600)
    assert device.game.rules.notation.parse_position(task.position) == played

    user.choose("Progress")
    (results,), (graph,) = user.blocks(Table), user.blocks(Graph)
    assert [row.cells[2:] for row in results.rows] == [("0", "0", "1", "0")]
    assert [point.margin > 0 and abs(point.y) < 1 for point in graph.points] == [True, True]
    assert any("Glicko" in each.text for each in user.blocks(Paragraph))
    user.choose("Mistakes")
    (weaknesses,) = user.blocks(Table)
    assert [row.cells[:2] for row in weaknesses.rows] == [("Leaving the position unbalanced", "1")]
    user.choose("Practise these")
    assert user.screen.sheet is None
    assert "nim-sum" in device.view.attempt.problem.source.themes
