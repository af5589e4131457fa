"""For tests in real time, over pseudo-terminals and pyserial."""

from contextlib import contextmanager

from emulator.cli.board_options import BoardOptions, board_connection
from tests.support import eventually


class FrontEnd:
    def __init__(self, device, board, warnings):
        self.device, self.board, self.warnings = device, board, warnings

    def until(self, condition, meanwhile=lambda: None):
        def keep_up():
            meanwhile()
            self.device.tick(2)
            self.board.service()

        eventually(condition, keep_up)

    def until_text(self, text, meanwhile=lambda: None):
        self.until(lambda: self.device.lcd.text == text, meanwhile)


@contextmanager
def front_end(device, kind, port, **options):
    warnings = []
    options = BoardOptions(kind, port and str(port), **options)
    with device, board_connection(device, options, warnings.append) as board:
        yield FrontEnd(device, board, warnings)
