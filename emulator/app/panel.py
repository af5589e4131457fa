"""The parts of the panel that activities share: the players, the moves and the steps."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise, starmap

from emulator.app.actions import Command, GoToNode, GoToPly, SeatAtBottom
from emulator.app.components import Context
from emulator.app.screen import (
    Block,
    Button,
    Emphasis,
    Icon,
    ListedMove,
    Paragraph,
    PlayerRow,
    Style,
)
from emulator.app.sheets.comment import ReadComment
from emulator.device.view import View
from firmware_sim.core import variations
from firmware_sim.core.board import Side
from firmware_sim.core.game import Game, Player
from firmware_sim.core.position import Move, Piece, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import COLOURS, Language, Text
from firmware_sim.core.tree import MOVE_SIGNS, Node
from firmware_sim.core.typed_text import printable
from firmware_sim.core.variations import NodePath
from firmware_sim.machine.clocks import format_time

_SHORT_OF_TIME_MS = 20_000
_PLIES_AROUND = 60
"""How many moves are listed before and after the current one."""
_MOST_AROUND = 150
"""The same, if the moves of variations are counted too."""
_LONGEST_MOVE_NAME = 9
_LONGEST_COMMENT = 240

_YOU = Text("You")
_COMPUTER = Text("Computer, level {level}")
_PLACE = Text("No. {place}")
_FIRST, _PREVIOUS = Text("First position"), Text("Previous move")
_NEXT, _LAST = Text("Next move"), Text("Last position")

_MOST_NAMES_KEPT = 2_000
_move_names: dict[tuple[int, Language], tuple[Position, str]] = {}
"""Moves' names, by the identity of the position reached. Chess's notation is slow to work out."""


def player_name(context: Context, side: Side) -> str:
    """The name that the record or the user gives this side's player, or else what it is."""
    view, language = context.device.view, context.language
    game = view.history.original
    recorded = game.tags.get(side.name.title(), "")
    if recorded not in ("", "?", Player().name):
        return printable(recorded)
    if side not in view.human_sides:
        return context.device.opponent_name or _COMPUTER(language, level=view.settings.level)
    unnamed = _YOU if len(view.human_sides) == 1 else COLOURS[side]
    return context.device.person_name(side) or unnamed(language)


def player_rows(context: Context, shown: View) -> tuple[PlayerRow, ...]:
    """The game's players and clocks, with the turn and the captures of the position on show."""
    game, language, rules = context.device.view, context.language, shown.rules
    sides = game.history.original.rules.sides
    captured = _captures(shown.history) if len(sides) == 2 else {}
    material = Counter[Side | None]()
    for piece in shown.position.pieces.values():
        material[piece.side] += rules.piece_values.get(piece.kind, 0)

    def row(side: Side) -> PlayerRow:
        name, colour = player_name(context, side), COLOURS[side](language)
        detail = "" if name == colour else colour
        if rules.look.is_counted:
            detail = f"{colour}: {len(shown.position.squares_of(side))}"
        lead = 2 * material[side] - material.total()
        left = game.clocks[side] if game.clocks else None
        return PlayerRow(
            side,
            name,
            detail,
            is_to_move=side is shown.position.turn and not shown.outcome,
            clock="" if left is None else format_time(left),
            is_short_of_time=left is not None and left < _SHORT_OF_TIME_MS,
            place=_PLACE(language, place=game.places[side]) if side in game.places else "",
            captured=captured.get(side, ()),
            material=f"+{lead}" if lead > 0 else "",
            action=None if rules.look.is_upright else SeatAtBottom(side),
        )

    return tuple(map(row, sides))


def listed_moves(
    game: Game, current: NodePath, language: Language, grades: Mapping[int, Emphasis] | None = None
) -> tuple[ListedMove, ...]:
    """The moves around the current one, with their variations. `grades` go by `Game.moves`."""
    signs = {Emphasis.INACCURACY: "?!", Emphasis.MISTAKE: "?", Emphasis.BLUNDER: "??"}

    def listed(path: NodePath, node: Node, previous: Node) -> ListedMove:
        depth, before, emphasis = variations.depth_of(path), previous.position, Emphasis.NONE
        if not depth:
            emphasis = Emphasis.NONE if path[0] <= game.ply else Emphasis.TAKEN_BACK
            emphasis = (grades or {}).get(path[0] - 1, emphasis)
        recorded = MOVE_SIGNS[node.mark] if node.mark else ""
        return ListedMove(
            before.move_number,
            before.turn,
            _cached_move_name(game.rules, before, node, language) + signs.get(emphasis, recorded),
            GoToNode(path) if depth else GoToPly(path[0]),
            path == current,
            emphasis,
            depth,
            starts_variation=bool(depth) and not path[-1],
        )

    # The ply after the last has the lines that go on from the last position.
    end = min(len(game.nodes), max(current[0], _PLIES_AROUND) + _PLIES_AROUND) + 1
    nearby = list(variations.walk(game, range(max(1, end - 2 * _PLIES_AROUND), end)))
    at = next((index for index, (path, _, _) in enumerate(nearby) if path == current), 0)
    return tuple(starmap(listed, nearby[max(0, at - _MOST_AROUND) : at + _MOST_AROUND]))


def move_name(rules: Rules, position: Position, move: Move, language: Language) -> str:
    """A move's name on the screen. A long chain of jumps goes by its ends."""
    name = rules.notation.display_move(position, move, language) if move.path else "–"
    return f"{move.origin}…{move.target}".lower() if len(name) > _LONGEST_MOVE_NAME else name


def step_buttons(can_go_back: bool, can_go_on: bool, language: Language) -> tuple[Button, ...]:
    """First, previous, next and last."""
    steps = (
        (_FIRST, Command.FIRST, Icon.FIRST, can_go_back),
        (_PREVIOUS, Command.PREVIOUS, Icon.PREVIOUS, can_go_back),
        (_NEXT, Command.NEXT, Icon.NEXT, can_go_on),
        (_LAST, Command.LAST, Icon.LAST, can_go_on),
    )
    return tuple(
        Button(label(language), command if can_go else None, icon=icon)
        for label, command, icon, can_go in steps
    )


def opening_blocks(shown: View) -> tuple[Block, ...]:
    """The name of the opening, if the game has one for the position on show."""
    game = shown.history
    name = game.rules.opening_name(game.positions[: game.ply + 1])
    return (Paragraph(name(shown.settings.language), Style.NOTE),) if name else ()


def comment_blocks(shown: View) -> tuple[Block, ...]:
    """The record's comment on the move on show. A click on a long one shows all of it."""
    comment = shown.history.comment
    short = printable(" ".join(comment[: 2 * _LONGEST_COMMENT].split()), _LONGEST_COMMENT)
    return (Paragraph(short, Style.QUOTE, ReadComment(comment)),) if comment else ()


@lru_cache(maxsize=2)
def _captures(game: Game) -> dict[Side, tuple[tuple[Piece, int], ...]]:
    """What each side has taken. A piece that changes its colour or its kind is not captured."""
    taken = {side: Counter[Piece]() for side in game.rules.sides}
    for before, after in pairwise(game.positions[: game.ply + 1]):
        if len(after.pieces) < len(before.pieces):
            gone = Counter(before.pieces.values()) - Counter(after.pieces.values())
            rivals = {each: n for each, n in gone.items() if each.side not in (before.turn, None)}
            taken[before.turn].update(rivals)
    kinds = list(game.rules.wording.kinds)
    return {
        side: tuple(sorted(counts.items(), key=lambda pair: kinds.index(pair[0].kind)))
        for side, counts in taken.items()
    }


def _cached_move_name(rules: Rules, before: Position, node: Node, language: Language) -> str:
    key = id(node.position), language
    if key not in _move_names:
        if len(_move_names) >= _MOST_NAMES_KEPT:
            _move_names.clear()
        _move_names[key] = node.position, move_name(rules, before, node.move, language)
    return _move_names[key][1]
