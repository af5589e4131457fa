"""A board as it is printed, its coordinates, and the pieces on it."""

from collections.abc import Iterator, Mapping

from emulator.drawing import colours
from emulator.drawing.colours import BLACK, BOARD_INK, SIDES, Colour, css, mixed
from emulator.drawing.geometry import MARGIN, Geometry
from emulator.drawing.pieces import piece_svg
from emulator.drawing.shapes import Fill, Image, Label, Shape, circle, ring, stamp
from firmware_sim.core.board import Side, Square
from firmware_sim.core.look import Ground, Look
from firmware_sim.core.position import Pieces

_CHEQUERS = {
    Ground.WOOD: (colours.DARK_WOOD, colours.LIGHT_WOOD),
    Ground.CHEQUERED: ((176, 132, 92), (236, 217, 181)),
}
_FELT, _FELT_LINE = (38, 128, 84), (18, 74, 48)
_LANE, _HOLE = (226, 203, 161), (232, 211, 172)
_FRAME, _BEHIND_FRAME = (26, 80, 178), (78, 122, 190)
"""An empty hole is nearly the frame's own blue, and far from either side's discs."""


def diagram(geometry: Geometry, look: Look, pieces: Pieces) -> Iterator[Shape]:
    """A board with its pieces at rest."""
    yield from ground(geometry, look)
    for square, piece in pieces.items():
        yield Image(piece_svg(geometry.board, look, piece), geometry.box(square))
    yield from front(geometry, look)


def ground(geometry: Geometry, look: Look) -> Iterator[Shape]:
    """What lies under the pieces: squares, lanes or holes, and the sides' colours on them."""
    owners = look.goals or look.homes
    if geometry.board.is_hexagonal:
        yield from _holes(geometry, owners)
    elif look.ground in _CHEQUERS:
        yield from _chequers(geometry, owners, _CHEQUERS[look.ground])
    elif look.ground is Ground.FELT:
        yield from _felt(geometry)
    elif look.ground is Ground.COLUMNS:
        yield from _lanes(geometry)
    else:
        for square in geometry.board.points:
            yield Fill(geometry.box(square), _BEHIND_FRAME)
            yield Image(_hollow(39, _BEHIND_FRAME, depth=12), geometry.box(square))


def front(geometry: Geometry, look: Look) -> Iterator[Shape]:
    """What stands before the pieces: the frame of Four in a row."""
    if look.ground is Ground.FRAME:
        cell = (
            '<path d="M-1 -1H101V101H-1Z M11 50A39 39 0 0 0 89 50A39 39 0 0 0 11 50Z" '
            f'fill="{css(_FRAME)}" fill-rule="evenodd"/>{ring(40, mixed(_FRAME, BLACK, 0.35), 3)}'
        )
        yield from (Image(cell, geometry.box(square)) for square in geometry.board.points)


def coordinates(geometry: Geometry, ink: Colour, margin: float = MARGIN) -> Iterator[Label]:
    """The names of the files and ranks, round a board that is `framed` with this margin."""
    board, (*_, width, height) = geometry.board, geometry.field
    size = max(width, height) * min(0.03 if board.size <= 8 else 0.027, 0.8 * margin)
    if not board.is_hexagonal:
        gap = 0.55 * margin * max(width, height)
        for direction in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            yield from _line_ends(geometry, direction, 0.5 + gap / geometry.pitch, size, ink)
        return
    for direction in ((0, -1), (0, 1)):
        yield from _line_ends(geometry, direction, 0.62 + 0.6 * size / geometry.pitch, size, ink)
    for square, *_ in board.rows if has_level_ranks(geometry) else ():
        for side in (-1, 1):
            x = geometry.middle[0] + side * (6.6 * geometry.pitch + 2.2 * size)
            yield Label(square[1:], (x, geometry.centre(square)[1]), size, ink)


def has_level_ranks(geometry: Geometry) -> bool:
    """Whether the margin can number the ranks. Those of a star turned by a sixth slant."""
    return not geometry.board.is_hexagonal or geometry.angle % 180 == 0


def square_names(geometry: Geometry, look: Look) -> Iterator[Label]:
    """The names in the star's holes, or the numbers in the corners of checkers' squares."""
    pitch = geometry.pitch
    if geometry.board.is_hexagonal:
        for square in geometry.board.points:
            yield Label(square, geometry.centre(square), 0.38 * pitch, BOARD_INK)
    for square, name in look.square_names.items():
        left, top, *_ = geometry.box(square)
        corner = left + 0.11 * pitch, top + 0.1 * pitch
        yield Label(name, corner, 0.175 * pitch, colours.OUTLINE)


def _line_ends(
    geometry: Geometry, direction: tuple[int, int], distance: float, size: float, ink: Colour
) -> Iterator[Label]:
    """The name of each file or rank, where it leaves the board in this direction."""
    points, (right, up) = set(geometry.board.points.values()), direction
    for square, (file, rank) in geometry.board.points.items():
        if (file + right, rank + up) not in points:
            centre = geometry.moved(geometry.centre(square), right * distance, up * distance)
            yield Label(square[0] if up else square[1:], centre, size, ink)


def _tinted(colour: Colour, owner: Side | None, share: float) -> Colour:
    return mixed(colour, SIDES[owner], share) if owner else colour


def _chequers(
    geometry: Geometry, owners: Mapping[Square, Side], shades: tuple[Colour, Colour]
) -> Iterator[Shape]:
    board, pitch = geometry.board, geometry.pitch
    for square, (file, rank) in board.points.items():
        colour = _tinted(shades[(file + rank) % 2], owners.get(square), 0.42)
        yield Fill(geometry.box(square), colour)
    half = max(1, round(geometry.field[2] / 720))
    for square in owners:
        for neighbour in board.neighbours[square]:
            (x, y, *_), (other_x, other_y, *_) = geometry.box(square), geometry.box(neighbour)
            if neighbour in owners:
                continue
            if y == other_y:
                yield Fill((max(x, other_x) - half, y, 2 * half, pitch), BOARD_INK)
            elif x == other_x:
                yield Fill((x, max(y, other_y) - half, pitch, 2 * half), BOARD_INK)


def _felt(geometry: Geometry) -> Iterator[Shape]:
    line = max(1, geometry.pitch // 60)
    yield Fill(geometry.field, _FELT_LINE)
    for left, top, width, height in map(geometry.box, geometry.board.points):
        yield Fill((left + line, top + line, width - 2 * line, height - 2 * line), _FELT)


def _lanes(geometry: Geometry) -> Iterator[Shape]:
    _, top, _, height = geometry.field
    length = 100 * geometry.board.ranks
    lane = "".join(
        f'<rect x="{x}" y="{y}" width="{94 - x}" height="{length - 4 - y}" rx="43" '
        f'fill="{css(colour)}"/>'
        for x, y, colour in ((6, 4, mixed(_LANE, BOARD_INK, 0.4)), (9, 8, _LANE))
    )
    yield Fill(geometry.field, colours.DARK_WOOD)
    for square in geometry.board.rows[0]:
        box = geometry.box(square)[0], top, geometry.pitch, height
        yield Image(lane, box, (0, 0, 100, length))
    for square in geometry.board.points:
        yield Image(circle(4, BOARD_INK, 0.3), geometry.box(square))


def _holes(geometry: Geometry, owners: Mapping[Square, Side]) -> Iterator[Shape]:
    """The star's holes. The discs round them run together, and a goal gets a dark outline."""
    pitch, centre = geometry.pitch, geometry.centre
    for square in geometry.board.points:
        yield stamp(circle(49, colours.DARK_WOOD), centre(square), 1.22 * pitch)
    for square in owners:
        yield stamp(circle(49, BOARD_INK), centre(square), 1.2 * pitch + max(2, 0.11 * pitch))
    for square, owner in owners.items():
        colour = _tinted(colours.DARK_WOOD, owner, 0.8)
        yield stamp(circle(49, colour), centre(square), 1.2 * pitch)
    for square in geometry.board.points:
        yield stamp(_hollow(39, _HOLE, depth=5), centre(square), pitch)


def _hollow(radius: int, colour: Colour, depth: int) -> str:
    """A round hollow, with the shadow of its upper edge in it."""
    floor = f'cx="{50 + depth / 5}" cy="{50 + depth / 2}" r="{radius - depth / 2}"'
    return f'{circle(radius, mixed(colour, BLACK, 0.32))}<circle {floor} fill="{css(colour)}"/>'
