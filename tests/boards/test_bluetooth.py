"""Bluetooth LE through the unchanged bleak, against a fake BlueZ on a private bus."""

import tempfile
from contextlib import closing
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest

from emulator.boards.connection import Connection
from emulator.boards.discovery import DeviceScanner, locate
from emulator.boards.drivers.driver import Battery
from emulator.boards.transports import bluetooth
from emulator.boards.transports.transport import TransportError
from tests.boards.live import FrontEnd, front_end
from tests.boards.rig import Rig, protocol
from tests.support import Handheld, assert_refused, eventually, m800, require

AIR, LINK = "Chessnut Air", "MILLENNIUM CHESS"


@pytest.fixture
def bus(monkeypatch):
    require("dbus-daemon")
    from tests.boards.fake_bluez import private_bus

    # bleak keeps its connection to the bus with the event loop, so each test gets a new loop.
    monkeypatch.setattr(bluetooth, "_radio", cache(bluetooth._Radio))
    monkeypatch.setattr(bluetooth, "SCAN_TIME", 0.4)
    monkeypatch.setattr(bluetooth, "RETRY_INTERVAL", 0.05)
    # A socket's path must be short, which pytest's folders are not.
    with tempfile.TemporaryDirectory() as folder, private_bus(Path(folder)) as address:
        monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", address)
        yield address


@pytest.fixture
def bluez(bus):
    from tests.boards.fake_bluez import FakeBluez

    with closing(FakeBluez(bus)) as bluez:
        yield bluez


@pytest.fixture
def near(bluez):
    """Switches on a board with Halma's start position, and returns it with its pieces."""
    from tests.boards.fake_bluez import Peripheral

    bluez.devices.append(Peripheral("Headphones", "00:11:22:33:44:FF"))

    def near(name=AIR):
        model = "le" if name == LINK else "chessnut"
        table = Rig(model)
        address = f"00:11:22:33:44:{len(bluez.devices):02}"
        bluez.devices.append(Peripheral(name, address, protocol(model), table.board))
        return bluez.devices[-1], table

    yield near
    assert bluez.devices[0].connections == 0


def two_players():
    return Handheld(humans=2, language="en")


def carry(table, origin, target):
    pieces = dict(table.board.pieces)
    pieces[target] = pieces.pop(origin)
    table.board.pieces = pieces  # At once, since the radio's thread reads them.


@pytest.mark.parametrize(("kind", "name"), [("chessnut", AIR), ("chesslink", LINK)])
def test_a_lone_board_plays_and_lights_and_a_move_made_out_of_range_counts(kind, name, near):
    radio, table = near(name)
    port = None if kind == "chessnut" else name.lower()
    with front_end(two_players(), kind, port) as host:
        host.until(lambda: host.board.link.latest_scan)
        carry(table, "G1", "E3")
        host.until_text("G1E3")
        radio.is_on = False
        host.until_text("No board")
        carry(table, "A5", "A4")
        radio.is_on = True
        host.until_text("A5A4")
        host.device.press("DOWN")
        host.until(lambda: table.lights == {"A4", "A5"})
    assert (table.lights, radio.is_connected, radio.connections) == (set(), False, 2)
    assert "too far away" in host.warnings[0]("en")
    assert min(later - time for (time, _), (later, _) in pairwise(radio.writes)) >= 0.1


def test_a_chessnut_tells_its_battery_and_keeps_its_stored_games(near):
    radio, table = near("Smart Chess")
    with front_end(two_players(), "auto", radio.address) as host:
        host.until(lambda: host.board.link.battery == Battery(88))
    assert radio.writes[0][1] == b"\x21\x01\x00"
    assert {data[0] for _, data in radio.writes} <= {0x21, 0x29, 0x0A}
    assert table.board.stored_games == 3


def test_one_of_several_is_chosen_by_its_name_or_address(near):
    (air, _), (plus, _) = near(AIR), near(f"{AIR}+")
    with pytest.raises(TransportError, match=f"{air.address} or {plus.address}; choose one"):
        locate("chessnut", None)
    assert locate("chessnut", AIR).port == air.address
    assert locate("chessnut", plus.address).name == f"{AIR}+"
    with pytest.raises(TransportError, match="found no Chessnut Pro over Bluetooth"):
        locate("chessnut", "Chessnut Pro")
    assert air.connections + plus.connections == 0


def test_the_remembered_board_is_awaited_during_a_search_and_its_twin_is_left_alone(near):
    ours, _ = near()
    with front_end(two_players(), "chessnut", None) as host:
        host.until(lambda: host.device.preferences.board)
    ours.is_on, (twin, _) = False, near()
    device = two_players()
    device.preferences = replace(device.preferences, board=host.device.preferences.board)
    with device, closing(Connection(device)) as connection, closing(DeviceScanner()) as search:
        connection.connect_remembered()
        host = FrontEnd(device, connection, [])
        host.until(lambda: twin.address in [each.address.port for each in search.devices])
        assert device.lcd.text == "HALMA"
        ours.is_on = True
        host.until(lambda: connection.link.latest_scan)
    assert (twin.connections, search.bluetooth_problem) == (0, None)


def test_bluetooth_that_is_off_or_forbidden_is_explained_and_may_be_switched_on(bluez, near):
    near()
    bluez.denies = True
    with pytest.raises(TransportError, match="no permission to use Bluetooth"):
        locate("chessnut", None)
    bluez.denies = False
    bluez.power(False)
    with front_end(two_players(), "auto", AIR) as host:
        host.until(lambda: host.warnings)
        assert "Bluetooth is switched off" in host.warnings[0]("en")
        bluez.power(True)
        host.until_text("HALMA")


def test_a_bus_without_bluez_is_explained(bus):
    with closing(DeviceScanner()) as search:
        eventually(lambda: search.bluetooth_problem)
    assert "no Bluetooth LE adapter" in search.bluetooth_problem("en")


def test_a_computer_without_bluetooth_gets_one_line():
    require("dbus-daemon")  # Elsewhere than on Linux, the computer's own radio would be asked.
    assert_refused(m800("run", "--board", "chessnut"), "no Bluetooth LE adapter", status=1)
