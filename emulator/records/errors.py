"""Errors that say where in a record they are."""

from collections.abc import Iterator
from contextlib import contextmanager

from firmware_sim.core.errors import InputError, MalformedError
from firmware_sim.core.texts import Text

_AT_LINE = Text("line {line}: {cause}")
_ABOUT = Text("{what}: {cause}")


class LimitError(MalformedError):
    """A record is past a limit, so it is useless to try it as another game."""


def at_line(line: int, cause: Text) -> Text:
    return _AT_LINE.given(line=line, cause=cause)


def about(what: object, cause: Text) -> Text:
    return _ABOUT.given(what=what, cause=cause)


@contextmanager
def located(line: int, what: str) -> Iterator[None]:
    """Put the line and the word or tag in front of any InputError that is raised inside."""
    try:
        yield
    except InputError as error:
        raise type(error)(at_line(line, about(what, error.cause))) from None
