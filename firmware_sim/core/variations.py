"""Walks and edits a game's variations, as an analysis board does."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TypeAlias

from firmware_sim.core.errors import IllegalMoveError
from firmware_sim.core.game import Game
from firmware_sim.core.position import PASS, Move
from firmware_sim.core.texts import Text
from firmware_sim.core.tree import MOST_DEPTH, Node, Variation

NodePath: TypeAlias = tuple[int, ...]
"""Where a node is: its index in `Game.nodes`, then two numbers for each level of variation.

They count from 0: (5, 1, 2) is the third node of the second variation of the fifth ply.
`Game.continuations` are the variations of the ply after the last.
"""

_TOO_DEEP = Text("variations cannot nest deeper than {depth}").given(depth=MOST_DEPTH)


def depth_of(path: NodePath) -> int:
    """0 on the main line, 1 in a variation, and so on."""
    return len(path) // 2


def node_at(game: Game, path: NodePath) -> Node:
    if path == (len(game.nodes),):
        return Node(PASS, game.positions[-1], variations=game.continuations)
    return _line_of(game, path)[path[-1]]


def find(game: Game, path: NodePath) -> Node | None:
    """The node at this path, or None if the game has changed and has none there."""
    with suppress(IndexError):
        return _line_of(game, path)[path[-1]]
    return None


def branch(game: Game, path: NodePath) -> Game:
    """A copy of the game in which the moves up to this node have been played."""
    if not depth_of(path):
        return game.copy_at(path[0])
    twin = game.copy_at(path[0] - 1)
    for end in range(3, len(path) + 1, 2):
        twin.annotate(twin.ply, variations=())  # Comments after them lead to the line that is left.
        twin.play_nodes(_line_of(game, path[:end])[: path[end - 1] + (end == len(path))])
    return twin


def parent(game: Game, path: NodePath) -> NodePath | None:
    """The node before the last move that was chosen on the way to this one, if there is any."""
    path = move_of(game, path)
    while depth_of(path) and not path[-1]:
        path = path[:-2]
    return (*path[:-1], path[-1] - 1) if path[-1] else None


def children(game: Game, path: NodePath) -> list[NodePath]:
    """The nodes that can follow this one, with its own line's first."""
    following = (*path[:-1], path[-1] + 1)
    if following[-1] < len(_line_of(game, path)):
        return [following, *_alternatives(game, following)]
    return [] if depth_of(path) else list(_alternatives(game, following))


def child_with(game: Game, path: NodePath, move: Move) -> NodePath | None:
    """The node that this move leads to, if the tree has it."""
    return next((each for each in children(game, path) if node_at(game, each).move == move), None)


def end_of_line(game: Game, path: NodePath) -> NodePath:
    """The last node of this node's line."""
    return (*path[:-1], len(_line_of(game, path)) - 1)


def move_of(game: Game, path: NodePath) -> NodePath:
    """The node itself, or for a forced pass the move that forced it."""
    line, index = _line_of(game, path), path[-1]
    while index and line[index].is_forced_pass:
        index -= 1
    return (*path[:-1], index)


def past_passes(game: Game, path: NodePath) -> NodePath:
    """The node itself, or the last of the passes that it forces. Only there can anybody move."""
    line, index = _line_of(game, path), path[-1]
    while index + 1 < len(line) and line[index + 1].is_forced_pass:
        index += 1
    return (*path[:-1], index)


def walk(game: Game, plies: range) -> Iterator[tuple[NodePath, Node, Node]]:
    """These plies and their variations in a record's order: each path, node and node before."""

    def variations(
        path: NodePath, node: Node, before: Node
    ) -> Iterator[tuple[NodePath, Node, Node]]:
        for number, variation in enumerate(node.variations):
            previous = before
            for index, each in enumerate(variation.nodes):
                yield (*path, number, index), each, previous
                yield from variations((*path, number, index), each, previous)
                previous = each

    for ply in plies:
        node, before = node_at(game, (ply,)), game.nodes[ply - 1]
        if ply < len(game.nodes):
            yield (ply,), node, before
        yield from variations((ply,), node, before)


# Editing. Each function changes the game, and returns the path that is best shown next.


def replace_node(game: Game, path: NodePath, node: Node) -> NodePath:
    """Put in a node with the same move and other annotations."""
    if depth_of(path):
        line = _line_of(game, path)
        _replace_line(game, path, (*line[: path[-1]], node, *line[path[-1] + 1 :]))
    elif path[0] < len(game.nodes):
        game.nodes[path[0]] = node
    else:
        game.continuations = node.variations
    return path


def add_move(game: Game, path: NodePath, move: Move) -> NodePath:
    """Make a legal move after this node. Unless the tree has it, it extends or begins a variation.

    The main line stays as it is.
    """
    if child := child_with(game, path, move):
        return past_passes(game, child)
    played = Game(game.rules, node_at(game, path).position)
    played.play(move)
    nodes, line = played.as_variation().nodes, _line_of(game, path)
    following = (*path[:-1], path[-1] + 1)
    if depth_of(path) and following[-1] == len(line):
        _replace_line(game, path, (*line, *nodes))
        return past_passes(game, following)
    if depth_of(path) >= MOST_DEPTH - 1:  # A record may need one more level for a continuation.
        raise IllegalMoveError(_TOO_DEEP)
    fork = node_at(game, following)
    replace_node(game, following, fork._replace(variations=(*fork.variations, Variation(nodes))))
    return (*following, len(fork.variations), len(nodes) - 1)


def promote(game: Game, path: NodePath) -> NodePath:
    """Let this node's variation change places with the line that it leaves.

    If that is the main line, the game gets other moves, which none of its players made.
    """
    fork_path, number = path[:-2], path[-2]
    fork, line, at = node_at(game, fork_path), _line_of(game, fork_path), fork_path[-1]
    promoted, others = fork.variations[number], _without(fork.variations, number)
    if at < len(line):
        demoted = (fork._replace(variations=()), *line[at + 1 :])
        others = (Variation(demoted, promoted.comments_after), *others)
        if depth_of(fork_path) + _nesting(others) >= MOST_DEPTH:
            raise IllegalMoveError(_TOO_DEEP)
    first, *rest = promoted.nodes
    nodes = (first._replace(variations=(*others, *first.variations)), *rest)
    if depth_of(fork_path):
        _replace_line(game, fork_path, (*line[:at], *nodes))
    else:
        game.ply, game.players, game.predecessors = at - 1, {}, {}
        game.play_nodes(nodes)
    return (*fork_path[:-1], at + path[-1])


def delete(game: Game, path: NodePath) -> NodePath:
    """Delete a move of a variation, with all that follows it. Alternatives to the move stay."""
    path = move_of(game, path)
    before, line, at = parent(game, path), _line_of(game, path), path[-1]
    assert before, "only the root has no parent"
    alternatives = line[at].variations
    if alternatives:
        first, *rest = alternatives[0].nodes
        heir = first._replace(variations=(*alternatives[1:], *first.variations))
        _replace_line(game, path, (*line[:at], heir, *rest))
    else:
        _replace_line(game, path, line[:at])
    return before


def _line_of(game: Game, path: NodePath) -> Sequence[Node]:
    """The main line or variation that the node is in."""
    return node_at(game, path[:-2]).variations[path[-2]].nodes if depth_of(path) else game.nodes


def _replace_line(game: Game, path: NodePath, nodes: Sequence[Node]) -> None:
    """Give the node's variation these nodes. With none it goes, but not the comments after it."""
    fork, number = node_at(game, path[:-2]), path[-2]
    variations = list(fork.variations)
    if nodes:
        variations[number] = variations[number]._replace(nodes=tuple(nodes))
    else:
        fork = fork._replace(comments=fork.comments + variations.pop(number).comments_after)
    replace_node(game, path[:-2], fork._replace(variations=tuple(variations)))


def _alternatives(game: Game, path: NodePath) -> Iterator[NodePath]:
    for number in range(len(node_at(game, path).variations)):
        yield (*path, number, 0)
        yield from _alternatives(game, (*path, number, 0))


def _without(variations: tuple[Variation, ...], number: int) -> tuple[Variation, ...]:
    return variations[:number] + variations[number + 1 :]


def _nesting(variations: Sequence[Variation]) -> int:
    inner = (_nesting(node.variations) for each in variations for node in each.nodes)
    return 1 + max(inner) if variations else 0
