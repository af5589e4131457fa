"""Builds a game tree from a record's tokens, checking every move against one game's rules."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from emulator.records import results, titles
from emulator.records.errors import LimitError, about, at_line, located
from emulator.records.splitting import Record
from emulator.records.tokens import MOVE_KINDS, NAGS, Kind, Token, plain, tokenize
from firmware_sim.core.checking import checked_move
from firmware_sim.core.dialect import SQUARE, Dialect
from firmware_sim.core.errors import InputError, MalformedError
from firmware_sim.core.game import Game
from firmware_sim.core.position import PASS, Move, Path, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.core.tree import tidy_comment
from firmware_sim.core.typed_text import quoted, squares_in

_DERIVED_TAGS = ("Result", "Variant", "SetUp", "FEN", "TakenBack")
"""Tags that follow from the game itself, and so are not kept as they are written."""
_MOST_WORDS = 5_000
"""More stray words than this are not searched for titles, and the first is an error."""
_LONGEST_PATH = 99
_SQUARE = re.compile(SQUARE, re.IGNORECASE)

_NOT_A_MOVE = Text("not a move such as {example}; a comment goes in {{braces}}")
_SKIPS = Text("the move numbers skip ahead, so a move is missing before this")
_AFTER_RESULT = Text("a move stands after the result")
_UNCLOSED = Text("{bracket!r} is never closed")
_HIDDEN = Text(
    "{sign!r} starts a comment, which would hide the moves in {comment}; "
    "separate moves with spaces or commas, and put comments in {{braces}}"
)


def movetext_tokens(record: Record, dialect: Dialect) -> list[Token]:
    """A record's tokens, with its titles as comments."""
    tokens, words = [], 0
    for token in tokenize(record.movetext, dialect, record.line):
        tokens.append(token)
        words += token.kind is Kind.WORD
        if words > _MOST_WORDS:
            return tokens
    results.mark_unusual_result(tokens, record, dialect)
    return titles.with_titles_as_comments(tokens, record.movetext, dialect)


class RecordParser:
    """Reads a record as one game. After an error, its fields tell how far it got."""

    def __init__(self, record: Record, rules: Rules) -> None:
        self.rules = rules
        self.tokens = movetext_tokens(record, rules.dialect)
        self.main_line: LineParser | None = None
        """None until the start position has been read."""
        self._record = record

    def parse(self, most_tokens: int | None = None) -> Game:
        """The game, or an InputError. With `most_tokens`, only its beginning."""
        record, rules, tags = self._record, self.rules, self._record.tags
        game = Game(rules, self._start())
        line = self.main_line = LineParser(game, None if tags.get("FEN") else 1)
        line.parse(self.tokens[:most_tokens])
        shown_ply = game.ply
        if taken_back := tags.get("TakenBack"):
            line.parse(tokenize(taken_back, rules.dialect, record.line_of("TakenBack")))
        # Only now: an option may have been switched on after moves that it would have prevented.
        game.rules = rules.with_switches(
            {each.name: tags.get(each.tag, "").lower() == "on" for each in rules.switches}
        )
        result = results.stated_result(record, line.results, rules.dialect)
        game.declare(results.declaration(record, game, result, line.resignation))
        derived = {*_DERIVED_TAGS, *rules.dialect.naming_tags, *(s.tag for s in rules.switches)}
        variant = tags.get("Variant", "")  # Such as "Standard", which other programs know too.
        if "Variant" not in rules.dialect.naming_tags and rules.dialect.answers_to(
            "Variant", variant
        ):
            derived.remove("Variant")
        game.tags = {name: value for name, value in tags.items() if name not in derived}
        if not (result or game.outcome()):
            result = results.unusual_result(record, rules.dialect)
        if result:
            game.tags["Result"] = result
        game.mark_as_record(record.key)
        game.ply = shown_ply
        return game

    def _start(self) -> Position:
        record, rules = self._record, self.rules
        if text := record.tags.get("FEN"):
            with located(record.line_of("FEN"), "FEN"):
                return rules.notation.parse_position(text)
        # Where the first move is drawn by lot, the first stone moved tells who won the draw.
        start = rules.start()
        moves = (token.text for token in self.tokens if token.kind in MOVE_KINDS)
        mover = start.pieces.get("".join(squares_in(next(moves, ""))[:1]))
        side = mover.side if mover else None
        return replace(start, turn=side) if side and side in rules.openers else start


@dataclass
class _Annotations:
    """The annotations of one move, while they are being collected."""

    nags: dict[int, None] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)
    variations: list[tuple[Game, list[str]]] = field(default_factory=list)
    """Each with the comments that follow it."""


class LineParser:
    """Plays the main line or a variation into a game, and raises InputError at the first fault."""

    def __init__(self, game: Game, first_number: int | None, *, is_variation: bool = False) -> None:
        self.game = game
        self.results: list[Token] = []
        self.resignation: Token | None = None
        self.legal_moves: list[str] = []
        """The moves that have been played, as they were typed."""
        self._dialect = game.rules.dialect
        self._is_variation = is_variation
        self._has_moves = False
        self._is_over = False
        self._ply = 0
        """The ply of the last move that was written, to which annotations belong."""
        self._number, self._plies_since_number = first_number, 0
        self._annotations: defaultdict[int, _Annotations] = defaultdict(_Annotations)

    def parse(self, stream: Iterable[Token]) -> None:
        """Go on with these tokens, even after a result: moves that were taken back follow one."""
        tokens = list(stream)
        typed = [plain(token.text) for token in tokens if token.kind is Kind.MOVE]
        spellings = iter(self._dialect.respelt(typed))
        words = [next(spellings) if token.kind is Kind.MOVE else "" for token in tokens]
        self._has_moves |= any(token.kind in MOVE_KINDS for token in tokens)
        self._is_over = False
        index = 0
        while index < len(tokens):
            if tokens[index].kind in MOVE_KINDS:
                index += self._take_move(tokens[index : index + _LONGEST_PATH], words[index])
            else:
                self._take_other(tokens[index])
                index += 1
        for ply, each in self._annotations.items():
            variations = tuple(line.as_variation(tuple(after)) for line, after in each.variations)
            self.game.annotate(
                ply, nags=tuple(each.nags), comments=tuple(each.comments), variations=variations
            )

    # Moves

    def _take_move(self, ahead: Sequence[Token], word: str) -> int:
        """Play the next move, and return how many tokens it was made of."""
        game, parts = self.game, self._squares_apart(ahead) or ahead[:1]
        typed = " ".join(token.text for token in parts)
        with located(parts[0].line, quoted(typed)):
            if len(parts) > 1 or not word:
                path = [token.text for token in parts]
                path = path[:-1] if len(path) > 2 and path[-1] == path[-2] else path
                self._play(checked_move(game.rules, game.position, path))
            else:
                self._play(self._dialect.parse_move(game.position, word))
        self.legal_moves.append(typed)
        return len(parts)

    def _squares_apart(self, ahead: Sequence[Token]) -> Sequence[Token]:
        """The tokens of a move that is spelt as its presses, `e1 d2`, if one comes next."""
        rules, position = self.game.rules, self.game.position
        piece = position.pieces.get(ahead[0].text.upper())
        if not piece or piece.side is not position.turn:
            return ()
        path: Path = ()
        for token in ahead:
            square = token.text.upper()
            if token.kind not in MOVE_KINDS or not _SQUARE.fullmatch(square):
                break
            if len(path) > 1 and square == path[-1]:  # The closing press of a chain.
                return ahead[: len(path) + 1]
            if len(path) > 1 and square not in rules.next_presses(position, path):
                break
            path += (square,)
        return ahead[: len(path)]

    def _take_pass(self, token: Token) -> None:
        game = self.game
        if game.ply > self._ply:  # The game has made this forced pass by itself.
            self._plies_since_number += 1
            return
        with located(token.line, quoted(token.text)):
            is_null = game.rules.allows_null_move(game.position)
            self._play(PASS if is_null else checked_move(game.rules, game.position, ()))

    def _play(self, move: Move) -> None:
        if self._is_over:
            raise MalformedError(_AFTER_RESULT)
        self._ply = self.game.ply + 1
        self.game.play(move)
        self._plies_since_number += 1
        self.resignation = None

    def _check_number(self, token: Token) -> None:
        """Raise if a move number shows that a move is missing.

        People number rounds or single moves, or only some; but none counts faster than this.
        """
        number = int(plain(token.text).rstrip(".):"))
        if self._number and number - self._number > (self._plies_since_number + 1) // 2:
            raise _error(token, _SKIPS)
        self._number, self._plies_since_number = number, 0

    # All else

    def _take_other(self, token: Token) -> None:
        match token.kind:
            case Kind.NUMBER:
                self._check_number(token)
            case Kind.PASS:
                self._take_pass(token)
            case Kind.COMMENT:
                self._add_comment(token.text[1:-1])
            case Kind.REMARK:
                self._take_remark(token)
            case Kind.VARIATION:
                self._take_variation(token)
            case Kind.NAG if self._ply or not self._is_variation:
                sign = plain(token.text)
                self._annotations[self._ply].nags[NAGS.get(sign) or int(sign[1:])] = None
            case Kind.RESULT if not self._is_variation:
                self.results.append(token)
                self._is_over = True
            case Kind.NAG | Kind.RESULT:
                self._add_comment(token.text)
            case Kind.RESIGNATION:
                self.resignation = token
                self._add_comment(token.text)
            case Kind.UNCLOSED:
                raise MalformedError(at_line(token.line, _UNCLOSED.given(bracket=token.text)))
            case _:
                raise _error(token, _NOT_A_MOVE.given(example=self._example()))

    def _take_remark(self, token: Token) -> None:
        """Add a line comment or one in square brackets, unless it would hide moves."""
        sign, text = token.text[0], token.text[1:].removesuffix("]" * (token.text[0] == "["))
        is_alone = not self._has_moves
        if sign in ";[" and titles.hides_moves(text, self._dialect, is_all_there_is=is_alone):
            cause = _HIDDEN.given(sign=sign, comment=quoted(token.text))
            raise MalformedError(at_line(token.line, cause))
        self._add_comment(token.text if sign == "[" else text)

    def _take_variation(self, token: Token) -> None:
        """Add a variation to the last move. One that cannot be played is kept as a comment."""
        if self._ply and (line := self._variation(token)):
            self._annotations[self._ply].variations.append((line, []))
        else:
            self._add_comment(token.text)

    def _variation(self, token: Token) -> Game | None:
        game = Game(self.game.rules, self.game.positions[self._ply - 1])
        parser = LineParser(game, None, is_variation=True)
        try:
            parser.parse(tokenize(token.text[1:-1], self._dialect, token.line))
        except LimitError:
            raise
        except InputError:
            return None
        return game if parser._ply else None

    def _add_comment(self, text: str) -> None:
        if comment := tidy_comment(text):
            move = self._annotations[self._ply]
            (move.variations[-1][1] if move.variations else move.comments).append(comment)

    def _example(self) -> str:
        """A legal move, for an error message."""
        rules = self.game.rules
        return next(
            rules.notation.format_move(position, move)
            for position in (self.game.position, rules.start())
            for move in rules.legal_moves(position)
        )


def _error(token: Token, cause: Text) -> MalformedError:
    return MalformedError(at_line(token.line, about(quoted(token.text), cause)))
