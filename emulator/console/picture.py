"""The device drawn in a terminal."""

from rich import box
from rich.console import Group
from rich.panel import Panel
from rich.text import Text as Styled

from emulator.app.screen import BoardView, LcdView, MarkKind, Screen
from emulator.console.words import clock_lines, typable
from firmware_sim.core.board import Side, Square
from firmware_sim.core.look import Ground

_PIECE_STYLES = {
    None: "bold black on cyan",
    Side.WHITE: "bold black on bright_white",
    Side.RED: "bold bright_white on red",
    Side.YELLOW: "bold black on yellow",
    Side.BLACK: "bold bright_white on grey23",
    Side.GREEN: "bold black on green",
    Side.PURPLE: "bold bright_white on magenta",
}
_INKS: dict[Side | None, str] = {Side.WHITE: "bold grey100", Side.BLACK: "bold grey0"}
_CHEQUERS = "on orange4", "on light_salmon3"
_SIDE_SYMBOLS = dict(zip(Side, "□+▲■×=", strict=True))
_LCD_STYLE = "grey11 on dark_sea_green3"
_KEYS = "START  UP  DOWN  E  ESC  SWAP  HINT  LEGAL  ·  NEW  LESSONS  REVIEW  HELP  QUIT"
_BLINKING_MARKS = MarkKind.PROMPT, MarkKind.WRONG
_STEADY_MARKS = MarkKind.SELECTED, MarkKind.TARGET, MarkKind.WINNING


def picture(screen: Screen, *, with_figurines: bool) -> Group:
    """The board, the LCD's text line, the clocks, the caption and the keys."""
    caption = Styled(
        typable(screen.caption.text), "bold red" if screen.caption.is_warning else "bold"
    )
    clocks, keys = map(Styled, clock_lines(screen)), Styled(_KEYS, style="dim")
    return Group(_board(screen.board, with_figurines), _lcd(screen.lcd), *clocks, caption, keys)


def _lcd(lcd: LcdView) -> Panel:
    text = Styled(f"{lcd.text:<12}")
    text.stylize("blink reverse", *lcd.blinking_span)
    symbol = _SIDE_SYMBOLS[lcd.turn] if lcd.turn else " "
    line = Styled.assemble(f"{symbol} ", text, " ⧗" if lcd.hourglass else "  ")
    return Panel(line, box=box.ROUNDED, style=_LCD_STYLE, expand=False)


def _board(view: BoardView, with_figurines: bool) -> Styled:
    board, turned = view.style.board, view.angle == 180
    pitch = 4 if board.is_hexagonal else 3
    left = min(board.offset(square, turned)[0] for square in board.points)
    rows = [row[::-1] for row in reversed(board.rows)] if turned else board.rows
    lines = []
    for row in rows:
        indent = round((board.offset(row[0], turned)[0] - left) * pitch)
        cells = Styled(" " * (pitch - 3)).join(_cell(view, at, with_figurines) for at in row)
        lines.append(Styled.assemble((f"{row[0][1:]:>2} ", "dim"), " " * indent, cells))
    if not board.is_hexagonal:
        lines.append(Styled("   " + "".join(f" {square[0].lower()} " for square in rows[0]), "dim"))
    return Styled("\n").join(lines)


def _cell(view: BoardView, square: Square, with_figurines: bool) -> Styled:
    board, look = view.style.board, view.style.look
    # The star's files run aslant, so each of its holes carries its file's letter.
    file = square[0].lower() * board.is_hexagonal
    is_light = sum(board.points[square]) % 2
    ground = _CHEQUERS[is_light] if look.ground is Ground.CHEQUERED else ""
    if piece := view.pieces.get(square):
        letter = look.figurines.get(piece) if with_figurines else None
        sign = (letter or view.style.letters[piece]) + file
        style = f"{_INKS[piece.side]} {ground}" if ground else _PIECE_STYLES[piece.side]
    else:
        sign, style = file or (":" if square in look.homes else "·"), f"dim {ground}"
    marks = {mark.kind for mark in view.marks if mark.square == square}
    if marks.intersection(_BLINKING_MARKS):
        return Styled(f"[{sign[0]}]", f"{style} not dim blink")
    if marks.intersection(_STEADY_MARKS):
        return Styled(f"({sign[0]})", f"{style} not dim")
    return Styled(f" {sign:<2}", style)
