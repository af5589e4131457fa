"""Pseudo-random words, as for Zobrist keys, that are the same on every machine and numpy."""

import hashlib

import numpy as np

from firmware_sim.jit.structs import Array


def random_words(label: str, count: int) -> Array:
    """`count` numbers of 63 bits, decided by `label` alone."""
    stream = hashlib.shake_128(label.encode()).digest(8 * count)
    return np.array(np.frombuffer(stream, "<u8") >> 1, np.int64)
