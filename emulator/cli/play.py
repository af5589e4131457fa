"""`m800` itself: the window or the terminal, and the list of subcommands."""

import gc
import importlib
import sys
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

import click

from emulator.cli.device_options import DEVICE_OPTIONS, DeviceOptions, switched_on
from emulator.cli.messages import warn_on_stderr
from emulator.device.memory import archive_beside, default_memory_path
from firmware_sim.core.errors import FailureError, MalformedError
from firmware_sim.core.texts import Text

if TYPE_CHECKING:
    from emulator.app.components import RecordPaths

_SUBCOMMANDS = (
    "engine",
    "match",
    "analyse",
    "bench",
    "board-test",
    "ports",
    "prepare",
    "puzzles",
    "run",
    "simulate",
    "train",
)

_MISPLACED = Text("options go after the command {command!r}")
_NO_DISPLAY = Text("there is no display, so this is the terminal version")
_DISPLAY_LOST = Text("the display has gone")


class _LazyGroup(click.Group):
    """Imports a subcommand's file only when it is wanted, so that the window is up sooner."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _SUBCOMMANDS:
            return None
        name = cmd_name.replace("-", "_")
        command: click.Command = vars(importlib.import_module(f"emulator.cli.{name}"))[name]
        return command


@click.group(
    cls=_LazyGroup,
    params=list(DEVICE_OPTIONS),
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option("--terminal", is_flag=True, help="Play in the terminal instead of a window.")
@click.version_option(package_name="m800-emulator")
@click.pass_context
def m800(context: click.Context, /, terminal: bool, **given: Any) -> None:
    """Play Halma, chess and six more games on a simulated Europe Chess Champion.

    It resumes where you left off.

    \b
    Examples:
      m800
      m800 --game chess --level 5 --lang de
      m800 --terminal --game star2
    """
    if context.invoked_subcommand:
        if terminal or any(value not in (None, ()) for value in given.values()):
            raise MalformedError(_MISPLACED.given(command=context.invoked_subcommand))
        return
    options = DeviceOptions.of(given)
    options = replace(options, memory=options.memory or default_memory_path())
    (_play_in_terminal if terminal else _play_in_window)(options)


def _play_in_window(options: DeviceOptions) -> None:
    # pygame does without pkg_resources, but imports it if it can, which delays the window 0.15 s.
    cast(dict[str, Any], sys.modules).setdefault("pkg_resources", None)
    gc.disable()  # As for the first imports, in `main`.
    from emulator.app.application import Application
    from emulator.window.display import has_display
    from emulator.window.system import on_lost_display
    from emulator.window.window import Window

    gc.freeze()
    gc.enable()
    if not has_display():
        _play_in_terminal(options, note=_NO_DISPLAY)
        return
    warnings: list[Text] = []

    def warn(message: Text) -> None:
        warn_on_stderr(message)
        warnings.append(message)

    with ExitStack() as stack:

        def switch_off() -> None:
            warn_on_stderr(_DISPLAY_LOST)
            try:
                stack.close()
            except FailureError as error:
                warn_on_stderr(error.cause)

        device, board = stack.enter_context(switched_on(options, warn, in_window=True))
        paths = _record_paths(options)
        application = Application(device, board=board, paths=paths, warnings=warnings)
        stack.callback(application.close)
        on_lost_display(switch_off)
        Window(application).run()


def _play_in_terminal(options: DeviceOptions, note: Text | None = None) -> None:
    from emulator.app.application import Application
    from emulator.console.terminal import run_terminal

    paths = _record_paths(options)
    with (
        switched_on(options) as (device, board),
        closing(Application(device, board=board, paths=paths, has_window=False)) as app,
    ):
        if note:
            warn_on_stderr(note)
        run_terminal(app, click.open_file("-", encoding="utf-8-sig"), has_board=bool(board.link))


def _record_paths(options: DeviceOptions) -> "RecordPaths":
    from emulator.app.components import RecordPaths

    archive = archive_beside(options.memory) if options.memory else None
    return RecordPaths(options.save, archive, options.encoding)
