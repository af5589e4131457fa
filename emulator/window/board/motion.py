"""How the pieces get from one picture to the next, worked out from the two pictures alone."""

from dataclasses import dataclass, replace

from emulator.app.screen import BoardView
from firmware_sim.core.board import Square
from firmware_sim.core.position import Path, Pieces

_HOP_MS = 160
_CHANGE_MS = 280
_MOST_SLIDES = 2
"""If more pieces have moved, it was no move but a jump to another position."""


@dataclass(frozen=True, slots=True)
class Motion:
    """An animation that is under way. The board's view already has every piece at its end."""

    slides: tuple[Path, ...]
    captured: Pieces
    """They fade away."""
    flipped: Pieces
    """They turn over, and are given here as they were before."""
    dropped: tuple[Square, ...]
    elapsed_ms: int = 0

    def later(self, milliseconds: int) -> "Motion | None":
        """The motion so much later, or None once it is over."""
        elapsed = self.elapsed_ms + milliseconds
        length = max([_CHANGE_MS, *(_HOP_MS * (len(path) - 1) for path in self.slides)])
        return replace(self, elapsed_ms=elapsed) if elapsed < length else None

    @property
    def hops(self) -> float:
        """How many squares of its path a sliding piece has covered."""
        return self.elapsed_ms / _HOP_MS

    @property
    def progress(self) -> float:
        """How far all but the slides have got, from 0 to 1."""
        return min(1, self.elapsed_ms / _CHANGE_MS)


def motion_between(before: BoardView, after: BoardView, dragged: Square | None) -> Motion | None:
    """The animation from one view to the next. A piece that was `dragged` does not slide again."""
    if before.style is not after.style:
        return None
    old, new = before.pieces, after.pieces
    gone = {square: piece for square, piece in old.items() if new.get(square) != piece}
    come = {square: piece for square, piece in new.items() if old.get(square) != piece}
    slides = []
    for target, piece in list(come.items()):
        # A piece may change its kind on the way, but then it has left an empty square.
        origins = [square for square in gone if gone[square] == piece] or [
            square for square in gone if gone[square].side is piece.side and square not in new
        ]
        if origins:
            slides.append(_path(origins[0], target, before, after))
            del gone[origins[0]], come[target]
    if len(slides) > _MOST_SLIDES:
        return None
    return Motion(
        tuple(path for path in slides if path[-1] != dragged),
        captured={square: piece for square, piece in gone.items() if square not in come},
        flipped={square: piece for square, piece in gone.items() if square in come},
        dropped=tuple(square for square in come if square not in gone and square != dragged),
    )


def _path(origin: Square, target: Square, before: BoardView, after: BoardView) -> Path:
    """A slide's squares: those of the move that is being made or taken back, or else its ends."""
    for route in (before.route, after.last_path, before.last_path[::-1]):
        if origin in route and target in route[route.index(origin) :]:
            rest = route[route.index(origin) :]
            return rest[: rest.index(target) + 1]
    return origin, target
