"""Plays a game's tokens, checking every move against the rules, and keeps its notes."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from emulator.records import marks, titles
from emulator.records.faults import TOO_LONG, LimitError, about, at_line, blaming
from emulator.records.tokens import PLAYED, Kind, Token, plain, tokens
from firmware_sim.core.checking import checked_move
from firmware_sim.core.dialect import SQUARE
from firmware_sim.core.errors import InputError, MalformedError
from firmware_sim.core.game import MOST_PLIES, Game
from firmware_sim.core.position import PASS, Move, Path
from firmware_sim.core.texts import Text
from firmware_sim.core.tree import Variation
from firmware_sim.core.typed_text import quoted

_JOINING_WORDS = {"to", "nach"}
_LONGEST_CHECKED = 2_000
_SQUARE = re.compile(SQUARE, re.IGNORECASE)

_NOT_A_MOVE = Text("not a move such as {example}; a comment goes in {{braces}}")
_SKIPS = Text("the move numbers skip ahead, so a move is missing before this")
_AFTER_RESULT = Text("a move stands after the result")
_UNCLOSED = Text("{bracket!r} is never closed")
_HIDDEN = Text(
    "{sign!r} starts a comment, which would hide the moves in {comment}; "
    "separate moves with spaces or commas, and put comments in {{braces}}"
)


@dataclass
class _Jottings:
    marks: dict[int, None] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)
    variations: list[Variation] = field(default_factory=list)


def checked_tokens(stream: Iterable[Token]) -> list[Token]:
    """Up to the first that is sure to be refused."""
    found, moves = [], 0
    for token in stream:
        found.append(token)
        moves += token.kind is Kind.MOVE
        if moves > MOST_PLIES or len(found) > 20 * MOST_PLIES:
            raise LimitError(at_line(token.line, TOO_LONG))
        if token.kind is Kind.WORD:
            break
    return found


class Player:
    """Raises InputError at the first fault."""

    def __init__(self, game: Game, first_number: int | None, *, is_variation: bool = False) -> None:
        self.game = game
        self.results: list[Token] = []
        self.resignation: Token | None = None
        self.legal_characters = 0
        """How much of the text has been found to be legal moves."""
        self._dialect = game.rules.dialect
        self._is_variation = is_variation
        self._results_passed = 0
        self._has_moves = False
        self._number, self._moves_since_number = first_number, 0
        self._jottings: defaultdict[int, _Jottings] = defaultdict(_Jottings)

    def play(self, stream: Sequence[Token]) -> None:
        typed = [plain(token.text) for token in stream if token.kind is Kind.MOVE]
        spellings = iter(self._dialect.respelt(typed))
        words = [next(spellings) if token.kind is Kind.MOVE else "" for token in stream]
        self._has_moves |= any(token.kind in PLAYED for token in stream)
        index = 0
        while index < len(stream):
            token, taken = stream[index], 1
            if token.kind in PLAYED:
                taken = self._take_move(stream[index : index + 99], words[index])
            else:
                self._take_other(token)
            index += taken
        for ply, each in self._jottings.items():
            comments, variations = tuple(each.comments), tuple(each.variations)
            self.game.annotate(
                ply, nags=tuple(each.marks), comments=comments, variations=variations
            )

    def go_on(self) -> None:
        """Let moves follow the result, as those that were taken back do."""
        self._results_passed = len(self.results)

    def _take_move(self, ahead: Sequence[Token], word: str) -> int:
        """Returns how many tokens it was made of."""
        game, parts = self.game, self._squares_apart(ahead) or ahead[:1]
        typed = " ".join(token.text for token in parts)
        with blaming(parts[0].line, quoted(typed)):
            if len(parts) > 1 or not word:
                path = [token.text for token in parts]
                path = path[:-1] if len(path) > 2 and path[-1] == path[-2] else path
                move = checked_move(game.rules, game.position, path)
            else:
                move = self._dialect.parse_move(game.position, word)
            self._make(move)
        self.legal_characters += len(typed)
        return len(parts)

    def _squares_apart(self, ahead: Sequence[Token]) -> Sequence[Token]:
        """A move that is spelt as its presses, `e1 d2`: it begins on one of the mover's pieces."""
        rules, position = self.game.rules, self.game.position
        piece = position.pieces.get(ahead[0].text.upper())
        if not piece or piece.side is not position.turn:
            return ()
        path: Path = ()
        for token in ahead:
            square = token.text.upper()
            if token.kind not in PLAYED or not _SQUARE.fullmatch(square):
                break
            if len(path) > 1 and square == path[-1]:  # The closing press of a chain.
                return ahead[: len(path) + 1]
            if len(path) > 1 and square not in rules.next_presses(position, path):
                break
            path += (square,)
        return ahead[: len(path)]

    def _make(self, move: Move) -> None:
        if not self.game.last_move and not self._is_variation:  # Above the moves, it was a title.
            for token in self.results[self._results_passed :]:
                self._comment(token.text)
            del self.results[self._results_passed :]
        if len(self.results) > self._results_passed:
            raise MalformedError(_AFTER_RESULT)
        self.game.play(move)
        self._moves_since_number += 1
        self.resignation = None

    def _take_other(self, token: Token) -> None:
        match token.kind:
            case Kind.NUMBER:
                self._check_number(token)
            case Kind.PASS:
                self._take_pass(token)
            case Kind.RESULT:
                self.results.append(token)
            case Kind.MARK:
                sign = plain(token.text)
                self._note().marks[marks.NUMBERS.get(sign) or int(sign[1:])] = None
            case Kind.COMMENT:
                self._comment(token.text[1:-1])
            case Kind.REMARK:
                self._take_remark(token)
            case Kind.VARIATION:
                self._take_variation(token)
            case Kind.RESIGNATION:
                self.resignation = token
                self._comment(token.text)
            case Kind.UNCLOSED:
                raise MalformedError(at_line(token.line, _UNCLOSED.given(bracket=token.text)))
            case _:
                raise _fault(token, _NOT_A_MOVE.given(example=self._example()))

    def _take_pass(self, token: Token) -> None:
        game = self.game
        if game.moves[-1:] == [PASS]:  # The game has made this forced pass by itself.
            self._moves_since_number += 1
            return
        with blaming(token.line, quoted(token.text)):
            self._make(checked_move(game.rules, game.position, ()))

    def _check_number(self, token: Token) -> None:
        """People number rounds or single moves, or only some; but none counts faster than this."""
        number = int(plain(token.text).rstrip(".):"))
        if self._number and number - self._number > (self._moves_since_number + 1) // 2:
            raise _fault(token, _SKIPS)
        self._number, self._moves_since_number = number, 0

    def _take_remark(self, token: Token) -> None:
        sign, text = token.text[0], token.text[1:].removesuffix("]" * (token.text[0] == "["))
        if sign in ";[" and self._hides_moves(text):
            cause = _HIDDEN.given(sign=sign, comment=quoted(token.text))
            raise MalformedError(at_line(token.line, cause))
        self._comment(token.text if sign == "[" else text)

    def _hides_moves(self, text: str) -> bool:
        """Prose may mention moves, unless those are all that the record has."""
        found = tokens(text[:_LONGEST_CHECKED].replace(";", " "), self._dialect, 0)
        words = [each for each in found if each.kind in (*PLAYED, Kind.WORD)]
        if not self._has_moves and sum(titles.has_move(each.text) for each in words) > 1:
            return True
        prose = {each.text for each in words if each.kind is Kind.WORD and _is_prose(each.text)}
        if prose - (_JOINING_WORDS if ";" in text else set()):
            return False
        moves = [each.kind in PLAYED or titles.has_square(each.text) for each in words]
        is_listed = ";" in text or text.lstrip(", \t")[:1].isalnum()
        return sum(moves) > 1 or (any(moves[:1]) and is_listed)

    def _take_variation(self, token: Token) -> None:
        """One that cannot be played is kept as a comment."""
        game = self.game
        line = Player(Game(game.rules, game.position_before_last_move), None, is_variation=True)
        try:
            line.play(checked_tokens(tokens(token.text[1:-1], self._dialect, token.line)))
        except LimitError:
            raise
        except InputError:
            self._comment(token.text)
            return
        if game.last_move and line.game.last_move and not line.results:
            self._note().variations.append(line.game.as_variation())
        else:
            self._comment(token.text)

    def _note(self) -> _Jottings:
        return self._jottings[self.game.noted_ply]

    def _comment(self, text: str) -> None:
        if words := text.replace("{", "(").replace("}", ")").split():
            self._note().comments.append(" ".join(words))

    def _example(self) -> str:
        rules = self.game.rules
        examples = (
            rules.notation.format_move(position, move)
            for position in (self.game.position, rules.start())
            for move in rules.legal_moves(position)
        )
        return next(examples)


def _is_prose(word: str) -> bool:
    return bool(re.match(r"[^\W\d]{2,}+(?![\w=:-]*[0-9]|[\w-])", word))


def _fault(token: Token, cause: Text) -> MalformedError:
    return MalformedError(at_line(token.line, about(quoted(token.text), cause)))
