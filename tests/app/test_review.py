"""Looking through a game, the review with its exercises, and the coach."""

import re

import pytest

from emulator.app.actions import Command, GoToPly, Press, Toggle
from emulator.app.screen import ArrowKind, Emphasis, Graph, MarkKind, Paragraph
from firmware_sim.machine.events import Key
from tests.app.user import User, after
from tests.support import Handheld, choose, humans

PILES = "1/2/2/4/5/7 w 1"
"""D4, E3 and F1 win, and every other move loses."""


def current_move(user):
    return next((move.text for move in user.screen.panel.moves if move.is_current), None)


def lost_nim():
    """White's first move gives the game away, and nothing else does."""
    device = after("a1", game="nim", position=PILES)
    while not device.result:
        device.play(device.hint())
    choose(device, "Players", "Players 1")
    return device


def reviewing(device):
    user = User(device)
    user.choose("Review")
    user.settle()
    return user


def test_looking_through_the_game_changes_nothing():
    user = User(after("e2e4 d7d5 e4d5", game="chess"))
    memory, present = user.device.save_state(), user.screen
    user.do(user.screen.panel.moves[0].action)
    assert (current_move(user), "D7" in user.screen.board.pieces) == ("e4", True)
    for step, move in (("Next move", "d5"), ("First position", None), ("Next move", "e4")):
        user.choose(step)
        assert current_move(user) == move
    user.click("A5")
    assert (user.screen, user.device.save_state()) == (present, memory)
    user.do(Command.FIRST, Command.LAST)
    assert user.screen == present
    user.do(Command.FIRST)
    user.key(Key.DOWN)  # It was meant for another position, so it takes nothing back.
    assert user.screen == present


def test_a_new_game_ends_the_look_at_the_old_one():
    user = User(humans("G1", "E3"))
    user.do(Command.FIRST)
    choose(user.device, "New Game", "STAR 3")
    user.idle(100)
    assert user.screen.title == "Star Halma"


def test_the_next_mistake_is_asked_before_it_is_shown():
    user = reviewing(lost_nim())
    memory, panel = user.device.save_state(), user.screen.panel
    graph, found, *_ = panel.above
    assert isinstance(graph, Graph)
    assert [point.is_marked for point in graph.points[:2]] == [True, False]
    assert re.fullmatch(
        r"Accuracy: White \d\d%, Black 100%. The review finds 1 mistake.", found.text
    )
    assert panel.moves[0].emphasis is Emphasis.BLUNDER
    user.choose("Next mistake")
    assert user.caption.startswith("White played a1 here, a mistake.")
    assert [arrow.kind for arrow in user.screen.board.arrows] == [ArrowKind.MISTAKE]
    start = user.screen.board.pieces
    user.click("F7")
    user.settle()
    assert user.caption.startswith("No: f7 leaves piles of 1, 2, 2, 4, 4+1, 4+2, where one 4")
    assert user.screen.board.pieces == start
    user.choose("Show it")
    assert re.match(r"Blunder: a1 leaves piles of .* Better was (d4|e3|f1).", user.caption)
    assert user.screen.board.arrows[-1].kind is ArrowKind.BETTER
    assert user.device.save_state() == memory


def test_any_good_move_solves_it_and_the_best_is_called_the_best():
    user, said = reviewing(lost_nim()), []
    for square in ("D4", "E3", "F1"):
        user.choose("Next mistake")
        user.click(square)
        user.settle()
        assert user.caption.startswith("Well done")
        assert square not in user.screen.board.pieces
        said.append(user.caption == f"Well done: {square.lower()} is the best move.")
    assert sum(said) == 1


def test_the_mistakes_of_an_opened_game_are_those_of_the_chosen_side():
    device = Handheld()
    device.load_record(after("a1 f7", game="nim", position=PILES).save_record())
    user = reviewing(device)

    def next_mistake():
        user.choose("Next mistake")
        return user.caption.partition(" here")[0]

    assert [next_mistake(), next_mistake()] == ["White played a1", "Black played f7"]
    user.choose("Mistakes of Black")
    assert [next_mistake(), next_mistake()] == ["Black played f7"] * 2


def test_trying_again_starts_before_the_mistake_and_the_review_can_be_had_back():
    user = reviewing(lost_nim())
    moves = user.device.moves
    user.do(GoToPly(1))
    assert user.caption.startswith("Blunder: a1")
    user.choose("Try again from here")
    user.click("F1")
    assert (user.device.moves, user.device.view.human_sides) == (["f1"], ("W",))
    user.choose("Back to review")
    assert (user.device.moves, len(user.screen.panel.above[0].points)) == (moves, len(moves))


def test_the_review_can_be_had_back_after_a_try_from_beyond_its_end():
    user = reviewing(after("f7", game="nim", position=PILES))
    user.choose("Back to the game")
    user.click("F6", "F5")
    user.do(GoToPly(2))
    user.choose("Try again from here", "Back to review")
    assert user.device.moves == ["f7"]


def test_no_action_is_offered_twice():
    device = after("a1", game="nim", position=PILES)
    user = User(device)
    for step in (Command.RESIGN, Command.REVIEW, Command.REVIEW, "Show it", "Back to the game"):
        (user.choose if isinstance(step, str) else user.do)(step)
        user.settle()
        actions = [action for _, action in user.controls()]
        assert len(actions) == len(set(actions))


def test_a_records_comment_and_arrows_are_shown():
    user = User(Handheld())
    user.device.load_record("1. e4 {" + "word " * 100 + "\n\nThe end. [%cal Gg8f6]} *")
    (comment,) = user.screen.panel.below
    assert (len(comment.text), user.screen.board.arrows[-1].path) == (240, ("G8", "F6"))
    user.do(comment.action)
    assert user.blocks(Paragraph)[-1].text == "The end."


def coached():
    user = User(Handheld(game="nim", position=PILES, seed=1))
    user.do(Toggle.COACH, Toggle.AUTOMATIC_PRESSES)
    return user


@pytest.mark.parametrize(("answer", "plies"), [("Undo my move", 0), ("Keep it", 2)])
def test_the_coach_holds_up_the_reply_to_a_losing_move(answer, plies):
    user = coached()
    user.click("A1")
    user.app.wait()
    user.settle()
    assert user.caption.startswith("Careful: a1 leaves piles of 2, 2, 4, 4+1, 4+2+1")
    user.idle(1000)
    assert user.device.moves == ["a1"]
    user.choose(answer)
    user.idle(1000)
    assert (len(user.device.moves), user.screen.caption.is_warning) == (plies, False)


def test_the_coach_lets_a_good_move_pass():
    user = coached()
    user.click("F1")
    user.wait_until(lambda: user.idle(400) or len(user.device.moves) == 2)
    assert not user.screen.caption.is_warning


def test_a_costly_move_is_explained_and_its_refutation_stepped_through():
    user = reviewing(after("e2e4 e7e5 g1f3 b8c6 f1c4 g8f6 f3g5 h7h6 g5f7", game="chess"))
    memory = user.device.save_state()
    user.choose("Costliest for Black 4. h6??")
    assert user.caption.startswith("Blunder: h6 allows Nxf7, which forks the queen on d8 and the")
    threats = {each.path for each in user.screen.board.arrows if each.kind is ArrowKind.THREAT}
    assert threats == {("G5", "F7"), ("F7", "D8"), ("F7", "H8")}
    user.choose("Show why")
    assert user.caption == "h6: now White plays Nxf7."
    user.do(Command.NEXT)
    assert (user.screen.board.pieces["F7"], user.caption[:18]) == (("W", "N"), "h6 Nxf7: now Black")
    user.do(Command.FIRST)
    assert user.screen.board.pieces["G5"] == ("W", "N")
    user.choose("Close")
    assert (user.caption[:11], user.device.save_state()) == ("Blunder: h6", memory)


def test_a_wrong_answer_is_refuted_and_no_hint_but_the_last_gives_the_right_one_away():
    user = reviewing(after("e2e4 d7d5 d1g4 h7h6", game="chess"))
    user.choose("Mistakes of Black", "Next mistake")
    user.drag("D8", "D7")
    user.settle()
    assert (
        user.caption
        == "No: Qd7 misses something. You can win a piece by taking it. Try another move."
    )
    assert ArrowKind.BETTER not in {arrow.kind for arrow in user.screen.board.arrows}
    said = [user.choose("Hint") or user.caption for _ in range(3)]
    assert said == [
        "You can win a piece by taking it.",
        "Move the piece on c8.",
        "Blunder: h6 misses Bxg4, which wins the queen on g4.",
    ]


def test_the_hint_comes_in_three_steps_and_the_devices_own_key_still_gives_the_move():
    user = User(after("e2e4 d7d5 d1g4", game="chess"))
    said = [user.key(Key.HINT) or user.settle() or user.caption for _ in range(2)]
    assert said == ["You can win a piece by taking it.", "Move the piece on c8."]
    assert user.screen.board.arrows[-1].path == ("C8",)
    assert "C8" not in user.screen.lcd.text
    user.choose("More help")
    assert (user.screen.lcd.text, user.marked(MarkKind.SELECTED)) == ("C8G4", {"C8", "G4"})
    user.do(Press("ESC"), Press("HINT"))
    user.app.wait()
    assert user.screen.lcd.text == "C8G4"


@pytest.mark.parametrize(("key", "plies"), [("DOWN", 0), ("E", 1)])
def test_the_coach_warns_in_a_word_and_is_answered_by_presses_alone(key, plies):
    user = User(Handheld(game="nim", position=PILES, seed=1), has_window=False)
    user.do(Toggle.COACH)
    user.device.press("A1")
    user.app.wait()
    user.settle()
    assert (user.screen.lcd.text, user.device.view.scene.prompted) == ("LOSES", None)
    user.device.press(key)
    if key == "DOWN":
        user.device.press("E")
    assert (len(user.device.moves), user.screen.caption.is_warning) == (plies, False)
    assert bool(user.device.view.scene.prompted) == (key == "E")


def test_the_coach_says_what_the_computer_threatens():
    # Black's only way out of the check attacks the queen.
    user = User(Handheld(game="chess", position="7k/6pp/4r1b1/8/Q7/7P/5PP1/6K1 w - - 0 30", seed=1))
    user.do(Toggle.COACH, Toggle.AUTOMATIC_PRESSES)
    user.drag("A4", "A8")
    user.wait_until(lambda: user.idle(400) or len(user.device.moves) == 2)
    user.settle()
    assert user.caption.startswith("Black threatens Rxa8, which wins the queen on a8.")
    assert (user.screen.lcd.text, user.screen.board.arrows[-1].path) == ("THREAT", ("E8", "A8"))
