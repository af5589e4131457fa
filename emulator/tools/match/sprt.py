"""A sequential test: play only until the games tell two Elo differences apart."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

_ERROR_RATE = 0.05
BOUND = math.log((1 - _ERROR_RATE) / _ERROR_RATE)

_DOUBT = 0.5
"""The squared deviations of one won pair and one lost, so that a few like results prove nothing."""


class Sprt(NamedTuple):
    low: float
    high: float

    def evidence(self, pairs: Sequence[float]) -> float:
        """The log-likelihood ratio for `high` over `low`, in the normal approximation.

        A pair is the share of the points in both games from one opening.
        """
        if not pairs:
            return 0
        mean = statistics.fmean(pairs)
        variance = (sum((pair - mean) ** 2 for pair in pairs) + _DOUBT) / len(pairs)
        low, high = (1 / (1 + 10 ** (-elo / 400)) for elo in self)
        return float(len(pairs) * (high - low) * (2 * mean - low - high) / (2 * variance))

    def is_over(self, pairs: Sequence[float]) -> bool:
        return abs(self.evidence(pairs)) >= BOUND

    def verdict(self, pairs: Sequence[float]) -> str:
        evidence = self.evidence(pairs)
        finding = "undecided"
        if self.is_over(pairs):
            word, likely, unlikely = ("passed", *self[::-1]) if evidence > 0 else ("failed", *self)
            finding = f"{word}, {likely:+g} Elo rather than {unlikely:+g}"
        return f"SPRT: {finding} (log-likelihood ratio {evidence:+.2f}, bounds ±{BOUND:.2f})"
