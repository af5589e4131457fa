"""The `m800` command: one file for each subcommand."""

import gc
import sys

from emulator.cli import signals


def main() -> None:
    signals.end_at_once()
    gc.disable()  # Importing makes no garbage, and looking for some takes a tenth of its time.
    from emulator.cli.process import run_and_exit

    gc.freeze()
    gc.enable()
    signals.end_in_order()
    run_and_exit()


def chess_engine() -> None:
    """`m800-chess`, for chess programs that cannot give an engine arguments."""
    sys.argv[1:1] = ["engine", "--game", "chess"]
    main()
