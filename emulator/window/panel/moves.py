"""The list of moves, two to a row, scrolled to the one on show."""

from emulator.device.view import View
from emulator.window import palette
from emulator.window.board.sprites import token
from emulator.window.canvas import Box, Canvas
from emulator.window.commands import LookAt
from emulator.window.study.lesson import Lesson
from emulator.window.study.words import name_of
from firmware_sim.core.game import Game
from firmware_sim.core.tree import MOVE_SIGNS

_ROW, _NUMBERS = 22, 32
_MISTAKE, _TAKEN_BACK = (196, 92, 0), (160, 158, 154)

_names: dict[int, tuple[object, str]] = {}
"""By ply, with the position that the move led to. Some notations take long to work out."""


def draw_moves(canvas: Canvas, lesson: Lesson, shown: View, box: Box) -> None:
    left, top, width, height = box
    game = lesson.game.history
    sides = game.rules.sides
    skipped = sides.index(game.positions[0].turn) if len(sides) == 2 else 0
    present = lesson.task_ply if lesson.task else shown.history.noted_ply - 1
    rows, room = (len(game.moves) + skipped + 1) // 2, int(height // _ROW)
    first = max(0, min((present + skipped) // 2 - room // 2, rows - room))
    number, cell_width = 0, (width - _NUMBERS) / 2
    for cell in range(max(2 * first, skipped), min(2 * (first + room), len(game.moves) + skipped)):
        ply, y = cell - skipped, top + (cell // 2 - first) * _ROW
        if game.positions[ply].move_number != number and (cell % 2 == 0 or not number):
            number = game.positions[ply].move_number
            margin = left - 4, y, _NUMBERS, _ROW
            canvas.write(f"{number}.", margin, 18, palette.FAINT_INK, "midright")
        place = left + _NUMBERS + cell % 2 * cell_width, y, cell_width, _ROW
        _draw_move(canvas, lesson, ply, place, is_present=ply == present)


def _draw_move(canvas: Canvas, lesson: Lesson, ply: int, box: Box, *, is_present: bool) -> None:
    left, top, width, height = box
    game = lesson.game.history
    mark, ink = _mark(lesson, ply)
    if is_present:
        canvas.plate(box, palette.START_KEY if ink is palette.INK else ink, 6)
    indent = 5
    if len(game.original.rules.sides) > 2:
        stone = token(game.positions[ply].turn, canvas.layout.length(13))
        canvas.put(stone, (left + 10, top + height / 2))
        indent = 19
    ink = palette.WHITE if is_present else ink
    canvas.write(_name(game, ply) + mark, (left + indent, top, width - indent - 2, height), 20, ink)
    canvas.offer(box, LookAt(ply + 1))


def _mark(lesson: Lesson, ply: int) -> tuple[str, palette.Colour]:
    game = lesson.game.history
    if ply < len(lesson.judgements) and (judgement := lesson.judgements[ply]).is_mistake:
        return ("??", palette.ALARM) if judgement.throws_game_away else ("?", _MISTAKE)
    marks = game.nodes[ply + 1].nags[:1]
    recorded = "".join(MOVE_SIGNS.get(mark, "") for mark in marks)
    return recorded, palette.INK if ply < game.ply else _TAKEN_BACK


def _name(game: Game, ply: int) -> str:
    after = game.positions[ply + 1]
    if ply not in _names or _names[ply][0] is not after:
        _names[ply] = after, name_of(game.rules, game.positions[ply], game.moves[ply])
    return _names[ply][1]
