"""The list of moves: the main line two to a row, and variations as running text under it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from pygame import Rect

from emulator.app.screen import Emphasis, ListedMove
from emulator.drawing.pieces import token_svg
from emulator.window import palette
from emulator.window.widgets import fonts
from emulator.window.widgets.canvas import Canvas, Role, Widget
from emulator.window.widgets.containers import remembered
from emulator.window.widgets.controls import Picture, Words
from firmware_sim.core.board import Side

INKS = {
    Emphasis.NONE: palette.INK,
    Emphasis.TAKEN_BACK: palette.TAKEN_BACK,
    Emphasis.INACCURACY: palette.INACCURACY,
    Emphasis.MISTAKE: palette.MISTAKE,
    Emphasis.BLUNDER: palette.WARNING,
}

# In ems:
_ROW = 1.5
_NUMBERS = 2.1
_INDENT = 0.9
_PADDING = 0.3
_TOKEN = 0.85
_LEAST_WIDTH_WITH_TOKEN = 5.6
_WIDEST_CELL = 9.5
_VARIATION_SIZE = 0.9
_DEEPEST_INDENT = 5


class _Cell(NamedTuple):
    """A move's place in the table: its row, and its left edge and width in pixels."""

    row: int
    left: int
    width: int
    text: str
    move: ListedMove | None
    """None for a move's number in the margin."""


@dataclass(eq=False, repr=False)
class MoveTable(Widget):
    """The moves of a game between these sides. Its anchor is the current move."""

    moves: tuple[ListedMove, ...]
    sides: tuple[Side, ...]

    def height(self, em: float, width: int) -> int:
        cells = self._cells(em, width)
        return (cells[-1].row + 1) * round(_ROW * em) if cells else 0

    def anchor(self, em: float, width: int) -> int | None:
        cells = self._cells(em, width)
        row = next((cell.row for cell in cells if cell.move and cell.move.is_current), 0)
        return round((row + 0.5) * round(_ROW * em))

    def draw(self, canvas: Canvas, area: Rect) -> None:
        height, clip = canvas.pixels(_ROW), canvas.surface.get_clip()
        rows = range((clip.top - area.top) // height, (clip.bottom - 1 - area.top) // height + 1)
        for cell in self._cells(canvas.em, area.width):
            if cell.row not in rows:
                continue
            place = Rect(area.left + cell.left, area.top + cell.row * height, cell.width, height)
            if cell.move:
                self._draw_move(canvas, place, cell.text, cell.move)
            else:
                number = Words(cell.text, 0.88, palette.FAINT_INK, align="right", is_one_line=True)
                number.draw(canvas, place)

    def _draw_move(self, canvas: Canvas, place: Rect, text: str, move: ListedMove) -> None:
        canvas.add_control(place, move.action, Role.POINTER_ONLY, move.text)
        ink = INKS[move.emphasis]
        if move.is_current:
            canvas.plate(place, palette.ACCENT if move.emphasis is Emphasis.NONE else ink, 0.35)
            ink = palette.ON_ACCENT
        inside = place.inflate(-2 * canvas.pixels(_PADDING), 0)
        if len(self.sides) > 2 and not move.depth:
            token = Rect(inside.topleft, (canvas.pixels(_TOKEN), inside.height))
            Picture(token_svg(move.side), _TOKEN).draw(canvas, token)
            inside = Rect(token.right + canvas.pixels(0.2), place.top, 0, place.height)
            inside.width = place.right - inside.left
        is_bold = not move.depth and move.emphasis is not Emphasis.TAKEN_BACK
        size = _VARIATION_SIZE if move.depth else 1
        for share in (1, 0.92, 0.84, 0.78):  # A long chain gets smaller print.
            words = Words(text, share * size, ink, is_bold, is_one_line=True)
            if words.width(canvas.em) <= inside.width:
                break
        words.draw(canvas, inside)

    @remembered
    def _cells(self, em: float, width: int) -> list[_Cell]:
        cells: list[_Cell] = []
        for depth, run in groupby(self.moves, lambda move: move.depth):
            row = cells[-1].row + 1 if cells else 0
            arrange = _variation if depth else _main_line
            cells += arrange(list(run), self.sides, row, em, width)
        return cells


def _main_line(
    moves: list[ListedMove], sides: tuple[Side, ...], row: int, em: float, width: int
) -> Iterator[_Cell]:
    """The main line's cells. Two sides have a column each; with more, a round begins a row."""
    margin = round(_NUMBERS * em)
    columns = 2 if len(sides) == 2 or width - margin >= 2 * _LEAST_WIDTH_WITH_TOKEN * em else 1
    cell_width = min((width - margin) // columns, round(_WIDEST_CELL * em))
    column, number, row = 1, None, row - 1
    for move in moves:
        wanted = int(move.side is not sides[0]) if len(sides) == 2 else (column + 1) % columns
        if move.number != number and len(sides) > 2:
            wanted = 0
        if wanted <= column or move.number != number:
            row += 1
        if move.number != number:
            yield _Cell(row, 0, margin - round(0.2 * em), f"{move.number}.", None)
        column, number = wanted, move.number
        yield _Cell(row, margin + column * cell_width, cell_width, move.text, move)


def _variation(
    moves: list[ListedMove], sides: tuple[Side, ...], row: int, em: float, width: int
) -> Iterator[_Cell]:
    """Numbered moves that wrap like words. Each variation begins a new row, with a dash."""
    indent = round(_INDENT * em * min(moves[0].depth, _DEEPEST_INDENT))
    font, left = fonts.Font(round(_VARIATION_SIZE * em)), indent
    hanging = fonts.width_of("– ", font)
    for move in moves:
        is_first_side = move.side is sides[0]
        begins = move is moves[0] or move.starts_variation
        text = move.text
        if begins or is_first_side:
            text = f"{move.number}{'.' if is_first_side else '…'} {text}"
        text = f"– {text}" if move.starts_variation else text
        cell_width = min(
            width - indent - hanging, fonts.width_of(text, font) + 2 * round(_PADDING * em)
        )
        if begins or left + cell_width > width:
            row += move is not moves[0]
            left = indent if move.starts_variation else indent + hanging
        yield _Cell(row, left, cell_width, text, move)
        left += cell_width
