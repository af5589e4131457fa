"""The device for programs, as docs/scripting.md describes it."""

from typing import Self

from emulator.device.device import Device
from emulator.device.lcd import Lcd
from emulator.device.power_on import PowerOnOptions
from emulator.engine_host.loading import load_engine
from emulator.engine_host.scores import appraise
from emulator.engine_host.uci_moves import format_move, parse_move
from emulator.records.reading import read_game
from firmware_sim.core.chance import derive
from firmware_sim.core.errors import IllegalMoveError
from firmware_sim.core.game import Game
from firmware_sim.core.refusals import GAME_OVER
from firmware_sim.search.interface import WIN_SCORE, Engine, Stop


class Handheld:
    """The device, with no window and no files.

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
    ) -> None:
        options = PowerOnOptions(game, position, level, humans, seed, language, clock)
        self._device = Device(options, state=state)
        self._hint_engine: Engine | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop any search."""
        self._hint_engine = None
        self._device.close()

    # Presses and time

    def press(self, *names: str) -> None:
        """Press squares and keys in turn. If one of the words is wrong, nothing is pressed."""
        self._device.press(*names)

    def move(self, origin: str, target: str) -> bool:
        """Make all the presses that carry a piece to `target`. Returns False if they buzzed."""
        return self._device.drag(origin, target, leave_choice=False)

    def tick(self, milliseconds: int) -> None:
        """Let virtual time pass, and take in a finished search. Never blocks."""
        self._device.tick(milliseconds)

    def wait(self) -> None:
        """Block until the computer has decided, if it is thinking."""
        self._device.wait()

    # Whole moves, spelt as in UCI

    @property
    def legal_moves(self) -> list[str]:
        """The moves of the side to move, sorted. There are none once the game is over."""
        game = self._game
        moves = () if game.outcome() else game.rules.legal_moves(game.position)
        return sorted(map(format_move, moves))

    @property
    def moves(self) -> list[str]:
        """The moves that lead to the present position, without passes."""
        return [format_move(move) for move in self._game.moves[: self._game.ply] if move.path]

    @property
    def board(self) -> dict[str, str]:
        """The letter of the piece on each occupied square."""
        game = self._game
        letters = game.rules.notation.letters
        return {square.lower(): letters[piece] for square, piece in game.position.pieces.items()}

    def play(self, move: str) -> None:
        """Make all the presses of a move, or raise `IllegalMoveError` with the reason."""
        self._device.play(parse_move(self._game.rules, self._game.position, move))

    def undo(self) -> None:
        """Take back one side's move. The computer then waits, as it does after ▼."""
        self._device.undo()

    def hint(self) -> str:
        """A good move. It blocks, and does not change the device."""
        game = self._game
        if not game.can_move():
            raise IllegalMoveError(GAME_OVER)
        seed = derive(self._device.view.seed, game.ply)
        *_, move = self._engine().play(game.recent_positions, game.rules.hint_level, seed, Stop())
        return format_move(move)

    def evaluate(self) -> int:
        """The lead of the side to move, on the scale of UCI's `score cp`."""
        game = self._game
        if outcome := game.outcome():
            return WIN_SCORE * {None: 0, game.position.turn: 1}.get(outcome.winner, -1)
        return appraise(self._engine(), game.recent_positions, Stop()).score

    # What the device shows

    @property
    def lcd(self) -> Lcd:
        """The display, with its `text`, `blinking` and `dots`."""
        return self._device.lcd

    @property
    def position(self) -> str:
        """The position string, after completed moves."""
        return self._device.view.position_string

    @property
    def turn(self) -> str:
        """The letter of the side to move."""
        return self._game.position.turn.value

    @property
    def result(self) -> str | None:
        """The winner's letter, "draw", or None while the game goes on."""
        return self._device.view.result

    @property
    def clocks(self) -> dict[str, int] | None:
        """Each side's milliseconds, by its letter."""
        return self._device.clocks

    def take_beeps(self) -> list[str]:
        """The names of the tones since the last call."""
        return [tone.value for tone in self._device.buzzer.take()]

    # Saving and loading

    def save_state(self) -> str:
        """The text of a memory file, for `Handheld(state=...)`."""
        return self._device.save_state()

    def save_record(self) -> str:
        """The game as a record."""
        return self._device.save_record()

    def load_record(self, text: str, pick: int | None = None) -> None:
        """Open a game at its last position. `pick` chooses among several, counting from 1."""
        self._device.open_game(read_game(text, pick, preferred=self._game.rules.name))

    @property
    def _game(self) -> Game:
        return self._device.shown_game

    def _engine(self) -> Engine:
        """An engine for the caller's own thread, so that the device's search goes on."""
        if self._hint_engine is None or self._hint_engine.rules is not self._game.rules:
            self._hint_engine = load_engine(self._game.rules)
        return self._hint_engine


def device_of(handheld: Handheld) -> Device:
    """The device inside, for this project's own code that is handed a `Handheld`."""
    return handheld._device
