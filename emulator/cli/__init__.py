"""The `m800` command: one file for each subcommand."""

import io
import os
import signal
import sys
import threading
from typing import NoReturn

import click

from emulator.cli.device_options import warn_on_stderr
from emulator.cli.play import m800
from emulator.handheld import EngineError, IllegalMoveError, MalformedError

_INTERRUPTED = 130


def main() -> NoReturn:
    # End as after Ctrl-C, so that --save is still written. Under nohup, SIGHUP stays ignored.
    for ending in signal.Signals:
        if ending.name in ("SIGTERM", "SIGHUP") and signal.getsignal(ending) is signal.SIG_DFL:
            signal.signal(ending, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # An ASCII locale has no ü, and no ▲.
    status = _run()
    try:
        sys.stdout.flush()
    except OSError:
        status = status or 1
    # An orderly exit would wait for the engine's thread, which may be deep in the compiler.
    if any(thread.name in ("engine", "input") for thread in threading.enumerate()):
        os._exit(status)
    sys.exit(status)


def chess_engine() -> NoReturn:
    """`m800-chess`, for chess programs that cannot give an engine arguments."""
    sys.argv[1:1] = ["engine", "--game", "chess"]
    main()


def _run() -> int:
    try:
        return m800.main(prog_name="m800", standalone_mode=False) or 0
    except click.Abort:
        return _INTERRUPTED
    except click.ClickException as error:
        return _fail(error.format_message(), error.exit_code)
    except (MalformedError, IllegalMoveError) as error:
        return _fail(str(error), 2)
    except (EngineError, OSError) as error:
        return _fail(str(error), 1)


def _fail(message: str, status: int) -> int:
    warn_on_stderr(message)
    return status
