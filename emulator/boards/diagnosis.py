"""Names the faults of a switch matrix from what it answered when each switch was asked for.

See https://en.wikipedia.org/wiki/Keyboard_matrix_circuit
"""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from emulator.boards.squares import FILES, POINTS
from firmware_sim.core.board import Point, Square, square_at
from firmware_sim.core.texts import Text, plural
from firmware_sim.machine.events import Key

Contact: TypeAlias = Square | Key
Wire: TypeAlias = tuple[Square, ...]

_RANKS = [tuple(square_at((file, rank)) for file in range(8)) for rank in range(8)]
_FILES = [tuple(square_at((file, rank)) for rank in range(8)) for file in range(8)]

CORNERS = ("A1", "H1", "H8", "A8")
DIAGONAL = ("B2", "C3", "D4", "E5", "F6", "G7")
"""With the corners, it crosses every rank and every file."""
KEYS = (Key.START, Key.UP, Key.DOWN, Key.E)

_NOTHING_AT_ALL = Text("No square answered. Check the board's power, cable and program.")
_STUCK = plural(
    "The switch of {squares} is stuck: it reports with nothing on it.",
    "The switches of {squares} are stuck: they report with nothing on them.",
)
_DEAD_RANK = Text("The row of rank {rank} is dead: check its wire, and which way its diodes face.")
_DEAD_FILE = Text("The column of file {file} is dead: check its wire.")
_DEAD_KEYS = Text("No key answers: if the board has keys, check the wire of their row.")
_DEAD_SWITCH = Text("{switch} does not answer: check its switch and its diode.")
_MISPLACED = Text("{switch} answers as {answer}: two wires are swapped or touch each other.")
_SYMMETRIES: dict[Text | None, Callable[[int, int], Point]] = {
    None: lambda file, rank: (file, rank),
    Text("The matrix is mirrored from left to right: reverse the order of the files' wires."): (
        lambda file, rank: (7 - file, rank)
    ),
    Text("The matrix is mirrored from top to bottom: reverse the order of the ranks' wires."): (
        lambda file, rank: (file, 7 - rank)
    ),
    Text("The board is turned by half a turn: turn it round, or set its orientation to turned."): (
        lambda file, rank: (7 - file, 7 - rank)
    ),
    Text("The board is turned by a quarter: turn it clockwise."): (
        lambda file, rank: (rank, 7 - file)
    ),
    Text("The board is turned by a quarter: turn it anticlockwise."): (
        lambda file, rank: (7 - rank, file)
    ),
    Text("The matrix is mirrored along a1–h8: the ranks' wires are swapped with the files'."): (
        lambda file, rank: (rank, file)
    ),
    Text(
        "The matrix is mirrored along a8–h1: swap the ranks' and files' wires, and reverse both."
    ): (lambda file, rank: (7 - rank, 7 - file)),
}
"""The eight symmetries of a square: what each means, and where it reports a file and a rank."""


class Diagnosis:
    """What a board answered when each switch was asked for, and the faults that this shows."""

    def __init__(self) -> None:
        self.answers: dict[Contact, Contact | None] = {}
        """None for a switch that did not answer."""
        self.stuck: set[Contact] = set()

    def squares_to_ask(self) -> Iterator[Square]:
        """Each square in turn. Its answer must be noted before the next is taken."""
        for square in filter(self._is_untried, (*CORNERS, *DIAGONAL)):
            is_explained = any(map(self._is_dead, _lines_through(square)))
            yield square
            if self.answers.get(square) or is_explained:
                continue
            # Another square of its rank and of its file tell a dead switch from a dead wire.
            for line in _lines_through(square):
                others = sorted(filter(self._is_untried, line), key=self._doubt)
                yield from others[: not self._works(line)]

    def faults(self) -> Iterator[Text]:
        if stuck := sorted(map(name_of, self.stuck)):
            yield _STUCK.given(count=len(stuck), squares=", ".join(stuck))
        if all(not self._is_untried(corner) for corner in CORNERS):
            yield from self._misplaced()
            yield from self._dead()

    def _misplaced(self) -> Iterator[Text]:
        """The symmetry that explains the most answers, and then each answer that it does not."""

        def unexplained(symmetry: Text | None) -> list[Contact]:
            return [
                switch
                for switch, answer in self.answers.items()
                if answer and answer != _transformed(symmetry, switch)
            ]

        if symmetry := min(_SYMMETRIES, key=lambda each: len(unexplained(each))):
            yield symmetry
        for switch in unexplained(symmetry):
            yield _MISPLACED.given(
                switch=name_of(switch), answer=name_of(self.answers[switch] or "")
            )

    def _dead(self) -> Iterator[Text]:
        if not any(self.answers.values()):
            yield _NOTHING_AT_ALL
            return
        dead: list[tuple[Contact, ...]] = [
            line for line in (*_RANKS, *_FILES) if self._is_dead(line)
        ]
        yield from (_DEAD_RANK.given(rank=n + 1) for n in range(8) if _RANKS[n] in dead)
        yield from (_DEAD_FILE.given(file=FILES[n].lower()) for n in range(8) if _FILES[n] in dead)
        silent = [switch for switch, answer in self.answers.items() if answer is None]
        if set(KEYS) <= set(silent):
            yield _DEAD_KEYS
            dead.append(KEYS)
        for switch in silent:
            if not any(switch in line for line in dead):
                yield _DEAD_SWITCH.given(switch=name_of(switch))

    def _is_untried(self, square: Square) -> bool:
        return square not in self.answers and square not in self.stuck

    def _works(self, line: Wire) -> bool:
        return any(map(self.answers.get, line))

    def _is_dead(self, line: Wire) -> bool:
        return not self._works(line) and sum(switch in self.answers for switch in line) > 1

    def _doubt(self, square: Square) -> int:
        """How many of its lines have failed so far. The fewer, the more its answer tells."""
        lines = _lines_through(square)
        return sum(
            any(at in self.answers for at in line) and not self._works(line) for line in lines
        )


def _lines_through(square: Square) -> tuple[Wire, Wire]:
    file, rank = POINTS[square]
    return _RANKS[rank], _FILES[file]


def _transformed(symmetry: Text | None, switch: Contact) -> Contact:
    return switch if isinstance(switch, Key) else square_at(_SYMMETRIES[symmetry](*POINTS[switch]))


def name_of(switch: Contact) -> str:
    return switch.name if isinstance(switch, Key) else switch
