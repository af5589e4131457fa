"""What outlives a mode: the game, the settings and the search, and the ways to change them."""

import hashlib
from dataclasses import dataclass, field, replace

from firmware_sim.core.board import Side, Square
from firmware_sim.core.game import Game
from firmware_sim.core.position import Move, Position
from firmware_sim.core.refusals import Refusal
from firmware_sim.core.rules import Rules
from firmware_sim.machine.effects import Archive, Effect, Search, SearchOrder, Tone
from firmware_sim.machine.events import Key
from firmware_sim.machine.settings import Settings


def derive(seed: int, purpose: object) -> int:
    """A random number that depends on nothing else, so it is the same after a restart."""
    return int.from_bytes(hashlib.sha256(f"{seed}/{purpose}".encode()).digest()[:4])


def opening_game(rules: Rules, seed: int) -> Game:
    opener = rules.openers[derive(seed, "opener") % len(rules.openers)]
    return Game(rules, rules.start(opener))


@dataclass(slots=True)
class Thought:
    """The search that is under way, or whose result has not been shown yet."""

    search_id: int
    level: int
    move: Move | None = None
    decided: bool = False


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
    relayed_key: Key | None = None
    """A key that was chosen in the menu, for the mode behind the menu."""
    thought: Thought | None = None
    searches: int = 0
    refusal: Refusal | None = None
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
        return tuple(None if side in self.human_sides else level for side in self.rules.sides)

    def refuse(self, reason: Refusal) -> None:
        self.refusal = reason

    # Games and players

    def new_game(self, rules: Rules) -> None:
        if not self.seed_is_fixed:
            self.seed = derive(self.seed, "next game")
        self.replace_game(opening_game(rules.with_unblocking(self.settings.unblocking), self.seed))

    def replace_game(self, game: Game, *, paused: bool = False) -> None:
        self.archive()
        self.game = game
        self.amendable = False
        self.spare_press = None
        if game.rules.offers_unblocking:
            self.set_unblocking(game.rules.unblocking)
        self.seat_humans(min(self.settings.humans, len(game.rules.sides)))
        self.paused = paused

    def seat_humans(self, count: int) -> None:
        self.settings = replace(self.settings, humans=count)
        self.human_sides = self.rules.sides[:count]
        self.paused = False

    def seat_lone_human(self, side: Side) -> None:
        if len(self.human_sides) == 1:
            self.human_sides = (side,)

    def set_unblocking(self, wanted: bool) -> None:
        self.settings = replace(self.settings, unblocking=wanted)
        self.game.rules = self.rules.with_unblocking(wanted)

    # Moves

    def play(self, move: Move, *, by_player: bool) -> None:
        if by_player:
            # Whoever moves for the waiting computer takes over its side.
            self.seat_lone_human(self.position.turn)
        self.game.play(move)
        self.paused = False
        self.amendable = by_player
        self._announce_if_over()

    def take_back(self) -> None:
        self.game.take_back()
        self.paused = True
        self.amendable = False

    def replay(self) -> None:
        self.game.replay()
        self.paused = True
        self._announce_if_over()

    def resign(self) -> None:
        if self.game.next_move:  # The moves that were taken back are about to be forgotten.
            self.archive()
        lone_human = len(self.human_sides) == 1
        self.game.resign(self.human_sides[0] if lone_human else self.position.turn)
        self.amendable = False
        self._announce_if_over()

    def _announce_if_over(self) -> None:
        if self.game.outcome():
            self.effects.append(Tone.END)
            self.archive()

    def archive(self) -> None:
        game = self.game
        if game.moves or game.position.stones != game.rules.start().stones:
            self.effects.append(Archive(game.whole_copy(), self.computer_levels))

    # The engine

    def start_search(self, level: int) -> None:
        self.searches += 1
        self.thought = Thought(self.searches, level)
        history, seed = self.game.recent_positions, derive(self.seed, self.game.ply)
        self.effects.append(Search(self.searches, self.rules, history, level, seed))

    def abandon_search(self) -> None:
        if self.thought:
            self.thought = None
            self.effects.append(SearchOrder.ABANDON)
