"""A simulated board inside the program, for someone who has none. It needs no port or thread."""

from collections.abc import Callable
from dataclasses import replace

from emulator.boards.drivers.driver import Sensing
from emulator.boards.simulators import MODELS
from emulator.boards.simulators.dgt import DgtBoard
from emulator.boards.simulators.dgt_clock import Dgt3000
from emulator.boards.simulators.tabletop import Tabletop
from emulator.boards.transports.transport import Event, LinkDown, LinkUp
from emulator.device.memory_format import BoardAddress
from firmware_sim.core.position import Pieces
from firmware_sim.core.rules import Rules


class InProcessBoard(Tabletop):
    """Both the board with its pieces and the `Transport` that leads to it."""

    is_congested = False

    def __init__(
        self, address: BoardAddress, rules: Rules, pieces: Pieces, clock: Callable[[], float]
    ) -> None:
        model = MODELS[address.port]
        super().__init__(model.make(), rules)
        self.address = replace(address, kind=model.kind)
        self.is_plugged_in = False
        self._clock = clock
        self._events: list[Event] = []
        self._unread = b""
        if isinstance(self.board, DgtBoard):
            self.board.clock = Dgt3000()
        self.set_up(rules, pieces)
        self.plug_in()

    def set_up(self, rules: Rules, pieces: Pieces) -> None:
        """Put the pieces like this, if the board senses pieces and can hold the game."""
        if self.board.sensing.can_play(rules):
            self.rules = rules
            self.arrange({} if self.board.sensing is Sensing.PRESSES else pieces)

    def unplug(self) -> None:
        self.is_plugged_in = False
        self.board.power_on()
        self._events.append(LinkDown())

    def plug_in(self) -> None:
        self.is_plugged_in, self._unread = True, b""
        self.board.power_on()
        self._events.append(LinkUp(self.address, self.board.is_wireless))

    # The transport

    def receive(self) -> list[Event]:
        events, self._events = self._events, []
        heard, self._unread = self._unread, b""
        if self.is_plugged_in and (said := self.board.exchange(heard, self._clock())):
            events.append(said)
        return events

    def send(self, message: bytes) -> None:
        self._unread += message

    def reconnect(self) -> None:
        """It never stalls."""

    def close(self) -> None:
        self.is_plugged_in = False
