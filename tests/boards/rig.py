"""A handheld and a simulated board, joined in memory, on a clock that the test winds."""

from dataclasses import replace
from functools import cache
from itertools import pairwise
from random import Random

from emulator.boards.drivers.driver import Sensing
from emulator.boards.link import BoardLink
from emulator.boards.physical_board import PhysicalBoard
from emulator.boards.simulators import MODELS
from emulator.boards.simulators.dgt_clock import Dgt3000
from emulator.boards.simulators.tabletop import Tabletop
from emulator.boards.transports.transport import LinkDown, LinkUp
from emulator.device.memory_format import BoardAddress, Bus
from emulator.handheld import device_of
from firmware_sim.core.board import Side
from firmware_sim.core.position import Move, Piece
from firmware_sim.games import NAMES, rules_named
from firmware_sim.machine.events import MoveFound, Trouble
from tests.support import Handheld

STEP = 0.05
SETTLED = 1.2
"""Seconds in which any board's position settles, and no chain ends yet."""

SENSING_BOARDS = ("dgt", "chesslink", "certabo", "reed", "chessnut")
HELD_GAMES = [name for name in NAMES if rules_named(name).chess_set]
HOMES = {square: piece.side for square, piece in rules_named("halma").start().pieces.items()}
SPARE_QUEENS = {"D3": Piece(Side.WHITE, "Q"), "D6": Piece(Side.BLACK, "Q")}


def simulator(kind):
    return MODELS[kind].make()


def protocol(kind):
    return MODELS[kind].kind


class MemoryTransport:
    is_congested = False

    def __init__(self, link_up):
        self.news = [link_up]
        self.sent = []
        self.unread = b""

    def receive(self):
        news, self.news = self.news, []
        return news

    def send(self, data):
        self.sent.append(data)
        self.unread += data

    def close(self):
        pass


class Puppet:
    """In place of the engine's thread: it plays the moves in `script`, and then at random."""

    compile_progress = None

    def __init__(self, seed):
        self.script = []
        self._chance = Random(seed)
        self._search = None

    def start(self, search):
        self._search = search

    def abandon(self):
        self._search = None

    def poll(self):
        search, self._search = self._search, None
        if search is None:
            return None
        legal = sorted(search.rules.legal_moves(search.history[-1]), key=str)
        planned = [move for move in legal if str(move) in self.script]
        return MoveFound(search.id, self._chance.choice(planned or legal), decided=True)

    def wait(self):
        pass

    close, hurry = abandon, wait


class Rig(Tabletop):
    """Squares are the game's. `lies_turned` is the truth, and `turned` what m800 is told."""

    def __init__(self, kind, device=None, *, lies_turned=False, clock=False, step=STEP, **options):
        self.device = device or Handheld(humans=2, language="en")
        super().__init__(simulator(kind), self.device.view.rules)
        self.computer = device_of(self.device)._worker = Puppet(self.device.view.seed)
        address = BoardAddress(Bus.SERIAL, "memory", kind=protocol(kind))
        self._link_up = LinkUp(address, self.board.is_wireless)
        self.transport = MemoryTransport(self._link_up)
        self.link = BoardLink(address, self.transport)
        self.now = 0.0
        self.answers = True
        self.troubles = []
        self.is_turned = lies_turned
        self._step = step
        if clock:
            self.board.clock = Dgt3000()
        if self.holds_pieces:
            self.arrange(self.device.view.start_pieces)
        self.physical = PhysicalBoard(self.device, self.link, **options)

    @property
    def holds_pieces(self):
        return self.board.sensing is not Sensing.PRESSES and self.board.sensing.can_play(self.rules)

    def service(self):
        before = self.trouble
        self.physical.service(self.now)
        self.troubles += [self.trouble] * (self.trouble not in (None, before))

    def run(self, seconds=SETTLED):
        for _ in range(round(seconds / self._step)):
            self.now += self._step
            heard, self.transport.unread = self.transport.unread, b""
            if self.answers and (said := self.board.exchange(heard, self.now)):
                self.transport.news.append(said)
            self.device.tick(round(1000 * self._step))
            self.service()
        return self

    wait = run

    def receive(self, data):
        self.transport.news.append(data)
        self.run(self._step)

    def lift(self, square, seconds=SETTLED):
        self.take(square)
        self.run(seconds)

    def place(self, square, seconds=SETTLED):
        assert square not in self.pieces
        self.put(square)
        self.run(seconds)

    def carry(self, squares, seconds=SETTLED):
        for origin, target in pairwise(squares.split()):
            self.lift(origin, 0)
            self.place(target, seconds)

    def handle(self, actions, seconds=SETTLED):
        """As in `-e7 +e8=Q e2e4`: lift, put down the last lifted or another kind, and carry."""
        for action in actions.upper().split():
            square, kind = action[1:3], action[4:]
            if action[0] == "-":
                self.take(square)
            elif action[0] == "+":
                side = Side.WHITE if square[1] == "8" else Side.BLACK
                self.put(square, Piece(side, kind) if kind else None)
            else:
                self.take(action[:2])
                self.put(action[2:])
            self.run(seconds)
        return self

    def unplug(self):
        self.answers = False
        self.transport.news.append(LinkDown())

    def plug_in(self):
        self.answers = True
        self.board.power_on()
        self.transport.unread = b""
        self.transport.news.append(self._link_up)

    def prompt(self):
        """Wait for the computer, and return its route."""
        self.device.wait()
        return self.device.view.scene.route

    @property
    def moves(self):
        game = self.device.view.history
        return [str(move) for move in game.moves[: game.ply] if move != Move(())]

    @property
    def trouble(self):
        return self.device.view.notice.trouble

    @property
    def wrong(self):
        assert self.trouble in (None, Trouble.WRONG_SQUARES)
        return set(self.device.view.notice.squares)


@cache
def tags_of_the_set():
    rig = Rig("certabo", Handheld(game="chess", humans=2))
    rig.arrange({**rig.pieces, **SPARE_QUEENS})
    return rig.run(2).device.preferences.board_tags


def seated(kind, game="chess", position=None, humans=2, seed=1, clocks=None, **options):
    """A board on which the game's position stands, and whose pieces are known."""
    device = Handheld(
        game=game, position=position, humans=humans, seed=seed, clock=clocks, language="en"
    )
    if protocol(kind) == "certabo":
        device.preferences = replace(device.preferences, board_tags=tags_of_the_set())
    rig = Rig(kind, device, **options)
    if rig.holds_pieces:
        rig.arrange(device.view.position.pieces)
    return rig.run()
