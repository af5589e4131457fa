"""An analysis as one HTML page that needs nothing else."""

from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from string import Template

from emulator.review.judging import Judgement
from emulator.tools.analysis.drawings import diagram, figure_definitions, graph
from emulator.tools.analysis.report import Report
from firmware_sim.core.position import Position
from firmware_sim.core.texts import Text

_MOST_DIAGRAMS = 23

_BETTER = Text("{label}. Better was {better}.")
_LAST_POSITION = Text("The last position.")
_WORDS = {
    "lead_title": Text("The lead"),
    "positions_title": Text("Positions"),
    "legend": Text("The move played has a dashed arrow, the better one a solid arrow."),
    "moves_title": Text("Every move"),
}


def page(report: Report) -> str:
    game, rules = report.game, report.game.rules
    rows = (
        f'<tr id="ply-{ply}" class="{"turning" * each.is_turning_point}">'
        f"{_cells('td', report.row(each))}</tr>\n"
        for ply, each in enumerate(report.judgements)
    )
    figures = [_mistake(report, each) for each in _most_telling(report.judgements)]
    last = diagram(rules, game.position, None, None)
    figures.append(_figure(report, last, report.say(_LAST_POSITION), game.position))
    template = Template(files(__package__).joinpath("page.html").read_text(encoding="utf-8"))
    return template.substitute(
        {name: report.say(text) for name, text in _WORDS.items()},
        language=report.language,
        heading=escape(report.heading),
        verdict=escape(report.verdict),
        graph=graph(report),
        definitions=figure_definitions(rules),
        figures="\n".join(figures),
        columns=_cells("th", report.columns),
        rows="".join(rows),
    )


def _mistake(report: Report, each: Judgement) -> str:
    assert each.better
    caption = _BETTER.given(label=report.label(each), better=report.spelt(each, each.better))
    remark = report.remark(each).capitalize()
    drawing = diagram(report.game.rules, each.before, each.move, each.better)
    return _figure(report, drawing, f"{remark}: " * bool(remark) + report.say(caption), each.before)


def _most_telling(judgements: Sequence[Judgement]) -> list[Judgement]:
    """The turning points and the costliest other mistakes, in the game's order."""
    mistakes = [(ply, each) for ply, each in enumerate(judgements) if each.better]
    mistakes.sort(
        key=lambda item: (not item[1].is_turning_point, item[1].score - item[1].better_score)
    )
    return [judgements[ply] for ply in sorted(ply for ply, _ in mistakes[:_MOST_DIAGRAMS])]


def _cells(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)


def _figure(report: Report, drawing: str, caption: str, position: Position) -> str:
    text = escape(report.game.rules.notation.format_position(position))
    return (
        f"<figure>{drawing}<figcaption>{escape(caption)}<code>{text}</code></figcaption></figure>"
    )
