"""Errors that say where in a record they are."""

from collections.abc import Iterator
from contextlib import contextmanager

from firmware_sim.core.errors import InputError, MalformedError
from firmware_sim.core.game import MOST_PLIES
from firmware_sim.core.texts import Text

MOST_NESTING = 100

TOO_DEEP = Text("variations nest past the limit of {limit}").given(limit=MOST_NESTING)
TOO_LONG = Text("the game is longer than the limit of {limit:,} moves").given(limit=MOST_PLIES)

_AT_LINE = Text("line {line}: {cause}")
_ABOUT = Text("{what}: {cause}")


class LimitError(MalformedError):
    """No other reading of the record could mend this."""


def at_line(line: int, cause: Text) -> Text:
    return _AT_LINE.given(line=line, cause=cause)


def about(what: object, cause: Text) -> Text:
    return _ABOUT.given(what=what, cause=cause)


@contextmanager
def blaming(line: int, what: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise type(error)(at_line(line, about(what, error.cause))) from None
