"""Finding, opening, losing and finding again. No test here touches a real serial device."""

import errno
import socket
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
import serial
from click.testing import CliRunner
from serial.tools.list_ports_common import ListPortInfo

from emulator import MalformedError
from emulator.boards import ports
from emulator.boards.link import Link
from emulator.boards.ports import BoardPort, PortError, only_candidate
from emulator.cli.ports import ports as ports_command
from tests.boards.live import front_end
from tests.support import Handheld, eventually, needs_pseudo_terminals


def listed(name, usb=None, serial_number=None):
    port = ListPortInfo(str(name), skip_link_detection=True)
    port.vid, port.pid = usb or (None, None)
    port.serial_number = serial_number
    return port


@pytest.fixture(autouse=True)
def plugged(monkeypatch):
    """The ports that the system lists."""
    plugged = []
    lister = SimpleNamespace(comports=lambda: list(plugged))  # Wine cannot import the real one.
    monkeypatch.setitem(sys.modules, "serial.tools.list_ports", lister)
    return plugged


@pytest.fixture
def cable(tmp_path):
    module = pytest.importorskip("emulator.boards.simulators.pseudo_terminal")
    return lambda name="port": closing(module.PseudoTerminal(tmp_path / name))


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
    with pytest.raises(PortError, match="brltty"):
        only_candidate()


def test_one_candidate_is_taken_whatever_its_id_but_none_of_two(plugged):
    plugged += [listed("COM1"), listed("COM7", (1, 2))]
    assert only_candidate() == "COM7"
    plugged.append(listed("COM8", (0x0403, 0x6001)))
    with pytest.raises(PortError, match="COM8 or COM7; choose one with --port"):
        only_candidate()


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
    monkeypatch.setattr(ports.Path, "group", lambda path: "uucp")
    with pytest.raises(PortError, match=r"no permission .* group uucp .* log in again") as caught:
        BoardPort("port", 9600).open()
    assert "sudo" not in str(caught.value)


@pytest.mark.parametrize(
    ("cause", "message"), [("FileNotFoundError(2)", "no port"), ("PermissionError(13)", "busy")]
)
def test_windows_names_pass_unchanged_and_its_errors_are_understood(monkeypatch, cause, message):
    opened = failing_with(monkeypatch, serial.SerialException(f"could not open port: {cause}"))
    with pytest.raises(PortError, match=message):
        BoardPort(r"\\.\COM10", 9600).open()
    assert opened == [r"\\.\COM10"]


def test_an_unknown_kind_of_url_is_bad_input():
    with pytest.raises(MalformedError, match="cannot use --port"):
        BoardPort("nonsense://", 9600).open()


def test_a_file_is_no_port(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(PortError, match="as a serial port"):
        BoardPort(str(tmp_path / "file"), 9600).open()


def test_a_port_in_use_is_busy_and_opens_again_afterwards(cable, tmp_path):
    with cable():
        board_port = BoardPort(str(tmp_path / "port"), 38400)
        with board_port.open(), pytest.raises(PortError, match="busy"):
            board_port.open()
        with board_port.open() as port:
            assert port.parity == serial.PARITY_NONE


def test_a_usb_board_is_found_again_under_another_name(cable, plugged, tmp_path):
    plugged.append(listed(tmp_path / "usb0", (1, 2), "A7"))
    with cable("usb0") as first, cable("usb1") as second:
        board_port = BoardPort(str(tmp_path / "usb0"), 9600)
        board_port.open().close()
        plugged[:] = [listed(first.path, (1, 2), "other"), listed(second.path, (1, 2), "A7")]
        with board_port.reopen() as port:
            assert port.name == second.path


def test_a_pulled_cable_is_shown_and_plugging_in_goes_on(cable, tmp_path):
    device = Handheld(humans=2, language="en")
    first = cable()
    with front_end(device, "line", tmp_path / "port") as host:
        with first as board:
            board.write(b"PRESS G1\n")
            host.until_text("G1")
        host.until_text("No board")
        with cable() as board:
            host.until(lambda: b"LCD G1\n" in board.read())
            board.write(b"PRESS E3\n")
            host.until_text("G1E3")
    assert "another program" in host.warnings[0]("en")


def test_a_port_may_be_a_url():
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"socket://127.0.0.1:{server.getsockname()[1]}"
        with front_end(Handheld(humans=2), "line", url) as host, server.accept()[0] as board:
            board.sendall(b"PRESS G1\n")
            host.until_text("G1")


def test_a_board_that_does_not_read_blocks_neither_the_caller_nor_its_own_news(cable, tmp_path):
    board_port = BoardPort(str(tmp_path / "port"), 9600)
    with cable() as board, closing(Link(board_port.open(), board_port.reopen)) as link:
        link.send(bytes(1_000_000))
        link.send(b"more")
        board.write(b"!")
        eventually(lambda: b"!" in link.receive())
        assert link.is_congested
