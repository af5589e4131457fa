"""Keeps C libraries' complaints off standard error while SDL looks for a screen or a speaker."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_STANDARD_ERROR = 2


@contextmanager
def hushed() -> Iterator[None]:
    with os.fdopen(os.dup(_STANDARD_ERROR), "w") as kept, Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        try:
            yield
        finally:
            os.dup2(kept.fileno(), _STANDARD_ERROR)
