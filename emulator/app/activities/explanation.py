"""Shows why a move is bad: by arrows, and by playing its refutation on a replica of the device."""

from collections.abc import Iterable, Sequence
from enum import Enum, auto

from emulator.app.actions import Action, Command
from emulator.app.buttons import CLOSE
from emulator.app.components import Context
from emulator.app.panel import move_name
from emulator.app.screen import Arrow, ArrowKind, Button, Caption
from firmware_sim.core.game import Game
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import COLOURS, Text
from firmware_sim.teaching import findings
from firmware_sim.teaching.findings import ArrowRole

_MOST_PLIES = 7
_KINDS = {
    ArrowRole.PLAYED: ArrowKind.MISTAKE,
    ArrowRole.BETTER: ArrowKind.BETTER,
    ArrowRole.THREAT: ArrowKind.THREAT,
}

SHOW_WHY = Text("Show why")
_NEXT = Text("Next move")
_SO_FAR = Text("{moves}: now {colour} plays {move}.")
_THE_END = Text("{moves}. {reason}")


class RefutationCommand(Action, Enum):
    SHOW = auto()
    CLOSE = auto()


def screen_arrows(
    arrows: Iterable[findings.Arrow], hiding: ArrowRole | None = None
) -> tuple[Arrow, ...]:
    """An explainer's arrows as the screen has them."""
    return tuple(Arrow(path, _KINDS[role]) for path, role in arrows if role is not hiding)


class Refutation:
    """A bad move and what follows it, to be stepped through. An activity shows it for a while."""

    def __init__(
        self, context: Context, rules: Rules, before: Position, moves: Sequence[Move], reason: Text
    ) -> None:
        """The bad move is the first of `moves`."""
        self._context, self._reason = context, reason
        self._line = Game(rules, before)
        for move in moves[:_MOST_PLIES]:
            if move.path and not self._line.outcome():  # A game makes forced passes by itself.
                self._line.play(move)
        self._line.ply = 0
        self._line.replay()
        self.device = context.device.replica(self._line.ply, self._line)

    def do(self, action: Action) -> bool:
        """Obey a step. Returns False for any other action."""
        line = self._line
        match action:
            case Command.NEXT:
                line.replay()
            case Command.LAST:
                line.ply = len(line.moves)
            case Command.PREVIOUS | Command.FIRST:
                line.take_back()
                if action is Command.FIRST or not line.ply:
                    line.ply = 0
                    line.replay()
            case _:
                return False
        self.device = self._context.device.replica(line.ply, line)
        return True

    @property
    def arrows(self) -> tuple[Arrow, ...]:
        """The next move of the line."""
        line = self._line
        kind = ArrowKind.DRAWN if line.position.turn is line.positions[0].turn else ArrowKind.THREAT
        return (Arrow(line.next_move.path, kind),) if line.next_move else ()

    def caption(self) -> Caption:
        line, language = self._line, self._context.language
        names = [
            move_name(line.rules, position, move, language)
            for position, move in zip(line.positions, line.moves, strict=False)
        ]
        moves = " ".join(names[: line.ply])
        close = Button(CLOSE(language), RefutationCommand.CLOSE)
        if not line.next_move:
            return Caption(_THE_END(language, moves=moves, reason=self._reason), buttons=(close,))
        colour = COLOURS[line.position.turn]
        text = _SO_FAR(language, moves=moves, colour=colour, move=names[line.ply])
        return Caption(text, buttons=(Button(_NEXT(language), Command.NEXT, True), close))
