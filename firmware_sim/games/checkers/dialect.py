"""Records in PDN."""

import re
from collections.abc import Mapping, Sequence
from types import MappingProxyType

from firmware_sim.core.checking import checked_move
from firmware_sim.core.dialect import DASH, GAP, ROUTE, Dialect
from firmware_sim.core.errors import IllegalMoveError, MalformedError
from firmware_sim.core.position import Move, Path, Position
from firmware_sim.core.texts import Text
from firmware_sim.games.checkers import wording
from firmware_sim.games.checkers.board import standing_on
from firmware_sim.games.checkers.notation import numbered

_GAME_TYPE = "21"
_OTHER_NAMES = ("english", "english draughts", "american", "american checkers")
_NUMBER = "(?:[1-9][0-9]|0?[1-9])(?![0-9])"
_INTERNATIONAL_OPENING = re.compile(r"3[1-5]\W+(?:2[6-9]|30)")

_INTERNATIONAL = Text("international draughts")
_OTHER_GAME_TYPES = {
    "20": _INTERNATIONAL,
    "22": Text("Italian draughts"),
    "23": Text("pool checkers"),
    "24": Text("Spanish draughts"),
    "25": Text("Russian draughts"),
    "26": Text("Brazilian draughts"),
}
_NOT_PLAYED = Text("this is {game}, and only English draughts (checkers) is played here")
_COULD_BE_RUSSIAN = Text(
    "moves such as {move} are usual in Russian draughts, which has other rules and in which White "
    'begins; if this is English draughts, say so with --game checkers or the tag [GameType "21"]'
)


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
        if tag != "GameType":
            return value.lower() in _OTHER_NAMES
        number = value.partition(",")[0].strip()
        if number in _OTHER_GAME_TYPES:
            raise MalformedError(_NOT_PLAYED.given(game=_OTHER_GAME_TYPES[number]))
        return number == _GAME_TYPE

    def doubt_if_unnamed(self, words: Sequence[str]) -> Text | None:
        """Read as checkers, a Russian game would have the other side winning."""
        if words and not words[0][0].isdigit():
            return _COULD_BE_RUSSIAN.given(move=words[0])
        return None

    def parse_move(self, position: Position, word: str) -> Move:
        """A capture may leave out any landings that are not needed to tell it from the others."""
        if not word[0].isdigit():
            return super().parse_move(position, word)
        if _INTERNATIONAL_OPENING.fullmatch(word) and position == self.rules.start():
            raise MalformedError(_NOT_PLAYED.given(game=_INTERNATIONAL))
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
