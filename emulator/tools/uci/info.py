"""The `info` line for a report of the search."""

from functools import cache

from emulator.engine_host.scores import moves_to_the_end
from emulator.engine_host.uci_moves import format_move
from emulator.tools.uci.options import Options
from firmware_sim.core.rules import Rules
from firmware_sim.games import rules_named
from firmware_sim.search.interface import Report
from firmware_sim.teaching.explainer import explainer_for
from firmware_sim.teaching.grades import Curve

_TABLE_WIN_SCORE = 20_000
_SURE = {1: (1000, 0, 0), 0: (0, 1000, 0), -1: (0, 0, 1000)}


@cache
def chess_curve() -> Curve:
    """The review's curve from a score to a winning chance. The first call imports a good deal."""
    return explainer_for(rules_named("chess")).curve


def info_line(
    rules: Rules, options: Options, report: Report, rank: int, seconds: float, result: int | None
) -> str:
    """The line for one report.

    `result` is 1, 0 or -1 where endgame tables know it, and then outweighs the score.
    """
    mate = moves_to_the_end(report.score, len(rules.sides))
    if mate is not None and result != 0:
        score, result = f"mate {mate}", 1 if mate > 0 else -1
    else:
        score = f"cp {report.score if result is None else result * _TABLE_WIN_SCORE}"
    if options.shows_wdl and options.is_chess:
        wdl = _estimated_wdl(report.score) if result is None else _SURE[result]
        score += f" wdl {' '.join(map(str, wdl))}"
    ranked = f" multipv {rank}" if options.multi_pv > 1 else ""
    return (
        f"info depth {report.depth}{ranked} score {score} nodes {report.nodes} "
        f"nps {round(report.nodes / max(seconds, 1e-6))} time {round(1000 * seconds)} "
        f"pv {' '.join(map(format_move, report.line))}"
    )


def _estimated_wdl(score: int) -> tuple[int, int, int]:
    """Wins, draws and losses in a thousand games, whose points are the review's winning chance.

    That curve does not tell draws apart. So a game counts as two tries at that chance: a win if
    both succeed, and a draw if one does.
    """
    chance = chess_curve().chance(score) / 100
    wins, losses = round(1000 * chance**2), round(1000 * (1 - chance) ** 2)
    return wins, 1000 - wins - losses, losses
