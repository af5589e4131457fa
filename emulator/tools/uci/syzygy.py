"""Syzygy endgame tables, which python-chess reads, to narrow the moves at the root of a search.

A table gives the result (WDL), and the distance to zeroing (DTZ): the plies to the next capture,
pawn move or mate with best play. See https://www.chessprogramming.org/Syzygy_Bases.
"""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import chess
import chess.syzygy

from emulator.storage.files import reason_of
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.search.deepening import is_spent
from firmware_sim.search.interface import Limits, Stop

_WIN = 2
"""A WDL value. 1 is a win that the fifty-move rule spoils, 0 a draw, and losses are negative."""
_FIFTY_MOVES = 100
_PLIES_WITH_TIME_TO_SPARE = 80


class RootProbe(NamedTuple):
    result: int
    """1, 0 or -1 for the side to move, under the fifty-move rule."""
    moves: frozenset[Move]
    """Those that keep the result."""


class EndgameTables:
    def __init__(self, paths: str, tell: Callable[[str], None]) -> None:
        """`paths` lists folders as PATH does. `tell` hears what they hold, and of damaged files."""
        self._tables, self._tell = chess.syzygy.Tablebase(), tell
        for folder in filter(None, paths.split(os.pathsep)):
            try:
                count = self._tables.add_directory(str(Path(folder).expanduser()))
                tell(f"found {count} Syzygy files in {folder}")
            except OSError as error:
                tell(f"no Syzygy files in {folder}: {reason_of(error)}")
            except (RuntimeError, ValueError) as error:  # An unknown ~user, or a null byte.
                tell(f"no Syzygy files in {folder}: {error}")

    def probe_root(
        self, rules: Rules, history: Sequence[Position], limits: Limits, stop: Stop
    ) -> RootProbe | None:
        """The best of the allowed moves. None if a table is missing, or the time runs out first."""
        position, board = history[-1], _board(rules, history[-1])
        keys = list(map(rules.repetition_key, history[-1 - board.halfmove_clock :]))
        has_repeated, ranks = len(set(keys)) < len(keys), {}
        try:
            self._tables.probe_wdl(board)
            for move in limits.allowed(rules.legal_moves(position)):
                if stop.is_set() or is_spent(0, limits):
                    return None
                after = rules.play(position, move)
                is_draw = keys.count(rules.repetition_key(after)) > 1
                ranks[move] = (0, 0) if is_draw else self._rank(_board(rules, after), has_repeated)
        except KeyError:  # No table has these men, or a side may still castle.
            return None
        except Exception as failure:  # python-chess fails in many ways on a damaged file.
            self._tell(f"a Syzygy file cannot be read: {failure}")
            return None
        best = max(ranks.values())
        return RootProbe(int(best[0] / _WIN), frozenset(m for m in ranks if ranks[m] == best))

    def _rank(self, after: chess.Board, has_repeated: bool) -> tuple[int, int]:
        """How good the move to this board is: its WDL value, and then its DTZ where that matters.

        While there is time to spare, all winning moves rank alike, and the search chooses a natural
        one. Near the fiftieth move, or after a repetition, only the quickest will do.
        """
        if after.is_checkmate():
            return _WIN, 0
        wdl = -self._tables.probe_wdl(after)
        sign = (wdl > 0) - (wdl < 0)
        clock = after.halfmove_clock
        # After a capture or a pawn's move the result is sure. Many people keep no DTZ files.
        plies = clock and clock + abs(self._tables.get_dtz(after) or 0)
        if plies > _FIFTY_MOVES:
            wdl = sign
        is_urgent = plies > _PLIES_WITH_TIME_TO_SPARE or (has_repeated and wdl > 0)
        return wdl, -sign * plies if is_urgent else 0


def _board(rules: Rules, position: Position) -> chess.Board:
    return chess.Board(rules.notation.format_position(position))
