"""Finds the games of a file and their tags, without reading any move.

That takes a few searches for each game, so that a file of thousands can be listed at once.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from emulator.records import titles
from emulator.records.faults import MOST_NESTING, TOO_DEEP, LimitError
from firmware_sim.core.typed_text import BLANK, DASH, SQUARE

KNOWN_TAGS = (
    *("Event", "Site", "Date", "Round", "White", "Red", "Yellow", "Black", "Green", "Purple"),
    *("Result", "Resigned", "Termination", "Variant", "GameType", "AntiBlock", "SetUp", "FEN"),
    "TakenBack",
)
_SPELLINGS = {name.lower(): name for name in KNOWN_TAGS}

BRACES = r"\{[^{}]*+\}"
REST_OF_LINE = r";[^\n]*+|\#(?<![\w+)]\#)[^\n]*+|%(?<!\w%)[^\n]*+"

_IN_QUOTES = r'(?:[^"\\]++|\\.)*+'
_TAG = rf'\[\s*+\w++\s*+(?:"{_IN_QUOTES}"\s*+\]|[^\[\]\n]++\]|["“„][^\n]{{0,999}}?["”“]\s*+\])'
_TAG_PARTS = re.compile(
    rf'\[\s*+(\w++)\s*+(?:"({_IN_QUOTES})"\s*+\]|([^\[\]\n]++|["“„][^\n]{{0,999}}?["”“])\s*+\])',
    re.DOTALL,
)
_QUOTES = '"“”„'
_ESCAPE = re.compile(r'\\([\\"nr])')
_ESCAPED = {"n": "\n", "r": "\r"}

_TO = rf"[ \xa0]?(?:{DASH}|:)[ \xa0]?"
_FIRST_NUMBER = rf"1(?:[.)](?![ ]?[.…]|[0-9]++(?!{DASH}|[x×]))|(?=[ \t,]+{SQUARE}))"
# Each branch begins with a plain character, which lets the search skip all others quickly.
_LANDMARK = re.compile(
    rf"""{BRACES}(?:(?:[A-Za-z0-9 .+=]++|\n(?![ \t]*+1\b))*+{BRACES})*+
    |{REST_OF_LINE}|\(++|\*|\{{
    |{_TAG}(?:\s*+{_TAG})*+
    |\n[ \t]*+(?={_FIRST_NUMBER})
    |0(?<![\w:/-]0){_TO}[12](?![\w:/-])
    |1(?<![\w:/-]1)(?:{_TO}0|-1|/2{_TO}1/2)(?![\w:/-])
    |2(?<![\w:/-]2)-0(?![\w:/-])
    |½{_TO}½""",
    re.VERBOSE | re.DOTALL,
)
_IN_VARIATION = re.compile(rf'[()]|{BRACES}|\n\[\w+ "')
ASIDES = re.compile(rf"{BRACES}|{REST_OF_LINE}|\([^()]*+\)")
_PLAINLY_MOVES = re.compile(r"\s*+[0-9]++\.++\s*+(?:[KQRBN]?[a-h][1-8]|[0-9]{1,2}[-x][0-9])")
_FIRST_NUMBER_NEXT = re.compile(rf"\s*+{_FIRST_NUMBER}")
_ROUTE = re.compile(rf"\b{SQUARE}(?:{_TO}|x)?{SQUARE}")
_ROUTE_NEXT = re.compile(rf"\s*+{_ROUTE.pattern}")
_RESULTS_IN_POINTS = ("2-0", "1-1", "0-2")
_NOTHING = re.compile(f"{BLANK}*+")
_EMPTY_LINE = re.compile(r"\n[ \t]*\n")
_LINE = re.compile(r"[^\n]{1,2000}")
_WORD = re.compile(r"[^\s,]+")


@dataclass(slots=True)
class Entry:
    """A game as it is written. Nothing in it has been checked."""

    file: str = field(repr=False)
    start: int
    line: int
    end: int = 0
    tags: dict[str, str] = field(default_factory=dict)
    headers: list[tuple[int, int]] = field(default_factory=list)
    """Where in the file its tags are."""
    has_open_comment: bool = False
    """Then it is only a guess where it ends."""

    @property
    def body(self) -> str:
        """All but the tags, with every line in its place."""
        parts: list[str] = []
        offset = self.start
        for start, end in self.headers:
            parts += self.file[offset:start], "\n" * self.file.count("\n", start, end) or " "
            offset = end
        return "".join([*parts, self.file[offset : self.end]])

    def line_of(self, tag: str) -> int:
        offsets = (
            found.start()
            for header in self.headers
            for found in _TAG_PARTS.finditer(self.file, *header)
            if found[1].lower() == tag.lower()
        )
        return self.line + self.file.count("\n", self.start, next(offsets, self.start))


def entries(text: str) -> list[Entry]:
    return _Splitter(text.replace("\r\n", "\n").replace("\r", "\n")).split()


def end_of_variation(text: str, start: int) -> int | None:
    """None if it is still open where the text or the game ends."""
    depth = 0
    for found in _IN_VARIATION.finditer(text, start):
        depth += (found[0] == "(") - (found[0] == ")")
        if depth == 0:
            return found.end()
        if depth > MOST_NESTING:
            raise LimitError(TOO_DEEP)
        if found[0][0] == "\n":
            break
    return None


class _Splitter:
    """A game ends with its result, or where the next one's tags or first move stand."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._found = [Entry(text, 0, 1)]
        self._sorted_to = 0
        self._moves = 0
        """In the present game: none, one, or 2 for more."""
        self._is_over = False
        self._heeds_figures = not _ROUTE.search(text, 0, 10_000)
        """Among moves such as e1-d2, "1234" and "2-0" are titles, and not columns or a result."""

    def split(self) -> list[Entry]:
        for landmark in self._landmarks():
            match landmark[0][0]:
                case "[":
                    self._take_tags(landmark)
                case "{":
                    self._take_words(landmark.start())
                    self._sorted_to, self._found[-1].has_open_comment = landmark.end(), True
                case "\n":
                    self._take_first_number(landmark.end())
                case _ if self._heeds_figures or landmark[0] not in _RESULTS_IN_POINTS:
                    self._take_result(*landmark.span())
        self._take_words(len(self._text))
        if not (self._found[-1].tags or self._moves) and len(self._found) > 1:
            self._found.pop()
        self._found[-1].end = len(self._text)
        return self._found

    def _landmarks(self) -> Iterator[re.Match[str]]:
        text, offset, is_unclosed = self._text, 0, False
        while found := _LANDMARK.search(text, offset):
            first, offset = text[found.start()], found.end()
            if first == "(" and not is_unclosed:
                # The game's reader will refuse it. To look again for each "(" would be quadratic.
                try:
                    end = end_of_variation(text, found.start())
                except LimitError:
                    end = None
                offset, is_unclosed = end or offset, end is None
            elif first == "{" and offset == found.start() + 1:
                yield found
            elif first not in "({;#%":
                is_unclosed = is_unclosed and not (first == "[" and _opens_line(found))
                yield found

    def _take_tags(self, run: re.Match[str]) -> None:
        parts = _TAG_PARTS.findall(run[0])
        if not any(_is_surely_a_tag(name, loose) for name, _, loose in parts):
            self._take_words(run.start())
            self._sorted_to = run.start()
            if self._moves and not self._heads_next_game(run, parts[0][0]):
                return
        tags = [
            (_spelt(name), _value(quoted, loose) if loose or "\\" in quoted else quoted)
            for name, quoted, loose in parts
        ]
        start = run.start()
        self._take_words(start)
        if self._moves or self._is_over:
            self._begin_game(self._start_of_titles(start))
        game, new = self._found[-1], dict(tags)
        if len(new) == len(tags) and not (game.tags or any(loose for _, _, loose in parts)):
            game.tags = new
            game.headers.append(run.span())
        else:
            for found, (name, value) in zip(
                _TAG_PARTS.finditer(self._text, *run.span()), tags, strict=True
            ):
                if not _is_surely_a_tag(name, found[3]) and _is_list_of_moves(found[0]):
                    continue
                if name in self._found[-1].tags:
                    self._begin_game(found.start())
                self._found[-1].tags[name] = value
                self._found[-1].headers.append(found.span())
        self._sorted_to = run.end()

    def _heads_next_game(self, brackets: re.Match[str], first_word: str) -> bool:
        """Or else they are a remark, as [good move] is."""
        text, (start, end) = self._text, brackets.span()
        return bool(
            first_word in self._found[-1].tags
            or _FIRST_NUMBER_NEXT.match(text, end)
            or (text.endswith("\n", 0, start) and self._is_over)
            or (text.endswith("\n\n", 0, start) and _ROUTE_NEXT.match(text, end))
        )

    def _take_first_number(self, start: int) -> None:
        self._take_words(start)
        if self._moves > 1 or self._is_over:
            self._begin_game(self._start_of_titles(start))
        self._sorted_to = start

    def _take_result(self, start: int, end: int) -> None:
        text = self._text
        self._take_words(start)
        if self._moves:
            is_in_title = False
        else:
            before = text[max(0, start - 200) : start].rpartition("\n")[2].rpartition("]")[2]
            after = text[end : end + 200].partition("\n")[0].partition("[")[0]
            is_in_title = titles.has_prose(ASIDES.sub("", before + " " + after))
        self._is_over = self._is_over or not is_in_title
        self._sorted_to = end

    def _take_words(self, end: int) -> None:
        """Count the moves up to here. After a result they are another game's."""
        if moves := self._moves_up_to(end):
            if self._is_over:
                self._begin_game(self._sorted_to)
            self._moves += moves

    def _moves_up_to(self, end: int) -> int:
        """None, one, or 2 for more."""
        text, start = self._text, self._sorted_to
        if _NOTHING.fullmatch(text, start, end):
            return 0
        if end - start > 60 and _PLAINLY_MOVES.match(text, start, end):
            return 2
        moves = 0
        for line in _LINE.finditer(ASIDES.sub(" ", text[start:end])):
            if self._is_moves(line[0]):
                moves += max(1, sum(map(self._is_moves, _WORD.findall(line[0]))))
                if moves > 1:
                    return 2
        return moves

    def _is_moves(self, line: str) -> bool:
        if _PLAINLY_MOVES.match(line):
            return True
        line = ASIDES.sub(" ", line)
        if not titles.is_title(_WORD.findall(line)):
            return True
        return titles.has_moves_in_figures(line) or (
            self._heeds_figures and titles.is_columns(line)
        )

    def _start_of_titles(self, end: int) -> int:
        """Words between two games belong to the first only as far as an empty line."""
        text, start = self._text, end
        for line in reversed(text[max(self._sorted_to, end - 10_000) : end].split("\n")[1:]):
            if "}" in line or ")" in line.partition("(")[0] or self._is_moves(line):
                break
            start -= len(line) + 1
        gap = _EMPTY_LINE.search(text, start, end)
        return gap.start() if gap else start

    def _begin_game(self, start: int) -> None:
        last = self._found[-1]
        if last.tags or self._moves:
            line = last.line + self._text.count("\n", last.start, start)
            last.end = start
            self._found.append(Entry(self._text, start, line))
        self._moves, self._is_over = 0, False


def _opens_line(found: re.Match[str]) -> bool:
    return bool(_IN_VARIATION.match(found.string, max(0, found.start() - 1)))


@lru_cache(maxsize=256)
def _spelt(name: str) -> str:
    return _SPELLINGS.get(name.lower(), name)


def _is_surely_a_tag(name: str, loose: str | None) -> bool:
    return not loose or loose[0] in _QUOTES or name.lower() in _SPELLINGS


def _is_list_of_moves(brackets: str) -> bool:
    first, *rest = map(titles.has_move, _WORD.findall(brackets))
    return first or sum(rest) > 1


def _value(quoted: str, loose: str) -> str:
    if loose:
        loose = loose.strip()
        if len(loose) < 2 or loose[0] not in _QUOTES or loose[-1] not in _QUOTES:
            return loose
        quoted = loose[1:-1]
    return _ESCAPE.sub(lambda escape: _ESCAPED.get(escape[1], escape[1]), quoted)
