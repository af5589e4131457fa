"""From a file or a text to a game."""

from pathlib import Path

import charset_normalizer

from emulator.records.recognising import best_attempt
from emulator.records.splitting import Entry, entries
from emulator.storage import files
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.game import Game
from firmware_sim.core.texts import Text

MOST_BYTES = 50_000_000

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""Left to choose among all, the library turns Bjørn into Bjřrn."""

_UNREADABLE = Text("cannot read it: {reason}")
_NOT_TEXT = Text("it is not text in UTF-8, UTF-16 or Latin-1")
_NO_GAME = Text("it holds no game: there are no tags, and no moves such as e1-d2 or Nf3")
_SEVERAL = Text("it holds {count} games; pick one from 1 to {count}")
_OPEN_COMMENT = Text("a '{{' in the game from line {line} is never closed, but it seems {cause}")
_NO_SUCH_GAME = Text("there is no game {pick}: the last is game {count}")


class SeveralGamesError(MalformedError):
    def __init__(self, found: list[Entry]) -> None:
        cause = _SEVERAL.given(count=len(found))
        if doubtful := next((entry for entry in found if entry.has_open_comment), None):
            cause = _OPEN_COMMENT.given(line=doubtful.line, cause=cause)
        super().__init__(cause)
        self.entries = found


def read_record_file(path: Path) -> str:
    try:
        data = files.read_bytes(path, MOST_BYTES)
    except OSError as error:
        raise MalformedError(_UNREADABLE.given(reason=files.reason_of(error))) from None
    text = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS).best()
    if text is None:
        raise MalformedError(_NOT_TEXT)
    return str(text)


def read_game(
    text: str, pick: int | None = None, game: str | None = None, preferred: str | None = None
) -> Game:
    """`game` is that of a record which names none; `preferred` only settles a doubt."""
    if len(text) > MOST_BYTES:
        raise MalformedError(files.TOO_LARGE.given(megabytes=MOST_BYTES // 10**6))
    found = entries(text)
    if pick is None and len(found) > 1:
        raise SeveralGamesError(found)
    if pick is not None and not 1 <= pick <= len(found):
        raise MalformedError(_NO_SUCH_GAME.given(pick=pick, count=len(found)))
    return read_entry(found[(pick or 1) - 1], game, preferred)


def read_entry(entry: Entry, game: str | None = None, preferred: str | None = None) -> Game:
    attempt = best_attempt(entry, game, preferred)
    if attempt.fault:
        raise attempt.fault
    if not attempt.game or not (entry.tags or attempt.game.moves):
        raise MalformedError(_NO_GAME)
    return attempt.game
