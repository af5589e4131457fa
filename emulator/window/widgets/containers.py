"""Widgets that arrange others: in rows, columns and grids, on plates, and in areas that scroll."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from itertools import pairwise
from typing import TypeVar

from pygame import Rect

from emulator.app.actions import Action
from emulator.drawing.colours import BLACK, Colour, mixed
from emulator.window import palette
from emulator.window.widgets.canvas import Canvas, Role, ScrollArea, Widget

_GAP = 0.35
_SCROLL_BAR = 0.7

_Result = TypeVar("_Result")


def remembered(method: Callable[..., _Result]) -> Callable[..., _Result]:
    """Have a widget keep a method's results. Each container above it measures it again."""

    @wraps(method)
    def look_up(self: Widget, *arguments: float) -> _Result:
        results = vars(self).setdefault(method.__name__ + " results", {})
        if arguments not in results:
            results[arguments] = method(self, *arguments)
        result: _Result = results[arguments]
        return result

    return look_up


def split_columns(area: Rect, *weights: float) -> list[Rect]:
    """Parts of the area from left to right, as wide as their weights."""
    edges = [round(area.width * sum(weights[:n]) / sum(weights)) for n in range(len(weights) + 1)]
    return [
        Rect(area.left + left, area.top, right - left, area.height)
        for left, right in pairwise(edges)
    ]


def split_rows(area: Rect, *weights: float) -> list[Rect]:
    """Parts of the area from top to bottom, as high as their weights."""
    parts = split_columns(Rect(area.top, area.left, area.height, area.width), *weights)
    return [Rect(part.top, part.left, part.height, part.width) for part in parts]


@dataclass(eq=False, repr=False)
class Row(Widget):
    """Children side by side. Those that grow share what the others leave."""

    children: Sequence[Widget]
    gap: float = _GAP

    @remembered
    def width(self, em: float) -> int:
        return sum(child.width(em) for child in self.children) + self._gaps(em)

    @remembered
    def height(self, em: float, width: int) -> int:
        placed = zip(self.children, self._widths(em, width), strict=True)
        return max((child.height(em, wide) for child, wide in placed), default=0)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        left = area.left
        for child, wide in zip(self.children, self._widths(canvas.em, area.width), strict=True):
            child.draw(canvas, Rect(left, area.top, wide, area.height))
            left += wide + canvas.pixels(self.gap)

    def _gaps(self, em: float) -> int:
        return round(self.gap * em) * max(0, len(self.children) - 1)

    @remembered
    def _widths(self, em: float, width: int) -> list[int]:
        fixed = [0 if child.grow else child.width(em) for child in self.children]
        room = max(0, width - self._gaps(em))
        if sum(fixed) > room:
            return [each * room // sum(fixed) for each in fixed]
        share = (room - sum(fixed)) / (sum(child.grow for child in self.children) or 1)
        return [w + int(share * child.grow) for child, w in zip(self.children, fixed, strict=True)]


@dataclass(eq=False, repr=False)
class Column(Widget):
    """Children from top to bottom. Those that grow get the spare height on top of their own."""

    children: Sequence[Widget]
    gap: float = _GAP

    def width(self, em: float) -> int:
        return max((child.width(em) for child in self.children), default=0)

    @remembered
    def height(self, em: float, width: int) -> int:
        return self._total(em, [child.height(em, width) for child in self.children])

    def draw(self, canvas: Canvas, area: Rect) -> None:
        heights = [child.height(canvas.em, area.width) for child in self.children]
        spare = area.height - self._total(canvas.em, heights)
        share = spare / (sum(child.grow for child in self.children) or 1)
        top = area.top
        for child, height in zip(self.children, heights, strict=True):
            if height or child.grow:
                height = max(0, height + int(share * child.grow))
                child.draw(canvas, Rect(area.left, top, area.width, height))
                top += height + canvas.pixels(self.gap)

    def _total(self, em: float, heights: list[int]) -> int:
        """The height of children that are this high, with gaps. An empty child gets no gap."""
        shown = sum(
            1 for child, high in zip(self.children, heights, strict=True) if high or child.grow
        )
        return sum(heights) + round(self.gap * em) * max(0, shown - 1)


@dataclass(eq=False, repr=False)
class Flow(Widget):
    """Children side by side, in as many rows as they need."""

    children: Sequence[Widget]
    fills: bool = False
    """Whether each row is stretched to the full width."""

    def width(self, em: float) -> int:
        return Row(self.children).width(em)

    def height(self, em: float, width: int) -> int:
        return self._rows(em, width).height(em, width)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        Centred(self._rows(canvas.em, area.width), across=False).draw(canvas, area)

    @remembered
    def _rows(self, em: float, width: int) -> Column:
        rows: list[list[Widget]] = []
        used = 0
        for child in self.children:
            needed = child.width(em)
            if not rows or used + needed > width:
                rows.append([])
                used = 0
            rows[-1].append(Pane(child, grow=max(1, needed)) if self.fills else child)
            used += needed + round(_GAP * em)
        return Column([Row(row) for row in rows])


@dataclass(eq=False, repr=False)
class Grid(Widget):
    """Cells of equal width, spread evenly over as few rows as they fit in."""

    children: Sequence[Widget]
    least_width: float

    def height(self, em: float, width: int) -> int:
        return self._rows(em, width).height(em, width)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        self._rows(canvas.em, area.width).draw(canvas, area)

    @remembered
    def _rows(self, em: float, width: int) -> Column:
        count = max(1, len(self.children))
        rows = -(-count // max(1, int(width / em / (self.least_width + _GAP))))
        across = -(-count // rows)
        cells: list[Widget] = [Pane(child, grow=1) for child in self.children]
        cells += [Widget(grow=1)] * (rows * across - len(cells))
        return Column([Row(cells[at : at + across]) for at in range(0, len(cells), across)])


@dataclass(eq=False, repr=False)
class Pane(Widget):
    """A child with a margin, a least size, and perhaps a plate under it."""

    child: Widget
    padding: tuple[float, float] = (0, 0)
    """Left and right, then above and below."""
    colour: Colour | None = None
    radius: float = 0.45
    least_width: float = 0
    least_height: float = 0

    def width(self, em: float) -> int:
        return max(round(self.least_width * em), self.child.width(em) + self._margins(em)[0])

    def height(self, em: float, width: int) -> int:
        across, down = self._margins(em)
        return max(round(self.least_height * em), self.child.height(em, width - across) + down)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        if colour := self.colour:
            is_pressed = area == canvas.state.pressed
            canvas.plate(area, mixed(colour, BLACK, 0.12) if is_pressed else colour, self.radius)
        across, down = self._margins(canvas.em)
        self.child.draw(canvas, area.inflate(-across, -down))

    def _margins(self, em: float) -> tuple[int, int]:
        return 2 * round(self.padding[0] * em), 2 * round(self.padding[1] * em)


@dataclass(eq=False, repr=False)
class Wrapper(Widget):
    """The base of widgets that are as large as their one child."""

    child: Widget

    def width(self, em: float) -> int:
        return self.child.width(em)

    def height(self, em: float, width: int) -> int:
        return self.child.height(em, width)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        self.child.draw(canvas, area)


@dataclass(eq=False, repr=False)
class Centred(Wrapper):
    """A child at its own size in the middle of the area."""

    across: bool = True
    """Otherwise it is centred only from top to bottom, and keeps the full width."""

    def draw(self, canvas: Canvas, area: Rect) -> None:
        width = min(area.width, self.child.width(canvas.em)) if self.across else area.width
        height = min(area.height, self.child.height(canvas.em, width))
        left, top = area.left + (area.width - width) // 2, area.top + (area.height - height) // 2
        self.child.draw(canvas, Rect(left, top, width, height))


@dataclass(eq=False, repr=False)
class FixedWidth(Wrapper):
    """A child that gets this many pixels in a row, whatever it would like."""

    pixels: int

    def width(self, em: float) -> int:
        return self.pixels


@dataclass(eq=False, repr=False)
class Clickable(Wrapper):
    """A child that is a control, as long as it has an action."""

    action: Action | None
    label: str
    role: Role = Role.BUTTON
    is_selected: bool = False

    def draw(self, canvas: Canvas, area: Rect) -> None:
        if self.action:
            canvas.add_control(
                area, self.action, self.role, self.label, is_selected=self.is_selected
            )
        if canvas.is_visible(area):
            self.child.draw(canvas, area)


@dataclass(eq=False, repr=False)
class Scroll(Wrapper):
    """A child that scrolls if it is higher than its area."""

    name: str
    least_height: float | None = None
    """What it asks for in place of its child's whole height."""

    def height(self, em: float, width: int) -> int:
        if self.least_height is None:
            return self.child.height(em, width)
        return round(self.least_height * em)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        em, state = canvas.em, canvas.state
        if self.child.height(em, area.width) <= area.height:
            self.child.draw(canvas, area)
            return
        width = area.width - canvas.pixels(_SCROLL_BAR)
        height = max(1, self.child.height(em, width))
        scroll_area = ScrollArea(self.name, area, max(0, height - area.height))
        anchor = self.child.anchor(em, width)
        if anchor is not None and state.anchors.get(self.name) != anchor - area.height // 2:
            state.anchors[self.name] = state.offsets[self.name] = anchor - area.height // 2
        state.scroll(scroll_area, 0)
        offset = state.offsets[self.name]
        canvas.scroll_areas.append(scroll_area)
        outer, canvas.scroll_area = canvas.scroll_area, scroll_area
        with canvas.clipped(area):
            self.child.draw(canvas, Rect(area.left, area.top - offset, width, height))
        canvas.scroll_area = outer
        thumb = Rect(0, 0, canvas.pixels(0.3), max(round(em), area.height**2 // height))
        travel = (area.height - thumb.height) * offset // max(1, scroll_area.most)
        thumb.topright = area.right, area.top + travel
        canvas.plate(thumb, palette.BORDER)
