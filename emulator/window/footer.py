"""The caption and the switches under the device, and messages over it."""

from emulator.app.captions import caption
from emulator.device.memory_format import Preferences
from emulator.device.view import View
from emulator.window import palette
from emulator.window.board.sprites import token
from emulator.window.canvas import Canvas
from emulator.window.commands import Do, Switch
from emulator.window.lettering import paragraph, wrapped
from emulator.window.shapes import put, small_shadow, small_slab
from emulator.window.state import WindowState
from emulator.window.study import words
from firmware_sim.core.texts import Text

_SWITCHES = (
    (Switch.MARKS, Text("Mark squares (F6)"), 200),
    (
        Switch.AUTOMATIC_PRESSES,
        Text("Press for the computer (F7)"),
        270,
    ),
    (Switch.PANEL, Text("Panel (F8)"), 170),
)
_NEW_GAME = Text("New game…")
_HELP = Text("Rules and keys (F1)")
_COMPILING = Text("Preparing the computer, just this once…")
_CLOSE_HELP = Text("Press any key, or click, to go on.")
_CHOOSE_GAME = Text("Click a game, or choose with ▲ ▼ and Enter. Esc keeps the present game.")
_PLAN_GAME = Text("Choose a game and who plays. Enter starts it; Esc keeps the present game.")
_STAMPING = Text("Click a square to put this piece on it, and again to take it off.")
_OFFER_WIDTH = 160


def caption_text(view: View, state: WindowState) -> str:
    language, lesson = view.settings.language, state.lesson
    if state.has_sheet:
        sheet = _CLOSE_HELP if state.help_open else _PLAN_GAME if state.plan else _CHOOSE_GAME
        return sheet(language)
    if state.is_stamping and not (view.refusal or view.scene.subject):
        return _STAMPING(language)
    if lesson and (own := words.own_caption(lesson, view)):
        return own(language)
    added = words.postscript(lesson) if lesson else None
    return caption(view, state.hands) + (f" {added(language)}" if added else "")


def draw_caption(canvas: Canvas, view: View, state: WindowState) -> None:
    layout, lesson = canvas.layout, state.lesson
    offers = words.offers(lesson, view) if lesson and not state.has_sheet else []
    right = 1090 - (_OFFER_WIDTH + 8) * len(offers)
    for index, offer in enumerate(offers):
        box = right + 8 + (_OFFER_WIDTH + 8) * index, 619, _OFFER_WIDTH, 34
        canvas.button(words.BUTTONS[offer], box, offer, lit=index == 0)
    area, text = layout.rect(60, 613, right - 70, 46), caption_text(view, state)
    sizes = map(layout.length, (25, 22))
    size = next((n for n in sizes if len(wrapped(text, n, area.width)) <= 2), layout.length(17))
    is_warning = lesson and lesson.warning and not lesson.is_looking and not state.has_sheet
    colour = palette.ALARM if state.buzzing or view.notice.trouble or is_warning else palette.INK
    written = paragraph(text, size, colour, area.width, centred=True)
    put(canvas.surface, written, area.center)
    if view.scene.turn and not (state.has_sheet or offers or view.in_menu):
        left = area.centerx - written.get_width() / 2 - layout.length(20)
        put(canvas.surface, token(view.scene.turn, layout.length(24)), (left, area.centery))


def draw_switches(canvas: Canvas, preferences: Preferences) -> None:
    left = 46
    for switch, name, width in _SWITCHES:
        canvas.switch(
            name, (left, 661, width, 24), switch, getattr(preferences, switch.name.lower())
        )
        left += width + 14
    canvas.button(_HELP, (752, 659, 180, 27), Do.HELP)
    canvas.button(_NEW_GAME, (938, 659, 152, 27), Do.PLAN_GAME)


def draw_status(canvas: Canvas, state: WindowState) -> None:
    if state.typed:
        canvas.button(f"{state.typed}_", (286, 586, 70, 26), None, lit=True)
    elif state.compiling:
        canvas.button(_COMPILING, (690, 591, 320, 22), None, lit=True)


def draw_message(canvas: Canvas, message: str) -> None:
    surface, length = canvas.surface, canvas.layout.length
    text = paragraph(message[:2000], length(22), palette.INK, length(820), centred=True)
    card = text.get_rect().inflate(length(44), length(22))
    x, y = canvas.layout.spot(560, 20)
    card.midtop = round(x), round(y)
    put(
        surface, small_shadow(card.size, length(12), length(8), 0.6), card.move(0, length(3)).center
    )
    surface.blit(small_slab(card.size, length(12), palette.PAPER), card)
    put(surface, text, card.center)
