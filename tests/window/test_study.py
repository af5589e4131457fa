"""The panel, the review and the coach, by mouse."""

import pygame
import pytest

from emulator.window.commands import Do, LookAt, Switch
from emulator.window.panel.players import captured_by
from firmware_sim.core.board import Side
from firmware_sim.core.position import Piece
from tests.support import Handheld, choose, humans
from tests.window.player import Player

pytestmark = pytest.mark.usefixtures("dummy_screen")

PILES = "1/2/2/4/5/7 w 1"
"""D4, E3 and F1 win, and every other move loses."""


def after(moves, **options):
    device = humans(**options)
    for move in moves.split():
        device.play(move)
    return device


def reviewed_nim():
    """White's first move gives the game away, and nothing else does."""
    device = after("a1", game="nim", position=PILES)
    while not device.result:
        device.play(device.hint())
    choose(device, "Players", "Players 1")
    player = Player(device)
    assert player.caption.endswith("F9 reviews the game.")
    player.click(Do.REVIEW)
    player.wait_until(lambda: not player.state.lesson.is_judging)
    return player


def test_looking_through_the_game_changes_nothing():
    player = Player(after("e2e4 d7d5 e4d5", game="chess"))
    memory = player.device.save_state()
    player.click(LookAt(1))
    assert player.shown.moves == ["e2e4"]
    for code, plies in ((pygame.K_RIGHT, 2), (pygame.K_HOME, 0), (pygame.K_LEFT, 0)):
        player.key(code)
        assert len(player.shown.moves) == plies
    player.send(pygame.MOUSEWHEEL, y=-1)
    assert player.shown.moves == ["e2e4"]
    player.click("E7")
    assert (player.shown, player.device.save_state()) == (player.device, memory)
    player.key(pygame.K_HOME, pygame.K_END)
    assert player.shown is player.device


def test_a_new_game_ends_the_look_at_the_old_one():
    player = Player(humans("G1", "E3"))
    player.key(pygame.K_HOME)
    choose(player.device, "New Game", "STAR 3")
    player.idle(100)
    assert player.shown is player.device


def test_a_promoted_pawn_is_not_among_the_captured():
    device = after("b7a8q", game="chess", position="r3k3/1P6/8/8/8/8/8/4K3 w - - 0 1")
    assert captured_by(device.view.history, Side.WHITE) == {Piece(Side.BLACK, "R"): 1}
    assert not captured_by(device.view.history, Side.BLACK)


def test_the_next_mistake_is_asked_before_it_is_shown():
    player = reviewed_nim()
    memory = player.device.save_state()
    assert player.caption.endswith("Mistakes in this game: 1. F9 goes to the next.")
    player.click(Do.NEXT_MISTAKE)
    assert player.caption.startswith("White played a1 here, a mistake.")
    player.click("F7")
    player.wait_until(lambda: player.caption.startswith("No, there is a better one."))
    assert player.shown.position == PILES
    player.click(Do.SHOW_ANSWER)
    assert player.caption.startswith(f"Better was {player.state.lesson.verdict.better}")
    assert player.device.save_state() == memory


@pytest.mark.parametrize("square", ["D4", "E3", "F1"])
def test_any_good_move_solves_it(square):
    player = reviewed_nim()
    player.click(Do.NEXT_MISTAKE, square)
    player.wait_until(lambda: player.caption.startswith("Well done"))
    assert player.shown.moves == [square.lower()]


def test_trying_again_starts_before_the_mistake_and_the_review_can_be_had_back():
    player = reviewed_nim()
    moves = player.device.moves
    player.click(LookAt(1))
    assert "was a mistake" in player.caption
    player.click(Do.TRY_AGAIN, "F1")
    assert (player.device.moves, player.device.view.human_sides) == (["f1"], ("W",))
    player.click(Do.BACK_TO_REVIEW)
    assert (player.device.moves, len(player.state.lesson.judgements)) == (moves, len(moves))


def test_the_review_can_be_had_back_after_a_try_from_beyond_its_end():
    player = Player(after("f7", game="nim", position=PILES))
    player.click(Do.REVIEW, "F6", "F5")
    player.click(LookAt(2), Do.TRY_AGAIN, Do.BACK_TO_REVIEW)
    assert player.device.moves == ["f7"]


@pytest.mark.parametrize(("answer", "plies"), [(Do.UNDO_TURN, 0), (Do.KEEP_MOVE, 2)])
def test_the_coach_holds_up_the_reply_to_a_losing_move(answer, plies):
    player = Player(Handheld(game="nim", position=PILES, seed=1))
    player.click(Switch.COACH, Switch.AUTOMATIC_PRESSES, "A1")
    player.device.wait()
    player.wait_until(lambda: player.caption.startswith("Careful: a1 throws the game away."))
    player.idle(1000)
    assert player.device.moves == ["a1"]
    player.click(answer)
    player.idle(1000)
    assert (len(player.device.moves), player.state.lesson.warning) == (plies, None)


def test_the_coach_lets_a_good_move_pass():
    player = Player(Handheld(game="nim", position=PILES, seed=1))
    player.click(Switch.COACH, Switch.AUTOMATIC_PRESSES, "F1")
    player.wait_until(lambda: player.idle(400) or len(player.device.moves) == 2)
    assert player.state.lesson.warning is None


def test_three_sides_with_two_people_are_chosen_on_one_sheet():
    player = Player(Handheld(seed=1))
    player.click(Do.PLAN_GAME)
    player.choose_plan(lambda plan: plan.rules.name == "star2")
    player.choose_plan(lambda plan: plan.rules.name == "star3")
    player.choose_plan(lambda plan: plan.humans == {"W", "G"})
    player.choose_plan(lambda plan: plan.level == 1)
    assert player.device.view.game == "halma"
    player.click(Do.BEGIN_GAME)
    view = player.device.view
    assert (view.game, view.human_sides, view.settings.level) == ("star3", ("W", "G"), 1)


def test_the_sheet_sets_options_and_clock_and_seats_a_lone_player_at_the_bottom():
    player = Player(humans(game="nim"))
    player.click(Do.PLAN_GAME)
    player.choose_plan(lambda plan: plan.rules.name == "nim-misere")
    player.choose_plan(lambda plan: plan.rules.chosen.get("piles") == 7)
    player.choose_plan(lambda plan: str(plan.clock) == "5+3")
    player.choose_plan(lambda plan: plan.humans == {"B"})
    player.key(pygame.K_RETURN)
    view = Handheld(state=player.device.save_state()).view
    assert (view.game, view.position.rest, view.human_sides) == ("nim-misere", 7, ("B",))
    assert (view.clocks["B"], view.settings.turned, view.turned) == (300_000, True, False)


def test_a_clocks_second_looks_the_same_as_a_whole_new_picture():
    player = Player(after("e2e4", game="chess", clock="5"))
    screen = pygame.display.get_surface()
    before = pygame.image.tobytes(screen, "RGB")
    assert not player.window.step(3000)
    patched = pygame.image.tobytes(screen, "RGB")
    player.send(pygame.WINDOWEXPOSED)
    assert before != patched == pygame.image.tobytes(screen, "RGB")
