"""What a game has to say about itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from firmware_sim.core.texts import Text


class PieceName(NamedTuple):
    """The words for one kind of piece."""

    label: Text
    """A bare noun, of at most nine characters: the LCD shows it beside a square."""
    one: Text
    """With its indefinite article, as the object of a sentence."""


@dataclass(frozen=True, kw_only=True)
class Wording:
    """A game's texts. Advice may name the {colour} to move, the square {held} and {landings}."""

    aim: Text
    """One sentence for someone who has never played."""
    rules: tuple[Text, ...]
    """Paragraphs that teach the game and its presses."""
    variant: Text | None = None
    """Which rules these are, where the game's name stands for others elsewhere."""
    kinds: Mapping[str, PieceName] = field(
        default_factory=lambda: {"": PieceName(Text("Stone"), Text("a stone"))}
    )
    """Every kind of piece, in the order in which set-up offers them."""
    lead_unit: Text
    """What a hundred points of the engine's score are, to follow "in"."""

    choose_piece: Text = Text("{colour} to move: press one of your pieces.")
    choose_target: Text = Text("Press the square that it should go to. {held} again cancels.")
    immobile: Text = Text("The piece on {held} cannot move. Press {held} again to put it down.")
    in_chain: Text = Text("Jump on to {landings}.")
    choosing: Text = Text(
        "E or {held} again confirms {piece}; ▲ and ▼ choose another, ESC cancels."
    )
    check: Text = Text("Check!")
    passing: Text | None = Text("PASS")
    """What the LCD adds to a move after which a side has had to pass."""
