"""The one facade: all that programs and front ends can do with the device."""

from typing import TYPE_CHECKING, Self

from emulator.circuit import Circuit
from emulator.device.buzzer import MELODIES
from emulator.device.keypad import KEY_NAMES
from emulator.device.lcd import Dots
from emulator.device.memory import Memory
from emulator.device.memory_format import Preferences
from emulator.engine_host.loading import import_numpy, load_engine
from emulator.engine_host.scores import appraise
from emulator.engine_host.uci_moves import format_move, parse_move
from emulator.power_on import Options, power_on, recalled
from emulator.records.marks import SIGNS
from emulator.records.reading import SeveralGamesError, read_entry, read_game, read_record_file
from emulator.records.splitting import Entry, entries
from emulator.records.summary import Summary, names_in, summary
from emulator.review.background import Review
from emulator.review.judging import Judgement, describe_lead
from emulator.script import Wait, parse_line
from emulator.view import Command, Piece, Plan
from firmware_sim.core.chance import derive
from firmware_sim.core.errors import FailureError, IllegalMoveError, MalformedError
from firmware_sim.core.game import Game
from firmware_sim.core.refusals import GAME_OVER
from firmware_sim.machine import shortcuts
from firmware_sim.machine.firmware import Firmware
from firmware_sim.search.interface import WIN_SCORE, Engine, Stop

if TYPE_CHECKING:
    from emulator.engine_host.opponent import Opponent
    from emulator.engine_host.polyglot import PolyglotBook

__all__ = [
    "KEY_NAMES",
    "MELODIES",
    "SIGNS",
    "Dots",
    "Entry",
    "FailureError",
    "Handheld",
    "IllegalMoveError",
    "Judgement",
    "MalformedError",
    "Preferences",
    "Review",
    "SeveralGamesError",
    "Summary",
    "describe_lead",
    "entries",
    "import_numpy",
    "names_in",
    "read_record_file",
    "summary",
]


class Handheld(Circuit):
    """The device, with no window and no files. docs/scripting.md says what is public.

    An option that is left out has its default, or its value in `state`.
    """

    def __init__(
        self,
        *,
        game: str | None = None,
        position: str | None = None,
        level: int | None = None,
        humans: int | None = None,
        seed: int | None = None,
        language: str | None = None,
        state: str | None = None,
        clock: str | None = None,
        _first_language: str | None = None,
        _memory: Memory | None = None,
        _record: Game | None = None,
        _opponent: "Opponent | None" = None,
        _book: "PolyglotBook | None" = None,
    ) -> None:
        remembered: tuple[Firmware, Preferences] | None = None
        if state is not None:
            remembered = recalled(state)
        elif _memory:
            remembered = _memory.recall(recalled)
        firmware, preferences = remembered or (None, Preferences())
        if language is None and firmware is None:
            language = _first_language
        options = Options(game, position, level, humans, seed, language, clock)
        self._own_engine: Engine | None = None
        super().__init__(
            power_on(options, firmware, _record), preferences, _memory, _opponent, _book
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._own_engine = None
        super().close()

    # Presses

    def press(self, *names: str) -> None:
        """Press squares and keys in turn. If one of the words is wrong, nothing is pressed."""
        words = [word for name in names for word in parse_line(name) or [name]]
        actions = [word if isinstance(word, Wait) else self._parse(word) for word in words]
        for action in actions:
            if isinstance(action, Wait):
                self._settle()
                self.tick(action.milliseconds)
            else:
                self._firmware.handle(action)
        self._settle()

    def move(self, origin: str, target: str) -> bool:
        """Make all the presses that carry a piece to `target`. False if they buzzed."""
        return self.drag(origin, target, leave_choice=False)

    # Whole moves, spelt as in UCI

    @property
    def legal_moves(self) -> list[str]:
        game = self._game
        moves = () if game.outcome() else game.rules.legal_moves(game.position)
        return sorted(map(format_move, moves))

    @property
    def moves(self) -> list[str]:
        """Those that lead to the present position, without passes."""
        return [format_move(move) for move in self._game.moves[: self._game.ply] if move.path]

    @property
    def board(self) -> dict[str, str]:
        """The letter of the piece on each occupied square."""
        game = self._game
        letters = game.rules.notation.letters
        return {square.lower(): letters[piece] for square, piece in game.position.pieces.items()}

    def play(self, move: str) -> None:
        game = self._game
        shortcuts.play(self._firmware, parse_move(game.rules, game.position, move))
        self._settle()

    def undo(self) -> None:
        """Take back one side's move. The computer then waits, as it does after ▼."""
        shortcuts.undo(self._firmware)
        self._settle()

    def hint(self) -> str:
        game = self._game
        if not game.can_move():
            raise IllegalMoveError(GAME_OVER)
        seed = derive(self._firmware.session.seed, game.ply)
        *_, move = self._adviser().play(game.recent_positions, game.rules.hint_level, seed, Stop())
        return format_move(move)

    def evaluate(self) -> int:
        """The lead of the side to move, on the scale of UCI's `score cp`."""
        game = self._game
        if outcome := game.outcome():
            return WIN_SCORE * {None: 0, game.position.turn: 1}.get(outcome.winner, -1)
        return appraise(self._adviser(), game.recent_positions, Stop()).score

    # What the device shows

    @property
    def position(self) -> str:
        session = self._firmware.session
        return session.rules.notation.format_position(session.position)

    @property
    def turn(self) -> str:
        return self._firmware.session.position.turn.value

    @property
    def result(self) -> str | None:
        """The winner's letter, or "draw"."""
        outcome = self._game.original.outcome()
        if outcome is None:
            return None
        return outcome.winner.value if outcome.winner else "draw"

    @property
    def clocks(self) -> dict[str, int] | None:
        """Each side's milliseconds, by its letter."""
        clocks = self._firmware.session.clocks
        return {side.value: left for side, left in clocks.left.items()} if clocks else None

    def take_beeps(self) -> list[str]:
        """The tones since the last call."""
        return [tone.value for tone in self.buzzer.take()]

    # Saving and loading

    def save_record(self) -> str:
        session = self._firmware.session
        return self._record(session.game.original, session.computer_levels)

    def load_record(self, text: str, pick: int | None = None) -> None:
        """Open a game at its last position. `pick` chooses among several, counting from 1."""
        self._open(read_game(text, pick, preferred=self._game.rules.name))

    # For this project's own front ends

    def load_entry(self, entry: Entry) -> None:
        self._open(read_entry(entry, preferred=self._game.rules.name))

    def drag(self, origin: str, target: str, *, leave_choice: bool = True) -> bool:
        """Like `move`, but a promotion is still for the player to choose."""
        firmware = self._firmware
        ends = map(firmware.session.rules.notation.parse_square, (origin, target))
        shortcuts.carry(firmware, *ends, leave_choice=leave_choice)
        self._settle()
        return firmware.session.refusal is None

    def begin(self, plan: Plan) -> None:
        self._run(lambda firmware: firmware.begin(plan))

    def go_on_from(self, game: Game, ply: int) -> None:
        """What was being played goes to the archive."""
        self._run(lambda firmware: firmware.go_on_from(game.copy_at(ply)))

    def replica(self, ply: int) -> "Handheld":
        """A device with no memory, on which people play this game from another of its plies."""
        twin = Handheld(_record=self._game.copy_at(ply))
        twin._firmware.session.settings = self._firmware.session.settings
        twin._firmware.session.seat(self._firmware.session.all_sides)
        twin.buzzer, twin.preferences = self.buzzer, self.preferences
        return twin

    def undo_turn(self) -> None:
        self._run(shortcuts.undo_turn)

    def play_for_places(self) -> None:
        self._run(shortcuts.play_for_places)

    def pick(self, piece: Piece) -> None:
        self._run(lambda firmware: shortcuts.pick(firmware, piece))

    def order(self, command: Command) -> None:
        self._run(lambda firmware: shortcuts.order(firmware, command))

    def turn_board(self, turned: bool) -> None:
        self._run(lambda firmware: firmware.change_setting("turned", turned))

    def review(self) -> Review:
        """Begin to judge the whole game, with the moves that have been taken back."""
        return Review(self._game.whole_copy())

    def review_last_move(self) -> Review:
        """Its first judgement will be that of `view.last_move`."""
        game = self.view.history
        return Review(game, first_ply=game.ply - len(game.passers) - 1)

    @property
    def _game(self) -> Game:
        return self._firmware.session.game

    def _open(self, game: Game) -> None:
        self._firmware.replace_game(game, paused=True)
        self._settle()

    def _adviser(self) -> Engine:
        """An engine for the caller's own thread, so that the device's search goes on."""
        if self._own_engine is None or self._own_engine.rules is not self._game.rules:
            self._own_engine = load_engine(self._game.rules)
        return self._own_engine
