"""Puzzles in the application, by its buttons."""

from emulator.app.actions import Command, Practise, Toggle
from emulator.app.screen import ArrowKind, Paragraph
from tests.app.user import User, after
from tests.puzzles.examples import FORK, HEADING, posing, solve


def panel(user):
    return [block.text for block in user.screen.panel.above if isinstance(block, Paragraph)]


def test_the_sheet_chooses_a_game_and_a_theme_and_the_game_waits():
    user = User(after("g1e3", language="en"))
    before = user.screen.board
    user.choose("Puzzles", "Game Chess", "Theme Fork", "Start")
    for _ in range(3):
        assert "fork" in user.device.view.attempt.problem.source.themes
        assert "Fork" not in " ".join(panel(user))
        solve(user.device)
        assert "Fork" in panel(user)[-1]
        user.choose("Next one")
    user.choose("Back to the game")
    assert user.screen.board == before


def test_a_wrong_move_shows_its_reason_and_refutation(tmp_path):
    user = User(posing(tmp_path, HEADING + FORK))
    user.do(Toggle.COACH, Toggle.AUTOMATIC_PRESSES)
    assert user.screen.board.angle == 180
    user.drag("G3", "H1")
    user.wait_until(lambda: "Try again" in user.labels)
    assert user.caption.startswith("No: Nh1 leaves the knight")
    threats = [arrow.path for arrow in user.screen.board.arrows if arrow.kind is ArrowKind.THREAT]
    assert threats == [("G1", "H1")]
    user.choose("Show why")
    user.idle(1000)
    assert user.device.moves[-1] == "g1h1"
    user.choose("Try again")
    user.type("Ne2+ ")
    user.idle(2000)
    user.drag("E2", "D4")
    assert user.caption.startswith("Solved")
    assert user.screen.banner is None
    assert panel(user)[2].startswith("Your puzzle rating: 8")


def test_nothing_analyses_a_puzzle_and_a_new_game_ends_it(tmp_path):
    user = User(posing(tmp_path, HEADING + FORK))
    user.do(Command.BACKSPACE, Command.ANALYSE, Command.REVIEW)
    assert "Skip" in user.labels
    assert not user.app.is_busy
    user.choose("New game")
    assert (user.device.view.attempt, user.device.view.game) == (None, "halma")


def test_a_costly_reason_leads_to_puzzles_that_train_it():
    user = User(after("", language="en"))
    user.do(Practise("halma", ("breaks-ladder",)))
    assert "ladder" in user.device.view.attempt.problem.source.themes
