"""A handheld and a simulated board, joined in memory, on a clock that the test winds."""

from itertools import pairwise

from emulator import Handheld
from emulator.boards.drivers import DRIVERS
from emulator.boards.grid import OPPOSITE
from emulator.boards.physical_board import PhysicalBoard
from emulator.boards.simulators import SIMULATORS
from emulator.boards.simulators.line import ReedBoard
from emulator.boards.simulators.simulator import Stone
from emulator.boards.wire import Cable
from emulator.view import Trouble

STEP = 0.02
SETTLED = 0.9
"""Seconds in which even a Certabo board's position settles, and no chain ends yet."""

STONE_BOARDS = ("dgt", "chesslink", "certabo", "reed")


def simulator(kind):
    return ReedBoard() if kind == "reed" else SIMULATORS[kind]()


def protocol(kind):
    return "line" if kind == "reed" else kind


class MemoryWire:
    is_congested = False

    def __init__(self):
        self.news = [Cable.PLUGGED_IN]
        self.sent = []
        self.unread = b""

    def receive(self):
        news, self.news = self.news, []
        return news

    def send(self, data):
        self.sent += [data] * bool(data)
        self.unread += data


class Rig:
    """Squares are the game's. `lies_turned` is the truth, and `turned` what m800 is told."""

    def __init__(self, kind, device=None, *, lies_turned=False, **options):
        self.device = device or Handheld(humans=2, language="en")
        self.board = simulator(kind)
        self.wire = MemoryWire()
        self.now = 0.0
        self.answers = True
        self.troubles = []
        self.lies_turned = lies_turned
        self.board.stones = {self.sensor(at): stone for at, stone in self.board.stones.items()}
        self.attachment = PhysicalBoard(
            self.device,
            DRIVERS[protocol(kind)],
            self.wire,
            on_trouble=self.troubles.append,
            clock=lambda: self.now,
            **options,
        )
        self._hand = []

    def run(self, seconds=SETTLED):
        for _ in range(round(seconds / STEP)):
            self.now += STEP
            heard, self.wire.unread = self.wire.unread, b""
            if self.answers and (said := self.board.exchange(heard, self.now)):
                self.wire.news.append(said)
            self.attachment.service()
        return self

    def receive(self, data):
        self.wire.news.append(data)
        self.run(STEP)

    def sensor(self, square):
        return OPPOSITE[square] if self.lies_turned else square

    def lift(self, square, seconds=SETTLED):
        self._hand.append(self.board.stones.pop(self.sensor(square)))
        self.run(seconds)

    def place(self, square, seconds=SETTLED):
        assert self.sensor(square) not in self.board.stones
        self.board.stones[self.sensor(square)] = self._hand.pop()
        self.run(seconds)

    def carry(self, squares, seconds=SETTLED):
        for origin, target in pairwise(squares.split()):
            self.lift(origin, 0)
            self.place(target, seconds)

    def arrange(self, stones):
        """Put the board's stones, tags and all, on these squares."""
        spare = list(self.board.stones.values())
        arranged: dict[str, Stone] = {}
        for square, (side, _) in stones.items():
            stone = next(stone for stone in spare if stone.side is side)
            spare.remove(stone)
            arranged[self.sensor(square)] = stone
        self.board.stones = arranged

    def unplug(self):
        self.answers = False
        self.wire.news.append(Cable.PULLED)

    def plug_in(self):
        self.answers = True
        self.board.power_on()
        self.wire.news.append(Cable.PLUGGED_IN)

    def prompt(self):
        """Wait for the computer, and return its route."""
        self.device.wait()
        return self.device.view.scene.route

    @property
    def moves(self):
        words = self.device.save_record().rpartition("]")[2].partition("{")[0].split()
        return [word for word in words if word[0].isalpha()]

    @property
    def lights(self):
        return {self.sensor(square) for square in self.board.lights}

    @property
    def trouble(self):
        return self.device.view.notice.trouble

    @property
    def wrong(self):
        assert self.trouble in (None, Trouble.WRONG_SQUARES)
        return set(self.device.view.notice.squares)
