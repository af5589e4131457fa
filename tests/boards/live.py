"""For tests in real time, over pseudo-terminals and pyserial."""

import os
import time
from contextlib import contextmanager

import pytest

from emulator.cli.board_options import BoardOptions, attached_board

needs_pseudo_terminals = pytest.mark.skipif(os.name != "posix", reason="needs pseudo-terminals")

TIMEOUT = 120
"""Seconds. The engine may have to be compiled first, on a busy machine."""


def until(condition, meanwhile=lambda: None):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        meanwhile()
        time.sleep(0.002)


class FrontEnd:
    def __init__(self, device, board, warnings):
        self.device, self.board, self.warnings = device, board, warnings

    def until(self, condition, meanwhile=lambda: None):
        def keep_up():
            meanwhile()
            self.device.tick(2)
            self.board.service()

        until(condition, keep_up)

    def until_text(self, text, meanwhile=lambda: None):
        self.until(lambda: self.device.lcd.text == text, meanwhile)


@contextmanager
def front_end(device, kind, port, **options):
    warnings = []
    options = BoardOptions(kind, str(port), **options)
    with device, attached_board(device, options, warnings.append) as board:
        yield FrontEnd(device, board, warnings)
