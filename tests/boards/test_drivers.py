"""Each protocol's bytes, however they are cut and whatever lies between them."""

import random
import tracemalloc

import pytest

from emulator.boards.drivers import (
    DRIVERS,
    Certabo,
    ChessLink,
    Chessnut,
    Dgt,
    LineProtocol,
    Revelation,
)
from emulator.boards.drivers.chesslink import command
from emulator.boards.drivers.driver import (
    Battery,
    Greeting,
    KeyPressed,
    NotUnderstood,
    PresenceScan,
    Scan,
    SquarePressed,
    TagScan,
)
from emulator.boards.squares import half_turn
from firmware_sim.games import rules_named
from firmware_sim.machine.effects import Tone
from firmware_sim.machine.events import Key
from tests.boards import examples
from tests.boards.examples import POSITION
from tests.boards.rig import HOMES, Rig, simulator
from tests.support import Handheld

LIFTED = {square: side for square, side in POSITION.items() if square != "C2"}
TWO_TAGS = TagScan({"A8": "030054fc99", "H1": "0300550043"})

STREAMS = {
    "dgt": (
        examples.DGT_VERSION
        + examples.DGT_BOARD
        + examples.DGT_CLOCK
        + examples.DGT_C2_TO_D3
        + examples.DGT_SERIAL_NUMBER,
        [Scan(POSITION), KeyPressed(Key.ESC), Scan(LIFTED), Scan({**LIFTED, "D3": POSITION["C2"]})],
    ),
    "chesslink": (
        examples.CHESSLINK_STATUS[50:]
        + examples.CHESSLINK_STATUS
        + b"".join(reply for _, _, reply in examples.CHESSLINK_EXCHANGES)
        + examples.CHESSLINK_STATUS,
        [Scan(POSITION)] * 2,
    ),
    "certabo": (
        examples.CERTABO_TAGS[-19:] + examples.CERTABO_TAGS + b"L\r\n" + examples.CERTABO_TAGS,
        [TWO_TAGS] * 2,
    ),
    "chessnut": (
        # With no checksum, a message that was cut short swallows what follows.
        bytes(38) + b"\x23\x01\x00" + examples.CHESSNUT_START + b"\x0f\x01\x02\x2a\x02\x58\x00",
        [Scan(rules_named("chess").start().pieces), Battery(88)],
    ),
    "line": (
        b"\nBOARD my board\r\nSCAN 0F07030180C0E0F0\n\r\nPRESS E1\r\nkey e\n",
        [Greeting(), PresenceScan(frozenset(HOMES)), SquarePressed("E1"), KeyPressed(Key.E)],
    ),
}


@pytest.mark.parametrize("name", STREAMS)
def test_a_stream_may_be_cut_anywhere(name):
    stream, reports = STREAMS[name]
    for cut in range(len(stream) + 1):
        driver = DRIVERS[name]()
        assert driver.decode(stream[:cut]) + driver.decode(stream[cut:]) == reports
    driver = DRIVERS[name]()
    assert [report for byte in stream for report in driver.decode(bytes([byte]))] == reports


@pytest.mark.parametrize("name", STREAMS)
def test_a_driver_recovers_from_random_bytes_and_damaged_frames(name):
    stream, reports = STREAMS[name]
    chance, driver = random.Random(name), DRIVERS[name]()
    for _ in range(200):
        damaged = bytearray(stream[: chance.randrange(1, len(stream))])
        damaged[chance.randrange(len(damaged))] = chance.randrange(256)
        driver.decode(chance.randbytes(chance.randrange(2000)) + damaged)
        assert driver.decode(stream)[-len(reports) :] == reports


@pytest.mark.parametrize("name", STREAMS)
@pytest.mark.parametrize("filler", [b"1 ", b"s.", b"\x86\x00"])
def test_an_endless_line_takes_no_memory(name, filler):
    driver, chunk = DRIVERS[name](), filler * 2048
    tracemalloc.start()
    reports = [report for _ in range(250) for report in driver.decode(chunk)]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert reports == []
    assert peak < 100 * len(chunk)


@pytest.mark.parametrize(
    "message",
    [
        "8e 00 05 40 01",  # No such field.
        "8e 00 05 00 10",  # No such piece.
        "86 00 67" + "00" * 100,  # A draughts board.
        "8f 3e 03" + "43" * 7936,  # The game memory, unasked.
        "86 00 43 00 00 93 00 05 03 0a" + "00" * 62,  # Broken off by another message.
    ],
    ids=range(5),
)
def test_dgt_skips(message):
    assert Dgt().decode(examples.DGT_BOARD + bytes.fromhex(message)) == [Scan(POSITION)]


def test_dgt_changes_wait_for_a_whole_board():
    assert Dgt().decode(examples.DGT_C2_TO_D3) == []


def test_dgt_pieces_have_kinds_and_result_markers_are_none():
    [scan] = Dgt().decode(b"\x86\x00\x43" + bytes(range(16)) + bytes(48))
    assert " ".join(map("".join, scan.pieces.values())) == "WP WR WN WB WK WQ BP BR BN BB BK BQ"


@pytest.mark.parametrize(("text", "sent", "reply"), examples.CHESSLINK_EXCHANGES)
def test_chesslink_commands_and_the_simulators_replies(text, sent, reply):
    board = simulator("chesslink")
    board.registers["02"] = 1
    assert command(text) == sent
    assert board.exchange(sent[:-1] + b"0", 0) == b""
    assert board.exchange(sent, 0) == reply


def test_chesslink_asks_for_the_status():
    assert ChessLink.poll == (bytes.fromhex("d3 b5 b3"),)


def test_chesslink_trusts_the_checksum_and_not_the_parity():
    plain = bytes(byte & 0x7F for byte in examples.CHESSLINK_STATUS)
    assert ChessLink().decode(plain) == [Scan(POSITION)]
    assert ChessLink().decode(plain.replace(b".", b"B", 1)) == []


def test_chesslink_lights():
    assert ChessLink().encode_lights(("C2",)) == [examples.CHESSLINK_LIGHT_C2]
    assert ChessLink().encode_lights(()) == [bytes.fromhex("58 b5 38")]


def test_chesslink_does_not_light_the_square_jumped_over():
    board = simulator("chesslink")
    reply = board.exchange(ChessLink().encode_lights(("F1", "D1", "D3"))[0], 0)
    assert reply.startswith(bytes.fromhex("ec b6 43"))
    assert board.lights == {"F1", "D1", "D3"}


@pytest.mark.parametrize(
    "frame",
    [
        examples.CERTABO_TAGS.replace(b" \r", b"\r"),
        examples.CERTABO_TAGS.replace(b" \r", b" L\r"),
        examples.CERTABO_TAGS.replace(b"252", b"2\n52"),
        examples.CERTABO_TAGS.replace(b"153 0 0", b"153 9 9"),
        examples.CERTABO_TAGS[1:],
        b"x" * 5000 + examples.CERTABO_TAGS,
        examples.CERTABO_TAGS.replace(b"\r", b""),
        examples.CERTABO_TAGS.replace(b" \r", b""),
        examples.CERTABO_TAGS.replace(b"252", b"2L\r\n52"),
        examples.CERTABO_TAGS.replace(b"153 ", b"153 D\r\n"),
    ],
    ids=[
        *("no last space", "L at the end", "stray LF", "noise", "no colon", "after rubbish"),
        *("lone LF", "lone LF and no space", "L in a number", "D between numbers"),
    ],
)
def test_certabo_accepts(frame):
    assert Certabo().decode(frame) == [TWO_TAGS]


@pytest.mark.parametrize("damage", [b"256", b"-1", b"x", b"", b"1 2"])
def test_certabo_drops_a_damaged_frame(damage):
    assert Certabo().decode(examples.CERTABO_TAGS.replace(b"252", damage)) == []


def test_a_presence_frame_may_end_in_a_lone_lf_but_the_start_of_a_tag_frame_is_none():
    stream = examples.CERTABO_PRESENCE.replace(b"\r", b"") * 2
    assert Certabo().decode(stream) == [PresenceScan(frozenset(POSITION))] * 2
    interrupted = examples.CERTABO_TAGS.replace(b"153 0 0 0 ", b"153 0 0 0 L\r\n")
    assert Certabo().decode(interrupted) == [TWO_TAGS]


def test_certabo_lights_in_rgb_once_the_board_has_said_d():
    driver = Certabo()
    driver.decode(examples.CERTABO_TAGS + b"D\r\n")
    expected = bytearray(b"\xff\x55" + bytes(243) + b"\r\n")
    for offset in (25, 28, 52, 55):
        expected[offset] = 0x40
    assert driver.encode_lights(("A1",)) == [expected]


def test_revelation_lights():
    commands = Revelation().encode_lights(("C2", "D3"))
    assert [each.hex() for each in commands] == ["600400404000", "600401323200", "6004012b2b00"]


def test_certabo_relatives_report_presence_but_a_cut_frame_is_not_taken_for_that():
    assert Certabo().decode(examples.CERTABO_PRESENCE) == [PresenceScan(frozenset(POSITION))]
    assert Certabo().decode(examples.CERTABO_TAGS + examples.CERTABO_PRESENCE) == [TWO_TAGS]


@pytest.mark.parametrize(
    ("squares", "picture"),
    [
        (("C2", "E4"), "00 00 00 00 10 00 04 00"),
        (("A1",), "00 00 00 00 00 00 00 01"),
        (("A8",), "01 00 00 00 00 00 00 00"),
        (("H8",), "80 00 00 00 00 00 00 00"),
        ((), "00 00 00 00 00 00 00 00"),
    ],
)
def test_certabo_lights(squares, picture):
    board = simulator("certabo")
    assert Certabo().encode_lights(squares) == [bytes.fromhex(picture)]
    board.exchange(bytes.fromhex(picture + "55 aa"), 0)
    assert board.lights == set(squares)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("PRESS: A1", "only a space may follow PRESS"),
        ("PRESS E", "one square"),
        ("PRESS E1 E2", "one square"),
        ("KEY E1", "one of START"),
        ("SCAN F07030180C0E0F0", "16 hex digits, not 15"),
        ("SCAN 0x0F07030180C0E0", "16 hex digits and nothing else"),
        ("HELLO", "must begin with"),
        ("É", "115200 baud"),
        ("x" + " " * 5000 + "PRESS E1", "at most 200 bytes"),
    ],
    ids=lambda text: text[:20],
)
def test_line_says_why_it_does_not_understand(line, cause):
    [report] = LineProtocol().decode(f"{line}\n".encode())
    assert isinstance(report, NotUnderstood)
    assert cause in report.cause("en")


def chessnut_scan(message):
    [scan] = Chessnut().decode(message)
    return scan.pieces


def test_chessnut_reads_the_start_position_either_way_round():
    start = rules_named("chess").start().pieces
    assert chessnut_scan(examples.CHESSNUT_START) == start
    assert chessnut_scan(examples.CHESSNUT_TURNED) == half_turn(start)
    assert chessnut_scan(b"\x01\x22" + examples.CHESSNUT_START[2:-2]) == start


def test_the_chessnut_simulator_sends_the_documented_bytes():
    board = Rig("chessnut", Handheld(game="chess", humans=2)).board
    assert board.exchange(b"", 0) == b""
    assert board.exchange(b"\x21\x01\x00", 0x5791B0) == b"\x23\x01\x00" + examples.CHESSNUT_START


@pytest.mark.parametrize(
    ("squares", "ranks"), [(("E2", "E4"), "00 00 00 00 08 00 08 00"), (("C3",), "0000000000200000")]
)
def test_chessnut_lights(squares, ranks):
    board, message = simulator("chessnut"), bytes.fromhex(f"0a08 {ranks}")
    assert Chessnut().encode_lights(squares) == [message]
    board.exchange(message, 0)
    assert board.lights == set(squares)


@pytest.mark.parametrize(
    ("message", "battery"),
    [("2a025800", Battery(88)), ("2a026401", Battery(100, True)), ("2a02d800", Battery(88, True))],
)
def test_chessnut_battery(message, battery):
    assert Chessnut().decode_replies(bytes.fromhex(message)) == [battery]


def test_a_chessnut_answer_may_come_between_the_fragments_of_a_position():
    driver, position = Chessnut(), examples.CHESSNUT_START
    assert driver.decode(position[:20]) == []
    assert driver.decode_replies(b"\x2a\x02\x58\x00") == [Battery(88)]
    assert driver.decode(position[20:]) == [Scan(chessnut_scan(position))]


def test_chessnut_drops_a_position_with_a_code_that_is_no_piece():
    assert Chessnut().decode(examples.CHESSNUT_START.replace(b"\x58", b"\x5d")) == []


def test_line_speaks_ascii():
    assert LineProtocol().encode_text("Zurück") == b"LCD Zuruck\n"
    assert LineProtocol().encode_lights(()) == [b"LIGHT\n"]
    assert LineProtocol().encode_tone(Tone.ERROR) == b"BEEP error\n"
