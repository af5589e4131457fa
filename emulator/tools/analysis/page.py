"""An analysis as one HTML page that needs nothing else."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files
from string import Template

from emulator.review.judging import Judgement, plies_by_cost
from emulator.tools.analysis.drawings import diagram, figure_definitions, graph
from emulator.tools.analysis.report import AnalysisReport
from firmware_sim.core.position import Position
from firmware_sim.core.texts import Text

_MOST_DIAGRAMS = 23

_BETTER = Text("Better was {better}.")
_LAST_POSITION = Text("The last position.")
_WORDS = {
    "lead_title": Text("The chance of winning"),
    "positions_title": Text("Positions"),
    "legend": Text(
        "The dashed arrow is the move played. Yellow shows what it allows, blue a better move."
    ),
    "moves_title": Text("Every move"),
}


def page(report: AnalysisReport) -> str:
    """The page's HTML, with all of the user's text escaped."""
    game, rules = report.game, report.game.rules
    rows = (
        f'<tr id="ply-{ply}" class="{each.grade.word}">{_cells("td", report.row(each))}</tr>\n'
        for ply, each in enumerate(report.judgements)
    )
    shown = sorted(plies_by_cost(report.judgements)[:_MOST_DIAGRAMS])
    figures = [_marked_move(report, report.judgements[ply]) for ply in shown]
    last = diagram(rules, game.position, ())
    figures.append(_figure(report, last, report.say(_LAST_POSITION), game.position))
    template = Template(files(__package__).joinpath("page.html").read_text(encoding="utf-8"))
    return template.substitute(
        {name: report.say(text) for name, text in _WORDS.items()},
        language=report.language,
        heading=escape(report.heading),
        verdict=escape(report.verdict),
        summaries="".join(f"<li>{escape(each)}</li>" for each in report.summaries),
        graph=graph(report),
        definitions=figure_definitions(rules),
        figures="\n".join(figures),
        columns=_cells("th", report.columns),
        rows="".join(rows),
    )


def _marked_move(report: AnalysisReport, each: Judgement) -> str:
    assert each.better
    assert each.text
    reason, better = report.say(each.text), report.spelt(each, each.better)
    caption = f"{report.label(each)} – {reason}"
    if not each.reasons[0].discreet or better not in reason:
        caption += " " + report.say(_BETTER.given(better=better))
    drawing = diagram(report.game.rules, each.before, each.arrows)
    return _figure(report, drawing, caption, each.before)


def _cells(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)


def _figure(report: AnalysisReport, drawing: str, caption: str, position: Position) -> str:
    text = escape(report.game.rules.notation.format_position(position))
    return (
        f"<figure>{drawing}<figcaption>{escape(caption)}<code>{text}</code></figcaption></figure>"
    )
