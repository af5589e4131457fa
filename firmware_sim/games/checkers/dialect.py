"""Records in PDN."""

import re
from collections.abc import Mapping
from types import MappingProxyType

from firmware_sim.core.checking import checked_move
from firmware_sim.core.dialect import DASH, GAP, ROUTE, Dialect
from firmware_sim.core.errors import IllegalMoveError
from firmware_sim.core.position import Move, Path, Position
from firmware_sim.games.checkers import wording
from firmware_sim.games.checkers.board import standing_on
from firmware_sim.games.checkers.notation import numbered

_GAME_TYPE = "21"
_OTHER_NAMES = ("english", "english draughts", "american", "american checkers")
_NUMBER = "(?:[1-9][0-9]|0?[1-9])(?![0-9])"


def _abridges(named: Path, path: Path) -> bool:
    landings = iter(path[1:-1])
    same_ends = (named[0], named[-1]) == (path[0], path[-1])
    return same_ends and all(square in landings for square in named[1:-1])


class Pdn(Dialect):
    move_pattern = rf"(?!1-1\b){_NUMBER}(?:{GAP}(?:{DASH}|[x:]){GAP}{_NUMBER})++|{ROUTE}"
    result_pattern = "2-0|1-1|0-2"
    closes_with_result = False
    set_up_tags = MappingProxyType({"SetUp": "1"})

    @property
    def naming_tags(self) -> Mapping[str, str]:
        return {"GameType": _GAME_TYPE}

    def answers_to(self, tag: str, value: str) -> bool:
        """A `GameType` may go on to describe the board, as in "21,B,8,8,N1,0"."""
        if tag == "GameType":
            return value.partition(",")[0].strip() == _GAME_TYPE
        return value.lower() in _OTHER_NAMES

    def parse_move(self, position: Position, word: str) -> Move:
        """A capture may leave out any landings that are not needed to tell it from the others."""
        if not word[0].isdigit():
            return super().parse_move(position, word)
        named = tuple(numbered(int(number)) for number in re.findall("[0-9]+", word))
        moves = list(self.rules.legal_moves(position))
        meant = [move for move in moves if _abridges(named, move.path)]
        if len(meant) == 1:
            return meant[0]
        for move in moves:
            if move.path == named[: len(move.path)] and self._crowns(position, move):
                raise IllegalMoveError(wording.CROWNED)
        return checked_move(self.rules, position, named)

    def format_move(self, position: Position, move: Move) -> str:
        """As in PDN 3.0, a capture names its landings only if another has the same two ends."""
        whole = super().format_move(position, move)
        if len(move.path) == 2:
            return whole
        ends = move.origin, move.target
        alike = sum(_abridges(ends, each.path) for each in self.rules.legal_moves(position))
        first, *_, last = whole.split("x")
        return whole if alike > 1 else f"{first}x{last}"

    @staticmethod
    def _crowns(position: Position, move: Move) -> bool:
        piece = position.pieces[move.origin]
        return standing_on(move.target, piece) != piece
