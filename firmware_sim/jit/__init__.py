"""Compiles engine code with numba. No other folder imports numba or llvmlite.

`compiling` has the decorators, `structs` the memory layouts, and `intrinsics` and `vectors` the
machine instructions. `internals` alone relies on what numba does not document. This module and
`structs` can be imported without numba, which takes half a second to load.
"""

from typing import Protocol


class Store(Protocol):
    """Where the host keeps machine code between runs. The firmware itself writes no files."""

    def load(self, module: str, name: str) -> bytes | None:
        """The bytes saved for a function of this module, or None if they are missing or damaged.

        The store must forget them when any source that the module uses has changed.
        """

    def save(self, module: str, name: str, code: bytes) -> None:
        """Keep a function's machine code, if possible. `name` is fit for a file name."""

    def before_compile(self) -> None:
        """Called before each function is compiled. An exception from here ends the compile."""


store: Store | None = None
"""Set by the host before it imports an engine. Without one, nothing is cached."""
