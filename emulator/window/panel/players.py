"""Who plays which colour, whose turn it is, the clocks, and what each has captured."""

from collections.abc import Sequence
from dataclasses import replace

from emulator.app.screen import BoardStyle, PlayerRow
from emulator.drawing.pieces import token_svg
from emulator.window import palette
from emulator.window.board.pieces import svg_of
from emulator.window.widgets.canvas import Widget
from emulator.window.widgets.containers import Centred, Clickable, Column, Pane, Row
from emulator.window.widgets.controls import Picture, Words


def players(rows: Sequence[PlayerRow], style: BoardStyle, *, is_compact: bool) -> Widget:
    """The list of players. Two get two lines each if there is room, and more get one."""
    has_two_lines = len(rows) <= 2 and not is_compact
    return Column([_player(row, style, has_two_lines=has_two_lines) for row in rows], gap=0.1)


def _player(row: PlayerRow, style: BoardStyle, *, has_two_lines: bool) -> Widget:
    ink = palette.WARNING if row.is_short_of_time else palette.INK
    name = Words(row.name, is_bold=True, is_one_line=True)
    lines: list[Widget] = [name]
    if not has_two_lines:
        lines = [Row([replace(name, grow=1), _lead(row)])]
    elif row.detail or row.captured or row.material:
        lines.append(_second_line(row, style))
    parts = (
        Picture(token_svg(row.side), 1.4),
        Centred(Column(lines, gap=0), across=False, grow=1),
        Words(row.place or row.clock, 1.4 if has_two_lines else 1, ink, is_bold=True),
    )
    face = Pane(
        Row(parts, gap=0.45),
        padding=(0.4, 0),
        colour=palette.HIGHLIGHT if row.is_to_move else palette.PAPER,
        least_height=2.8 if has_two_lines else 1.7,
    )
    return Clickable(face, row.action, row.name)


def _second_line(row: PlayerRow, style: BoardStyle) -> Widget:
    """Each kind of captured piece with its number, or else the detail; then the lead."""
    parts: list[Widget] = []
    for piece, count in row.captured:
        number = [Words(str(count), 0.82, palette.FAINT_INK, is_bold=True)] * (count > 1)
        parts.append(Row([Picture(svg_of(style, piece), 1.25), *number], gap=0))
    if not parts:
        parts.append(Words(row.detail, 0.9, palette.FAINT_INK, is_one_line=True))
    return Row([*parts, _lead(row)], gap=0.12)


def _lead(row: PlayerRow) -> Widget:
    return Pane(Words(row.material, 0.9, palette.ACCENT, is_bold=True), padding=(0.2, 0))
