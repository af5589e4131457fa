"""Explains Nim, and games that are Nim in disguise, by Bouton's rule.

The rule is to leave heaps whose sizes, in binary, add up to 0 without carries:
https://en.wikipedia.org/wiki/Nim#Mathematical_theory
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import reduce
from operator import xor

from firmware_sim.core.position import Position
from firmware_sim.core.texts import Text
from firmware_sim.teaching.explainer import WEAK, Explainer
from firmware_sim.teaching.findings import Comparison, Motif, Reason, ScoredLine, Theme

_PAIR_OFF = Text("Split the {heaps} into powers of two, and leave an even number of each.")
_PAIRS_OFF = Text("{line}, which leaves {heaps} of {sizes}, whose parts pair off")
_UNPAIRED = Text(
    "{move} leaves {heaps} of {sizes}, where one {part} has no partner: "
    "the winner leaves parts that all pair off."
)


class NimSumExplainer(Explainer, ABC):
    heaps_name: Text
    """What the game's heaps are called, in the plural."""

    @abstractmethod
    def heaps(self, position: Position) -> list[int]:
        """The size of each heap."""

    def ideas(self, position: Position, line: ScoredLine) -> list[Motif]:
        """The rule comes first, as it says how to find the win."""
        return super().ideas(position, line)[::-1]

    def tactics(self, position: Position, line: ScoredLine) -> Iterator[Motif]:
        move = line.moves[0]
        heaps = self.heaps(self.rules.play(position, move))
        if any(heaps) and not reduce(xor, heaps):
            name, sizes = self.name(position, move), _in_parts(heaps)
            theme = Theme("nim-sum", _PAIR_OFF.given(heaps=self.heaps_name), WEAK)
            phrase = _PAIRS_OFF.given(line=name, heaps=self.heaps_name, sizes=sizes)
            yield Motif(theme, phrase, (move.path,))

    def faults(self, case: Comparison) -> Iterator[Reason]:
        heaps = self.heaps(case.after)
        if case.best.score > 0 > case.played.score and (nim_sum := reduce(xor, heaps)):
            part, sizes = 1 << nim_sum.bit_length() - 1, _in_parts(heaps)
            text = self.about(case, _UNPAIRED, heaps=self.heaps_name, sizes=sizes, part=part)
            yield Reason("nim-sum", text, self.win_theme.alarm, is_grave=True)


def _in_parts(heaps: list[int]) -> str:
    """Such as "1, 2+1, 4+2" for heaps of 1, 3 and 6."""
    parts = ([str(part) for part in (8, 4, 2, 1) if size & part] for size in heaps if size)
    return ", ".join(map("+".join, parts))
