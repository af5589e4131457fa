"""Draws the list of games."""

from collections.abc import Sequence

from emulator.window import palette
from emulator.window.canvas import Canvas
from emulator.window.commands import OpenRow
from emulator.window.game_list import GameList
from emulator.window.sheets import draw_paper
from firmware_sim.core.texts import Text

_COLUMNS = (
    (Text("No."), 62),
    (Text("Game"), 100),
    (Text("Players"), 320),
    (Text("Event or file"), 250),
    (Text("Date"), 102),
    (Text("Result"), 84),
    (Text("Moves"), 62),
)
_INVITATION = Text("Type a name to narrow the list")
_FOUND = Text("{typed}_   ({count} found)")


def draw_game_list(canvas: Canvas, games: GameList) -> None:
    draw_paper(canvas.surface, canvas.layout)
    canvas.write(games.heading, (76, 44, 640, 36), 34, palette.START_KEY)
    search = _FOUND.given(typed=games.typed[-22:], count=len(games.rows))
    canvas.write(search if games.typed else _INVITATION, (724, 50, 320, 28), 23, anchor="midright")
    _draw_cells(canvas, 90, [title for title, _ in _COLUMNS], palette.START_KEY)
    for index in games.page:
        top, is_chosen = 122 + 32 * (index - games.page.start), index == games.chosen
        box = 68, top, 984, 30
        if is_chosen:
            canvas.plate(box, palette.START_KEY)
        canvas.offer(box, OpenRow(index))
        row = games.rows[index]
        ink = palette.WHITE if is_chosen else palette.INK
        _draw_cells(canvas, top, [row.label, *row.summary], ink)


def _draw_cells(canvas: Canvas, top: int, cells: Sequence[Text | str], ink: palette.Colour) -> None:
    left = 76
    for cell, (_, width) in zip(cells, _COLUMNS, strict=True):
        canvas.write(cell, (left, top, width - 8, 30), 22, ink)
        left += width
