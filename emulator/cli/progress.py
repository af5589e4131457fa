"""Progress bars that keep out of the results."""

from collections.abc import Iterable
from typing import TypeVar

from rich.console import Console
from rich.progress import Progress, track

from emulator.engine_host.loading import load_engine
from firmware_sim.core.rules import Rules
from firmware_sim.search.interface import Engine

_Item = TypeVar("_Item")


def with_progress(items: Iterable[_Item], description: str, total: int) -> Iterable[_Item]:
    console = Console(stderr=True)
    return track(
        items, description, total, console=console, transient=True, disable=not console.is_terminal
    )


def load_with_progress(rules: Rules, description: str) -> Engine:
    """The game's engine. The bar shows only if it has to be compiled."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(description, total=1, visible=False)
        return load_engine(rules, lambda share: bar.update(task, completed=share, visible=True))
