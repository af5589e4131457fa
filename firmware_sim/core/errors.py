"""The two ways in which outside input can be wrong. Messages are fit to show to the user."""


class MalformedError(ValueError):
    """A word, an option or a position string makes no sense."""


class IllegalMoveError(ValueError):
    """A well-formed move is against the rules."""
