"""A file that is forced to the disk by a thread of its own, as that can outlast a frame."""

import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from emulator.storage import files


def pending_beside(path: Path) -> Path:
    """The file that has the newest text until `path` does.

    It survives a kill, but maybe not a power cut.
    """
    return path.with_name(f"{path.name}.pending")


class BackgroundFile:
    def __init__(self, path: Path) -> None:
        self.error: OSError | None = None
        """Why the thread's last writing failed, if it did."""
        self._path = path
        self._newest = ""
        self._lock = threading.Lock()
        self._thread = ThreadPoolExecutor(1, "memory")

    def write(self, text: str) -> None:
        with self._lock:
            files.write_text(pending_beside(self._path), text, wait_for_disk=False)
            self._newest = text
        self._thread.submit(self._force_to_disk, text)

    def close(self) -> None:
        self._thread.shutdown()

    def _force_to_disk(self, text: str) -> None:
        if text is not self._newest:
            return
        try:
            files.write_text(self._path, text)
            with self._lock:
                if text is self._newest:
                    files.remove(pending_beside(self._path))
        except OSError as error:
            self.error = error
