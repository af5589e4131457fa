"""The board's end of a cable. Needs a POSIX system."""

import os
import pty
import tty
from contextlib import suppress
from pathlib import Path


class PseudoTerminal:
    """`link` leads to the host's end for as long as this is open. Nothing here blocks."""

    def __init__(self, link: Path) -> None:
        # The host's end stays open here too; otherwise ours would fail until a host came.
        self._board_end, self._host_end = pty.openpty()
        tty.setraw(self._host_end)
        os.set_blocking(self._board_end, False)
        self.path = os.ttyname(self._host_end)
        self._link = link
        link.symlink_to(self.path)

    def read(self) -> bytes:
        try:
            return os.read(self._board_end, 4096)
        except BlockingIOError:
            return b""

    def write(self, data: bytes) -> None:
        """As on a real cable, what nobody reads is lost."""
        with suppress(BlockingIOError):
            os.write(self._board_end, data)

    def close(self) -> None:
        self._link.unlink()
        os.close(self._board_end)
        os.close(self._host_end)
