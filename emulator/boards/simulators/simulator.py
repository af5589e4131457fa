"""What all simulated boards have in common. None has a port or a clock inside."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

from firmware_sim.core.board import Side, Square
from firmware_sim.machine.events import Key


class Chessman(NamedTuple):
    side: Side
    kind: str
    number: int
    """Tells it from the others of its colour."""


class Simulator(ABC):
    """Squares are named as the hardware has them."""

    tells_colours: ClassVar[bool] = True
    reading_time: float = 0.6
    """Seconds after which the host has surely read a position, with the board's own delay."""

    def __init__(self) -> None:
        self.men: dict[Square, Chessman] = {}
        self.power_on()

    def power_on(self) -> None:
        self.lights: frozenset[Square] = frozenset()
        self.text = ""

    @property
    def keys(self) -> tuple[Key, ...]:
        return ()

    def press(self, key: Key) -> None:
        """One of `keys`."""
        raise NotImplementedError

    @abstractmethod
    def exchange(self, heard: bytes, now: float) -> bytes:
        """Take in the host's bytes, if any, and return all that the board has to say by now."""
