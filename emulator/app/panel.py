"""The parts of the panel that activities share: the players, the moves and the steps."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise

from emulator.app.actions import Command, GoToPly, SeatAtBottom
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
from firmware_sim.core.board import Side
from firmware_sim.core.game import Game, Player
from firmware_sim.core.position import Move, Piece, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import COLOURS, Language, Text
from firmware_sim.core.tree import MOVE_SIGNS
from firmware_sim.core.typed_text import printable
from firmware_sim.machine.clocks import format_time

_SHORT_OF_TIME_MS = 20_000
_PLIES_AROUND = 60
"""How many moves are listed before and after the current one."""
_LONGEST_MOVE_NAME = 9
_LONGEST_COMMENT = 240

_YOU = Text("You")
_COMPUTER = Text("Computer, level {level}")
_PLACE = Text("No. {place}")
_FIRST, _PREVIOUS = Text("First position"), Text("Previous move")
_NEXT, _LAST = Text("Next move"), Text("Last position")

_move_names: dict[int, tuple[Position, Language, str]] = {}
"""By ply, with the position that the move led to. Chess's notation takes long to work out."""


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
    game: Game, current: int, language: Language, grades: Mapping[int, Emphasis] | None = None
) -> tuple[ListedMove, ...]:
    """The main line around `game.moves[current]`. `grades` are by the same index."""
    signs = {Emphasis.INACCURACY: "?!", Emphasis.MISTAKE: "?", Emphasis.BLUNDER: "??"}

    def listed(ply: int) -> ListedMove:
        emphasis = Emphasis.NONE if ply < game.ply else Emphasis.TAKEN_BACK
        emphasis = (grades or {}).get(ply, emphasis)
        recorded = "".join(MOVE_SIGNS.get(nag, "") for nag in game.nodes[ply + 1].nags[:1])
        text = _cached_move_name(game, ply, language) + signs.get(emphasis, recorded)
        before = game.positions[ply]
        action = GoToPly(ply + 1)
        return ListedMove(before.move_number, before.turn, text, action, ply == current, emphasis)

    last = min(len(game.moves), max(current, _PLIES_AROUND) + _PLIES_AROUND)
    return tuple(map(listed, range(max(0, last - 2 * _PLIES_AROUND), last)))


def move_name(rules: Rules, position: Position, move: Move, language: Language) -> str:
    """A move's name on the screen. A long chain of jumps goes by its ends."""
    name = rules.notation.display_move(position, move, language) if move.path else "–"
    return f"{move.origin}…{move.target}".lower() if len(name) > _LONGEST_MOVE_NAME else name


def step_buttons(game: Game, language: Language) -> tuple[Button, ...]:
    """First, previous, next and last, for a board that stands at `game.ply`."""
    steps = (
        (_FIRST, Command.FIRST, Icon.FIRST, game.last_move),
        (_PREVIOUS, Command.PREVIOUS, Icon.PREVIOUS, game.last_move),
        (_NEXT, Command.NEXT, Icon.NEXT, game.next_move),
        (_LAST, Command.LAST, Icon.LAST, game.next_move),
    )
    return tuple(
        Button(label(language), command if can_go else None, icon=icon)
        for label, command, icon, can_go in steps
    )


def comment_blocks(shown: View) -> tuple[Block, ...]:
    """The record's comment on the move on show. A click on a long one shows all of it."""
    comment = shown.history.node.text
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


def _cached_move_name(game: Game, ply: int, language: Language) -> str:
    after, known = game.positions[ply + 1], _move_names.get(ply)
    if not (known and known[0] is after and known[1] == language):
        name = move_name(game.rules, game.positions[ply], game.moves[ply], language)
        known = _move_names[ply] = after, language, name
    return known[2]
