"""Standard PGN, and chess moves as people type them.

python-chess's own reader guesses at what it does not understand, so it only lists the moves here.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType

import chess

from firmware_sim.core import refusals
from firmware_sim.core.checking import checked_move
from firmware_sim.core.dialect import Dialect
from firmware_sim.core.errors import IllegalMoveError, MalformedError
from firmware_sim.core.position import Move, Position
from firmware_sim.core.texts import Text
from firmware_sim.games.chess.translation import SQUARES, board_of, our_move

_PIECE_LETTERS = {
    chess.KING: "K♔♚",
    chess.QUEEN: "QD♕♛",
    chess.ROOK: "RT♖♜",
    chess.BISHOP: "BL♗♝",
    chess.KNIGHT: "NS♘♞",
    chess.PAWN: "P♙♟",
}
_KINDS = {letter: kind for kind, letters in _PIECE_LETTERS.items() for letter in letters}
_PIECE = f"[{''.join(_KINDS)}]"
_EMOJI_STYLE = "[\ufe0e\ufe0f]?"

_CASTLING = "[o0]-[o0](?:-[o0])?|ooo?"
_ORIGIN = "[a-h][1-8](?: ?[-x:] ?)?|[a-h1-8]?[-x:]?"
_PROMOTION = rf"[=/]?{_PIECE}|\({_PIECE}\)"
_SUFFIX = r"(?::|\+(?![-=/])|#| ?e\. ?p\.?| ?ep\b)*+"
_PARTS = re.compile(
    rf"(?P<file>[a-h])?(?P<rank>[1-8])?[-x: ]*(?P<target>[a-h][1-8])"
    rf"(?:[=/(]?(?P<promotion>{_PIECE})\)?)?{_SUFFIX}",
    re.IGNORECASE,
)
_SMALL_PIECE = re.compile("[kqrnslt]|[bd][a-h][1-8]")
_PIECE_MOVE = re.compile("[KQRBNSLTD][a-hx]")

_NOT_A_MOVE = Text("not a move such as Nf3")
_NO_SUCH_MOVE = Text("no such piece can move to {square}")
_NO_CASTLING = Text("the king has moved, and cannot castle")
_NO_PROMOTION = Text("nothing can be promoted so")


class Pgn(Dialect):
    move_pattern = (
        f"(?:{_CASTLING}|(?:{_PIECE}{_EMOJI_STYLE})?(?:{_ORIGIN})[a-h][1-8](?:{_PROMOTION})?)"
        f"{_SUFFIX}"
    )
    pass_pattern = r"pass|0000|z0|(?<![^\s.])--(?!\S)"
    required_tags = MappingProxyType(
        dict.fromkeys(("Event", "Site", "Date", "Round", "White", "Black", "Result"), "?")
        | {"Date": "????.??.??"}
    )
    set_up_tags = MappingProxyType({"SetUp": "1"})

    @property
    def naming_tags(self) -> Mapping[str, str]:
        return {}

    def answers_to(self, tag: str, value: str) -> bool:
        return tag == "Variant" and value.lower() in ("standard", "normal", "from position")

    def respelt(self, words: Sequence[str]) -> Sequence[str]:
        """Whoever writes nf3 may mean a bishop by bxc3. In capitals, case counts for nothing."""
        ignores_case = any(map(_SMALL_PIECE.match, words)) and not any(
            map(_PIECE_MOVE.match, words)
        )
        return [word.upper() for word in words] if ignores_case else words

    def parse_move(self, position: Position, word: str) -> Move:
        board = board_of(position)
        if castling := re.match(_CASTLING, word, re.IGNORECASE):
            return self._castling(position, board, len(castling[0].replace("-", "")) == 3)
        readings = [
            (kind, parts)
            for kind, rest in _beginnings(re.sub(_EMOJI_STYLE, "", word))
            if (parts := _PARTS.fullmatch(rest))
        ]
        if not readings:
            raise MalformedError(_NOT_A_MOVE)
        found = [list(_fitting(board, kind, parts)) for kind, parts in readings]
        moves = {*found[0], *found[-1]} if word.isupper() else {*(found[0] or found[-1])}
        if len(moves) == 1:
            return our_move(moves.pop())
        if moves:
            names = ", ".join(sorted(map(board.san, moves)))
            raise IllegalMoveError(refusals.AMBIGUOUS.given(moves=names))
        kind, parts = readings[0]
        if kind in (None, chess.KING) and parts["file"] and parts["rank"]:
            squares = ((parts["file"] + parts["rank"]).upper(), parts["target"].upper())
            if self.rules.notation.parse_path(position, squares) != squares:  # Castling, as e1h1.
                return checked_move(self.rules, position, squares)
        raise IllegalMoveError(self._obstacle(position, board, kind, parts))

    def _castling(self, position: Position, board: chess.Board, is_long: bool) -> Move:
        rank = "1" if board.turn else "8"
        if board.king(board.turn) != chess.parse_square(f"e{rank}"):
            raise IllegalMoveError(_NO_CASTLING)
        return checked_move(self.rules, position, (f"E{rank}", f"{'C' if is_long else 'G'}{rank}"))

    def _obstacle(
        self, position: Position, board: chess.Board, kind: int | None, parts: re.Match[str]
    ) -> Text:
        """In the words of the device, if it is clear which piece was meant."""
        if not any(board.legal_moves):
            return refusals.GAME_OVER
        origins, target = _origins(board, kind, parts), parts["target"].lower()
        ends = int(origins), chess.BB_SQUARES[chess.parse_square(target)]
        if any(board.generate_legal_moves(*ends)) and parts["promotion"]:
            return _NO_PROMOTION
        meant = {move.from_square for move in board.generate_pseudo_legal_moves(*ends)} or origins
        if len(meant) != 1:
            return _NO_SUCH_MOVE.given(square=target)
        path = (SQUARES[meant.pop()],)
        return self.rules.obstacle(position, path, target.upper()).given(square=target)


def _beginnings(word: str) -> Iterator[tuple[int | None, str]]:
    """The kind of piece and the rest of the word, the standard's reading first."""
    kind = _KINDS.get(word[0].upper())
    if kind is None or word[0] in "bd":
        yield None, word
        return
    yield kind, word[1:]
    if word.isupper() or word[1].isdigit():
        yield None, word


def _origins(board: chess.Board, kind: int | None, parts: re.Match[str]) -> chess.SquareSet:
    file, rank = parts["file"], parts["rank"]
    origins = board.occupied_co[board.turn]
    if kind or not (file and rank):
        origins &= board.pieces_mask(kind or chess.PAWN, board.turn)
    if file or kind in (None, chess.PAWN):
        origins &= chess.BB_FILES[chess.FILE_NAMES.index((file or parts["target"][0]).lower())]
    if rank:
        origins &= chess.BB_RANKS[int(rank) - 1]
    return chess.SquareSet(origins)


def _fitting(board: chess.Board, kind: int | None, parts: re.Match[str]) -> Iterator[chess.Move]:
    target = chess.parse_square(parts["target"].lower())
    promotion = parts["promotion"] and _KINDS[parts["promotion"].upper()]
    for move in board.generate_legal_moves(int(_origins(board, kind, parts))):
        if move.to_square == target and promotion in (None, move.promotion):
            yield move
