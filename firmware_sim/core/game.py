"""A game: its tree of moves, who played it, how it ended, and where in it the board stands."""

from collections.abc import Hashable, Iterable, Mapping
from copy import copy
from enum import StrEnum
from typing import NamedTuple, TypedDict, Unpack

from firmware_sim.core.board import Side
from firmware_sim.core.position import PASS, Move, Outcome, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.core.tree import Node, Variation, prose

MOST_PLIES = 250_000
"""A game ends here, so that whatever is saved is short enough to be loaded."""


class Cause(StrEnum):
    """Why a game has a result that its moves do not reach."""

    RESIGNATION = "resignation"
    AGREEMENT = "agreement"
    TIME = "time forfeit"
    DOUBLE_FORFEIT = "double forfeit"
    OTHER = "adjudication"
    """Whatever else a record's `Termination` says."""


class Declaration(NamedTuple):
    """A result that the moves do not reach."""

    cause: Cause
    loser: Side | None = None
    """None for a draw."""
    is_drawn: bool = False
    """The `loser` has resigned, but the rival could never have won."""


class Player(NamedTuple):
    """Who makes a side's moves on this device."""

    level: int | None = None
    """The computer's level, or None for a person."""
    engine: str | None = None
    """The name of an outside engine that moves for the computer."""
    person: str = ""
    """A person's name, if it is known."""

    @property
    def name(self) -> str:
        if self.level is None:
            return self.person or "Human"
        return self.engine or f"{_COMPUTER}{self.level}"


class _Annotations(TypedDict, total=False):
    comments_before: tuple[str, ...]
    nags: tuple[int, ...]
    comments: tuple[str, ...]
    variations: tuple[Variation, ...]


_COMPUTER = "M800 level "
_TAGS_OF_THE_END = ("Result", "Resigned", "Termination", "CurrentPosition", "EndDate", "EndTime")

_REASONS = {
    Cause.RESIGNATION: Text("{winner} wins: {loser} has resigned."),
    Cause.AGREEMENT: Text("A draw by agreement."),
    Cause.TIME: Text("{winner} wins: {loser} has run out of time."),
    Cause.DOUBLE_FORFEIT: Text("Both sides have forfeited."),
    Cause.OTHER: Text("{winner} wins, as the record says."),
}
_DRAW_ON_RECORD = Text("A draw, as the record says.")
_DRAW_ON_TIME = Text(
    "A draw: one side has run out of time, but the other has too little left to win."
)
_DRAW_BY_RESIGNATION = Text("A draw: one side has resigned, but the other could never have won.")
_DRAWS = {Cause.TIME: _DRAW_ON_TIME, Cause.OTHER: _DRAW_ON_RECORD}
_TOO_LONG = Outcome(None, Text("A draw: no game can be longer than this."))
_REPETITION = Outcome(
    None, Text("A draw: the same position has come up for the third time."), is_final=False
)


def is_default_name(name: str) -> bool:
    """Whether a player's name is one that the device gives by itself."""
    return name == Player().name or name.startswith(_COMPUTER)


class Game:
    """A main line of nodes, each of which may have variations, and the board's place on it.

    Passes are made, taken back and replayed together with the move before them.
    """

    def __init__(self, rules: Rules, start: Position) -> None:
        self.rules = rules
        self.nodes = [Node(PASS, start)]
        """The root, then the main line: `nodes[n]` is reached after n plies."""
        self.moves: list[Move] = []
        self.positions = [start]
        """The moves and positions of `nodes`, as lists that can be sliced and compared."""
        self.continuations: tuple[Variation, ...] = ()
        """Lines from the last position that have been analysed, but not played."""
        self.ply = 0
        """Where the board stands. Later moves have been taken back, and can be replayed."""
        self.declared: Declaration | None = None
        """How the game was ended after the last of `moves`."""
        self.tags: dict[str, str] = {}
        """The record's tags that do not follow from the moves: event, date, names and so on."""
        self.players: dict[Side, Player] = {}
        """Who has played each side on this device."""
        self.predecessors: dict[int, Player | None] = {}
        """By the ply at which a side changed hands: who had played it until then, if known."""
        self.is_record = False
        """Whether this is a record that was opened, and has at most been continued or annotated.

        Once one of the record's moves is replaced, this is another game.
        """
        self.recorded_plies = 0
        """How many of `moves` came from that record."""
        self.record_key: str | None = None
        """The host's name for the game's place in a file. It goes when `is_record` does."""
        self.prelude: Game | None = None
        """The decided game from which this one plays on for the places."""
        self._keys: list[Hashable] = [rules.repetition_key(start)]
        self._make_forced_passes()

    # Where the board stands

    @property
    def position(self) -> Position:
        return self.positions[self.ply]

    @property
    def original(self) -> "Game":
        """The game that gives the result and the record: this one, or its first `prelude`."""
        return self.prelude.original if self.prelude else self

    @property
    def recent_positions(self) -> tuple[Position, ...]:
        """The positions up to the board's that an engine needs to see repetitions."""
        return self.history_at(self.ply)

    @property
    def last_move(self) -> Move | None:
        """The move that `take_back` would undo."""
        return self.node.move if self.noted_ply else None

    @property
    def position_before_last_move(self) -> Position:
        return self.positions[max(self.noted_ply - 1, 0)]

    @property
    def noted_ply(self) -> int:
        """The index in `nodes` of the last move that is no pass, or 0 before the first."""
        return next((ply for ply in range(self.ply, 0, -1) if self.moves[ply - 1].path), 0)

    @property
    def node(self) -> Node:
        """The node of the last move, or the root."""
        return self.nodes[self.noted_ply]

    @property
    def comment(self) -> str:
        """What is said before and after the last move, or before the first about the game."""
        ply = self.noted_ply
        earlier = self.nodes[ply - 1].variations[-1:] if ply else ()
        leading = (
            *(text for each in earlier for text in each.comments_after),
            *self.node.comments_before,
        )
        return prose(
            *leading, *(text for node in self.nodes[ply : self.ply + 1] for text in node.comments)
        )

    @property
    def passers(self) -> tuple[Side, ...]:
        """The sides that have had to pass since the last move."""
        plies = range(self.noted_ply, self.ply)
        return tuple(self.positions[ply].turn for ply in plies if not self.nodes[ply + 1].is_null)

    @property
    def next_move(self) -> Move | None:
        """The move that `replay` would make."""
        return self.moves[self.ply] if self.ply < len(self.moves) else None

    def history_at(self, ply: int) -> tuple[Position, ...]:
        """The positions up to `ply` that an engine needs to see repetitions, the oldest first."""
        return tuple(self.positions[max(0, ply + 1 - self.rules.history_length) : ply + 1])

    def whole_copy(self) -> "Game":
        """An independent copy, with every move replayed."""
        return self.copy_at(len(self.moves))

    def copy_at(self, ply: int) -> "Game":
        """An independent copy, with the board at this ply."""
        twin = copy(self)
        twin.nodes, twin.moves, twin.positions = [*self.nodes], [*self.moves], [*self.positions]
        twin._keys, twin.tags, twin.players = [*self._keys], {**self.tags}, {**self.players}
        twin.predecessors, twin.ply = {**self.predecessors}, ply
        return twin

    def become(self, edited: "Game") -> None:
        """Take over all of an edited copy. With the same moves, the game keeps its `record_key`."""
        key = self.record_key if edited.moves == self.moves else edited.record_key
        vars(self).update(vars(edited.copy_at(edited.ply)), record_key=key)

    # The result

    def outcome(self) -> Outcome | None:
        """How the game has ended, if it has ended where the board stands."""
        at_the_end = self.next_move is None
        if self.declared and at_the_end:
            cause, loser, is_drawn = self.declared
            if is_drawn:
                return Outcome(None, _DRAW_BY_RESIGNATION)
            winner = loser and self.rules.winner_against(self.position, loser)
            reason = _REASONS[cause] if loser else _DRAWS.get(cause, _REASONS[cause])
            return Outcome(winner, reason, loser)
        outcome = self.rules.outcome(self.position) or self._repetition()
        if not outcome and self.ply >= MOST_PLIES:
            return _TOO_LONG
        # A record that goes on past a draw is stepped through as it was played.
        return outcome if outcome and (outcome.is_final or at_the_end) else None

    def outcome_at_the_end(self) -> Outcome | None:
        """The outcome once every move has been replayed."""
        twin = copy(self)
        twin.ply = len(self.moves)
        return twin.outcome()

    def can_move(self) -> bool:
        """Whether a move can be made: not once the game is decided, or every side is walled in."""
        return not self.outcome() and any(self.rules.legal_moves(self.position))

    @property
    def has_fallen_flag(self) -> bool:
        """Whether the game has ended on time, where the board stands."""
        return bool(self.declared and self.declared.cause is Cause.TIME and not self.next_move)

    def fallen_flag(self) -> Declaration:
        """The result if the side to move runs out of time."""
        late = self.position.turn
        return Declaration(Cause.TIME, late if self._could_lose(late) else None)

    def resignation(self, side: Side) -> Declaration:
        """The result if this side resigns."""
        return Declaration(Cause.RESIGNATION, side, is_drawn=not self._could_lose(side))

    def declare(self, declaration: Declaration | None) -> None:
        """End the game here, or with None let it go on."""
        self._forget_future()
        self.declared = declaration

    # Moving

    def play(self, move: Move) -> None:
        """Make a move that is known to be legal. Moves that were taken back are forgotten.

        Forced passes make themselves, so `PASS` is a null move.
        """
        self._forget_future()
        variations, self.continuations = self.continuations, ()
        position = self.rules.play(self.position, move)
        self._append(Node(move, position, is_null=move == PASS, variations=variations))
        self._make_forced_passes()

    def play_nodes(self, nodes: Iterable[Node]) -> None:
        """Like `play`, for the nodes of a line that begins here, with its passes."""
        self._forget_future()
        self.continuations = ()
        for node in nodes:
            self._append(node)

    def take_back(self) -> None:
        if ply := self.noted_ply:
            self.ply = ply - 1

    def replay(self) -> None:
        if self.next_move:
            self.ply += 1
        while self.next_move == PASS:
            self.ply += 1

    # Annotations

    def annotate(self, ply: int, **annotations: Unpack[_Annotations]) -> None:
        """Replace these fields of `nodes[ply]`."""
        self.nodes[ply] = self.nodes[ply]._replace(**annotations)

    def as_variation(self, comments_after: tuple[str, ...] = ()) -> Variation:
        """The main line, which must have a move, as a variation for another game."""
        root, first, *rest = self.nodes
        first = first._replace(comments_before=root.comments + first.comments_before)
        return Variation((first, *rest), comments_after)

    # Who played

    def mark_as_record(self, key: str | None = None) -> None:
        """Note that the moves so far, and the tags, are those of an opened record."""
        self.is_record, self.record_key = True, key
        self.recorded_plies = len(self.moves) if any(move.path for move in self.moves) else 0

    def name_of(self, side: Side) -> str:
        """The name that the record gives this side, or else that of whoever played it here."""
        recorded = self.tags.get(side.name.title(), "?")
        if recorded in ("?", "") and side in self.players:
            return self.players[side].name
        return recorded

    def credit(self, mover: Side, player: Player, seated: Mapping[Side, Player]) -> None:
        """Note who has just moved. A side that has yet to move goes to whoever is seated there.

        A person who plays on from a record does so under its names, but the computer never does.
        """
        colour = mover.name.title()
        recorded = self.tags.get(colour, "")
        is_computers = player.level is not None or recorded.startswith(_COMPUTER)
        if is_computers and recorded != player.name:
            self.tags = {tag: text for tag, text in self.tags.items() if not tag.startswith(colour)}
        if self.recorded_plies and not (is_computers or mover in self.players):
            return
        if (predecessor := self.players.get(mover)) != player:
            self.predecessors[self.noted_ply - 1] = predecessor
        if not self.recorded_plies:
            self.name_sides_yet_to_move(seated)
        self.players[mover] = player

    def name_sides_yet_to_move(self, seated: Mapping[Side, Player]) -> None:
        moved = {position.turn for position in self.positions[: min(self.ply, len(seated))]}
        self.players |= {side: each for side, each in seated.items() if side not in moved}

    def _could_lose(self, side: Side) -> bool:
        return self.rules.could_win(self.position, self.rules.winner_against(self.position, side))

    def _forget_future(self) -> None:
        if self.ply < self.recorded_plies:
            self.tags, self.players = {}, {}
            self.is_record, self.recorded_plies, self.record_key = False, 0, None
        for tag in _TAGS_OF_THE_END if self.tags else ():
            self.tags.pop(tag, None)
        if self.next_move:
            self.continuations = ()
            self._give_sides_back()
        del self.moves[self.ply :]
        for by_ply in (self.nodes, self.positions, self._keys):
            del by_ply[self.ply + 1 :]
        self.declared = None

    def _give_sides_back(self) -> None:
        """Forget the players who took over a side in the moves that were taken back."""
        for ply in sorted((ply for ply in self.predecessors if ply >= self.ply), reverse=True):
            side, predecessor = self.positions[ply].turn, self.predecessors.pop(ply)
            if self.players.pop(side, None) and predecessor:
                self.players[side] = predecessor

    def _repetition(self) -> Outcome | None:
        key = self._keys[self.ply]
        is_third = key is not None and self._keys[: self.ply + 1].count(key) >= 3
        return _REPETITION if is_third else None

    def _append(self, node: Node) -> None:
        self.nodes.append(node)
        self.moves.append(node.move)
        self.positions.append(node.position)
        self._keys.append(self.rules.repetition_key(node.position))
        self.ply += 1

    def _make_forced_passes(self) -> None:
        position = self.position
        for passes in range(len(self.rules.sides)):
            if any(self.rules.legal_moves(position)):
                for _ in range(passes):
                    self._append(Node(PASS, self.rules.play(self.position, PASS)))
                return
            if self.rules.outcome(position):
                return
            position = self.rules.play(position, PASS)
