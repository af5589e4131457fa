"""The panel during set-up: every piece there is, and the ways to finish."""

from emulator.device.view import View
from emulator.window import palette
from emulator.window.canvas import Canvas
from emulator.window.commands import EndSetUp
from firmware_sim.core.position import Piece
from firmware_sim.core.texts import COLOURS, Text
from firmware_sim.machine.modes.set_up import Command

_TITLE = Text("Set-up")
_ADVICE = Text("Pick a piece, then click squares.")
_READY = Text("Play: {colour} to move")
_COMMANDS = {
    Command.CLEAR: Text("Clear the board"),
    Command.LEAVE: Text("Cancel"),
}
_COLUMNS = 3


def draw_tray(canvas: Canvas, view: View, left: int, width: int) -> None:
    rules, held = view.rules, view.scene.piece
    canvas.write(_TITLE, (left, 20, width, 30), 30, palette.START_KEY)
    canvas.write(_ADVICE, (left, 50, width, 24), 19, palette.FAINT_INK)
    pitch = width / _COLUMNS
    for index, piece in enumerate(rules.notation.letters):
        x, y = left + index % _COLUMNS * pitch, 82 + index // _COLUMNS * pitch
        box = x + 2, y + 2, pitch - 4, pitch - 4
        is_held = held and held == Piece(piece.side or held.side, piece.kind)
        canvas.plate(box, palette.START_KEY if is_held else palette.LIGHT_SQUARE)
        canvas.piece(rules, piece, (x + pitch / 2, y + pitch / 2), pitch - 10)
        canvas.offer(box, piece)
    top = 680 - 36 * (len(rules.sides) + len(_COMMANDS))
    for side in rules.sides:
        words = _READY.given(colour=COLOURS[side])
        canvas.button(words, (left, top, width, 31), EndSetUp(side), lit=True)
        top += 36
    for command, words in _COMMANDS.items():
        canvas.button(words, (left, top, width, 31), command)
        top += 36
