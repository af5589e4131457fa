"""An analysis as one HTML page that needs nothing else."""

from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from string import Template

from emulator.tools.analysis.drawings import diagram, graph
from emulator.tools.analysis.judging import Judgement
from emulator.tools.analysis.table import COLUMNS, heading, label, row, verdict
from firmware_sim.core.game import Game

_MOST_DIAGRAMS = 23


def page(game: Game, judgements: Sequence[Judgement]) -> str:
    rules = game.rules
    rows = (
        f'<tr id="ply-{ply}" class="{"turning" * each.is_turning_point}">'
        f"{_cells('td', row(each, rules))}</tr>\n"
        for ply, each in enumerate(judgements)
    )
    figures = [
        _figure(
            diagram(rules, each.before, each.move, each.better),
            f"{'Turning point: ' * each.is_turning_point}{label(each)}. Better was {each.better}.",
        )
        for each in _most_telling(judgements)
    ]
    figures.append(_figure(diagram(rules, game.position, None, None), "The last position."))
    template = Template(files(__package__).joinpath("page.html").read_text(encoding="utf-8"))
    return template.substitute(
        heading=escape(heading(game)),
        verdict=escape(verdict(game, judgements)),
        graph=graph(rules, judgements),
        figures="\n".join(figures),
        columns=_cells("th", COLUMNS),
        rows="".join(rows),
    )


def _most_telling(judgements: Sequence[Judgement]) -> list[Judgement]:
    """The turning points and the costliest other mistakes, in the game's order."""
    mistakes = [(ply, each) for ply, each in enumerate(judgements) if each.better]
    mistakes.sort(
        key=lambda item: (not item[1].is_turning_point, item[1].score - item[1].better_score)
    )
    return [judgements[ply] for ply in sorted(ply for ply, _ in mistakes[:_MOST_DIAGRAMS])]


def _cells(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)


def _figure(drawing: str, caption: str) -> str:
    return f"<figure>{drawing}<figcaption>{escape(caption)}</figcaption></figure>"
