"""The device drawn in a terminal."""

from rich import box
from rich.console import Group
from rich.panel import Panel
from rich.text import Text as Styled

from emulator.app.captions import Hands
from emulator.console.reports import clock_lines, typable_caption
from emulator.device.view import View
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
_KEYS = "START  UP  DOWN  E  ESC  SWAP  HINT  LEGAL  ·  HELP  QUIT"


def picture(view: View, hands: Hands, with_figurines: bool) -> Group:
    advice = Styled(typable_caption(view, hands), style="bold red" if view.refusal else "bold")
    clocks, keys = map(Styled, clock_lines(view)), Styled(_KEYS, style="dim")
    return Group(_board(view, with_figurines), _lcd(view), *clocks, advice, keys)


def _lcd(view: View) -> Panel:
    scene = view.scene
    text = Styled(f"{scene.text:<12}")
    if scene.blinking:
        text.stylize("blink reverse", *scene.blinking_span)
    symbol = _SIDE_SYMBOLS[scene.turn] if scene.turn else " "
    line = Styled.assemble(f"{symbol} ", text, " ⧗" if scene.hourglass else "  ")
    return Panel(line, box=box.ROUNDED, style=_LCD_STYLE, expand=False)


def _board(view: View, with_figurines: bool) -> Styled:
    board, turned = view.board, view.turned
    pitch = 4 if board.is_hexagonal else 3
    left = min(board.offset(square, turned)[0] for square in board.points)
    rows = [row[::-1] for row in reversed(board.rows)] if turned else board.rows
    lines = []
    for row in rows:
        indent = round((board.offset(row[0], turned)[0] - left) * pitch)
        cells = Styled(" " * (pitch - 3)).join(
            _cell(view, square, with_figurines) for square in row
        )
        lines.append(Styled.assemble((f"{row[0][1:]:>2} ", "dim"), " " * indent, cells))
    if not board.is_hexagonal:
        lines.append(Styled("   " + "".join(f" {square[0].lower()} " for square in rows[0]), "dim"))
    return Styled("\n").join(lines)


def _cell(view: View, square: Square, with_figurines: bool) -> Styled:
    scene, look, on_star = view.scene, view.rules.look, view.board.is_hexagonal
    # The star's files run aslant, so each of its holes carries its file's letter.
    file = square[0].lower()
    is_light = sum(view.board.points[square]) % 2
    ground = _CHEQUERS[is_light] if look.ground is Ground.CHEQUERED else ""
    if piece := scene.pieces.get(square):
        letter = look.figurines.get(piece) if with_figurines else None
        sign = (letter or view.rules.notation.letters[piece]) + file * on_star
        style = f"{_INKS[piece.side]} {ground}" if ground else _PIECE_STYLES[piece.side]
    else:
        sign, style = file if on_star else ":" if square in look.homes else "·", f"dim {ground}"
    if square == scene.prompted or square in view.notice.squares:
        return Styled(f"[{sign[0]}]", f"{style} not dim blink")
    winning_line = view.outcome.squares if view.outcome else ()
    if square in (*view.next_landings, *scene.path[-1:], *winning_line):
        return Styled(f"({sign[0]})", f"{style} not dim")
    return Styled(f" {sign:<2}", style)
