"""Plays the buzzer's tones, where there is something to play them on."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pygame

from emulator.handheld import MELODIES
from emulator.view import Tone

_RATE = 44_100
_LOUDNESS = 3_500
_FADE_SAMPLES = 150
_STANDARD_ERROR = 2


class Speaker:
    def __init__(self) -> None:
        self._sounds: dict[Tone, pygame.mixer.Sound] = {}

    def open(self) -> None:
        try:
            with _libraries_hushed():
                pygame.mixer.init(_RATE, size=-16, channels=1, buffer=512, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            return  # No audio device, or a pygame without a mixer: silence.
        self._sounds = {
            tone: pygame.mixer.Sound(buffer=b"".join(_note(*note) for note in melody))
            for tone, melody in MELODIES.items()
        }

    def play(self, tone: Tone) -> None:
        if sound := self._sounds.get(tone):
            sound.play()


@contextmanager
def _libraries_hushed() -> Iterator[None]:
    """Without a sound card, ALSA writes a screenful of complaints straight to standard error."""
    with os.fdopen(os.dup(_STANDARD_ERROR)) as kept, Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        try:
            yield
        finally:
            os.dup2(kept.fileno(), _STANDARD_ERROR)


def _note(hertz: int, milliseconds: int) -> bytes:
    """A softened square wave, faded at both ends so that it does not click."""
    samples = np.arange(_RATE * milliseconds // 1000)
    fade = np.minimum(1, np.minimum(samples, samples[::-1]) / _FADE_SAMPLES)
    wave = np.tanh(2.5 * np.sin(2 * np.pi * hertz * samples / _RATE))
    return bytes((_LOUDNESS * fade * wave).astype(np.int16))
