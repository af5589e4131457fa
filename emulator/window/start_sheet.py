"""One sheet on which a game, its players, the level and the clock are chosen."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

import pygame

from emulator.device.view import View
from emulator.window import palette, plans
from emulator.window.board.diagrams import draw_whole_board
from emulator.window.board.sprites import token
from emulator.window.canvas import Canvas
from emulator.window.commands import Do
from emulator.window.lettering import paragraph
from emulator.window.sheets import draw_paper
from firmware_sim.core.texts import COLOURS, Text
from firmware_sim.machine.clocks import takes_clocks
from firmware_sim.machine.settings import LEVELS, Plan

_KIND, _PLAYERS = Text("Kind"), Text("Players")
_LEVEL, _CLOCK = Text("Level"), Text("Minutes")
_PERSON = Text("{colour}: person")
_COMPUTER = Text("{colour}: computer")
_CLICK = Text("Click to change")
_RATING = Text("about {rating} Elo")
_EASY_TO_HARD = Text("1 is for a first game, 10 the strongest")
_FOR = Text("for {least} to {most}")
_OPEN = Text("Open an earlier game…")
_CANCEL, _START = Text("Cancel"), Text("Start")

_LEFT, _WIDTH, _CHOICES_LEFT = 60, 1000, 150
_CARD_HEIGHT, _ROW_HEIGHT = 168, 38
_PICTURE = 92


def draw_start_sheet(canvas: Canvas, plan: Plan, view: View) -> None:
    draw_paper(canvas.surface, canvas.layout)
    _draw_cards(canvas, plan, view)
    top = 384
    _draw_players(canvas, plan, top)
    levels = ((str(level), replace(plan, level=level), level == plan.level) for level in LEVELS)
    _draw_row(canvas, _LEVEL, levels, top + _ROW_HEIGHT, 54)
    ratings = plan.rules.ratings
    hint = _RATING.given(rating=ratings[plan.level - 1]) if ratings else _EASY_TO_HARD
    canvas.write(hint, (704, top + _ROW_HEIGHT, 350, 32), 20, palette.FAINT_INK)
    top += 2 * _ROW_HEIGHT
    if variants := list(plans.variants(plan, view)):
        _draw_row(canvas, _KIND, variants, top, 114)
        top += _ROW_HEIGHT
    if takes_clocks(plan.rules):
        _draw_row(canvas, _CLOCK, plans.clocks(plan), top, 57)
    canvas.button(_OPEN, (_LEFT, 542, 210, 36), Do.LIST_RECORDS)
    canvas.button(_CANCEL, (770, 542, 130, 36), Do.CLOSE_SHEET)
    canvas.button(_START, (908, 542, 150, 36), Do.BEGIN_GAME, lit=True)


def _draw_cards(canvas: Canvas, plan: Plan, view: View) -> None:
    families, layout = plans.families(), canvas.layout
    columns = max(5, (len(families) + 1) // 2)
    width, chosen = _WIDTH / columns, plans.family_of(plan)
    for index, family in enumerate(families):
        left, top = _LEFT + index % columns * width, 38 + index // columns * _CARD_HEIGHT
        box, is_chosen = (left, top, width - 6, _CARD_HEIGHT - 6), family is chosen
        first, last = family.members[0], family.members[-1]
        canvas.plate(box, palette.START_KEY if is_chosen else (236, 233, 225), 12)
        canvas.offer(box, plan if is_chosen else plans.for_game(plan, first, view))
        canvas.put(_picture(index, layout.length(_PICTURE)), (left + 54, top + 54))
        ink, rules = palette.WHITE if is_chosen else palette.INK, plan.rules if is_chosen else first
        title = family.title(canvas.language)
        size = 24 if max(map(len, title.split())) <= 8 else 20
        written = paragraph(title, layout.length(size), ink, layout.length(width - 112))
        canvas.surface.blit(written, layout.spot(left + 105, top + 12))
        if first is not last:
            table = _FOR.given(least=len(first.sides), most=len(last.sides))
            canvas.write(table, (left + 105, top + 80, width - 115, 20), 18, ink)
        aim = rules.wording.aim(canvas.language)
        size = 18 if len(aim) < 76 else 16
        written = paragraph(aim, layout.length(size), ink, layout.length(width - 20))
        canvas.surface.blit(written, layout.spot(left + 8, top + 106))


@lru_cache(maxsize=32)
def _picture(index: int, side: int) -> pygame.Surface:
    """Drawn large and shrunk, as the larger boards' squares would have no whole pixels."""
    family = plans.families()[index]
    large = pygame.Surface((max(side, 224),) * 2, pygame.SRCALPHA)
    large.fill((*palette.DARK_SQUARE, 0))
    draw_whole_board(large, family.members[-1], family.picture, large.get_rect())
    return pygame.transform.smoothscale(large, (side, side))


def _draw_players(canvas: Canvas, plan: Plan, top: int) -> None:
    canvas.write(_PLAYERS, (_LEFT + 4, top, 84, 32), 22, palette.START_KEY)
    for index, side in enumerate(plan.rules.sides):
        left, is_person = _CHOICES_LEFT + 152 * index, side in plan.humans
        box = left, top, 148, 32
        canvas.button("", box, replace(plan, humans=plan.humans ^ {side}), lit=is_person)
        canvas.put(token(side, canvas.layout.length(22)), (left + 16, top + 16))
        ink = palette.WHITE if is_person else palette.INK
        words = (_PERSON if is_person else _COMPUTER).given(colour=COLOURS[side])
        canvas.write(words, (left + 30, top, 116, 32), 20, ink)
    if len(plan.rules.sides) < 6:
        canvas.write(_CLICK, (left + 160, top, 140, 32), 20, palette.FAINT_INK)


def _draw_row(
    canvas: Canvas,
    name: Text,
    choices: Iterable[tuple[Text | str, Plan, bool]],
    top: int,
    pitch: float,
) -> None:
    canvas.write(name, (_LEFT + 4, top, 84, 32), 22, palette.START_KEY)
    every = list(choices)
    pitch = min(pitch, (_LEFT + _WIDTH + 2 - _CHOICES_LEFT) / len(every))
    for index, (label, plan, is_chosen) in enumerate(every):
        canvas.button(
            label, (_CHOICES_LEFT + pitch * index, top, pitch - 4, 32), plan, lit=is_chosen
        )
