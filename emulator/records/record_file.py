"""A file of records: its bytes, their encoding, and where each game lies in them.

The file is kept as bytes and decoded a window at a time, because one character outside Latin-1
would make a string of all of it two or four times as large.
"""

import codecs
import re
from array import array
from collections.abc import Callable, Iterator, Sequence
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Self

from emulator.records.errors import LimitError, at_line
from emulator.records.splitting import Record, game_starts, is_blank
from emulator.storage import files
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.texts import Text
from firmware_sim.core.typed_text import quoted

SUFFIXES = (".pgn", ".pdn")
MOST_BYTES = 500_000_000
MOST_BYTES_OF_A_GAME = 50_000_000

_WINDOW = 200_000
"""The bytes that are split at a time. That takes about a millisecond."""
_MARGIN = 4_000
"""The characters at a window's end in which a tag or a line may be cut off."""

_ENCODINGS = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1250", "cp1251", "cp1252")
_HEAD_START: dict[str | None, float] = {"Windows-1252": 0.003}
"""Latin-1 is PGN's own encoding, so it wins where chardet's confidences are all but equal."""
_LINES_OF_EVIDENCE = 20
_WORDS_OF_EVIDENCE = 500
_WORD_BEYOND_ASCII = re.compile(rb"[A-Za-z]{0,20}+[\x80-\xff][A-Za-z\x80-\xff]*+")
_BYTE_ORDER_MARK = "\ufeff"
_DOS_END_OF_FILE = b"\x1a"

_UNREADABLE = Text("cannot read it: {reason}")
_NOT_TEXT = Text("it is not a text file")
_UNKNOWN_ENCODING = Text("unknown encoding {name}; try utf-8, latin-1, windows-1250 or the like")
_UNDECODABLE = Text("this is not text in {encoding}; name the file's encoding with --encoding")
_GUESSED = Text(
    "the text is not Unicode, and was read as {encoding}; "
    "if names look wrong, give another encoding with --encoding"
)
_GAME_TOO_LARGE = Text("the game is larger than the limit of {megabytes} MB")

OnProgress = Callable[[float], object]
"""Is told the share of the work that is done, from 0 to 1. It may raise to cancel the work."""


class RecordFile:
    """The games of a file, by their index from 0. A game is decoded only when it is asked for."""

    def __init__(
        self, data: bytes, encoding: str | None = None, progress: OnProgress | None = None
    ) -> None:
        self.data = data
        name = codec_named(encoding) if encoding else _guessed_encoding(data, _ENCODINGS)
        self.encoding = _with_byte_order(name, data)
        """A codec that writes no byte-order mark."""
        is_wide = self.encoding.startswith(("utf-16", "utf-32"))
        self._is_certain = bool(encoding) or is_wide
        # With these handlers, even text that is wrongly encoded goes back to the same bytes.
        self._errors = "surrogatepass" if is_wide else "surrogateescape"
        mark = _BYTE_ORDER_MARK.encode(self.encoding, "ignore")
        self._offsets = array("I", [len(mark) if data.startswith(mark) else 0])
        """Where each game begins, and where the last one ends."""
        self._lines = array("I", [1])
        """The numbers of the lines at those offsets."""
        self._find_games(progress)

    @classmethod
    def read(
        cls, path: Path, encoding: str | None = None, progress: OnProgress | None = None
    ) -> Self:
        try:
            data = files.read_bytes(path, MOST_BYTES)
        except OSError as error:
            raise MalformedError(_UNREADABLE.given(reason=files.reason_of(error))) from None
        return cls(data, encoding, progress)

    @classmethod
    def of_text(cls, text: str) -> Self:
        if len(text) > MOST_BYTES:
            raise LimitError(files.TOO_LARGE.given(megabytes=MOST_BYTES // 10**6))
        return cls(text.encode(errors="replace"), "utf-8")

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __iter__(self) -> Iterator[Record]:
        return (self[index] for index in range(len(self)))

    def __getitem__(self, index: int) -> Record:
        """A game's text. Each has its own encoding, as files are often joined from several."""
        data, line = self.data[self.span(index)], self._lines[index % len(self)]
        encoding, note = self.encoding, None
        if not (self._is_certain or data.isascii()):
            candidates = _ENCODINGS if encoding == "utf-8" else ("utf-8", encoding)
            encoding = _guessed_encoding(data, candidates)
            note = None if encoding == "utf-8" else _GUESSED.given(encoding=_usual_name(encoding))
        try:
            return Record(data.decode(encoding), line, note)
        except UnicodeError as error:
            before = data[: getattr(error, "start", 0)].decode(encoding, "replace")
            cause = _UNDECODABLE.given(encoding=_usual_name(encoding))
            raise MalformedError(at_line(line + before.count("\n"), cause)) from None

    def skim(self, index: int) -> Record:
        """A game's text for a search: quickly, and without a word about wrong bytes."""
        return Record(self.data[self.span(index)].decode(self.encoding, "replace"))

    def span(self, index: int) -> slice:
        """Where in `data` a game is, with the titles above it and the empty lines below.

        The spans touch each other, and leave out only the byte-order mark.
        """
        index = range(len(self))[index]
        return slice(self._offsets[index], self._offsets[index + 1])

    @property
    def newline(self) -> str:
        """What ends the first line."""
        text = self._window(0, _WINDOW)
        ends = (end for end in ("\r\n", "\n", "\r") if end in text)
        return min(ends, key=text.index, default="\n")

    def encode(self, text: str) -> bytes:
        """The text in this file's encoding and line ends, or a UnicodeEncodeError."""
        return text.replace("\n", self.newline).encode(self.encoding)

    def _find_games(self, progress: OnProgress | None) -> None:
        """Split a window at a time. Its last game may be cut off, and so begins the next."""
        size = _WINDOW
        while (start := self._offsets[-1]) < len(self.data):
            if progress:
                progress(start / len(self.data))
            text = self._window(start, size)
            # This keeps every character's offset.
            lines = text.replace("\r\n", " \n").replace("\r", "\n")
            if start + size >= len(self.data):
                self._note_games(text, lines, list(game_starts(lines)))
                if not is_blank(lines):
                    self._offsets.append(len(self.data))
                return
            is_largest = size > MOST_BYTES_OF_A_GAME
            end = len(lines) - _MARGIN
            if not is_largest and (brace := lines.rfind("{")) > lines.rfind("}"):
                end = min(end, brace)  # The comment may end in the next window.
            if starts := [offset for offset in game_starts(lines) if offset < end]:
                self._note_games(text, lines, starts)
                size = _WINDOW
            elif is_largest:
                cause = _GAME_TOO_LARGE.given(megabytes=MOST_BYTES_OF_A_GAME // 10**6)
                raise LimitError(at_line(self._lines[-1], cause))
            else:
                size = min(8 * size, MOST_BYTES_OF_A_GAME + 1)

    def _note_games(self, text: str, lines: str, starts: Sequence[int]) -> None:
        for start, end in zip([0, *starts], starts, strict=False):
            size = len(text[start:end].encode(self.encoding, self._errors))
            self._offsets.append(self._offsets[-1] + size)
            self._lines.append(self._lines[-1] + lines.count("\n", start, end))

    def _window(self, start: int, size: int) -> str:
        """These bytes as text, less a character that is cut off at their end."""
        decoder = codecs.getincrementaldecoder(self.encoding)(self._errors)
        try:
            return decoder.decode(self.data[start : start + size])
        except UnicodeError:
            raise MalformedError(_UNDECODABLE.given(encoding=_usual_name(self.encoding))) from None


def codec_named(name: str) -> str:
    """Python's name for an encoding that the user has named."""
    try:
        "1. e4".encode(name)  # Unlike a lookup, this refuses codecs that are not for text.
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise MalformedError(_UNKNOWN_ENCODING.given(name=quoted(name))) from None


def _guessed_encoding(data: bytes, candidates: Sequence[str]) -> str:
    """What chardet makes of the first words that are not ASCII.

    It weighs letters as if they were prose. Shown the moves too, it takes half of all games with
    one umlaut for Russian. UTF-16 has no such words, and shows at once by its zeros.
    """
    evidence = data[:1000].rstrip(_DOS_END_OF_FILE)
    if b"\0" not in evidence:
        lines = (line for line in BytesIO(data) if not line.isascii())
        words = _WORD_BEYOND_ASCII.finditer(b"".join(islice(lines, _LINES_OF_EVIDENCE)))
        evidence = b" ".join(word[0] for word in islice(words, _WORDS_OF_EVIDENCE))
    import chardet  # Only now, so that the window opens sooner.

    guesses = chardet.detect_all(
        evidence,
        ignore_threshold=True,
        include_encodings=candidates,
        no_match_encoding=candidates[-1],
        prefer_superset=False,
    )
    found = max(guesses, key=lambda each: each["confidence"] + _HEAD_START.get(each["encoding"], 0))
    if not found["encoding"]:
        raise MalformedError(_NOT_TEXT)
    return codecs.lookup(found["encoding"]).name


def _with_byte_order(codec: str, data: bytes) -> str:
    """The codec that reads any part of the data, and not only its beginning."""
    if codec in ("utf-16", "utf-32"):
        is_big_endian = data.startswith((codecs.BOM_UTF16_BE, b"\0"))
        return f"{codec}-{'be' if is_big_endian else 'le'}"
    return codec.removesuffix("-sig")


def _usual_name(codec: str) -> str:
    return codec.replace("cp125", "windows-125")
