"""What outlives a mode: the game, the settings and the search, and the ways to change them."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from firmware_sim.core.board import Side, Square
from firmware_sim.core.chance import derive
from firmware_sim.core.game import Cause, Declaration, Game
from firmware_sim.core.options import Chosen
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.core.time_control import TimeControl
from firmware_sim.games import listing_of
from firmware_sim.machine.clocks import Clocks, takes_clocks
from firmware_sim.machine.effects import Archive, Effect, Search, SearchOrder, Tone
from firmware_sim.machine.events import Key
from firmware_sim.machine.settings import Settings
from firmware_sim.machine.texts import Remark

_LONGEST_SLIP = 4
"""So many plies may be taken back and forgotten without a place in the archive."""


@dataclass(slots=True)
class Thought:
    """The search that is under way, or whose result has not been shown yet."""

    search_id: int
    level: int
    move: Move | None = None
    decided: bool = False
    score: int = 0


@dataclass(slots=True)
class Session:
    game: Game
    settings: Settings
    seed: int
    seed_is_fixed: bool
    """Otherwise every new game moves on to another seed."""
    human_sides: tuple[Side, ...] = ()
    paused: bool = False
    """After a take-back or a load, the computer waits even on its own turn."""
    spare_press: Square | None = None
    """Where a needless closing press would be forgiven."""
    amendable: bool = False
    """The last thing to happen in the game was a player's move."""
    has_changed_sides: bool = False
    """With the last move, a lone player has taken over the computer's side."""
    relayed_key: Key | None = None
    """A key that was chosen in the menu, for the mode behind the menu."""
    relayed_moves: tuple[Move, ...] = ()
    """What a player has entered so far, for the mode that completes it."""
    clocks: Clocks | None = None
    thought: Thought | None = None
    searches: int = 0
    refusal: Text | None = None
    remark: Remark | None = None
    effects: list[Effect] = field(default_factory=list)

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def position(self) -> Position:
        return self.game.position

    @property
    def computer_to_move(self) -> bool:
        return not self.paused and self.position.turn not in self.human_sides

    @property
    def computer_levels(self) -> tuple[int | None, ...]:
        level = self.settings.level
        return tuple(None if side in self.human_sides else level for side in self.all_sides)

    @property
    def all_sides(self) -> tuple[Side, ...]:
        """Those too that are out of the play for the places."""
        return self.game.original.rules.sides

    def refuse(self, reason: Text) -> None:
        self.refusal = reason

    # Games and players

    def new_game(self, rules: Rules) -> None:
        seed = self.seed if self.seed_is_fixed else derive(self.seed, "next game")
        self.replace_game(Game(rules, rules.drawn_start(seed)))
        self.seed = seed

    def begin_again(self) -> None:
        """A new game with the pieces as they have been set up, even where the start is drawn."""
        rules, seed = self.rules, self.seed
        self.new_game(rules)
        if self.position.pieces != (start := rules.drawn_start(seed)).pieces:
            self.game, self.seed = Game(rules, start), seed

    def replace_game(self, game: Game, *, paused: bool = False) -> None:
        self.archive()
        self.game = game
        self.amendable = self.has_changed_sides = False
        self.spare_press = None
        self.choose_options(game.rules.chosen)
        self.seat_humans(min(self.settings.humans, len(self.all_sides)))
        self.paused = paused
        # A game that is opened to be looked at has no use for clocks.
        self.wind_clocks(None if paused else self.chosen_control(game.rules.name))

    def seat_humans(self, count: int) -> None:
        self.settings = replace(self.settings, humans=count)
        game = self.game.original
        self.human_sides = game.rules.seats(game.positions[0])[:count]
        self.paused = False

    def seat(self, humans: Collection[Side]) -> None:
        self.human_sides = tuple(side for side in self.all_sides if side in humans)
        self.settings = replace(self.settings, humans=len(self.human_sides))

    def seat_lone_human(self, side: Side) -> None:
        if len(self.human_sides) == 1:
            self.human_sides = (side,)

    def choose_options(self, chosen: Chosen) -> None:
        self.settings = replace(self.settings, options={**self.settings.options, **chosen})
        self.game.rules = self.rules.with_switches(self.settings.options)

    # Clocks

    def chosen_control(self, game: str) -> TimeControl | None:
        return self.settings.clocks.get(listing_of(game).names[0])

    def choose_control(self, game: str, control: TimeControl | None) -> None:
        """For the new games of this kind."""
        chosen = self.settings.clocks | {listing_of(game).names[0]: control}
        kept = {name: each for name, each in chosen.items() if each}
        self.settings = replace(self.settings, clocks=kept)

    def set_clocks(self, control: TimeControl | None) -> None:
        """For this game too. Confirming the present control does not give time back."""
        self.choose_control(self.rules.name, control)
        if control != (self.clocks and self.clocks.control):
            self.wind_clocks(control)

    def wind_clocks(self, control: TimeControl | None) -> None:
        self.clocks = None
        if control and takes_clocks(self.rules):
            self.clocks = Clocks.wound_up(control, self.rules)

    def play_on_without_clocks(self) -> None:
        self.game.declare(None)
        self.clocks = None
        self.paused = False

    # Moves

    def play(self, move: Move, *, by_player: bool) -> None:
        seated = self.human_sides
        if by_player:
            # Whoever moves for the waiting computer takes over its side.
            self.seat_lone_human(self.position.turn)
        if len(self.game.moves) - self.game.ply > _LONGEST_SLIP:
            self.archive()
        self.has_changed_sides = self.human_sides != seated
        mover, ply = self.position.turn, self.game.ply
        self.game.play(move)
        if self.clocks:
            self.clocks.after_move(mover, ply, self.game.ply)
        self.game.credit(mover, None if by_player else self.settings.level)
        self.paused = False
        self.amendable = by_player
        self._announce()

    def withdraw(self) -> None:
        """Make room for another move in place of a player's last. No time is given back."""
        self.game.take_back()
        if self.clocks:
            self.clocks.withdraw_move(self.position.turn)
        self.amendable = False

    def take_back_to(self, ply: int) -> None:
        while self.game.ply > ply and self.game.last_move:
            self.take_back()
        last_mover = self.game.position_before_last_move.turn
        self.amendable = bool(self.game.last_move) and last_mover in self.human_sides

    def take_back(self) -> None:
        self.game.take_back()
        if self.clocks:
            self.clocks.turn_to(self.game.ply)
        self.paused = True
        self.amendable = self.has_changed_sides = False

    def replay(self) -> None:
        self.game.replay()
        if self.clocks:
            self.clocks.turn_to(self.game.ply)
            if self.game.has_fallen_flag:
                self.clocks.left[self.position.turn] = 0
        self.paused = True
        self._announce()

    def resign(self) -> None:
        humans = [side for side in self.human_sides if side in self.rules.sides]
        loser = humans[0] if len(humans) == 1 else self.position.turn
        self.declare(Declaration(Cause.RESIGNATION, loser))

    def declare(self, declaration: Declaration) -> None:
        if self.game.next_move:  # The moves that were taken back are about to be forgotten.
            self.archive()
        self.game.declare(declaration)
        self.amendable = False
        self._announce()

    def _announce(self) -> None:
        if self.game.outcome():
            self.effects.append(Tone.END)
            self.archive()
        elif self.rules.in_check(self.position):
            self.effects.append(Tone.CHECK)

    def archive(self) -> None:
        game = self.game.original
        rules = game.rules
        starts = (rules.start().pieces, rules.drawn_start(self.seed).pieces)
        if game.moves or game.position.pieces not in starts:
            self.effects.append(Archive(game.whole_copy(), self.computer_levels))

    # The engine

    def start_search(
        self, level: int, *, wants_score: bool = False, for_hint: bool = False
    ) -> None:
        self.searches += 1
        self.thought = Thought(self.searches, level)
        history, seed = self.game.recent_positions, derive(self.seed, self.game.ply)
        clock = None
        if self.clocks:
            clock = self.clocks.control._replace(start=self.clocks.left[self.position.turn])
        self.effects.append(
            Search(self.searches, self.rules, history, level, seed, wants_score, for_hint, clock)
        )

    def start_appraisal(self) -> None:
        self.start_search(self.settings.level, wants_score=True)

    def abandon_search(self) -> None:
        if self.thought:
            self.thought = None
            self.effects.append(SearchOrder.ABANDON)
