"""A position is set up, stone by stone. The game stays as it is until `Ready ?` is confirmed."""

from dataclasses import dataclass, replace
from enum import StrEnum

from firmware_sim.core.board import Side, Square
from firmware_sim.core.game import Game
from firmware_sim.core.position import Stones
from firmware_sim.core.refusals import Refusal
from firmware_sim.machine.events import Key, Press
from firmware_sim.machine.modes.mode import Cue, Mode
from firmware_sim.machine.scene import Scene, Situation, without
from firmware_sim.machine.session import Session
from firmware_sim.machine.texts import Text


class Command(StrEnum):
    """What ▲ and ▼ reach. Colour and remove stand in for SWAP and ESC on a four-key board."""

    CLEAR = "clear"
    COLOUR = "colour"
    REMOVE = "remove"
    LEAVE = "leave"
    READY = "ready"


_LABELS = {
    Command.CLEAR: Text("Clear ?", "Leeren ?"),
    Command.COLOUR: Text("Colour ?", "Farbe ?"),
    Command.REMOVE: Text("Remove ?", "Entfernen ?"),
    Command.LEAVE: Text("Cancel ?", "Abbrechen ?"),
    Command.READY: Text("Ready ?", "Fertig ?"),
}


@dataclass(frozen=True, slots=True)
class SetUp(Mode):
    stones: Stones
    colour: Side
    square: Square | None = None
    command: Command | None = None
    unplayable: bool = False

    def on_square(self, session: Session, square: Square) -> "SetUp":
        return SetUp(self.stones, self.colour, square)

    def on_key(self, session: Session, key: Key) -> "SetUp | Cue":
        match key:
            case Key.UP | Key.DOWN:
                return self._scrolled(1 if key is Key.DOWN else -1)
            case Key.SWAP:
                return SetUp(self.stones, session.rules.side_after(self.colour), self.square)
            case Key.E if self.command:
                return self._obey(session, self.command)
            case Key.E if self.square:
                return SetUp({**self.stones, self.square: self.colour}, self.colour)
            case Key.ESC if self.command or self.unplayable:
                return SetUp(self.stones, self.colour, self.square)
            case Key.ESC if self.square:
                return self._obey(session, Command.REMOVE)
            case Key.ESC:
                return replace(self, command=Command.LEAVE)
            case _:
                return SetUp(self.stones, self.colour, self.square).refusing(
                    session, Refusal.NO_SQUARE_CHOSEN
                )

    def presses_to_carry(self, session: Session, origin: Square, target: Square) -> list[Press]:
        if origin not in self.stones:
            return [origin]
        sides = session.rules.sides
        swaps = (sides.index(self.stones[origin]) - sides.index(self.colour)) % len(sides)
        there, back = [Key.SWAP] * swaps, [Key.SWAP] * (-swaps % len(sides))
        return [*there, origin, Key.ESC, target, Key.E, *back]

    def scene(self, session: Session) -> Scene:
        count = sum(side is self.colour for side in self.stones.values())
        situation, text = Situation.SET_UP, f"Pos. {count}/{len(session.rules.homes[self.colour])}"
        if self.unplayable:
            text = "???"
        elif self.command:
            situation = Situation.SET_UP_COMMAND
            text = _LABELS[self.command](session.settings.language)
        elif self.square:
            situation, text = Situation.SET_UP_SQUARE, self.square
        path = (self.square,) if self.square else ()
        frames = ({**dict.fromkeys(path, self.colour), **self.stones}, without(self.stones, *path))
        subject = self.command or ""
        return Scene(
            situation, text, self.colour, self.stones, path=path, frames=frames, subject=subject
        )

    def _scrolled(self, step: int) -> "SetUp":
        commands = list(Command)
        index = commands.index(self.command) + step if self.command else min(step, 0)
        return SetUp(self.stones, self.colour, self.square, commands[index % len(commands)])

    def _obey(self, session: Session, command: Command) -> "SetUp | Cue":
        match command:
            case Command.CLEAR:
                return SetUp({}, self.colour)
            case Command.COLOUR:
                return self.on_key(session, Key.SWAP)
            case Command.REMOVE if self.square:
                return SetUp(without(self.stones, self.square), self.colour)
            case Command.REMOVE:
                return self.refusing(session, Refusal.NO_SQUARE_CHOSEN)
            case Command.LEAVE:
                return Cue.CANCELLED
            case Command.READY:
                position = session.rules.set_up(self.stones, self.colour)
                if isinstance(position, Refusal):
                    refused = SetUp(self.stones, self.colour, unplayable=True)
                    return refused.refusing(session, position)
                session.replace_game(Game(session.rules, position))
                return Cue.GAME_CHANGED
