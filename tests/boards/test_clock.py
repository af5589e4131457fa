"""A DGT 3000 on a DGT board."""

import pytest

from emulator.boards.drivers.dgt_clock import DgtClock
from emulator.boards.drivers.driver import ClockFace
from firmware_sim.machine.events import Key
from tests.boards import examples
from tests.boards.rig import seated

VERSION, ACCEPTED, _ = (examples.DGT_CLOCK[start + 3 : start + 10] for start in (0, 10, 20))


def clock_commands(rig):
    return [data[3] for data in rig.transport.sent if data[0] == 0x2B]


def introduced():
    clock = DgtClock()
    assert clock.encode(ClockFace(), 0).hex(" ") == "2b 03 03 09 00"
    clock.decode(VERSION)
    return clock


def test_the_bytes_are_those_that_other_programs_send():
    clock = introduced()
    assert (
        clock.encode(ClockFace("c2-d3"), 0).hex(" ") == "2b 0c 03 0c 63 32 2d 64 33 20 20 20 00 00"
    )
    times = ClockFace("", (3723, 59), running=1)
    assert clock.encode(times, 1) == b""
    clock.decode(ACCEPTED)
    assert clock.encode(times, 1).hex(" ") == "2b 0a 03 0a 01 02 03 00 00 3b 02 00"
    clock.decode(ACCEPTED)
    assert clock.encode(times, 1).hex(" ") == "2b 03 03 03 00"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Players 2", "Players2"),
        ("Contrast 6", "Contras6"),
        ("HALMA 2x19", "HALM2x19"),
        ("Züge zeigen", "Zugezeig"),
        ("1/2:1/2", "1/2:1/2 "),
    ],
)
def test_a_long_line_is_fitted_to_eight_places(text, shown):
    assert introduced().encode(ClockFace(text), 0)[4:12] == shown.encode()


def test_it_shows_the_running_times_and_the_computers_move():
    rig = seated("dgt", humans=1, clocks="5+3", clock=True)
    rig.computer.script.append("e7-e5")
    commands = len(clock_commands(rig))
    assert rig.run(60).board.text in ("4:00 5:00", "3:59 5:00")
    assert len(clock_commands(rig)) == commands
    assert rig.handle("e2e4").run(10).board.text == "E7E5"
    assert rig.handle("e7e5").board.text in ("4:01 5:03", "4:00 5:03")


def test_white_has_the_right_half_on_a_turned_board():
    assert seated("dgt", clocks="5", clock=True, lies_turned=True).run(9).board.text == "5:00 4:50"


def test_its_five_buttons_work_the_menu():
    rig = seated("dgt", clock=True)
    shown = []
    for key in (Key.START, Key.DOWN, Key.E, Key.UP, Key.ESC, Key.E, Key.DOWN, Key.E):
        rig.press_key(key)
        shown.append(rig.run(0.5).board.text)
    assert shown[:-1] == ["New Game", "Level", "Level 3", "Level 2", "Level", "Level 3", "Level 4"]
    assert (shown[-1], rig.device.view.settings.level) == ("5:00 5:00", 4)


def test_a_clock_that_stops_answering_holds_nothing_up_and_is_given_up():
    rig = seated("dgt", clocks="5", clock=True)
    rig.board.clock.obey = lambda command, now: None
    rig.board.clock.state = lambda now: bytes(7)
    rig.transport.sent.clear()
    assert rig.handle("e2e4 e7e5").moves == ["e2-e4", "e7-e5"]
    assert len(clock_commands(rig.run(20))) == 3


def test_a_clock_may_be_plugged_in_later_and_gets_its_display_back():
    rig = seated("dgt")
    rig.device.press("START")
    rig.board.clock = seated("dgt", clock=True).board.clock
    assert rig.run().board.text == "New Game"
    rig.link.close()
    rig.board.exchange(rig.transport.unread, rig.now)
    assert rig.board.text == "5:00 5:00"


def test_a_clock_that_refuses_to_be_set_is_asked_once_and_gets_its_display_back():
    rig = seated("dgt", humans=1, clocks="5", clock=True)
    rig.board.clock.mode = 1
    rig.computer.script.append("e7-e5")
    rig.transport.sent.clear()
    assert rig.handle("e2e4").run(2).board.text == "E7E5"
    assert ":" in rig.handle("e7e5").run(20).board.text
    assert clock_commands(rig).count(0x0A) == 1
    assert "mode 23" in rig.link.driver.advice("en")
