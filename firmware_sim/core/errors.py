"""The two ways in which outside input can be wrong. Messages are fit to show to the user."""

from firmware_sim.core.texts import Language, Text, untranslated


class InputError(ValueError):
    def __init__(self, cause: Text | str) -> None:
        super().__init__(cause)
        self.cause = untranslated(cause) if isinstance(cause, str) else cause

    def __str__(self) -> str:
        return self.cause(Language.ENGLISH)


class MalformedError(InputError):
    """A word, an option or a position string makes no sense."""


class IllegalMoveError(InputError):
    """A well-formed move is against the rules."""
