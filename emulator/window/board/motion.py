"""How the pieces get from one picture to the next, worked out from the two pictures alone."""

from dataclasses import dataclass, replace

from emulator.device.view import View
from firmware_sim.core.board import Square
from firmware_sim.core.position import Path, Pieces

_HOP_MS = 160
_CHANGE_MS = 280
_MOST_SLIDES = 2
"""More is no move, but another game."""


@dataclass(frozen=True, slots=True)
class Motion:
    """The firmware already has every piece where it is going."""

    slides: tuple[Path, ...]
    taken: Pieces
    """They fade away."""
    turned_over: Pieces
    """As they were before."""
    put_down: tuple[Square, ...]
    elapsed_ms: int = 0

    def later(self, milliseconds: int) -> "Motion | None":
        elapsed = self.elapsed_ms + milliseconds
        length = max([_CHANGE_MS, *(_HOP_MS * (len(path) - 1) for path in self.slides)])
        return replace(self, elapsed_ms=elapsed) if elapsed < length else None

    @property
    def hops(self) -> float:
        return self.elapsed_ms / _HOP_MS

    @property
    def share(self) -> float:
        """How far all but the slides have got, from 0 to 1."""
        return min(1, self.elapsed_ms / _CHANGE_MS)


def motion_between(before: View, after: View, carried: Square | None = None) -> Motion | None:
    """The piece on `carried` has been put there by hand."""
    if before.game != after.game:
        return None
    old, new = before.scene.pieces, after.scene.pieces
    left = {square: piece for square, piece in old.items() if new.get(square) != piece}
    come = {square: piece for square, piece in new.items() if old.get(square) != piece}
    slides = []
    for target, piece in list(come.items()):
        # A piece may change its kind on the way, but then it has left an empty square.
        origins = [square for square in left if left[square] == piece] or [
            square for square in left if left[square].side is piece.side and square not in new
        ]
        if origins:
            slides.append(_way(origins[0], target, before, after))
            del left[origins[0]], come[target]
    if len(slides) > _MOST_SLIDES:
        return None
    return Motion(
        tuple(path for path in slides if path[-1] != carried),
        taken={square: piece for square, piece in left.items() if square not in come},
        turned_over={square: piece for square, piece in left.items() if square in come},
        put_down=tuple(square for square in come if square not in left and square != carried),
    )


def _way(origin: Square, target: Square, before: View, after: View) -> Path:
    """Through the squares of the move that is being made or unmade, if they are known."""
    made, unmade = (view.last_move.path if view.last_move else () for view in (after, before))
    for route in (before.scene.route, made, unmade[::-1]):
        if origin in route and target in route[route.index(origin) :]:
            rest = route[route.index(origin) :]
            return rest[: rest.index(target) + 1]
    return origin, target
