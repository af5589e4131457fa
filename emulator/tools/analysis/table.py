"""An analysis as a table in the terminal."""

from rich import box
from rich.table import Table
from rich.text import Text

from emulator.tools.analysis.report import Report


def terminal_table(report: Report) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for column in report.columns:
        table.add_column(column, overflow="fold")
    for judgement in report.judgements:
        style = "bold red" if judgement.is_turning_point else None
        table.add_row(*map(Text, report.row(judgement)), style=style)
    return table
