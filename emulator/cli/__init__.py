"""The `m800` command: one file for each subcommand."""

import sys

from emulator.cli import signals


def main() -> None:
    signals.end_at_once()
    from emulator.cli.process import run_and_exit

    signals.end_in_order()
    run_and_exit()


def chess_engine() -> None:
    """`m800-chess`, for chess programs that cannot give an engine arguments."""
    sys.argv[1:1] = ["engine", "--game", "chess"]
    main()
