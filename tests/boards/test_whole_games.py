"""Whole games against the computer, through each simulator, a pseudo-terminal and pyserial.

The bytes are real and the clock is wound by the test, so a game takes seconds.
"""

from contextlib import closing
from functools import cache

import pytest

from emulator import Handheld
from emulator.boards.drivers import DRIVERS
from emulator.boards.link import Link
from emulator.boards.physical_board import PhysicalBoard
from emulator.boards.ports import BoardPort
from emulator.view import Situation
from tests.boards.rig import STONE_BOARDS, protocol, simulator
from tests.support import eventually, needs_pseudo_terminals

pytestmark = needs_pseudo_terminals

STEP = 0.4


class Table:
    def __init__(self, kind, device, cable, link):
        self.board = simulator(kind)
        self._cable = cable
        self._link = link
        self._now = 0.0
        self._in_transit = 0
        driver = DRIVERS[protocol(kind)]
        self._attachment = PhysicalBoard(
            device, driver, self, on_trouble=lambda trouble: None, clock=lambda: self._now
        )

    # A wire that counts its bytes, so that time passes only when nothing is on its way.

    is_congested = False

    def send(self, data):
        self._in_transit += len(data)
        self._link.send(data)

    def receive(self):
        for news in self._link.receive():
            self._in_transit -= len(news) if isinstance(news, bytes) else 0
            yield news

    def step(self):
        self._now += STEP
        self._exchange()
        eventually(lambda: not self._in_transit, self._exchange)

    def _exchange(self):
        heard = self._cable.read()
        said = self.board.exchange(heard, self._now)
        self._in_transit += len(said) - len(heard)
        self._cable.write(said)
        self._attachment.service()


def next_move(device):
    """The prompted move, or for White the one that the computer would choose."""
    device.wait()
    if device.view.scene.situation is Situation.COMPUTER_MOVE:
        return device.view.scene.route
    return advised_move(device.position)


@cache
def advised_move(position):
    with Handheld(position=position, humans=0, level=1, seed=2) as adviser:
        adviser.wait()
        return adviser.view.scene.route


@pytest.mark.parametrize("kind", [*STONE_BOARDS, "line"])
def test_a_whole_game(kind, tmp_path):
    from emulator.boards.simulators.pseudo_terminal import PseudoTerminal

    board_port = BoardPort(str(tmp_path / "port"), DRIVERS[protocol(kind)].baud_rate)
    with (
        Handheld(level=1, seed=1) as device,
        closing(PseudoTerminal(tmp_path / "port")) as cable,
        closing(Link(board_port.open(), board_port.reopen)) as link,
    ):
        table, reference = Table(kind, device, cable, link), Handheld(humans=2)
        for _ in range(20):
            table.step()
        while not reference.result:
            route = next_move(device)
            assert reference.move(route[0], route[-1])
            if kind == "line":
                for line in (*(f"PRESS {square}" for square in route), "KEY E"):
                    table.board.say(line)
            else:
                table.board.stones[route[-1]] = table.board.stones.pop(route[0])
            eventually(lambda: device.position == reference.position, table.step)
        assert device.result == reference.result
        assert device.view.position.move_number > 10
        assert "error" not in device.take_beeps()
