"""In set-up, the pieces on the display follow those on the board."""

from collections import Counter

from emulator.boards.picture import Picture, could_be
from emulator.device.view import View
from firmware_sim.core.position import Piece, Pieces


def copied(view: View, picture: Picture) -> Pieces:
    differing = picture.differences(view.scene.pieces)
    pieces: Pieces = {at: piece for at, piece in view.scene.pieces.items() if at not in differing}
    for square in sorted(differing & picture.pieces.keys()):
        piece = _identified(view, picture.pieces[square], pieces)
        pieces = view.rules.with_piece(pieces, square, piece)
    return pieces


def _identified(view: View, seen: Piece, placed: Pieces) -> Piece:
    """What the board cannot tell is as in the only piece that is missing, or in the one on show."""
    on_show = view.scene.piece or seen
    missing = Counter(view.position.pieces.values()) - Counter(placed.values())
    fitting = [piece for piece in missing if could_be(seen, piece)]
    has_chosen_kind = on_show.kind != next(iter(view.rules.wording.kinds))
    if len(fitting) == 1 and not has_chosen_kind:
        return fitting[0]
    return Piece(seen.side or on_show.side, seen.kind or on_show.kind)
