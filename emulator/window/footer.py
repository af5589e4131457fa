"""The caption and the switches under the device, and messages over it."""

import pygame

from emulator.captions import caption
from emulator.handheld import Preferences
from emulator.view import Language, Text, View
from emulator.window import palette
from emulator.window.layout import Layout, Switch
from emulator.window.lettering import line, paragraph, wrapped
from emulator.window.shapes import disc, put, small_shadow, small_slab
from emulator.window.state import WindowState

_SWITCH_LABELS = {
    Switch.MARKS: Text("Mark squares (F6)", "Felder markieren (F6)"),
    Switch.AUTOMATIC_PRESSES: Text("Press for the computer (F7)", "Für den Computer drücken (F7)"),
    Switch.HELP: Text("Rules and keys (F1)", "Regeln und Tasten (F1)"),
}
_COMPILING = Text("Preparing the computer, just this once…", "Computer wird einmalig vorbereitet…")
_CLOSE_HELP = Text("Press any key, or click, to go on.", "Weiter mit einer Taste oder einem Klick.")
_CHOOSE_GAME = Text(
    "Click a game, or choose with ▲ ▼ and Enter. Esc keeps the present game.",
    "Klicke eine Partie an, oder wähle mit ▲ ▼ und Enter. Esc behält die jetzige.",
)


def caption_text(view: View, state: WindowState) -> str:
    if state.help_open or state.game_list:
        return (_CLOSE_HELP if state.help_open else _CHOOSE_GAME)(view.settings.language)
    return caption(view, state.hands)


def draw_caption(surface: pygame.Surface, layout: Layout, view: View, state: WindowState) -> None:
    area, text = layout.caption, caption_text(view, state)
    size = layout.length(25 if len(wrapped(text, layout.length(25), area.width)) <= 2 else 18)
    colour = palette.ALARM if view.refusal or view.notice.trouble else palette.INK
    put(surface, paragraph(text, size, colour, area.width, centred=True), area.center)


def draw_switches(
    surface: pygame.Surface, layout: Layout, preferences: Preferences, language: Language
) -> None:
    length = layout.length
    settings = {
        Switch.MARKS: preferences.marks,
        Switch.AUTOMATIC_PRESSES: preferences.automatic_presses,
    }
    for switch, area in layout.switches.items():
        name = line(_SWITCH_LABELS[switch](language), length(20), palette.FAINT_INK)
        if switch not in settings:
            surface.blit(name, name.get_rect(midright=area.midright))
            continue
        colour = palette.START_KEY if settings[switch] else (172, 170, 166)
        track = small_slab((length(32), length(18)), length(9), colour)
        put(surface, track, (area.left + length(16), area.centery))
        knob = area.left + length(23 if settings[switch] else 9), area.centery
        put(surface, disc(length(14), palette.WHITE), knob)
        surface.blit(name, name.get_rect(midleft=(area.left + length(39), area.centery)))


def draw_status(
    surface: pygame.Surface, layout: Layout, state: WindowState, language: Language
) -> None:
    if state.typed:
        put(surface, line(f"{state.typed}_", layout.length(28), palette.INK), layout.spot(740, 673))
    elif state.compiling:
        note = line(_COMPILING(language), layout.length(20), palette.TARGET)
        put(surface, note, layout.spot(740, 673))


def draw_message(surface: pygame.Surface, layout: Layout, message: str) -> None:
    length = layout.length
    text = paragraph(message[:600], length(22), palette.INK, length(820), centred=True)
    card = text.get_rect().inflate(length(44), length(22))
    x, y = layout.spot(560, 20)
    card.midtop = round(x), round(y)
    put(
        surface, small_shadow(card.size, length(12), length(8), 0.6), card.move(0, length(3)).center
    )
    surface.blit(small_slab(card.size, length(12), palette.PAPER), card)
    put(surface, text, card.center)
