"""The analysis page's pictures, as SVG. No text of the user's goes into them."""

from collections.abc import Iterable, Iterator

from emulator.engine_host.scores import is_decisive
from emulator.review.judging import shown_lead
from emulator.tools.analysis.report import Report
from firmware_sim.core.board import Board, Side, Square
from firmware_sim.core.figures import Paint, Part
from firmware_sim.core.position import Move, Piece, Position
from firmware_sim.core.rules import Rules
from firmware_sim.search.interface import MOVE_SCORE

_Spot = tuple[float, float]
_GRAPH_WIDTH, _GRAPH_REACH = 900, 110

_INK, _PAPER = "#24272e", "#fff"
_PAINTS = {
    Paint.EDGE: _INK,
    Paint.RELIEF: "#8886",
    Paint.SHADE: "#0004",
    Paint.GOLD: "#e8b423",
    Paint.ORANGE: "#e27c2c",
    Paint.CREAM: "#f6ecd2",
    None: "none",
}


def figure_definitions(rules: Rules) -> str:
    """Each of the game's own figures once, for the diagrams to use."""
    groups = (
        f'<g id="{_name(piece)}" class="{piece.side}" transform="translate(-10 -10) scale(.2)" '
        f'stroke-linejoin="round" stroke-linecap="round">'
        f"{''.join(_path(part, piece.side) for part in figure)}</g>"
        for piece, figure in rules.look.figures.items()
    )
    definitions = "".join(groups)
    return definitions and f'<svg class="definitions"><defs>{definitions}</defs></svg>'


def _name(piece: Piece) -> str:
    return f"piece-{piece.side}-{piece.kind}"


def _path(part: Part, side: Side | None) -> str:
    paints = {**_PAINTS, Paint.BODY: "inherit", Paint.DETAIL: _PAPER if side == "B" else _INK}
    return (
        f'<path d="{part.path}" fill="{paints[part.fill]}" stroke="{paints[part.line]}" '
        f'stroke-width="{part.width:g}"/>'
    )


def diagram(rules: Rules, position: Position, played: Move | None, better: Move | None) -> str:
    board = rules.board
    owners = rules.look.homes
    parts = []
    for square in board.points:
        x, y = _spot(board, square)
        shape = (
            f'<circle cx="{x:g}" cy="{y:g}" r="9"'
            if board.is_hexagonal
            else f'<rect x="{x - 10:g}" y="{y - 10:g}" width="20" height="20"'
        )
        is_dark = sum(board.points[square]) % 2 == 0
        parts.append(f'{shape} class="square{" home" * (square in owners)}{" dark" * is_dark}"/>')
    for square, piece in position.pieces.items():
        (x, y), side = _spot(board, square), piece.side
        if piece in rules.look.figures:
            parts.append(f'<use href="#{_name(piece)}" x="{x:g}" y="{y:g}"/>')
            continue
        parts.append(f'<circle cx="{x:g}" cy="{y:g}" r="7.5" class="stone {side}"/>')
        if len(rules.sides) > 2:
            parts.append(f'<text x="{x:g}" y="{y:g}" class="on-{side}">{side}</text>')
    for move, kind in ((played, "played"), (better, "better")):
        if move and move.path:
            x, y = _spot(board, move.target)
            parts.append(_line((_spot(board, square) for square in move.path), kind))
            parts.append(f'<circle cx="{x:g}" cy="{y:g}" r="3" class="{kind} end"/>')
    reach = 10 * board.size + (0 if board.is_hexagonal else 14)
    box = f"{-reach} {-reach} {2 * reach} {2 * reach}"
    return _svg(
        box,
        f"board {rules.look.ground.name}",
        rules.notation.format_position(position),
        [*_coordinates(board), *parts],
    )


def graph(report: Report) -> str:
    rules, judgements = report.game.rules, report.judgements
    counted = [each.score for each in judgements if not is_decisive(each.score)]
    top = max(map(abs, counted), default=0) // MOVE_SCORE + 1

    def spot(ply: int) -> _Spot:
        each = judgements[ply]
        lead = max(-top, min(top, shown_lead(each.score, each.mover, rules) / MOVE_SCORE))
        return _GRAPH_WIDTH * (ply + 1) / len(judgements), -_GRAPH_REACH * lead / top

    parts = []
    for lead in (top, 0, -top):
        y = -_GRAPH_REACH * lead / top
        parts.append(_line([(0, y), (_GRAPH_WIDTH, y)], "axis"))
        parts.append(f'<text x="-22" y="{y:g}">{lead:+}</text>')
    plies = range(len(judgements))
    if len(rules.sides) == 2:
        parts.append(_line(map(spot, plies), "lead"))
    else:
        for side in rules.sides:
            own = (spot(ply) for ply in plies if judgements[ply].mover is side)
            parts.append(_line(own, f"lead of-{side}"))
    for ply, each in enumerate(judgements):
        x, y = spot(ply)
        kind = (
            'r="7" class="turning"'
            if each.is_turning_point
            else f'r="4" class="stone {each.mover}"'
        )
        parts.append(
            f'<a href="#ply-{ply}"><circle cx="{x:g}" cy="{y:g}" {kind}><title>'
            f"{report.label(each)}: {report.lead(each, each.score)}</title></circle></a>"
        )
    box = f"-45 {-_GRAPH_REACH - 14} {_GRAPH_WIDTH + 60} {2 * _GRAPH_REACH + 28}"
    return _svg(box, "graph", report.columns[3], parts)


def _spot(board: Board, square: Square) -> _Spot:
    right, down = board.offset(square)
    return 20 * right, (17.5 if board.is_hexagonal else 20) * down


def _coordinates(board: Board) -> Iterator[str]:
    for square, *_ in board.rows:
        x, y = _spot(board, square)
        left = -145 if board.is_hexagonal else x - 17
        yield f'<text x="{left:g}" y="{y:g}">{square[1:]}</text>'
    lowest_of_each_file = {square[0]: square for square in board.points}
    for letter, square in lowest_of_each_file.items():
        x, y = _spot(board, square)
        yield f'<text x="{x - 9 * board.is_hexagonal:g}" y="{y + 16:g}">{letter.lower()}</text>'


def _line(spots: Iterable[_Spot], kind: str) -> str:
    points = " ".join(f"{x:g},{y:g}" for x, y in spots)
    return f'<polyline points="{points}" class="{kind}"/>'


def _svg(box: str, kind: str, description: str, parts: Iterable[str]) -> str:
    return (
        f'<svg viewBox="{box}" class="{kind}" role="img" aria-label="{description}">'
        f"{''.join(parts)}</svg>"
    )
