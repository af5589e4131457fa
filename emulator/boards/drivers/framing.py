"""Text for a wire, and two ways to cut its bytes into messages, keeping at most one's worth."""

import re
import unicodedata


def in_ascii(text: str) -> bytes:
    """An umlaut loses its dots."""
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore")


class Frames:
    """Finds the messages that match a pattern, and skips whatever lies between them."""

    def __init__(self, pattern: re.Pattern[bytes], longest: int) -> None:
        self._pattern = pattern
        self._longest = longest
        self._rest = b""

    def feed(self, data: bytes) -> list[re.Match[bytes]]:
        stream = self._rest + data
        frames = list(self._pattern.finditer(stream))
        self._rest = stream[frames[-1].end() if frames else 0 :][-self._longest :]
        return frames


class Lines:
    """Cuts at a terminator. Of a longer line, only the last `longest` bytes are left."""

    def __init__(self, terminator: bytes, longest: int) -> None:
        self._terminator = terminator
        self._longest = longest
        self._rest = b""

    def feed(self, data: bytes) -> list[bytes]:
        *lines, rest = (self._rest + data).split(self._terminator)
        self._rest = rest[-self._longest - len(self._terminator) :]
        return [line[-self._longest :] for line in lines]
