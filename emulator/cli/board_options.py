"""The options that attach a physical board."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import click

from emulator.attachment import Attachment
from emulator.handheld import Handheld

BOARD_OPTIONS: list[click.Option] = []


@dataclass(frozen=True)
class BoardOptions:
    """One field for each of BOARD_OPTIONS."""


@contextmanager
def attached_board(
    device: Handheld, options: BoardOptions, warn: Callable[[str], None]
) -> Iterator[Attachment | None]:
    yield None
