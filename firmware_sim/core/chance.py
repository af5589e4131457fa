"""Chance that a seed decides."""

import hashlib


def derive(seed: int, purpose: object) -> int:
    """A random number that depends on nothing else, so it is the same after a restart."""
    return int.from_bytes(hashlib.sha256(f"{seed}/{purpose}".encode()).digest()[:4])
