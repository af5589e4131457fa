"""What is said to a board and when, and what happens when it stops answering."""

import pytest

from emulator.boards.drivers.driver import Battery
from emulator.boards.link import SILENCE
from firmware_sim.machine.events import Trouble
from tests.boards.rig import STEP, Rig, seated
from tests.support import Handheld


def lines_sent(rig):
    return b"".join(rig.transport.sent).decode("ascii").splitlines()


def mute(device=None, **options):
    rig = Rig("line", device, **options)
    rig.answers = False
    return rig


def test_a_move_made_while_the_cable_is_out_counts(rig):
    rig.unplug()
    rig.carry("G1 E3", 10)
    assert (rig.moves, rig.device.lcd.text) == ([], "No board")
    rig.plug_in()
    assert (rig.run(2).moves, rig.device.lcd.text) == (["g1-e3"], "G1E3")
    assert rig.troubles == [Trouble.BOARD_GONE]


@pytest.mark.parametrize("kind", ["chesslink", "reed"])
def test_play_goes_on_by_mouse_without_the_board_and_returns_to_it(solo):
    solo.unplug()
    assert solo.run().device.lcd.text == "No board"
    solo.device.press("G1")
    assert (solo.run().device.lcd.text, solo.physical.is_in_use) == ("G1", False)
    solo.device.press("E3")
    assert solo.run().device.lcd.text == "".join(solo.prompt()[:2])
    solo.plug_in()
    assert (solo.run(3).wrong, solo.physical.is_in_use) == ({"G1", "E3"}, True)


@pytest.mark.parametrize(("model", "battery"), [("bluetooth", Battery(100)), ("dgt", None)])
def test_only_a_wireless_dgt_board_is_asked_for_its_battery(model, battery):
    assert Rig(model).run().link.battery == battery


def test_the_computers_move_and_the_reply_count_while_the_cable_is_out(solo):
    solo.carry("G1 E3")
    route = solo.prompt()
    solo.unplug()
    solo.carry(f"{route[0]} {route[-1]}")
    solo.carry("E1 D1")
    solo.plug_in()
    assert solo.run(2).moves[2:] == ["e1-d1"]


@pytest.mark.parametrize("kind", ["dgt", "chesslink", "certabo", "chessnut"])
def test_a_board_that_falls_silent_is_missed_and_woken(rig):
    rig.answers = False
    assert rig.run(SILENCE + STEP).trouble is Trouble.BOARD_SILENT
    rig.answers = True
    rig.board.power_on()
    rig.run(2).carry("G1 E3")
    assert (rig.moves, rig.trouble) == (["g1-e3"], None)


@pytest.mark.parametrize("kind", ["dgt", "chesslink", "certabo", "chessnut"])
def test_a_pause_of_our_own_is_no_silence_of_the_board(rig):
    rig.now += 60
    rig.service()
    assert rig.run().troubles == []


def test_a_slow_scan_over_bluetooth_shows_no_move_that_was_not_made():
    """The piece passes over e3 just as that square is scanned, which then shows it for a pass."""
    for delay in range(10):
        rig = seated("bluetooth").run(delay * STEP)
        rig.handle("e2e3", 0.3).handle("e3e4", 2)
        assert (rig.moves, rig.device.take_beeps()) == (["e2-e4"], ["key", "key"])


def test_chesslink_lights_that_were_lost_are_sent_again():
    rig = Rig("chesslink").run()
    rig.device.press("LEGAL")
    rig.service()
    rig.transport.unread = rig.transport.unread.replace(b"F", b"E", 1)
    assert rig.run(1).lights == set()
    assert rig.run(2).lights == set(rig.device.view.scene.route)


def test_a_certabo_board_that_acknowledges_nothing_is_left_with_the_plain_pictures():
    rig = Rig("certabo")
    rig.board._light = lambda: None
    rig.run(5).device.press("LEGAL")
    assert [len(picture) for picture in rig.run(5).transport.sent] == [8, 247, 8, 8]


def test_a_dgt_change_that_was_lost_is_made_up_for():
    rig = Rig("dgt").run()
    rig.carry("G1 E3", 0)
    rig.now += 0.3
    rig.board.exchange(b"", rig.now)
    assert rig.run(2).moves == ["g1-e3"]


def test_a_plain_dgt_board_is_sent_neither_lights_nor_clock_commands():
    rig = Rig("dgt").run()
    rig.carry("E1 C4", 5)
    rig.link.close()
    assert set(b"".join(rig.transport.sent)) == {0x41, 0x42, 0x4B}


@pytest.mark.parametrize("mode", range(8))
def test_chesslink_works_in_whichever_report_mode_it_was_left(mode):
    rig = Rig("chesslink")
    rig.board.registers["02"] = mode
    rig.run().carry("G1 E3")
    assert (rig.moves, rig.board.registers) == (["g1-e3"], {"01": 20, "02": mode})


def test_certabo_is_sent_only_the_newest_picture_after_a_gap():
    rig = Rig("certabo").run(2)
    rig.transport.sent.clear()
    for _ in range(12):
        rig.device.press("LEGAL")
        rig.run(STEP)
    assert len(rig.transport.sent) == 1
    assert rig.run().lights == set(rig.device.view.scene.route)
    assert [len(picture) for picture in rig.transport.sent] == [8, 8]


@pytest.mark.parametrize("kind", ["chesslink", "certabo", "rgb", "revelation", "reed", "chessnut"])
def test_lights_go_out_at_the_end(rig):
    rig.device.press("LEGAL")
    assert rig.run(2).lights
    rig.link.close()
    rig.board.exchange(rig.transport.unread, rig.now)
    assert not rig.lights


def test_nothing_piles_up_behind_a_slow_link():
    rig = Rig("line").run()
    rig.transport.is_congested = True
    rig.transport.sent.clear()
    for _ in range(100):
        rig.receive(b"KEY LEGAL\n")
    rig.transport.is_congested = False
    lines = lines_sent(rig.run())
    assert lines[0] == f"LCD {rig.device.lcd.text}"
    assert len(lines) < 20


def test_hello_is_repeated_until_the_board_says_anything_valid():
    rig = mute().run(SILENCE + 1)
    rig.receive(b"\xff\x00booting\r\n")
    greetings = lines_sent(rig).count("HELLO")
    assert greetings >= 5
    assert rig.trouble is Trouble.BOARD_SILENT
    rig.receive(b"PRESS G1\r\n")
    assert lines_sent(rig.run(10)).count("HELLO") == greetings
    assert rig.device.lcd.text == "G1"


def test_a_mute_board_that_has_worked_is_not_called_silent_after_replugging():
    rig = mute()
    rig.receive(b"PRESS G1\n")
    rig.unplug()
    rig.run().plug_in()
    rig.answers = False
    assert rig.run(10).device.lcd.text == "G1"


def test_a_line_board_is_told_the_text_the_blinking_square_and_the_tones():
    rig = Rig("line").run()
    rig.transport.sent.clear()
    rig.receive(b"PRESS G1\nPRESS E3\nKEY DOWN\nPRESS A1\n")
    assert lines_sent(rig) == ["LCD E3G1", "LIGHT E3", *["BEEP key"] * 3, "BEEP error"]
    rig.transport.sent.clear()
    rig.receive(b"BOARD restarted\n")
    assert lines_sent(rig) == ["LCD E3G1", "LIGHT E3"]


@pytest.mark.parametrize(
    ("game", "turned", "pressed", "meant"),
    [
        ("halma", True, "B8", "G1"),
        ("classic2", False, "P16", "P16"),
        ("classic4", True, "A16", "P1"),
        ("star2", True, "E17", "M1"),
    ],
)
def test_a_line_board_presses_squares_of_every_board(game, turned, pressed, meant):
    rig = mute(Handheld(game=game, humans=2, seed=1), turned=turned)
    rig.receive(f"PRESS {pressed}\nPRESS Z99\n".encode())
    assert (rig.device.view.last_press, rig.trouble) == (meant, None)
