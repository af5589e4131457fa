"""A snapshot of the device: all that the application and a physical board read from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from firmware_sim.core.board import Board, Side, Square
from firmware_sim.core.checking import Choose, Finished, Refused
from firmware_sim.core.game import Game
from firmware_sim.core.places import game_for_places, places
from firmware_sim.core.position import Move, Outcome, Pieces, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.machine.attempt import Attempt
from firmware_sim.machine.events import Notice, Press
from firmware_sim.machine.firmware import Firmware
from firmware_sim.machine.scene import Scene, Situation
from firmware_sim.machine.scorecard import Scorecard
from firmware_sim.machine.settings import Settings

_SETTING_UP = {Situation.SET_UP, Situation.SET_UP_SQUARE, Situation.SET_UP_COMMAND}
_ENTERING = {
    Situation.CHOOSE_PIECE,
    Situation.COMPUTER_WAITS,
    Situation.CHOOSE_TARGET,
    Situation.IN_CHAIN,
    Situation.SHOWING_HINT,
    Situation.SHOWING_LEGAL_MOVE,
}


@dataclass(frozen=True, eq=False)
class View:
    """The device at one moment. When only a clock's second changes, the other fields stay."""

    scene: Scene
    settings: Settings
    human_sides: tuple[Side, ...]
    outcome: Outcome | None
    last_move: Move | None
    passers: tuple[Side, ...]
    """The sides that have had to pass since `last_move`."""
    notice: Notice
    """The physical board's trouble, if it has any."""
    remark: Text | None
    """The sentence that goes with a word on the LCD, such as the answer to an offer of a draw."""
    refusal: Text | None
    """Why `last_press` buzzed, if it did."""
    last_press: Press | None
    position: Position
    """The position after the completed moves. `scene.pieces` also follows a begun move."""
    rules: Rules
    history: Game
    """A copy of the game, to be read only."""
    seed: int
    is_paused: bool
    """The game has been loaded or stepped through, and nobody has moved since."""
    is_amendable: bool
    """A board may still put another move in place of `last_move`."""
    scorecard: Scorecard
    has_changed_sides: bool = False
    """With the last move, a lone player has taken over the computer's side."""
    is_warned: bool = False
    """Whether `remark` is a warning, which hides the computer's reply until it is answered."""
    clocks: Mapping[Side, int] | None = None
    """Each side's milliseconds, right to the second that `format_time` shows."""
    running_clock: Side | None = None
    attempt: Attempt | None = None
    """While a problem is posed. All else is then about the problem, and not the waiting game."""

    @classmethod
    def of(cls, firmware: Firmware) -> "View":
        session, game = firmware.session, firmware.session.game
        return cls(
            scene=firmware.scene(),
            settings=session.settings,
            human_sides=session.human_sides,
            outcome=game.outcome(),
            last_move=game.last_move,
            passers=game.passers,
            notice=firmware.notice,
            remark=session.remark.sentence if session.remark else None,
            is_warned=bool(session.remark and session.remark.is_warning),
            refusal=session.refusal,
            last_press=firmware.last_press,
            position=game.position,
            rules=game.rules,
            has_changed_sides=session.has_changed_sides,
            history=game.copy_at(game.ply),
            seed=session.seed,
            is_paused=session.paused,
            is_amendable=session.amendable,
            clocks=dict(session.clocks.left) if session.clocks else None,
            running_clock=firmware.running_clock,
            scorecard=session.scorecard,
            attempt=session.attempt,
        )

    @property
    def game(self) -> str:
        """The game's name, as `--game` takes it."""
        return self.rules.name

    @property
    def position_string(self) -> str:
        return self.rules.notation.format_position(self.position)

    @property
    def result(self) -> str | None:
        """The winner's letter, "draw", or None while the game goes on."""
        outcome = self.history.original.outcome()
        if outcome is None:
            return None
        return outcome.winner.value if outcome.winner else "draw"

    @property
    def turned(self) -> bool:
        """Whether the board is drawn upside down."""
        return self.settings.turned and not self.rules.look.is_upright

    def begins_move(self, square: Square) -> bool:
        """Whether a press on this square would begin or make a move."""
        if not (self.is_entering and square in self.board):
            return False
        return not isinstance(self.rules.press(self.position, (), square), Refused)

    @property
    def board(self) -> Board:
        return self.rules.board

    @property
    def contrast(self) -> int:
        return self.scene.contrast or self.settings.contrast

    @property
    def is_entering(self) -> bool:
        """Whether a player may begin or continue a move."""
        return self.scene.situation in _ENTERING

    @property
    def in_menu(self) -> bool:
        return self.scene.situation in (Situation.MENU, Situation.SUBMENU)

    @property
    def is_setting_up(self) -> bool:
        return self.scene.situation in _SETTING_UP

    @cached_property
    def places(self) -> dict[Side, int]:
        """Each side's place, as far as it is settled, in a game of three or more."""
        return places(self.history) if len(self.history.original.rules.sides) > 2 else {}

    @cached_property
    def can_play_for_places(self) -> bool:
        return (
            self.scene.situation is Situation.GAME_OVER
            and game_for_places(self.history) is not None
        )

    @property
    def repeats_keys(self) -> bool:
        """Whether a held arrow key repeats: it does in a list, but never takes back moves."""
        return self.in_menu or self.scene.situation is Situation.SET_UP_COMMAND

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """The player's legal moves; once a move is begun, those that continue it."""
        if not self.is_entering:
            return ()
        if self.scene.path:
            return tuple(self.rules.completions(self.position, self.scene.path))
        return tuple(self.rules.legal_moves(self.position))

    @cached_property
    def targets(self) -> frozenset[Square]:
        """Where the piece in hand can end its move; with none, where one press makes a move."""
        if self.is_entering and not self.scene.path:
            # Listing all moves is slow, and one tells how the side to move enters them.
            first = next(self.rules.legal_moves(self.position), None)
            verdict = first and self.rules.press(self.position, (), first.target)
            if not isinstance(verdict, Finished | Choose):
                return frozenset()
        return frozenset(move.target for move in self.moves)

    @property
    def latest_round(self) -> list[tuple[Side, Move]]:
        """The moves since the last turn of the side to move, and at least the last one."""
        game = self.history
        plies = range(max(0, game.ply - len(self.rules.sides) + 1 - len(self.passers)), game.ply)
        return [
            (game.positions[ply].turn, game.moves[ply]) for ply in plies if game.moves[ply].path
        ]

    @property
    def previous_position(self) -> Position | None:
        """The position before `last_move`."""
        return self.history.position_before_last_move if self.last_move else None

    @cached_property
    def start_pieces(self) -> Pieces:
        """How the pieces are set up for a game of this kind."""
        return self.rules.drawn_start(self.seed).pieces

    @cached_property
    def next_position(self) -> Position | None:
        """The position that the prompted or suggested move leads to."""
        if self.scene.situation is Situation.TAKE_BACK:
            return self.previous_position
        return self.rules.play(self.position, self.scene.move) if self.scene.move else None

    @cached_property
    def move_if_stopped(self) -> Move | None:
        """The move that ending the chain of jumps here would make, if it may end here."""
        path = self.scene.path
        if not (self.is_entering and len(path) > 1):
            return None
        verdict = self.rules.press(self.position, path, path[-1])
        return verdict.move if isinstance(verdict, Finished) else None

    @cached_property
    def next_landings(self) -> frozenset[Square]:
        """Where the piece in hand can be pressed next."""
        if not (self.scene.path and self.is_entering):
            return frozenset()
        return frozenset(self.rules.next_presses(self.position, self.scene.path))
