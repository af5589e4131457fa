"""Plays the buzzer's tones, where there is something to play them on."""

import numpy as np
import pygame

from emulator.device.buzzer import MELODIES
from emulator.window.system import silenced_stderr
from firmware_sim.machine.effects import Tone

_RATE = 44_100
_LOUDNESS = 3_500
_FADE_SAMPLES = 150


class Speaker:
    """The computer's loudspeaker. It is silent until it has been opened."""

    def __init__(self) -> None:
        self._sounds: dict[Tone, pygame.mixer.Sound] = {}

    def open(self) -> None:
        try:
            with silenced_stderr():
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


def _note(hertz: int, milliseconds: int) -> bytes:
    """A softened square wave, faded at both ends so that it does not click."""
    samples = np.arange(_RATE * milliseconds // 1000)
    fade = np.minimum(1, np.minimum(samples, samples[::-1]) / _FADE_SAMPLES)
    wave = np.tanh(2.5 * np.sin(2 * np.pi * hertz * samples / _RATE))
    return bytes((_LOUDNESS * fade * wave).astype(np.int16))
