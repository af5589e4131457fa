"""Puzzles on the bare device, by presses and prompts."""

from contextlib import closing
from random import Random

import pytest

from emulator.device.memory import Memory
from emulator.progress.entries import Mistake, Task
from emulator.progress.profile import PAUSES
from emulator.puzzles.library import MINED, SOLVED, shipped
from emulator.puzzles.themes import themes_for
from firmware_sim.core.texts import LINE_LENGTH, languages
from firmware_sim.games import NAMES
from firmware_sim.machine.scene import Situation
from tests.boards.rig import Rig
from tests.puzzles.examples import BACK_RANK, FORK, HEADING, TWO_TAKERS, answer, posing, solve
from tests.support import Handheld, buzzes, choose, humans


def verdict(device):
    return device.view.scene.subject("en")


def profile(device, game="chess"):
    return device.progress.profile("", game)


def open_puzzles(device):
    choose(device, "Puzzles")
    device.press("E")
    return device.view.attempt.problem


@pytest.mark.parametrize("game", NAMES)
def test_the_menu_leads_from_every_game_to_a_puzzle_and_back(game):
    device = humans(game=game, language="en")
    device.play(device.legal_moves[0])
    device.press("START", "START")
    before = device.save_state()
    puzzle = open_puzzles(device)
    assert puzzle.rules.name == game or game not in MINED + SOLVED
    assert solve(device) == "SOLVED"
    assert profile(device, puzzle.rules.name).puzzles.scores == [1]
    device.press("ESC")
    assert (device.view.attempt, device.save_state()) == (None, before)


def test_the_reply_is_prompted_and_the_point_is_named(tmp_path):
    device = posing(tmp_path, HEADING + FORK)
    assert (device.lcd.text, device.turn) == ("BEST MOVE", "B")
    device.press("G3", "E2")
    assert (device.lcd.text, device.lcd.blinking) == ("G1H1", "G1")
    device.press("G1", "H1", "E2", "D4")
    assert device.lcd.text == "SOLVED"
    assert "Ne2+, which forks the king and the queen" in verdict(device)
    device.press("E")
    assert (device.lcd.text, device.view.attempt) == ("NO MORE", None)


def test_a_wrong_move_is_refuted_and_tried_again_but_stays_failed(tmp_path):
    device = posing(tmp_path, HEADING + FORK)
    start = device.position
    assert answer(device, "g3h1") == "WRONG"
    assert verdict(device) == "Nh1 leaves the knight to the king on g1."
    device.press("UP", "E")
    assert device.moves[-1] == "g1h1"
    device.press("E")
    assert device.position == start
    assert buzzes(device, "UP")
    assert buzzes(device, "DOWN")
    assert solve(device) == "SOLVED"
    assert profile(device).puzzles.scores == [0]


@pytest.mark.parametrize(("row", "other"), [(BACK_RANK, "e1e8"), (TWO_TAKERS, "d1d5")])
def test_an_equally_good_move_is_accepted(tmp_path, row, other):
    device = posing(tmp_path, HEADING + row)
    assert answer(device, other) == "SOLVED"
    assert profile(device).puzzles.scores == [1]


def test_hints_give_the_idea_the_piece_and_the_move_and_cost_the_point(tmp_path):
    device = posing(tmp_path, HEADING + FORK)
    device.press("HINT")
    assert "fork" in device.view.remark("en")
    assert [device.press("HINT") or device.lcd.text for _ in range(2)] == ["G3", "G3E2"]
    assert solve(device) == "SOLVED"
    assert profile(device).puzzles.scores == [0]


def test_a_search_and_the_clocks_wait_and_settings_carry_over():
    device = Handheld(game="chess", seed=1, clock="5", language="en")
    device.play("a2a3")
    expected, clocks = Handheld(state=device.save_state()), device.clocks
    open_puzzles(device)
    device.tick(60_000)
    choose(device, "Sound", "Sound off")
    choose(device, "Back to game")
    assert (device.clocks, device.view.settings.sound) == (clocks, False)
    for each in (device, expected):
        each.wait()
    assert device.view.scene.move == expected.view.scene.move is not None


def test_the_memory_and_the_archive_keep_the_game_and_never_a_puzzle(tmp_path):
    with closing(Memory(tmp_path / "memory.json", pytest.fail)) as memory:
        device = posing(tmp_path, HEADING + BACK_RANK, memory=memory, humans=2)
        game = device.save_record()
        assert solve(device) == "SOLVED"
        assert device.save_record() == game
        assert Handheld(state=device.save_state()).view.game == "halma"
        device.close()
    assert not memory.archive_folder.exists()


def test_the_next_puzzle_follows_the_rating():
    device = humans(game="chess", language="en")
    first = open_puzzles(device).source
    for _ in range(6):
        solve(device)
        device.press("E")
    assert abs(first.rating - 800) < 150
    assert device.view.attempt.problem.source.rating > first.rating + 300


def test_a_failed_puzzle_comes_back_after_its_pause():
    device = humans(language="en")
    device.progress.now = lambda: 0
    failed = open_puzzles(device).source
    device.press("HINT")
    choose(device, "Next one")
    assert device.view.attempt.problem.source != failed
    device.progress.now = lambda: PAUSES[0]
    choose(device, "Next one")
    assert device.view.attempt.problem.source == failed


def test_an_own_blunder_comes_back_and_any_sound_move_mends_it():
    position = "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2"
    task = Task("own", position, ("e2e4", "g8f6"), themes=("allows-mate",), blunder="g2g4")
    device = humans(language="en")
    device.progress.now = lambda: 0
    device.progress.note_mistakes("", "chess", [Mistake("own", "allows-mate", 50, task)])
    device.progress.now = lambda: PAUSES[0]
    device.pose(device.puzzles.course("chess", themes_for(["allows-mate"])))
    assert device.view.remark("en") == "You played g4 here. Find a better move for White."
    assert answer(device, "g2g4") == "WRONG"
    assert "Qh4#" in verdict(device)
    device.press("E")
    assert answer(device, "b1c3") == "SOLVED"
    device.press("E")
    assert "mate" in device.view.attempt.problem.source.themes


def test_every_stored_way_to_win_is_accepted():
    device = humans(language="en")
    course = device.puzzles.course("halma")
    task = next(each for each in shipped("halma") if each.analysis.others and len(each.moves) > 2)
    course._fresh = lambda rules: [task]
    for way in task.analysis.others:
        device.pose(course)
        assert answer(device, *way[::2]) == "SOLVED"


def test_a_board_shows_what_to_set_up_and_takes_a_wrong_move_back(tmp_path):
    device = posing(tmp_path, HEADING + BACK_RANK, game="chess")
    rig = Rig("chessnut", device)
    device._device._worker = humans()._device._worker
    rig.run(3)
    assert {"A2", "B6", "G8"} <= rig.wrong == rig.lights
    rig.arrange(device.view.position.pieces)
    rig.run(1).handle("a1a2")
    device.wait()
    assert (rig.trouble, device.lcd.text) == (None, "WRONG")
    rig.handle("a2a1").run(2)
    assert device.view.scene.situation is Situation.CHOOSE_PIECE
    rig.handle("a1a8")
    assert device.lcd.text == "SOLVED"
    assert device.game.moves == []


@pytest.mark.parametrize("language", languages())
def test_the_display_can_draw_every_word(tmp_path, language):
    device = posing(tmp_path, HEADING + FORK, language=language)
    presses = "HINT G3 H1 E G3 E2 E E2 D4 START DOWN DOWN DOWN UP UP UP E START UP E"
    for press in presses.split():
        device.press(press)
        device.wait()
        assert len(device.lcd.text) <= LINE_LENGTH
        assert any(map(any, device.lcd.dots))


@pytest.mark.parametrize("game", ["halma", "reversi", "nim", "checkers"])
def test_no_presses_harm_the_waiting_game(game):
    device, chance = humans(game=game, language="en"), Random(game)
    device.play(device.legal_moves[0])
    record, keys = device.save_record(), ["UP", "DOWN", "E", "E", "ESC", "HINT", "SWAP", "LEGAL"]
    for _ in range(150):
        if not device.view.attempt:
            open_puzzles(device)
        if device.view.is_entering and chance.random() < 0.3:
            device.play(chance.choice(device.legal_moves))
        else:
            device.press(
                chance.choice([*keys, "START", chance.choice([*device.view.board.points])])
            )
        if chance.random() < 0.5:
            device.wait()
        device.change_setting("language", "en")
    assert device.save_record() == record


def test_a_memory_with_the_list_of_puzzles_open_comes_back():
    device = humans(game="chess", language="en")
    choose(device, "Puzzles")
    device.press("UP")
    again = Handheld(state=device.save_state())
    assert (device.lcd.text, again.lcd.text, again.view.game) == ("CHECKERS", "Puzzles", "chess")
