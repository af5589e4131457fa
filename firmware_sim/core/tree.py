"""The nodes of a game tree: moves with their annotations and variations, shaped as in PGN.

A line is a flat sequence of nodes, and only variations nest. So a long game needs no recursion,
and as nodes are immutable, copies of a game share them.
"""

import re
from typing import NamedTuple

from firmware_sim.core.board import Square
from firmware_sim.core.position import PASS, Move, Position
from firmware_sim.core.time_control import MINUTE, SECOND

MOST_DEPTH = 100
"""How deep variations may nest."""

MOVE_SIGNS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!"}
"""The NAGs that judge a move, with the signs that people write for them."""

# https://www.enpassant.dk/chess/palview/enhancedpgn.htm
COMMAND = re.compile(r"\[%(\w*+)([^\[\]]*+)\]")
"""What programs embed in comments for each other, such as [%clk 0:02:54]."""

_CLOCK = re.compile(r"\s*([0-9]{1,4}):([0-9]{1,2}):([0-9]{1,2}(?:\.[0-9]{1,9})?)\s*")
_ARROW = re.compile(r"\b([RGYB])([a-z][0-9]{1,2})([a-z][0-9]{1,2})?\b")
_ARROW_COMMAND = re.compile(r"\[%(?:cal|csl)\b[^\[\]]*+\]")
_EMPTY_LINE = re.compile(r"\n[^\S\n]*+\n")
_NO_BRACES = str.maketrans("{}", "()")


class AnnotatedArrow(NamedTuple):
    """An arrow that an annotator has drawn, or a ring if its path is one square."""

    colour: str
    """R, G, Y or B."""
    path: tuple[Square, ...]


class Node(NamedTuple):
    """A move, the position that it leads to, and what has been said about it.

    The root of a game has the start position, and `PASS` for a move.
    """

    move: Move
    position: Position
    is_null: bool = False
    """A pass that the rules do not force, with which an annotator shows a threat."""
    comments_before: tuple[str, ...] = ()
    nags: tuple[int, ...] = ()
    """PGN's numeric annotation glyphs: 1 is "!", 2 is "?", and so on."""
    comments: tuple[str, ...] = ()
    """One for each pair of braces after the move, as `tidy_comment` returns it."""
    variations: "tuple[Variation, ...]" = ()
    """Lines that could have been played in place of this move."""

    @property
    def is_forced_pass(self) -> bool:
        return self.move == PASS and not self.is_null

    @property
    def is_annotated(self) -> bool:
        """Whether it has anything that a person would miss. A clock time alone does not count."""
        return bool(self.nags or self.variations or self.comments_before or self.text) or any(
            self.arrows
        )

    @property
    def text(self) -> str:
        """The comments after the move as people read them: without embedded commands."""
        return prose(*self.comments)

    @property
    def mark(self) -> int | None:
        """The NAG that judges the move, if it has one."""
        return next((nag for nag in self.nags if nag in MOVE_SIGNS), None)

    @property
    def clock(self) -> int | None:
        """The milliseconds that the mover had left after the move."""
        times = filter(None, map(_CLOCK.fullmatch, self._arguments("clk")))
        if found := next(times, None):
            return (int(found[1]) * 60 + int(found[2])) * MINUTE + round(float(found[3]) * SECOND)
        return None

    @property
    def arrows(self) -> tuple[AnnotatedArrow, ...]:
        """The arrows and rings that the commands [%cal Ge2e4] and [%csl Rd5] draw."""
        drawn = _ARROW.findall(",".join(self._arguments("cal", "csl")))
        return tuple(
            AnnotatedArrow(
                colour, tuple(dict.fromkeys(square.upper() for square in squares if square))
            )
            for colour, *squares in drawn
        )

    def with_text(self, text: str) -> "Node":
        """The node with this text in place of its comments' words. Embedded commands stay."""
        commands = [found[0] for each in self.comments for found in COMMAND.finditer(each)]
        comment = tidy_comment(" ".join([text, *commands]))
        return self._replace(comments=(comment,) if comment else ())

    def with_mark(self, nag: int | None) -> "Node":
        """The node with this in place of its `mark`. NAGs that judge the position stay."""
        others = (each for each in self.nags if each not in MOVE_SIGNS)
        return self._replace(nags=(*filter(None, [nag]), *others))

    def with_arrow_toggled(self, origin: Square, target: Square) -> "Node":
        """The node with a green arrow added, or with the one between these squares erased."""
        path = tuple(dict.fromkeys((origin, target)))
        arrows = [arrow for arrow in self.arrows if arrow.path != path]
        arrows += [AnnotatedArrow("G", path)] * (len(arrows) == len(self.arrows))
        comments = [tidy_comment(_ARROW_COMMAND.sub("", each)) for each in self.comments]
        for name, length in (("csl", 1), ("cal", 2)):
            words = [
                each.colour + "".join(each.path).lower()
                for each in arrows
                if len(each.path) == length
            ]
            comments += [f"[%{name} {','.join(words)}]"] * bool(words)
        return self._replace(comments=tuple(filter(None, comments)))

    def _arguments(self, *commands: str) -> list[str]:
        found = COMMAND.findall(" ".join(self.comments))
        return [argument for name, argument in found if name in commands]


class Variation(NamedTuple):
    """A line that begins in place of some node."""

    nodes: tuple[Node, ...]
    comments_after: tuple[str, ...] = ()
    """Those after its closing bracket, which often lead back to the line that it left."""


def tidy_comment(text: str) -> str:
    """A comment with single spaces, no braces, and one empty line between its paragraphs."""
    lines = "\n".join(text.translate(_NO_BRACES).splitlines())
    paragraphs = (" ".join(paragraph.split()) for paragraph in _EMPTY_LINE.split(lines))
    return "\n\n".join(filter(None, paragraphs))


def prose(*comments: str) -> str:
    """The words of these comments, without embedded commands."""
    return tidy_comment(COMMAND.sub("", " ".join(comments))) if comments else ""


def clock_comment(milliseconds: int) -> str:
    """The comment that records a mover's time left, to a tenth of a second."""
    seconds, tenths = divmod(milliseconds // 100, 10)
    time = f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    return f"[%clk {time}.{tenths}]" if tenths else f"[%clk {time}]"
