"""What all simulated boards have in common. None has a port or a clock inside."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

from emulator.boards.drivers.driver import Sensing
from firmware_sim.core.board import Side, Square
from firmware_sim.machine.events import Key


class SimulatedPiece(NamedTuple):
    side: Side | None
    """None for a counter that belongs to nobody."""
    kind: str
    number: int
    """Tells it from the others of its colour."""


class Simulator(ABC):
    """The board's side of a protocol. Squares are named as the hardware has them."""

    sensing: ClassVar[Sensing] = Sensing.PIECES
    is_wireless = False
    reading_time: float = 0.6
    """Seconds after which the host has surely read a position, with the board's own delay."""

    def __init__(self) -> None:
        self.pieces: dict[Square, SimulatedPiece] = {}
        self.power_on()

    def power_on(self) -> None:
        """Forget all that the host has said."""
        self.lights: frozenset[Square] = frozenset()
        self.text = ""

    @property
    def keys(self) -> tuple[Key, ...]:
        return ()

    def press(self, key: Key) -> None:
        """Press one of `keys`."""
        raise NotImplementedError

    @abstractmethod
    def exchange(self, heard: bytes, now: float) -> bytes:
        """Take in the host's bytes, if any, and return all that the board has to say by now."""
