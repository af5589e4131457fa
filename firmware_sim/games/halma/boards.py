"""The boards that Halma is played on, and the homes on them."""

from collections.abc import Sequence

from firmware_sim.core.board import EIGHT_WAYS, Board, Side, Square, square_at

_SIX_WAYS = [(right, up) for right, up in EIGHT_WAYS if right != up]


def corner_home(board: Board, corner: Square, row_lengths: Sequence[int]) -> frozenset[Square]:
    file, rank = board.points[corner]
    return frozenset(
        square_at((abs(file - along), abs(rank - row)))
        for row, length in enumerate(row_lengths)
        for along in range(length)
    )


def _star_axes(file: int, rank: int) -> tuple[int, int, int]:
    """Three coordinates that add up to 0, measured from the star's centre."""
    x, y = file - 8, rank - 8
    return x, y, -x - y


def star_board() -> Board:
    """Two large triangles, one upside down on the other."""
    holes = (
        (file, rank)
        for file in range(17)
        for rank in range(17)
        if min(_star_axes(file, rank)) >= -4 or max(_star_axes(file, rank)) <= 4
    )
    return Board(holes, _SIX_WAYS)


# The axis along which each point sticks out, and in which sense. Clockwise from the bottom.
_STAR_POINTS = {
    Side.WHITE: (1, -1),
    Side.RED: (2, 1),
    Side.YELLOW: (0, -1),
    Side.BLACK: (1, 1),
    Side.GREEN: (2, -1),
    Side.PURPLE: (0, 1),
}


def star_home(board: Board, side: Side) -> frozenset[Square]:
    axis, sense = _STAR_POINTS[side]
    return frozenset(
        square for square, point in board.points.items() if sense * _star_axes(*point)[axis] > 4
    )


def distance(board: Board, start: Square, end: Square) -> int:
    """Steps from one square to another on an empty board."""
    files, ranks = (b - a for a, b in zip(board.points[start], board.points[end], strict=True))
    return max(abs(files), abs(ranks), abs(files + ranks) if board.is_hexagonal else 0)
