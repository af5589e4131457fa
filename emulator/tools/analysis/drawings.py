"""The analysis page's boards and graph, as SVG. No text of the user's goes into them."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from emulator.drawing import arrows, board, colours
from emulator.drawing.geometry import framed
from emulator.drawing.graph import graph as graph_shapes
from emulator.drawing.graph import position_in
from emulator.drawing.shapes import Box, Image, svg_definitions, svg_elements
from emulator.tools.analysis.report import AnalysisReport
from firmware_sim.core.board import Side
from firmware_sim.core.position import Position
from firmware_sim.core.rules import Rules
from firmware_sim.teaching.findings import Arrow, ArrowRole

_BOARD_BOX = 0, 0, 440, 440
_GRAPH_BOX = 0, 0, 900, 200
_GRAPH_MARGIN = 10
_COLOURS = {
    ArrowRole.PLAYED: colours.MISTAKE,
    ArrowRole.BETTER: colours.BETTER,
    ArrowRole.THREAT: colours.THREAT,
}


class _Sample(NamedTuple):
    x: float
    y: float
    side: Side
    is_marked: bool


def figure_definitions(rules: Rules) -> str:
    """Each of the game's pieces and holes once, for the diagrams to refer to."""
    return f'<svg class="definitions">{svg_definitions(_stamps(rules))}</svg>'


def diagram(rules: Rules, position: Position, drawn: Iterable[Arrow]) -> str:
    geometry = framed(rules.board, _BOARD_BOX)
    shapes = [
        *board.diagram(geometry, rules.look, position.pieces),
        *board.coordinates(geometry, colours.BOARD_INK),
        *(board.square_names(geometry, rules.look) if rules.look.square_names else ()),
    ]
    shapes += (
        arrows.arrow(geometry, path, _COLOURS[role], dashed=role is ArrowRole.PLAYED)
        for path, role in drawn
    )
    description = rules.notation.format_position(position)
    return _svg(_BOARD_BOX, description, svg_elements(shapes, _stamps(rules)))


def graph(report: AnalysisReport) -> str:
    """The lead after each move. A click on the curve leads to that move's row in the table."""
    judgements = report.judgements
    samples = [
        _Sample(ply / len(judgements), each.lead, each.mover, each.is_mistake)
        for ply, each in enumerate(judgements, 1)
    ]
    elements = [svg_elements(graph_shapes(_GRAPH_BOX, samples, report.game.rules.sides))]
    for ply, (each, sample) in enumerate(zip(judgements, samples, strict=True)):
        x, y = position_in(_GRAPH_BOX, sample.x, sample.y)
        title = escape(f"{report.label(each)}: {report.lead(each, each.score)}")
        elements.append(
            f'<a href="#ply-{ply}"><circle cx="{x:.1f}" cy="{y:.1f}" r="12" opacity="0">'
            f"<title>{title}</title></circle></a>"
        )
    *_, width, height = _GRAPH_BOX
    return _svg((0, 0, width + _GRAPH_MARGIN, height), report.columns[3], "".join(elements))


def _stamps(rules: Rules) -> list[str]:
    """The images that come up again and again in diagrams of this game."""
    one_of_each = dict(zip(rules.board.points, rules.notation.letters, strict=False))
    shapes = board.diagram(framed(rules.board, _BOARD_BOX), rules.look, one_of_each)
    return list(dict.fromkeys(s.svg for s in shapes if isinstance(s, Image) and s.is_stamp))


def _svg(box: Box, description: str, elements: str) -> str:
    view_box = " ".join(map(str, box))
    return (
        f'<svg viewBox="{view_box}" class="drawing" role="img" aria-label="{escape(description)}">'
        f"{elements}</svg>"
    )
