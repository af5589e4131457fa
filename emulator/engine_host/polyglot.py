"""A user's opening book for chess, in Polyglot's format.

https://www.chessprogramming.org/PolyGlot
"""

from pathlib import Path
from random import Random

import chess.polyglot

from emulator.engine_host.uci_moves import parse_move
from emulator.storage.files import reason_of
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.position import Move
from firmware_sim.core.texts import Text
from firmware_sim.machine.effects import SearchRequest

_ENTRY_BYTES = 16
_ENTRIES_CHECKED = 500

_NO_BOOK = Text("{path} is no Polyglot book; their names end in .bin")
_UNREADABLE = Text("cannot read {path}: {reason}")


class PolyglotBook:
    def __init__(self, path: Path) -> None:
        """Raises MalformedError unless the file is such a book."""
        other_file = MalformedError(_NO_BOOK.given(path=path))
        try:
            size = path.stat().st_size
            if not size or size % _ENTRY_BYTES:
                raise other_file
            self._reader = chess.polyglot.open_reader(path)
        except OSError as error:
            raise MalformedError(_UNREADABLE.given(path=path, reason=reason_of(error))) from None
        # The format has no header, but its entries are sorted.
        places = range(0, len(self._reader), len(self._reader) // _ENTRIES_CHECKED + 1)
        keys = [self._reader[place].key for place in places]
        if keys != sorted(keys):
            self.close()
            raise other_file

    def move(self, search: SearchRequest) -> Move | None:
        """One of the book's legal moves, drawn by their weights."""
        rules, position = search.rules, search.history[-1]
        if rules.name != "chess":
            return None
        board = chess.Board(rules.notation.format_position(position))
        try:
            entry = self._reader.weighted_choice(board, random=Random(search.seed))
        except IndexError:
            return None
        return parse_move(rules, position, entry.move.uci())

    def close(self) -> None:
        self._reader.close()
