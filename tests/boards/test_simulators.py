"""The simulators answer as the makers' documents say, also to what only other programs send."""

from itertools import pairwise

import pytest

from emulator.boards.drivers import Certabo
from emulator.boards.drivers.chesslink import command
from emulator.boards.simulators.simulator import SimulatedPiece
from firmware_sim.core.board import Side
from tests.boards import examples
from tests.boards.rig import Rig, simulator

PAWN = SimulatedPiece(Side.WHITE, "P", 0)


@pytest.mark.parametrize(
    "other_command",
    ["", "60 04 00 40 40 00", "2b 0c 03 0c 40 42 44 40 42 44 40 40 00 00"],
    ids=["none", "lights off", "clock text"],
)
def test_dgt_reports_changes_and_does_not_obey_a_commands_data(other_command):
    board = simulator("dgt")
    board.pieces["C2"] = PAWN
    heard = bytes.fromhex(f"44 {other_command}")
    assert b"".join(board.exchange(bytes([byte]), 0) for byte in heard) == b""
    del board.pieces["C2"]
    lifted = board.exchange(b"", 1)
    board.pieces["D3"] = PAWN
    assert lifted + board.exchange(b"", 2) == examples.DGT_C2_TO_D3


def test_dgt_answers_every_question():
    board = simulator("dgt")
    assert board.exchange(b"\x4d\x45", 0) == examples.DGT_VERSION + examples.DGT_SERIAL_NUMBER
    for question, answer in {
        0x41: "8d000a",
        0x46: "900005",
        0x4C: "a0000c",
        0x55: "a2000d",
    }.items():
        message = board.exchange(bytes([question]), 0)
        assert (message[:3].hex(), len(message)) == (answer, message[2])


def test_the_dgt_clock_acknowledges_as_a_real_one():
    rig = Rig("dgt", clock=True)
    rig.board.exchange(b"\x4b", 0)
    said = rig.board.exchange(
        bytes.fromhex("2b 03 03 09 00  2b 0c 03 0c" + " 20" * 8 + " 00 00"), 0
    )
    rig.press_key(rig.board.keys[0])
    assert said + rig.board.exchange(b"", 0) == examples.DGT_CLOCK


def reports_in_a_second(board, start):
    said = b"".join(board.exchange(b"", start + step / 1000) for step in range(1, 1000))
    return len(said) // 67


@pytest.mark.parametrize(
    ("settings", "reports"),
    [("W010F", 32), ("W0101", 24), ("W0201", 0), ("W0202 W0332", 4), ("W0203", 0)],
)
def test_chesslink_reports_as_its_registers_say(settings, reports):
    board = simulator("chesslink")
    board.exchange(b"".join(map(command, settings.split())), 0)
    assert reports_in_a_second(board, 0) == reports


def test_chesslink_pauses_after_a_reset():
    board = simulator("chesslink")
    board.exchange(command("T"), 0)
    assert [reports_in_a_second(board, second) for second in range(4)] == [0, 0, 0, 25]


def test_certabo_frames_are_as_noisy_and_untidy_as_real_ones():
    board, driver = simulator("certabo"), Certabo()
    frames = [board.exchange(bytes(8), second) for second in range(40)]
    scans = [scan.tags for scan in driver.decode(b"".join(frames))]
    assert len(scans) == len(frames)
    assert all(0.15 < len(tags) / 64 < 0.39 for tags in scans)
    assert not any(before.keys() & after.keys() for before, after in pairwise(scans))
    assert {frame.endswith(b" \n") for frame in frames} == {True, False}
    assert {frame.startswith(b"L") for frame in frames} == {True, False}
