"""What a player is told who often makes one kind of mistake."""

from firmware_sim.core.texts import Text, in_context, untranslated

_MISSES = "misses-"
_ALLOWED, _OVERLOOKED = Text("Allowing {motif}"), Text("Overlooking {motif}")

_MOTIFS = {
    "win": in_context("motif", "a forced win"),
    "mate": in_context("motif", "a mate"),
    "draw": in_context("motif", "a draw"),
    "free-piece": in_context("motif", "a free piece"),
    "fork": in_context("motif", "a fork"),
    "pin": in_context("motif", "a pin"),
    "skewer": in_context("motif", "a skewer"),
    "discovered-attack": in_context("motif", "a discovered attack"),
    "trapped-piece": in_context("motif", "the trapping of a piece"),
    "promotion": in_context("motif", "a promotion"),
    "material": in_context("motif", "a gain of material"),
    "shot": in_context("motif", "a shot"),
    "crowning": in_context("motif", "a new king"),
    "corner": in_context("motif", "a corner"),
    "double-threat": in_context("motif", "a double threat"),
    "chain": in_context("motif", "a long chain"),
    "block": in_context("motif", "a block"),
    "ladder": in_context("motif", "a ladder"),
}
_FAULTS = {
    "loses-ground": Text("Other weak moves"),
    "hangs-piece": Text("Leaving a piece to be taken"),
    "stalemate": Text("Giving stalemate"),
    "ladder-for-rival": Text("Building a ladder for the rival"),
    "breaks-ladder": Text("Breaking your own ladder"),
    "stone-left-behind": Text("Leaving a stone behind"),
    "goal-filled-early": Text("Blocking your own goal"),
    "too-far": Text("Jumping too far"),
    "no-progress": Text("Moving without getting nearer"),
    "gives-corner": Text("Giving a corner away"),
    "x-square": Text("Playing next to an empty corner"),
    "mobility": Text("Giving the rival too many moves"),
    "key-square": Text("Leaving the best square to the rival"),
    "frontier": Text("Turning discs on the outside"),
    "threat-ignored": Text("Ignoring a threat of four"),
    "under-threat": Text("Playing under the rival's fourth square"),
    "wastes-threat": Text("Wasting your own threat"),
    "nim-sum": Text("Leaving the position unbalanced"),
    "single-stones": Text("Leaving an even number of single stones"),
    "gap": Text("Missing the gap in the line of geese"),
    "closed-line": Text("Opening the line of geese"),
}


def weakness_title(reason: str) -> Text:
    """A few words for a `Reason.word`. One from a newer release stands for itself."""
    if motif := _MOTIFS.get(reason.removeprefix(_MISSES).removeprefix("allows-")):
        return (_OVERLOOKED if reason.startswith(_MISSES) else _ALLOWED).given(motif=motif)
    return _FAULTS.get(reason) or untranslated(reason)
