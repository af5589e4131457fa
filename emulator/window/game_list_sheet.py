"""Draws the list of games."""

import pygame

from emulator.view import Language, Text
from emulator.window import palette
from emulator.window.game_list import GameList, Row
from emulator.window.layout import Layout
from emulator.window.lettering import line
from emulator.window.shapes import small_slab
from emulator.window.sheets import draw_paper

_COLUMNS = (
    (Text("No.", "Nr."), 62),
    (Text("Game", "Spiel"), 100),
    (Text("Players", "Spieler"), 320),
    (Text("Event or file", "Turnier oder Datei"), 250),
    (Text("Date", "Datum"), 102),
    (Text("Result", "Ergebnis"), 84),
    (Text("Moves", "Züge"), 62),
)
_INVITATION = Text("Type a name to narrow the list", "Tippe einen Namen, um zu suchen")
_FOUND = Text("{typed}_   ({count} found)", "{typed}_   ({count} gefunden)")


def game_rows(layout: Layout, games: GameList) -> dict[int, pygame.Rect]:
    page = games.page
    return {index: layout.rect(68, 122 + 32 * (index - page.start), 984, 30) for index in page}


def draw_game_list(
    surface: pygame.Surface, layout: Layout, games: GameList, language: Language
) -> None:
    length = layout.length
    draw_paper(surface, layout)
    heading = line(games.heading, length(34), palette.START_KEY)
    surface.blit(heading, layout.spot(76, 50), (0, 0, length(640), heading.get_height()))
    search = (_FOUND if games.typed else _INVITATION)(
        language, typed=games.typed[-22:], count=len(games.rows)
    )
    words = line(search, length(23), palette.INK)
    surface.blit(words, words.get_rect(topright=layout.spot(1044, 56)))
    titles = [title(language) for title, _ in _COLUMNS]
    _draw_cells(surface, layout, layout.rect(68, 90, 984, 30), titles, palette.START_KEY)
    for index, place in game_rows(layout, games).items():
        if index == games.chosen:
            surface.blit(small_slab(place.size, length(8), palette.START_KEY), place)
        ink = palette.WHITE if index == games.chosen else palette.INK
        _draw_cells(surface, layout, place, _cells(games.rows[index]), ink)


def _cells(row: Row) -> list[str]:
    told = row.summary
    return [row.label, told.game, told.players, told.event, told.date, told.result, told.moves]


def _draw_cells(
    surface: pygame.Surface,
    layout: Layout,
    place: pygame.Rect,
    cells: list[str],
    ink: palette.Colour,
) -> None:
    left = place.left + layout.length(8)
    for cell, (_, width) in zip(cells, _COLUMNS, strict=True):
        text = line(cell, layout.length(22), ink)
        visible = 0, 0, layout.length(width - 8), place.height
        surface.blit(text, text.get_rect(midleft=(left, place.centery)), visible)
        left += layout.length(width)
