"""An analysis as a table in the terminal."""

from rich import box
from rich.table import Table
from rich.text import Text as Styled

from emulator.tools.analysis.report import AnalysisReport
from firmware_sim.teaching.grades import Grade

_STYLES = {Grade.MISTAKE: "red", Grade.BLUNDER: "bold red"}


def terminal_table(report: AnalysisReport) -> Table:
    """A row for each ply, with mistakes and blunders in red."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for column in report.columns:
        table.add_column(column, overflow="fold")
    for judgement in report.judgements:
        table.add_row(*map(Styled, report.row(judgement)), style=_STYLES.get(judgement.grade))
    return table
