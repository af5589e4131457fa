"""Tells whether replacing one record by another would lose anything."""

from collections.abc import Sequence

from firmware_sim.core.game import Game, is_default_name
from firmware_sim.core.tree import Node, Variation


def holds_all_of(new: Game, old: Game) -> bool:
    """Whether the new game says all that the old one does: moves, notes, tags and result."""
    tags = {name: value for name, value in old.tags.items() if value.strip("?.*-")}
    tags.pop("PlyCount", None)
    if not old.moves:  # When and at what level nothing was played is not worth keeping.
        tags = {name: value for name, value in tags.items() if not is_default_name(value)}
        tags.pop("Date", None)
        if not (tags or old.nodes[0].is_annotated) and old.position == old.rules.start():
            return True
    return (
        (new.rules.name, new.rules.chosen) == (old.rules.name, old.rules.chosen)
        and tags.items() <= new.tags.items()
        and _holds_line(new.nodes, old.nodes)
        and (not old.declared or (new.declared, new.moves) == (old.declared, old.moves))
    )


def _holds_line(new: Sequence[Node], old: Sequence[Node]) -> bool:
    return len(new) >= len(old) and all(map(_holds_node, new, old))


def _holds_node(new: Node, old: Node) -> bool:
    return (
        (new.move, new.position) == (old.move, old.position)
        and set(new.nags) >= set(old.nags)
        and set(new.comments_before) >= set(old.comments_before)
        and set(new.comments) >= set(old.comments)
        and all(_has_variation(new, variation) for variation in old.variations)
    )


def _has_variation(node: Node, old: Variation) -> bool:
    return any(
        _holds_line(new.nodes, old.nodes) and set(new.comments_after) >= set(old.comments_after)
        for new in node.variations
    )
