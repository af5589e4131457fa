"""Runs the command, and turns however it ends into a status and at most one message."""

import gc
import io
import os
import sys
import threading
from typing import NoReturn

import click

from emulator.cli import signals
from emulator.cli.messages import warn_on_stderr
from emulator.cli.play import m800
from emulator.cli.usage_errors import translate_click
from emulator.records.errors import about
from emulator.storage import files
from firmware_sim.core.errors import FailureError, InputError
from firmware_sim.core.texts import Text, untranslated


def run_and_exit() -> NoReturn:
    _prepare_streams()
    translate_click()
    status = _run()
    signals.ignore()
    try:
        sys.stdout.flush()
    except OSError:
        os._exit(status or 1)  # Python would try again, and complain.
    # An orderly exit would wait for the engine's thread, which may be deep in the compiler.
    if any(thread.name in ("engine", "input") for thread in threading.enumerate()):
        os._exit(status)
    gc.freeze()  # Or Python would spend a tenth of a second on collecting numba.
    sys.exit(status)


def _prepare_streams() -> None:
    """Set the standard streams' encodings, and give any that is closed a stand-in.

    The stand-in fails when it is used, and keeps files off its descriptor.
    """
    if sys.stdin is None:
        sys.stdin = os.fdopen(os.open(os.devnull, os.O_WRONLY))
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # An ASCII locale has no ü, and no ▲.
    for stream in (sys.stdout, sys.stderr):
        # Windows gives pipes and files an old code page, in which a name may lose its letters.
        if os.name == "nt" and isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def _run() -> int:
    try:
        return m800.main(prog_name="m800", standalone_mode=False) or 0
    except (click.Abort, KeyboardInterrupt):
        return signals.INTERRUPTED
    except click.ClickException as error:
        return _fail(untranslated(error.format_message()), error.exit_code)
    except InputError as error:
        return _fail(error.cause, 2)
    except FailureError as error:
        return _fail(error.cause, 1)
    except OSError as error:
        reason = files.reason_of(error)
        path = error.filename
        return _fail(about(path, reason) if path else reason, 1)
    except Exception:
        if signals.has_come():  # A library that is interrupted while it loads fails in its own way.
            return signals.INTERRUPTED
        raise


def _fail(message: Text, status: int) -> int:
    warn_on_stderr(message)
    return status
