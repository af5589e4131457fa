"""What each kind of mark and arrow looks like.

Every mark has a light part and a dark one, so that one of them stands out on any square.
"""

from collections.abc import Iterator

from emulator.app.screen import Arrow, ArrowKind, BoardView, Mark, MarkKind
from emulator.drawing import arrows, colours
from emulator.drawing.arrows import rimmed_dot, rimmed_ring
from emulator.drawing.colours import Colour, css
from emulator.drawing.geometry import Geometry
from emulator.drawing.shapes import Shape, circle, stamp
from firmware_sim.core.look import Ground

_LAST_MOVE_EDGE = (84, 58, 0)
_HALOS = {
    MarkKind.SELECTED: colours.TARGET,
    MarkKind.PROMPT: colours.PROMPT,
    MarkKind.PREMOVE: colours.PREMOVE,
    MarkKind.WRONG: colours.ALARM,
}
_TRAILS = {
    ArrowKind.TRAIL: (colours.TARGET, 1.0),
    ArrowKind.PROMPT: (colours.PROMPT, 1.0),
    ArrowKind.LAST_TRAIL: (colours.BOARD_INK, 0.7),
}
_ARROWS = {
    ArrowKind.MISTAKE: colours.MISTAKE,
    ArrowKind.BETTER: colours.BETTER,
    ArrowKind.THREAT: colours.THREAT,
    ArrowKind.DRAWN: colours.DRAWN,
}
_CHECK = (
    '<defs><radialGradient id="check" gradientUnits="userSpaceOnUse" cx="50" cy="50" r="62">'
    '<stop offset="0.45" stop-color="#f01810"/>'
    '<stop offset="1" stop-color="#f01810" stop-opacity="0"/></radialGradient></defs>'
    '<rect width="100" height="100" fill="url(#check)"/>'
)


def under_pieces(geometry: Geometry, view: BoardView) -> Iterator[Shape]:
    """The marks and trails that pieces stand on."""
    for mark in view.marks:
        if mark.kind is MarkKind.LAST_MOVE:
            yield _stamped(geometry, mark, _wash(colours.GOLD, _LAST_MOVE_EDGE))
        elif mark.kind is MarkKind.CHECK:
            yield _stamped(geometry, mark, _CHECK + _wash(colours.ALARM, (110, 0, 0)))
    for each in view.arrows:
        if each.kind in _TRAILS:
            yield from arrows.trail(geometry, each.path, *_TRAILS[each.kind])
    if view.style.look.ground is not Ground.FRAME:
        yield from _halos(geometry, view)


def over_pieces(geometry: Geometry, view: BoardView) -> Iterator[Shape]:
    """The marks and arrows that lie on the pieces."""
    if view.style.look.ground is Ground.FRAME:  # The frame would hide them.
        yield from _halos(geometry, view)
    for each in view.arrows:
        if each.path and each.kind not in _TRAILS:
            yield _arrow(geometry, each)
    for mark in view.marks:
        if svg := _on_top(geometry, mark.kind, is_occupied=mark.square in view.pieces):
            yield _stamped(geometry, mark, svg)


def _arrow(geometry: Geometry, shown: Arrow) -> Shape:
    """An arrow in its kind's colour. A mistake is dashed, so as to differ by more than that."""
    colour = _ARROWS.get(shown.kind) or colours.SIDES[shown.side]
    return arrows.arrow(geometry, shown.path, colour, dashed=shown.kind is ArrowKind.MISTAKE)


def _on_top(geometry: Geometry, kind: MarkKind, *, is_occupied: bool) -> str:
    """A mark over the pieces as SVG, or "". It leaves the names in the star's holes clear."""
    is_star = geometry.board.is_hexagonal
    match kind:
        case MarkKind.TARGET | MarkKind.FAR_TARGET | MarkKind.DROP_TARGET if is_occupied:
            return "" if kind is MarkKind.DROP_TARGET else rimmed_ring(43, colours.TARGET, 7)
        case MarkKind.TARGET if is_star:
            return circle(42, colours.WHITE, 0.3) + rimmed_ring(41, colours.TARGET, 11)
        case MarkKind.FAR_TARGET if is_star:
            return f'<g stroke-dasharray="20 12">{rimmed_ring(41, colours.TARGET, 10)}</g>'
        case MarkKind.TARGET:
            return rimmed_dot(16, colours.TARGET)
        case MarkKind.FAR_TARGET:
            return rimmed_ring(15, colours.TARGET, 7)
        case MarkKind.DROP_TARGET:
            return rimmed_dot(9, colours.TARGET)
        case MarkKind.LAST_DROP:
            return rimmed_dot(8, colours.PROMPT)
        case MarkKind.WINNING:
            return rimmed_ring(40, colours.GOLD, 11)
    return ""


def _halos(geometry: Geometry, view: BoardView) -> Iterator[Shape]:
    """Rings that are wider than a piece. That of a wrong square is broken, unlike a prompt's."""
    size = geometry.pitch * (1.1 if geometry.board.size <= 8 else 1.36)
    for mark in view.marks:
        if colour := _HALOS.get(mark.kind):
            dashes = 'stroke-dasharray="22 12"' * (mark.kind is MarkKind.WRONG)
            svg = f"{circle(42, colour, 0.3)}<g {dashes}>{rimmed_ring(40.5, colour, 7)}</g>"
            yield stamp(svg, geometry.centre(mark.square), size)


def _wash(colour: Colour, edge: Colour) -> str:
    return (
        f'<rect width="100" height="100" fill="{css(colour)}" opacity="0.42"/>'
        f'<rect width="100" height="100" fill="none" stroke="{css(edge)}" stroke-width="6"/>'
    )


def _stamped(geometry: Geometry, mark: Mark, svg: str) -> Shape:
    left, top, pitch, _ = geometry.box(mark.square)
    return stamp(svg, (left + pitch / 2, top + pitch / 2), pitch)
