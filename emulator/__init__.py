"""An emulator of the Europe Chess Champion handheld. Only the names exported here are public."""

from emulator.handheld import Handheld, IllegalMoveError, MalformedError

__all__ = ["Handheld", "IllegalMoveError", "MalformedError"]
