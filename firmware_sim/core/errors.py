"""Errors whose cause is fit to show to the user, in their language."""

from firmware_sim.core.texts import ENGLISH, Text, untranslated


class WordedError(Exception):
    """An error whose `cause` can be shown in any language."""

    def __init__(self, cause: Text | str) -> None:
        """A plain string is for what only programs read, such as UCI's `info string`."""
        super().__init__(cause)
        self.cause = untranslated(cause) if isinstance(cause, str) else cause

    def __str__(self) -> str:
        return self.cause(ENGLISH)


class FailureError(WordedError, RuntimeError):
    """The input was right, but something that the program needs has let it down."""


class InputError(WordedError, ValueError):
    """Outside input is wrong."""


class MalformedError(InputError):
    """A word, an option or a position string makes no sense."""


class IllegalMoveError(InputError):
    """A well-formed move is against the rules."""
