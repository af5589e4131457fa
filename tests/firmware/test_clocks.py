"""The clocks, through presses and virtual time."""

import json
from contextlib import closing

import pytest

from emulator import MalformedError
from emulator.app.captions import caption
from emulator.device.glyphs import CLOCK_DIGITS, SIDE_SYMBOLS
from emulator.device.memory import Memory
from firmware_sim.core.time_control import TimeControl
from firmware_sim.games import NAMES, rules_named
from tests.support import (
    Handheld,
    assert_refused,
    choose,
    follow_prompt,
    humans,
    m800_here,
    run_here,
    scroll_to,
)


def blitz(*presses, **options):
    return humans(*presses, **{"game": "chess", "clock": "1+2", **options})


@pytest.mark.parametrize(
    ("typed", "start", "increment"),
    [
        ("5", 300_000, 0),
        (" 5 + 3 ", 300_000, 3000),
        ("3|2", 180_000, 2000),
        ("0,5+0.1", 30_000, 100),
        ("2s+20ms", 2000, 20),
        ("10 Min", 600_000, 0),
    ],
)
def test_a_clock_as_people_type_it(typed, start, increment):
    control = TimeControl.parse(typed)
    assert control == (start, increment) == TimeControl.parse(str(control))


@pytest.mark.parametrize("typed", ["", "-5", "5+", "0+3", "600", "5:00", "nan"])
def test_a_bad_clock_is_refused(typed):
    with pytest.raises(MalformedError, match="a clock"):
        Handheld(clock=typed)


@pytest.mark.parametrize("name", NAMES)
def test_every_game_of_two_sides_takes_clocks(name):
    if len(rules_named(name).sides) > 2:
        with pytest.raises(MalformedError, match="two sides"):
            humans(game=name, clock="5")
        return
    device = humans(game=name)
    plain = device.lcd.dots
    choose(device, "Clock", "2 min")
    device.tick(1500)
    assert (device.clocks[device.turn], max(device.clocks.values())) == (118_500, 120_000)
    added = sum(len(CLOCK_DIGITS[character]) for character in "1:59" + "2:00")
    added += sum(len(SIDE_SYMBOLS[side]) for side in rules_named(name).sides)
    board_before, board_after = (sum(map(sum, dots[:72])) for dots in (plain, device.lcd.dots))
    assert board_after == board_before + added  # They cover nothing.


def test_chess_asks_for_the_clock_and_remembers_it_for_chess_alone():
    device = humans()
    choose(device, "New Game", "CHESS")
    assert device.lcd.text == "Clock off"
    scroll_to(device, "5+3")
    device = Handheld(state=device.save_state())
    device.press("E")
    assert device.clocks == {"W": 300_000, "B": 300_000}
    choose(device, "New Game", "HALMA")
    assert device.clocks is None
    choose(device, "New Game", "CHESS")
    assert device.lcd.text == "5+3"


def test_only_deciding_is_charged():
    device = blitz(position="r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1")
    for presses, charged in [(["E1"], 1), (["START"], 0), (["START"], 1), (["G1"], 1)]:
        before = device.clocks["W"]
        device.press(*presses)
        device.tick(1000)
        assert before - device.clocks["W"] == 1000 * charged
    device.press("H1", "F1")
    device.tick(500)
    assert device.clocks == {"W": 59_000, "B": 59_500}


def test_take_back_and_replay_restore_the_times():
    device, seen = blitz(), []
    for move in (("E2", "E4"), ("E7", "E5"), ("G1", "F3")):
        seen.append(device.clocks)
        device.tick(7000)
        device.press(*move)
    last = device.clocks
    device = Handheld(state=device.save_state())
    for times in reversed(seen):
        device.press("DOWN", "E")
        assert device.clocks == times
    device.press(*["UP", "E"] * 3)
    assert device.clocks == last == {"W": 50_000, "B": 55_000}


@pytest.mark.parametrize("by_menu", [False, True])
def test_a_fallen_flag_loses_and_the_game_can_go_on(by_menu):
    device = blitz("E2", "E4", "E7")
    device.tick(59_999)
    assert device.result is None
    device.tick(1)
    assert (device.result, device.lcd.text, device.take_beeps()) == ("W", "1:0", ["end"])
    assert "out of time" in caption(device.view)
    assert "without clocks" in caption(device.view)
    device = Handheld(state=device.save_state())
    choose(device, "Play on") if by_menu else device.press("DOWN")
    assert (device.result, device.clocks, device.move("E7", "E5")) == (None, None, True)


def test_a_game_lost_on_time_is_recorded_and_can_be_stepped_through():
    device = blitz("E2", "E4")
    device.tick(60_000)
    record = device.save_record()
    assert '[Termination "time forfeit"]' in record
    device.load_record(record)
    assert (device.result, device.clocks) == ("W", None)
    device.press("DOWN")
    assert device.lcd.text == "E4E2"


def test_a_fallen_flag_draws_against_a_bare_king():
    device = blitz(position="k7/8/8/8/8/8/7P/7K w - - 0 1")
    device.tick(60_000)
    assert (device.result, device.lcd.text) == ("draw", "1/2:1/2")


def test_no_clock_runs_while_a_finished_game_is_stepped_through():
    device = blitz("F2", "F3", "E7", "E5", "G2", "G4", "D8", "H4", "DOWN", "E")
    device.tick(10**6)
    device.press("UP", "E")
    assert "mate" in caption(device.view).lower()


def test_the_computer_never_loses_on_time():
    with Handheld(level=10, clock="1", seed=1) as device:
        device.prepare_engine()
        device.move("G1", "E3")
        device.tick(10**9)
        assert follow_prompt(device)
        assert (device.result, device.turn) == (None, "W")
        assert device.clocks["B"] > 0


def test_the_view_changes_once_a_second():
    device = blitz()
    view = device.view
    device.tick(999)
    assert device.view is view
    device.tick(1)
    assert (device.view.clocks["W"], device.view.running_clock) == (59_000, "W")


def test_the_memory_is_written_seldom_and_on_closing(tmp_path):
    path = tmp_path / "memory.json"
    with (
        closing(Memory(path, pytest.fail)) as memory,
        Handheld(clock="5", memory=memory) as device,
    ):
        saved = set()
        for _ in range(250):
            device.tick(100)
            saved.add(path.read_text())
    assert len(saved) == 3
    assert Handheld(state=path.read_text(), clock="5+0").clocks["W"] == 275_000


@pytest.mark.parametrize(
    "damage", [{"left": {"W": 1}}, {"left": {"W": -1, "B": 1}}, {"control": [0, 0]}]
)
def test_impossible_clocks_in_a_memory_are_refused(damage):
    state = json.loads(blitz().save_state())
    state["firmware"]["clocks"] |= damage
    with pytest.raises(MalformedError, match="impossible"):
        Handheld(state=json.dumps(state))


def test_a_script_sees_the_clocks():
    lines = run_here("--game=chess", "--humans=2", "--clock=5+3", stdin="wait 1000 e2 e4")
    assert [line["clocks"]["W"] for line in lines] == [300_000, 302_000]
    assert_refused(m800_here("run", "--clock=soon"), "a clock is")
