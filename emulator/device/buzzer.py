"""The piezo buzzer."""

from collections import deque
from collections.abc import Callable

from firmware_sim.machine.effects import Tone

MELODIES: dict[Tone, tuple[tuple[int, int], ...]] = {
    Tone.KEY: ((2093, 25),),
    Tone.ERROR: ((196, 90), (0, 30), (196, 140)),
    Tone.READY: ((1319, 60), (1760, 90)),
    Tone.CHECK: ((1760, 50), (0, 40)) * 4,
    Tone.END: ((1047, 130), (1319, 130), (1568, 130), (2093, 200), (1568, 110), (2093, 360)),
}
"""Notes as hertz and milliseconds; 0 Hz is a rest."""

_MOST_UNHEARD = 100_000


class Buzzer:
    def __init__(self) -> None:
        self.listeners: list[Callable[[Tone], None]] = []
        self._unheard: deque[Tone] = deque(maxlen=_MOST_UNHEARD)

    def sound(self, tone: Tone) -> None:
        self._unheard.append(tone)
        for listener in self.listeners:
            listener(tone)

    def take(self) -> list[Tone]:
        """The tones since the last call."""
        tones = list(self._unheard)
        self._unheard.clear()
        return tones
