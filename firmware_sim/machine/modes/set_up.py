"""A position is set up, piece by piece. The game stays as it is until `Ready ?` is confirmed."""

from dataclasses import dataclass, replace
from enum import StrEnum

from firmware_sim.core.board import Side, Square
from firmware_sim.core.game import Game
from firmware_sim.core.position import Piece, Pieces, without
from firmware_sim.core.texts import Text
from firmware_sim.machine import texts
from firmware_sim.machine.events import Key, Press
from firmware_sim.machine.modes.mode import Cue, Mode
from firmware_sim.machine.scene import Scene, Situation
from firmware_sim.machine.session import Session


class SetUpCommand(StrEnum):
    """What ▲ and ▼ reach. Colour and remove stand in for SWAP and ESC on a four-key board."""

    CLEAR = "clear"
    COLOUR = "colour"
    REMOVE = "remove"
    LEAVE = "leave"
    READY = "ready"


_LABELS_AND_MEANINGS = {
    SetUpCommand.CLEAR: (Text("Clear ?"), Text("Take everything off the board.")),
    SetUpCommand.COLOUR: (Text("Colour ?"), Text("Change to the next colour.")),
    SetUpCommand.REMOVE: (Text("Remove ?"), Text("Empty the pressed square.")),
    SetUpCommand.LEAVE: (Text("Cancel ?"), Text("Go back to the game as it was.")),
    SetUpCommand.READY: (Text("Ready ?"), Text("Play from this position, {colour} to move.")),
}


@dataclass(frozen=True, slots=True)
class SetUp(Mode):
    """The `pieces` so far, and the `colour` and `kind` that E would put on `square`."""

    pieces: Pieces
    colour: Side
    kind: str
    square: Square | None = None
    command: SetUpCommand | None = None
    unplayable: bool = False
    """Whether `Ready ?` has just been refused."""

    def on_square(self, session: Session, square: Square) -> "SetUp":
        return replace(self._without_command, square=square)

    def on_key(self, session: Session, key: Key) -> "SetUp | Cue":
        match key:
            case Key.UP | Key.DOWN:
                return self._scrolled(session, 1 if key is Key.DOWN else -1)
            case Key.SWAP:
                return replace(self._without_command, colour=session.rules.side_after(self.colour))
            case Key.E if self.command:
                return self._carry_out(session, self.command)
            case Key.E if self.square:
                return self.with_pieces(self._added(session, self.square))
            case Key.ESC if self.command or self.unplayable:
                return self._without_command
            case Key.ESC if self.square:
                return self._carry_out(session, SetUpCommand.REMOVE)
            case Key.ESC:
                return replace(self, command=SetUpCommand.LEAVE)
            case _:
                return self._without_command.refusing(session, texts.NO_SQUARE_CHOSEN)

    def presses_to_carry(self, session: Session, origin: Square, target: Square) -> list[Press]:
        if origin not in self.pieces:
            return [origin]
        sides, kinds = session.rules.sides, list(session.rules.wording.kinds)
        side, kind = self.pieces[origin]
        swaps = (sides.index(side or self.colour) - sides.index(self.colour)) % len(sides)
        steps = kinds.index(kind) - kinds.index(self.kind)
        there = [*[Key.SWAP] * swaps, *[Key.DOWN] * steps, *[Key.UP] * -steps]
        back = [*[Key.SWAP] * (-swaps % len(sides)), *[Key.UP] * steps, *[Key.DOWN] * -steps]
        return [origin, Key.ESC, *there, target, Key.E, *back]

    def scene(self, session: Session) -> Scene:
        rules, language = session.rules, session.settings.language
        kinds, subject = rules.wording.kinds, None
        kind = kinds[self.kind].label(language) if len(kinds) > 1 else ""
        situation, text = Situation.SET_UP, kind or f"Pos. {rules.tally(self.pieces, self.colour)}"
        if self.unplayable:
            text = "???"
        elif self.command:
            label, subject = _LABELS_AND_MEANINGS[self.command]
            situation, text = Situation.SET_UP_COMMAND, label(language)
        elif self.square:
            situation, text = Situation.SET_UP_SQUARE, f"{self.square} {kind}".strip()
        path = (self.square,) if self.square else ()
        on_trial = self._added(session, *path) if path and path[0] not in self.pieces else None
        return Scene(
            situation,
            text,
            self.colour,
            self.pieces,
            path=path,
            frames=(on_trial or self.pieces, without(self.pieces, *path)),
            piece=Piece(self.colour, self.kind),
            subject=subject,
        )

    @property
    def _without_command(self) -> "SetUp":
        return replace(self, command=None, unplayable=False)

    def with_pieces(self, pieces: Pieces) -> "SetUp":
        return SetUp(pieces, self.colour, self.kind)

    def _added(self, session: Session, square: Square) -> Pieces:
        return session.rules.with_piece(self.pieces, square, Piece(self.colour, self.kind))

    def _scrolled(self, session: Session, step: int) -> "SetUp":
        """Through the kinds of piece, if there are several, and on to the commands."""
        kinds = list(session.rules.wording.kinds)
        entries: list[str] = [*kinds, *SetUpCommand] if len(kinds) > 1 else [*SetUpCommand]
        shown = self.command or self.kind
        index = entries.index(shown) + step if shown in entries else min(step, 0)
        entry = entries[index % len(entries)]
        if isinstance(entry, SetUpCommand):
            return replace(self._without_command, command=entry)
        return replace(self._without_command, kind=entry)

    def _carry_out(self, session: Session, command: SetUpCommand) -> "SetUp | Cue":
        rules = session.rules
        match command:
            case SetUpCommand.CLEAR:
                return SetUp({}, self.colour, next(iter(rules.wording.kinds)))
            case SetUpCommand.COLOUR:
                return self.on_key(session, Key.SWAP)
            case SetUpCommand.REMOVE if self.square:
                return self.with_pieces(rules.without_piece(self.pieces, self.square))
            case SetUpCommand.REMOVE:
                return self.refusing(session, texts.NO_SQUARE_CHOSEN)
            case SetUpCommand.LEAVE:
                return Cue.CANCELLED
            case SetUpCommand.READY:
                position = rules.set_up(self.pieces, self.colour)
                if isinstance(position, Text):
                    refused = replace(self.with_pieces(self.pieces), unplayable=True)
                    return refused.refusing(session, position)
                session.replace_game(Game(rules, position))
                return Cue.GAME_CHANGED
