"""Every lesson can be done by presses and prompts, and leaves the game as it was."""

import re

import pytest

from emulator.app.actions import Command
from emulator.app.screen import ArrowKind, Table
from emulator.device.glyphs import FONT
from emulator.handheld import device_of
from emulator.progress.lessons import TAUGHT, LessonCourse
from emulator.puzzles.puzzle import played
from firmware_sim.core.texts import LINE_LENGTH, languages, untranslated
from firmware_sim.games import LISTINGS, rules_named
from firmware_sim.machine.texts import Remark
from firmware_sim.teaching.lessons import Drill, lessons_for
from firmware_sim.teaching.problems import Failed, Solved
from tests.app.user import User
from tests.support import Handheld, buzzes, choose, follow_prompt, humans, m800_here

LESSONS = {(game, each.key): each for game in TAUGHT for each in lessons_for(rules_named(game))}
DRILLS = [key for key, lesson in LESSONS.items() if isinstance(lesson, Drill)]


def posed(game, key):
    device = Handheld(seed=1)
    index = [each for name, each in LESSONS if name == game].index(key)
    device.pose(LessonCourse(device.player, game, index))
    return device


def press_the_solution(device):
    """As a newcomer does: each square of the move, then whatever the device asks for."""
    while not (attempt := device.view.attempt).verdict:
        before = device.view.position
        assert not buzzes(device, *attempt.problem.solution(device.view.history).moves[0].path)
        if device.view.position is before:
            device.press("E")
        follow_prompt(device)


def verdict(device):
    return type(device.view.attempt.verdict)


def test_every_game_has_lessons_and_halmas_follow_the_manual():
    assert len({game for game, _ in LESSONS}) == len({each.folder for each in LISTINGS}) == 8
    halma = [key for game, key in LESSONS if game == "halma"]
    assert halma[:6] == ["step", "jump", "chain", "closing-press", "eight-jumps", "prompt"]


def test_titles_fit_the_lcd():
    titles = (each.title(language) for each in LESSONS.values() for language in languages())
    assert [title for title in titles if len(title) > LINE_LENGTH or set(title) - FONT.keys()] == []


def test_a_character_that_the_lcd_lacks_is_drawn_as_a_question_mark():
    pictures = []
    for word in "Ж", "?", "Ö":
        device = humans()
        device.remark(Remark(untranslated(word), untranslated("")))
        pictures.append(device.lcd.dots)
    assert pictures[0] == pictures[1] != pictures[2]


def test_a_task_names_the_same_squares_in_every_language():
    for lesson in LESSONS.values():
        named = {tuple(re.findall("[A-H][1-8]", lesson.task(each))) for each in languages()}
        assert len(named) == 1, lesson.task


@pytest.mark.parametrize(("game", "key"), DRILLS)
def test_a_drill_is_done_by_presses(game, key):
    device, lesson = posed(game, key), LESSONS[game, key]
    assert set(re.findall("[a-h][1-8]", lesson.task("en").lower())) <= set(
        re.findall("[a-h][1-8]", lesson.line)
    )
    press_the_solution(device)
    assert verdict(device) is Solved
    assert device.progress.profile("", game).lessons == {key}
    if re.search("have won|has won|caught|Checkmate|game is over", lesson.praise("en")):
        assert device.view.outcome.winner in device.view.human_sides


@pytest.mark.parametrize(
    ("key", "presses", "expected"),
    [
        ("step", "F2 E3", Solved),
        ("step", "G1 E3", Failed),
        ("jump", "F1 F3", Solved),
        ("jump", "E1 D2", Failed),
        ("chain", "G1 E3 E3", Failed),
        ("closing-press", "G1 E3", type(None)),
        ("closing-press", "G1 E3 E3", Solved),
        ("closing-press", "G1 E3 C1", Failed),
        ("eight-jumps", "F6 D8 D6 D6", Failed),
        ("prompt", "E1 D2 A8", type(None)),
        ("prompt", "E1 D2 A8 C6", Solved),
    ],
)
def test_any_move_of_the_kind_will_do_and_no_other(key, presses, expected):
    device = posed("halma", key)
    device.press(presses)
    assert verdict(device) is expected


def test_the_menu_leads_through_all_lessons_and_back_to_the_untouched_game():
    device = humans("E2", "E4", "E7", game="chess", clock="5")
    before = device.save_state()
    choose(device, "Lessons", "HALMA")
    device.press("G1 E3 E")  # A wrong move, and another try.
    for _ in range(7):
        device.tick(60_000)
        press_the_solution(device)
        device.press("E")
    assert (device.view.attempt, device.save_state()) == (None, before)
    assert "last lesson" in device.view.remark("en")
    profile = device.progress.profile("", "halma")
    assert (len(profile.lessons), profile.games, profile.puzzles.count) == (7, {}, 0)


def test_a_newcomer_is_offered_the_lessons_and_goes_on_where_they_stopped():
    user = User(Handheld(game="star2", humans=2))
    user.choose("New to this? First lessons")
    assert [(each.path, each.kind) for each in user.screen.board.arrows] == [
        (("E1", "D2"), ArrowKind.BETTER)
    ]
    user.click("E1", "D2")
    user.choose("Back to the game")
    assert user.screen.caption.buttons == ()
    user.do(Command.HELP)
    user.choose("First lessons")
    assert [row.cells[1] for row in user.blocks(Table)[0].rows[:2]] == ["done", ""]
    user.choose("Start")
    assert user.screen.lcd.text == "The jump"


def test_the_terminal_has_the_lessons_and_the_progress(tmp_path):
    lines = "lessons", "E", "E1 D2", "back", "lessons", "progress"
    said = m800_here("--terminal", "--memory", tmp_path / "m.json", stdin="\n".join(lines)).stdout
    for sentence in "Press E1, then D2", "That was a step", "The step, done", "Rating for play":
        assert sentence in said


@pytest.mark.parametrize(
    ("key", "moves", "expected"),
    [
        ("queen-mate", "d1d4 e5d4", Failed),
        ("queen-mate", "d1d3 e5e6", type(None)),
        ("pawn-wins", "d3d2 e6e5 e2e4 e5e4", Failed),
        ("pawn-is-held", "e3e2 e5d4 e2d2 e4e3 d2e2 d4e4 e2e1 e4d3 e1d1 e3e2 d1e1 d3e3", Solved),
        ("pawn-is-held", "e3d2 e5f4 d2c2 e4e3 c2b2 e3e2 b2a2 e2e1q", Failed),
    ],
)
def test_an_ending_is_judged_by_its_result(key, moves, expected):
    lesson = LESSONS["chess", key]
    assert type(lesson.judge(played(lesson.start(), moves.split()))) is expected


@pytest.mark.slow
@pytest.mark.parametrize("key", [key for game, key in LESSONS if (game, key) not in DRILLS])
def test_the_hints_do_an_ending_against_full_strength(key):
    device = posed("chess", key)
    while not device.view.attempt.verdict:
        device.press("HINT")
        device.wait()
        device_of(device).play(device.view.scene.move)
        follow_prompt(device)
    assert verdict(device) is Solved
