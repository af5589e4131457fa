"""Finding, opening, losing and finding again. No test here touches a real serial device."""

import errno
import socket
import sys
import tempfile
import threading
import time
from contextlib import closing, contextmanager
from dataclasses import replace
from types import SimpleNamespace

import pytest
import serial
from click.testing import CliRunner
from serial.tools.list_ports_common import ListPortInfo

from emulator import MalformedError
from emulator.boards import link
from emulator.boards.connection import Connection
from emulator.boards.discovery import locate
from emulator.boards.drivers import detection
from emulator.boards.transports import serial_ports, serial_transport
from emulator.boards.transports.serial_ports import open_port
from emulator.boards.transports.serial_transport import SerialTransport
from emulator.boards.transports.transport import TransportError
from emulator.cli.ports import ports as ports_command
from emulator.device.memory_format import BoardAddress, Bus
from firmware_sim.games import rules_named
from tests.boards.live import FrontEnd, front_end
from tests.boards.rig import protocol, simulator
from tests.support import PATIENCE, Handheld, eventually, needs_pseudo_terminals

WINDOWS_BLUETOOTH = r"BTHENUM\{00001101-0000-1000-8000-00805F9B34FB}_LOCALMFG&0002\7&1&0&%s_C0"


def listed(name, usb=None, serial_number=None, hwid="n/a", location="1-1"):
    port = ListPortInfo(str(name), skip_link_detection=True)
    port.vid, port.pid = usb or (None, None)
    port.serial_number, port.hwid, port.location = serial_number, hwid, location
    return port


@pytest.fixture(autouse=True)
def plugged(monkeypatch, tmp_path):
    """The ports that the system lists. No simulator is running, and waits are short."""
    plugged = []
    lister = SimpleNamespace(comports=lambda: list(plugged))  # Wine cannot import the real one.
    monkeypatch.setitem(sys.modules, "serial.tools.list_ports", lister)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(serial_transport, "RETRY_INTERVAL", 0.02)
    return plugged


@pytest.fixture
def cable(tmp_path):
    module = pytest.importorskip("emulator.boards.simulators.pseudo_terminal")
    return lambda name="port": closing(module.PseudoTerminal(tmp_path / name))


def two_players():
    return Handheld(humans=2, language="en")


# Listing and choosing


def test_ports_are_listed_likeliest_first_and_then_by_number(plugged):
    plugged += [listed("COM1"), listed("COM10", (1, 2)), listed("COM9", (1, 2))]
    plugged += [listed("COM12", (0x045B, 0x8111))]
    assert CliRunner().invoke(ports_command).output.splitlines() == [
        "COM12  USB 045b:8111, perhaps dgt",
        "COM9   USB 0001:0002",
        "COM10  USB 0001:0002",
        "COM1",
    ]


def test_without_ports_there_is_advice(plugged):
    plugged.append(listed("COM1"))
    assert "brltty" in CliRunner().invoke(ports_command).output
    with pytest.raises(TransportError, match="brltty"):
        locate("dgt", None)


def test_one_candidate_is_taken_whatever_its_id_but_none_of_two(plugged):
    plugged += [listed("COM1"), listed("COM7", (1, 2))]
    assert locate("dgt", None).port == "COM7"
    plugged.append(listed("COM8", (0x0403, 0x6001)))
    with pytest.raises(TransportError, match="COM8 or COM7; choose one with --port"):
        locate("dgt", None)


def test_a_lone_bluetooth_port_on_windows_is_taken_but_a_cable_comes_first(plugged):
    plugged += [listed("COM1"), listed("COM4", hwid=WINDOWS_BLUETOOTH % ("0" * 12))]
    plugged.append(listed("COM5", hwid=WINDOWS_BLUETOOTH % "0006664E1234"))
    assert locate("dgt", None).port == "COM5"
    plugged.append(listed("COM7", (1, 2)))
    assert locate("dgt", None).port == "COM7"


def test_auto_never_takes_a_port_that_was_not_named(plugged):
    plugged.append(listed("COM7", (0x045B, 0x8111)))
    with pytest.raises(MalformedError, match="only a port that is named"):
        locate(None, None)


# Opening


def failing_with(monkeypatch, error):
    opened = []

    def serial_for_url(name, *arguments, **settings):
        opened.append(name)
        raise error

    monkeypatch.setattr(serial, "serial_for_url", serial_for_url)
    return opened


@needs_pseudo_terminals
def test_no_permission_names_the_ports_own_group(monkeypatch):
    failing_with(monkeypatch, serial.SerialException(errno.EACCES, "denied"))
    monkeypatch.setattr(serial_ports.Path, "group", lambda path: "uucp")
    with pytest.raises(TransportError, match=r"no permission .* uucp .* log in again") as caught:
        open_port("port", 9600)
    assert "sudo" not in str(caught.value)


@pytest.mark.parametrize(
    ("cause", "message"), [("FileNotFoundError(2)", "no port"), ("PermissionError(13)", "busy")]
)
def test_windows_names_pass_unchanged_and_its_errors_are_understood(monkeypatch, cause, message):
    opened = failing_with(monkeypatch, serial.SerialException(f"could not open port: {cause}"))
    with pytest.raises(TransportError, match=message):
        open_port(r"\\.\COM10", 9600)
    assert opened == [r"\\.\COM10"]


def test_an_unknown_kind_of_url_is_bad_input():
    with pytest.raises(MalformedError, match="cannot use --port"):
        open_port("nonsense://", 9600)


def test_a_file_is_no_port(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(TransportError, match="as a serial port"):
        open_port(str(tmp_path / "file"), 9600)


def test_a_port_in_use_is_busy_and_opens_again_afterwards(cable, tmp_path):
    name = str(tmp_path / "port")
    with cable():
        with open_port(name, 38400), pytest.raises(TransportError, match="busy"):
            open_port(name, 38400)
        with open_port(name, 38400) as port:
            assert port.parity == serial.PARITY_NONE


def test_a_port_that_comes_back_while_the_transport_closes_is_released(monkeypatch):
    fresh = serial.serial_for_url("loop://", timeout=0.01)
    opening, closed = threading.Event(), threading.Event()

    def open_slowly(name, baud_rate):
        opening.set()
        closed.wait(PATIENCE)
        return fresh

    monkeypatch.setattr(serial_transport, "open_port", open_slowly)
    transport = SerialTransport(BoardAddress(Bus.SERIAL, "loop://", kind="line"), is_chosen=True)
    assert opening.wait(PATIENCE)
    transport.close()
    closed.set()
    eventually(lambda: not fresh.is_open)


def test_a_board_that_does_not_read_blocks_neither_the_caller_nor_its_own_news(cable, tmp_path):
    address = BoardAddress(Bus.SERIAL, str(tmp_path / "port"), kind="dgt")
    with (
        cable() as board,
        closing(SerialTransport(address, is_chosen=True, must_open=True)) as port,
    ):
        port.send(bytes(1_000_000))
        port.send(b"more")
        board.write(b"!")
        eventually(lambda: b"!" in port.receive())
        assert port.is_congested


# Losing and finding again


def test_a_pulled_cable_is_shown_and_plugging_in_goes_on(cable, tmp_path):
    first = cable()
    with front_end(two_players(), "line", tmp_path / "port") as host:
        with first as board:
            board.write(b"PRESS G1\n")
            host.until_text("G1")
        host.until_text("No board")
        with cable() as board:
            host.until(lambda: b"LCD G1\n" in board.read())
            board.write(b"PRESS E3\n")
            host.until_text("G1E3")
    assert "another program" in host.warnings[0]("en")


def test_a_socket_that_falls_silent_is_opened_again(monkeypatch):
    """As when its bridge restarts: the old connection is never closed."""
    monkeypatch.setattr(link, "SILENCE", 0.5)
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"socket://127.0.0.1:{server.getsockname()[1]}"
        with front_end(two_players(), "line", url) as host, server.accept()[0] as first:
            first.sendall(b"BOARD bridge\nPRESS G1\n")
            host.until_text("G1")
            host.until_text("Board silent")
            server.settimeout(PATIENCE)
            with server.accept()[0] as second:
                host.until_text("G1E3", lambda: host.board.link.is_silent and press_e3(second))


def press_e3(board):
    board.sendall(b"BOARD bridge\nPRESS E3\n")
    time.sleep(0.2)


# Finding out the kind


@pytest.fixture
def quick_probes(monkeypatch):
    probes = tuple(probe._replace(seconds=0.3) for probe in detection.PROBES)
    monkeypatch.setattr(serial_transport, "PROBES", probes)


@pytest.mark.parametrize("model", ["dgt", "chesslink", "certabo", "sentio", "reed", "chessnut"])
def test_auto_waits_for_its_port_and_finds_out_the_kind(model, cable, quick_probes, tmp_path):
    board, heard = simulator(model), bytearray()
    if model == "chesslink":
        board.registers["02"] = 1  # It speaks only when asked.
    with front_end(two_players(), "auto", tmp_path / "port") as host:
        assert host.device.lcd.text == "No board"
        with cable() as port:

            def act():
                heard.extend(data := port.read())
                port.write(board.exchange(data, time.monotonic()))

            host.until(lambda: host.board.link.latest_scan, act)
    assert host.device.preferences.board.kind == protocol(model)
    if model == "dgt":  # Nothing that is meant for another board has reached it.
        assert set(heard) == {0x4D, 0x41, 0x42, 0x4B}


def test_a_device_that_is_no_board_is_soon_left_in_peace(cable, monkeypatch, tmp_path):
    probes = tuple(probe._replace(seconds=0.01) for probe in detection.PROBES)
    monkeypatch.setattr(serial_transport, "PROBES", probes)
    with cable() as printer, front_end(two_players(), "auto", tmp_path / "port") as host:
        host.until(lambda: host.warnings, lambda: printer.write(b"ok\n"))
        assert "no board answers" in host.warnings[0]("en")
        assert printer.read() == b"".join(probe.question for probe in probes) * 2
        printer.write(b"PRESS G1\n")
        host.until_text("G1")


# Remembering


@contextmanager
def remembering(address):
    device = two_players()
    device.preferences = replace(device.preferences, board=address)
    with device, closing(Connection(device)) as connection:
        connection.connect_remembered()
        yield FrontEnd(device, connection, [])


@pytest.fixture
def as_usb(monkeypatch):
    """Pseudo-terminals pass for the listed USB devices."""
    monkeypatch.setattr(serial_ports, "_PSEUDO_TERMINAL", SimpleNamespace(fullmatch=lambda _: None))


def test_a_remembered_board_is_found_under_another_name_and_its_old_one_is_left_alone(
    cable, plugged, as_usb
):
    with cable("usb0") as printer, cable("usb1") as board:
        plugged.append(listed(printer.path, (1, 2), "other"))
        known = BoardAddress(Bus.SERIAL, printer.path, kind="line", identity="usb 0001:0002 #A7")
        with remembering(known) as host:
            several_retries = time.monotonic() + 0.2
            host.until(lambda: time.monotonic() > several_retries)
            assert (host.device.lcd.text, host.board.link.is_up) == ("HALMA", False)
            plugged.append(listed(board.path, (1, 2), "A7"))
            host.until(lambda: b"HELLO" in board.read())
        assert printer.read() == b""


@pytest.mark.parametrize("first_words", [b"BOARD m800 Uno\n", b"start\nMarlin 2.1\n"])
def test_a_chip_without_a_serial_number_must_speak_before_it_is_written_to(
    first_words, cable, plugged, as_usb, monkeypatch
):
    monkeypatch.setattr(serial_transport, "LISTENING_TIME", 0.5)
    with cable() as other:
        plugged.append(listed(other.path, (0x1A86, 0x7523)))
        known = BoardAddress(Bus.SERIAL, other.path, kind="line", identity="usb 1a86:7523 @1-1")
        with remembering(known) as host:
            ours = host.board.link
            host.until(lambda: ours.is_up or ours.problem, lambda: other.write(first_words))
            assert ours.is_up == first_words.startswith(b"BOARD")
            if not ours.is_up:
                assert other.read() == b""
                eventually(lambda: is_free(other.path))


def is_free(name):
    try:
        open_port(name, 9600).close()
    except TransportError:
        return False
    return True


def test_a_terminal_is_trusted_only_while_it_is_the_same_one(cable, monkeypatch, tmp_path):
    monkeypatch.setattr(serial_transport, "LISTENING_TIME", 0.1)
    with cable() as board:
        with front_end(two_players(), "line", tmp_path / "port") as host:
            board.write(b"PRESS G1\n")
            host.until_text("G1")
        known = host.device.preferences.board
        board.read()
        with remembering(known) as host:
            host.until(lambda: b"HELLO" in board.read())
    with cable() as stranger, remembering(known) as host:
        host.until(lambda: host.board.link.problem)
        assert stranger.read() == b""


@needs_pseudo_terminals
def test_a_running_simulator_is_listed():
    from emulator.boards.simulators.pseudo_terminal import PtyTabletop

    with closing(PtyTabletop("dgt", simulator("dgt"), rules_named("halma"), print)) as table:
        assert CliRunner().invoke(ports_command).output == f"{table.port}  m800 simulate dgt\n"
