"""Every signal that asks the program to end acts as Ctrl-C does, and none cuts the saving short."""

import os
import signal
import time

INTERRUPTED = 130

_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
_BURST_SECONDS = 1
"""A closing terminal, or a system that shuts down, sends several signals at once."""

_SAVING_SECONDS = 30
"""After that, a write that hangs can be broken off."""

_deaf_until = 0.0
_has_come = False


def end_at_once() -> None:
    """Let a signal end the process at once: while it loads there is nothing to save."""
    _handle_with(lambda *_: os._exit(INTERRUPTED))


def end_in_order() -> None:
    _handle_with(_interrupt)


def ignore() -> None:
    """Ignore signals while the program saves and ends."""
    global _deaf_until
    _deaf_until = time.monotonic() + _SAVING_SECONDS


def has_come() -> bool:
    return _has_come


def _interrupt(*_: object) -> None:
    global _deaf_until, _has_come
    if time.monotonic() >= _deaf_until:
        _deaf_until, _has_come = time.monotonic() + _BURST_SECONDS, True
        raise KeyboardInterrupt


def _handle_with(handler: "signal._HANDLER") -> None:
    for ending in signal.Signals:
        # Under nohup, SIGHUP stays ignored.
        if ending.name in _NAMES and signal.getsignal(ending) is not signal.SIG_IGN:
            signal.signal(ending, handler)
