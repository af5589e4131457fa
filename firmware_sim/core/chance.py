"""Random numbers that a seed determines."""

import hashlib


def derive(seed: int, purpose: object) -> int:
    """A 32-bit number from the seed and the purpose alone, and so the same after a restart."""
    return int.from_bytes(hashlib.sha256(f"{seed}/{purpose}".encode()).digest()[:4])
