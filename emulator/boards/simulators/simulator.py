"""What all simulated boards have in common. None has a port or a clock inside."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from emulator.boards.grid import START
from emulator.view import Side, Square


@dataclass(frozen=True, slots=True)
class Stone:
    side: Side
    number: int
    """Tells it from the others of its colour."""


def starting_stones() -> dict[Square, Stone]:
    return {square: Stone(side, number) for number, (square, side) in enumerate(START.items())}


class Simulator(ABC):
    """Squares are named as the hardware has them."""

    def __init__(self) -> None:
        self.stones = starting_stones()
        self.power_on()

    def power_on(self) -> None:
        self.lights: frozenset[Square] = frozenset()
        self.text = ""

    @abstractmethod
    def exchange(self, heard: bytes, now: float) -> bytes:
        """Take in the host's bytes, if any, and return all that the board has to say by now."""
