"""The lead through the game, as far as the review has got."""

from functools import lru_cache

import pygame

from emulator.device.view import View
from emulator.window import palette
from emulator.window.canvas import Box, Canvas
from emulator.window.commands import LookAt
from emulator.window.shapes import Size, disc, from_svg, svg_points
from emulator.window.study.lesson import Lesson
from firmware_sim.core.board import Side
from firmware_sim.core.texts import Text

_PROGRESS = Text("Reviewing: {done} of {total}")
_UNKNOWN = (196, 194, 188)
_REACH = 0.45
"""The share of the height that the greatest lead takes."""


def draw_graph(canvas: Canvas, lesson: Lesson, shown: View, box: Box) -> None:
    left, top, width, height = box
    area, judgements = canvas.layout.rect(*box), lesson.judgements
    total = lesson.plies_in_review
    leads = tuple((each.mover, each.lead) for each in judgements)
    canvas.surface.blit(_curves(area.size, shown.rules.sides, leads, total), area)
    step = width / total
    for ply in range(0, min(total, len(lesson.game.history.moves)), 1 + int(1 / step)):
        canvas.offer((left + step * (ply + 0.5), top, step + 1, height), LookAt(ply + 1))
    now = left + step * min(shown.history.ply, total)
    canvas.surface.fill(palette.ENTER_KEY, canvas.layout.rect(now - 1, top, 2, height))
    for ply, each in enumerate(judgements, 1):
        if each.is_mistake:
            at = left + step * ply, top + height * (0.5 - _REACH * each.lead)
            canvas.put(disc(canvas.layout.length(9), palette.WHITE), at)
            canvas.put(disc(canvas.layout.length(7), palette.ALARM), at)
    if lesson.is_judging:
        words = _PROGRESS.given(done=len(judgements), total=total)
        canvas.button(words, (left + 28, top + height - 24, width - 56, 21), None, lit=True)


@lru_cache(maxsize=2)
def _curves(
    size: Size, sides: tuple[Side, ...], leads: tuple[tuple[Side, float], ...], total: int
) -> pygame.Surface:
    """Two sides share the height by their lead. More get a line each."""
    width, height = size
    spots = [
        (width * ply / total, height * (0.5 - _REACH * lead))
        for ply, (_, lead) in enumerate(leads, 1)
    ]
    parts = [f'<rect width="{width}" height="{height}" fill="rgb{_UNKNOWN}"/>']
    if len(sides) == 2 and spots:
        for side, edge in zip(sides, (height, 0), strict=True):
            outline = svg_points([(0, edge), (0, spots[0][1]), *spots, (spots[-1][0], edge)])
            colour = palette.mixed(palette.SIDE_COLOURS[side], _UNKNOWN, 0.25)
            parts.append(f'<polygon points="{outline}" fill="rgb{colour}"/>')
    parts.append(f'<path d="M0 {height / 2} H{width}" stroke="#888"/>')
    for side in sides if len(sides) > 2 else ():
        line = svg_points(at for at, (mover, _) in zip(spots, leads, strict=True) if mover is side)
        paint = f'stroke="rgb{palette.SIDE_COLOURS[side]}" stroke-width="{height / 42}"'
        parts.append(f'<polyline points="{line}" fill="none" {paint}/>')
    return from_svg(size, "".join(parts))
