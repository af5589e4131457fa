"""Shares the panel's height among its parts."""

from functools import lru_cache

import pygame

from emulator.device.memory_format import Preferences
from emulator.device.view import View
from emulator.window import palette
from emulator.window.canvas import Canvas
from emulator.window.commands import Do, Switch
from emulator.window.lettering import wrapped
from emulator.window.panel.graph import draw_graph
from emulator.window.panel.moves import draw_moves
from emulator.window.panel.players import draw_players
from emulator.window.panel.tray import draw_tray
from emulator.window.shapes import polygons
from emulator.window.state import WindowState
from emulator.window.study.lesson import Lesson
from emulator.window.study.words import BUTTONS
from firmware_sim.core.texts import Text

_LEFT, _WIDTH = 1118, 226
_PLAYERS = _LEFT, 20, _WIDTH
_BUTTONS_TOP = 572
_COMMENT_LINES, _COMMENT_SIZE, _LEADING = 7, 19, 17
_COACH = Text("Coach (F10)")
_STEPS = {Do.FIRST: (-1, True), Do.PREVIOUS: (-1, False), Do.NEXT: (1, False), Do.LAST: (1, True)}


def draw_panel_ground(canvas: Canvas) -> None:
    canvas.plate((_LEFT - 11, 9, _WIDTH + 22, 678), (205, 200, 190), 17)
    canvas.plate((_LEFT - 10, 10, _WIDTH + 20, 676), palette.PAPER, 16)


def draw_panel(canvas: Canvas, shown: View, state: WindowState, preferences: Preferences) -> None:
    if shown.is_setting_up:
        draw_tray(canvas, shown, _LEFT, _WIDTH)
        return
    lesson = state.lesson or Lesson(shown)
    top = draw_players(canvas, shown, state, _PLAYERS) + 6
    if lesson.plies_in_review:
        draw_graph(canvas, lesson, shown, (_LEFT, top, _WIDTH, 84))
        top += 92
    bottom = _draw_comment(canvas, "" if lesson.task else shown.comment, _BUTTONS_TOP - 6)
    draw_moves(canvas, lesson, shown, (_LEFT, top, _WIDTH, bottom - top))
    _draw_buttons(canvas, lesson, shown)
    canvas.switch(_COACH, (_LEFT, 652, _WIDTH, 24), Switch.COACH, preferences.coach)


def redraw_clocks(canvas: Canvas, shown: View, state: WindowState) -> pygame.Rect:
    """Returns the area that has changed."""
    area = canvas.layout.rect(*_PLAYERS, 100)
    canvas.surface.set_clip(area)
    canvas.surface.fill(palette.PAPER)
    draw_players(canvas, shown, state, _PLAYERS)
    canvas.surface.set_clip(None)
    return area


def _draw_comment(canvas: Canvas, comment: str, bottom: float) -> float:
    """Returns its top. A click shows the whole of it."""
    length = canvas.layout.length
    lines = wrapped(comment, length(_COMMENT_SIZE), length(_WIDTH - 16))
    if not lines:
        return bottom
    if len(lines) > _COMMENT_LINES:
        lines = [*lines[: _COMMENT_LINES - 1], f"{lines[_COMMENT_LINES - 1]} …"]
    top = bottom - 12 - _LEADING * len(lines)
    canvas.plate((_LEFT, top, _WIDTH, bottom - top), (247, 238, 208))
    canvas.offer((_LEFT, top, _WIDTH, bottom - top), Do.READ_COMMENT)
    for row, words in enumerate(lines):
        box = _LEFT + 7, top + 6 + _LEADING * row, _WIDTH - 12, _LEADING
        canvas.write(words, box, _COMMENT_SIZE)
    return top - 4


def _draw_buttons(canvas: Canvas, lesson: Lesson, shown: View) -> None:
    for index, (step, (way, to_the_end)) in enumerate(_STEPS.items()):
        left, can_go = _LEFT + 58 * index, shown.history.next_move if way > 0 else shown.last_move
        canvas.button("", (left, _BUTTONS_TOP, 52, 32), step)
        ink = palette.INK if can_go else (170, 168, 162)
        sign = _step_sign(canvas.layout.length(16), ink, way, to_the_end)
        canvas.put(sign, (left + 26, _BUTTONS_TOP + 16))
    game = lesson.game
    has_moved = any(
        each.turn in game.human_sides for each in game.history.positions[: game.history.ply]
    )
    top, undo = _BUTTONS_TOP + 38, Do.UNDO_TURN if has_moved else None
    canvas.button(BUTTONS[Do.UNDO_TURN], (_LEFT, top, 110, 34), undo)
    name = lesson.next_step or (Do.NEXT_MISTAKE if lesson.plies_in_review else Do.REVIEW)
    canvas.button(BUTTONS[name], (_LEFT + 116, top, 110, 34), lesson.next_step)


@lru_cache(maxsize=16)
def _step_sign(side: int, ink: palette.Colour, way: int, to_the_end: bool) -> pygame.Surface:
    tip = [(-0.6 * way, -0.8), (0.6 * way, 0), (-0.6 * way, 0.8)]
    bar = [(x * way, y) for x, y in ((0.6, -0.8), (0.9, -0.8), (0.9, 0.8), (0.6, 0.8))]
    return polygons(side, ink, [tip, bar] if to_the_end else [tip])
