"""The words in a puzzle's `Themes`: what they are called, and which fault each trains."""

from collections.abc import Iterable

from firmware_sim.core.texts import Text, untranslated

_TITLES = {
    "win": Text("Forced win"),
    "mate": Text("Checkmate"),
    "chain": Text("Long chain"),
    "ladder": Text("Ladder"),
    "block": Text("Block"),
    "straggler": Text("Last stone"),
    "free-piece": Text("Hanging piece"),
    "fork": Text("Fork"),
    "pin": Text("Pin"),
    "skewer": Text("Skewer"),
    "discovered-attack": Text("Discovered attack"),
    "trapped-piece": Text("Trapped piece"),
    "promotion": Text("Promotion"),
    "material": Text("Winning material"),
    "shot": Text("Shot"),
    "crowning": Text("Crowning"),
    "corner": Text("Corner"),
    "mobility": Text("Mobility"),
    "double-threat": Text("Double threat"),
    "nim-sum": Text("Pairing off"),
    "single-stones": Text("Single stones"),
    "gap": Text("Gap in the line"),
    "closed-line": Text("Closed line"),
}

IN_THE_TASK = frozenset({"chain", "ladder", "block", "straggler", "mobility", "corner"})
"""These win no piece, so a solver could not tell when the search is over. The task names them."""

_TRAINED_BY = {
    "hangs-piece": ("free-piece", "shot"),
    "ladder-for-rival": ("block",),
    "breaks-ladder": ("ladder",),
    "stone-left-behind": ("straggler",),
    "goal-filled-early": ("win",),
    "no-progress": ("chain",),
    "too-far": ("ladder",),
    "gives-corner": ("corner",),
    "x-square": ("corner",),
    "frontier": ("mobility",),
    "threat-ignored": ("block",),
    "under-threat": ("double-threat",),
    "wastes-threat": ("double-threat",),
    "stalemate": ("mate",),
}


def title_of(theme: str) -> Text:
    """A theme from somebody else's file is shown as it is written."""
    return _TITLES.get(theme) or untranslated("".join(filter(str.isprintable, theme)))


def themes_for(reasons: Iterable[str]) -> frozenset[str]:
    """The themes that train against these words of `Reason`, and the words themselves."""
    themes: set[str] = set()
    for reason in reasons:
        motif = reason.removeprefix("allows-").removeprefix("misses-")
        themes |= {reason, *_TRAINED_BY.get(reason, [motif])}
    return frozenset(themes)
