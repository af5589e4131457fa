"""What a game has to say about itself, in both languages."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from firmware_sim.core.texts import Text


class Kind(NamedTuple):
    label: Text
    """A bare noun, of at most nine characters: the LCD shows it beside a square."""
    one: Text
    """With its indefinite article, as the object of a sentence."""


@dataclass(frozen=True, kw_only=True)
class Wording:
    """Advice may name the {colour} to move, the square {held} and the next {landings}."""

    aim: Text
    """One sentence for someone who has never played."""
    rules: tuple[Text, ...]
    """Paragraphs that teach the game and its presses."""
    kinds: Mapping[str, Kind] = field(
        default_factory=lambda: {"": Kind(Text("Stone", "Stein"), Text("a stone", "einen Stein"))}
    )
    """Every kind of piece, in the order in which set-up offers them."""
    lead_unit: Text
    """What a hundred points of the engine's score are, to follow "in"."""

    choose_piece: Text = Text(
        "{colour} to move: press one of your pieces.",
        "{colour} ist am Zug: Drücke eine deiner Figuren.",
    )
    choose_target: Text = Text(
        "Press the square that it should go to. {held} again cancels.",
        "Drücke das Zielfeld. Nochmals {held} bricht ab.",
    )
    immobile: Text = Text(
        "The piece on {held} cannot move. Press {held} again to put it down.",
        "Die Figur auf {held} kann nicht ziehen. Drücke nochmals {held}, um sie abzusetzen.",
    )
    in_chain: Text = Text("Jump on to {landings}.", "Springe weiter nach {landings}.")
    choosing: Text = Text(
        "E or {held} again confirms {piece}; ▲ and ▼ choose another, ESC cancels.",
        "E oder nochmals {held} nimmt {piece}; ▲ und ▼ wechseln, ESC bricht ab.",
    )
    check: Text = Text("Check!", "Schach!")
    passing: Text | None = Text("PASS", "PASST")
    """What the LCD adds to a move after which a side has had to pass."""
