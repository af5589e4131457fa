"""A picture as a stack of layers, of which only what has changed is painted again.

The technique is known as dirty rectangles: where a layer has come, gone or changed, all layers are
painted again, from the bottom up.
"""

from collections.abc import Callable, Iterable
from copy import deepcopy
from typing import Concatenate, NamedTuple, ParamSpec

import pygame
from pygame import Rect

from emulator.window.widgets.canvas import Canvas, WidgetState

_Arguments = ParamSpec("_Arguments")


class Layer(NamedTuple):
    """A call that draws a part of the picture. Equal layers give the same pixels.

    So `draw` may depend on nothing but its arguments and the canvas. It is clipped to `area`.
    """

    area: Rect
    draw: Callable[..., None]
    arguments: tuple[object, ...]
    keywords: dict[str, object]


def layer(
    area: Rect,
    draw: Callable[Concatenate[Canvas, _Arguments], None],
    /,
    *arguments: _Arguments.args,
    **keywords: _Arguments.kwargs,
) -> Layer:
    """The layer that calls `draw` with a canvas and these arguments."""
    return Layer(area, draw, arguments, keywords)


class LayerStack:
    """The layers that are on a surface, and the controls that each has drawn."""

    def __init__(self, surface: pygame.Surface, state: WidgetState) -> None:
        self.surface = surface
        self._state = state
        self._painted_state = deepcopy(state)
        self._painted: list[tuple[Layer, Canvas]] = []

    @property
    def has_state_changed(self) -> bool:
        """Whether the focus has moved or something has been scrolled since the last update."""
        return self._state != self._painted_state

    def update(self, layers: list[Layer], em: float) -> list[Rect]:
        """Paint where these layers, from the bottom up, differ from the last. Returns where."""
        kept = [
            (old, canvas)
            for old, canvas in self._painted
            if old in layers and canvas.em == em and not self._follows_state(canvas)
        ]
        unchanged = [old for old, _ in kept]
        both = [old for old, _ in self._painted] + layers
        areas = _merged(each.area for each in both if each not in unchanged)
        self._painted = []
        for each in layers:
            canvas = Canvas(self.surface, em, self._state)
            for area in filter(each.area.colliderect, areas):
                canvas = Canvas(self.surface, em, self._state)
                with canvas.clipped(each.area.clip(area)):
                    each.draw(canvas, *each.arguments, **each.keywords)
            # An unchanged layer is drawn in part, if at all, and so notes only some controls.
            self._painted.append(next((pair for pair in kept if pair[0] == each), (each, canvas)))
        if self.has_state_changed:
            self._painted_state = deepcopy(self._state)
        return areas

    def canvas(self, em: float) -> Canvas:
        """One canvas with the controls of all layers."""
        whole = Canvas(self.surface, em, self._state)
        for _, canvas in self._painted:
            whole.controls += canvas.controls
            whole.focusable += canvas.focusable
            whole.scroll_areas += canvas.scroll_areas
        return whole

    def _follows_state(self, canvas: Canvas) -> bool:
        """Whether a layer must be painted again because its widgets' state has changed."""
        return bool(canvas.controls or canvas.scroll_areas) and self.has_state_changed


def _merged(areas: Iterable[Rect]) -> list[Rect]:
    """The areas, with those that overlap joined, so that no pixel is painted twice."""
    apart: list[Rect] = []
    for area in filter(None, areas):
        while (index := area.collidelist(apart)) >= 0:
            area = area.union(apart.pop(index))
        apart.append(area)
    return apart
