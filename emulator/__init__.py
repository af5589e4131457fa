"""An emulator of the Europe Chess Champion handheld. Only the names exported here are public."""

import importlib

__all__ = ["Handheld", "IllegalMoveError", "MalformedError"]

TYPE_CHECKING = False  # Importing `typing` would widen the gap in which Ctrl-C gives a traceback.
if TYPE_CHECKING:
    from emulator.handheld import Handheld
    from firmware_sim.core.errors import IllegalMoveError, MalformedError
else:
    # Loading takes long enough for a Ctrl-C, which the command must be ready for by then.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = "emulator.handheld" if name == "Handheld" else "firmware_sim.core.errors"
        return getattr(importlib.import_module(module), name)

    def __dir__():
        return [*globals(), *__all__]
