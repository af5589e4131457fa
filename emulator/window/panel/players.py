"""Who plays which colour, whose turn it is, the clocks, and what each has captured."""

from collections import Counter
from itertools import pairwise

from emulator.device.view import View
from emulator.window import palette
from emulator.window.board.sprites import token
from emulator.window.canvas import Canvas
from emulator.window.commands import SeatAtBottom
from emulator.window.state import WindowState
from firmware_sim.core.board import Side
from firmware_sim.core.game import Game
from firmware_sim.core.position import Piece
from firmware_sim.core.texts import COLOURS, Text
from firmware_sim.machine.clocks import format_time

_YOU, _PERSON = Text("You"), Text("Person")
_COMPUTER = Text("Computer, level {level}")
_PLACE = Text("No. {place}")
_NAMELESS = ("", "?", "Human")
_TO_MOVE = (205, 230, 226)
_SHORT_OF_TIME_MS = 20_000


def draw_players(
    canvas: Canvas, shown: View, state: WindowState, place: tuple[int, int, int]
) -> int:
    """`place` is left, top and width. Returns the bottom."""
    left, top, width = place
    game, clocks = state.lesson.game if state.lesson else shown, state.clocks
    sides = game.history.original.rules.sides
    height = 50 if len(sides) == 2 else 28
    for side in sides:
        box = left, top, width, height - 2
        if side is shown.position.turn and not shown.outcome:
            canvas.plate(box, _TO_MOVE)
        canvas.offer(box, SeatAtBottom(side))
        canvas.put(token(side, canvas.layout.length(21)), (left + 16, top + height / 2 - 1))
        time = format_time(clocks[side]) if clocks else ""
        figure = _PLACE.given(place=game.places[side]) if side in game.places else time
        room = width - 36 - 56 * bool(figure)
        canvas.write(_name(game, side, state.opponent), (left + 32, top + 1, room, 25), 21)
        is_short = clocks and clocks[side] < _SHORT_OF_TIME_MS
        ink, size = palette.ALARM if is_short else palette.INK, 21 if game.places else 28
        canvas.write(figure, (left + width - 66, top, 60, height - 2), size, ink, "midright")
        if len(sides) == 2:
            _draw_second_line(canvas, shown, side, (left + 32, top + 36), room)
        top += height
    return top


def captured_by(game: Game, side: Side) -> Counter[Piece]:
    """A piece that changes its colour or its kind has not been captured."""
    taken: Counter[Piece] = Counter()
    for before, after in pairwise(game.positions[: game.ply + 1]):
        if before.turn is side and len(after.pieces) < len(before.pieces):
            gone = Counter(before.pieces.values()) - Counter(after.pieces.values())
            taken.update({piece: n for piece, n in gone.items() if piece.side not in (side, None)})
    return taken


def _name(game: View, side: Side, opponent: str | None) -> Text | str:
    recorded = game.history.original.tags.get(side.name.title(), "")
    if recorded not in _NAMELESS:
        return recorded
    if side not in game.human_sides:
        return opponent or _COMPUTER.given(level=game.settings.level)
    if len(game.human_sides) == 1:
        return _YOU
    return COLOURS[side] if len(game.history.original.rules.sides) > 2 else _PERSON


def _draw_second_line(
    canvas: Canvas, shown: View, side: Side, start: tuple[int, int], room: int
) -> None:
    rules, (left, middle) = shown.rules, start
    kinds = list(rules.wording.kinds)
    taken = sorted(captured_by(shown.history, side).elements(), key=lambda p: kinds.index(p.kind))
    for index, piece in enumerate(taken):
        spacing = min(15, (room - 18) / len(taken))
        canvas.piece(rules, piece, (left + 9 + spacing * index, middle), 21)
    if not taken:
        count = len(shown.position.squares_of(side))
        words = COLOURS[side](canvas.language) + f": {count}" * rules.look.is_counted
        canvas.write(words, (left, middle - 10, room, 20), 19, palette.FAINT_INK)
