"""The `m800` command: one file for each subcommand."""

import sys
from typing import NoReturn

from emulator.cli import signals


def main() -> NoReturn:
    signals.end_at_once()
    from emulator.cli.process import run_and_exit

    signals.end_in_order()
    run_and_exit()


def chess_engine() -> NoReturn:
    """`m800-chess`, for chess programs that cannot give an engine arguments."""
    sys.argv[1:1] = ["engine", "--game", "chess"]
    main()
