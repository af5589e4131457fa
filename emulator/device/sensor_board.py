"""The press-sensitive board."""

from firmware_sim.core.board import Square


class SensorBoard:
    """The squares' contacts. One counts when it closes, and not again until it has opened."""

    def __init__(self) -> None:
        self.held: set[Square] = set()

    def hold(self, square: Square) -> bool:
        """Close a square's contact. Returns whether that is a new press."""
        is_new = square not in self.held
        self.held.add(square)
        return is_new

    def release(self, square: Square) -> None:
        self.held.discard(square)
