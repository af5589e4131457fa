"""What outlives a mode: the game, the settings and the search, and the ways to change them."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from firmware_sim.core.board import Side, Square
from firmware_sim.core.chance import derive
from firmware_sim.core.game import Declaration, Game, Player
from firmware_sim.core.options import Chosen
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.core.time_control import TimeControl
from firmware_sim.core.tree import clock_comment
from firmware_sim.games import listing_of
from firmware_sim.machine.attempt import Attempt
from firmware_sim.machine.clocks import Clocks, takes_clocks
from firmware_sim.machine.effects import (
    Archive,
    CountResult,
    Effect,
    Host,
    SearchOrder,
    SearchRequest,
    Tone,
)
from firmware_sim.machine.events import Key
from firmware_sim.machine.scorecard import UNCOUNTED, Practice, Scorecard, pairing_of
from firmware_sim.machine.settings import Settings
from firmware_sim.machine.texts import Remark
from firmware_sim.teaching.problems import Course

_MOST_PLIES_FORGOTTEN = 4
"""So many plies of one's own game may be taken back and replaced without archiving it."""


@dataclass(slots=True)
class PendingSearch:
    """The search that is under way, or whose result has not been shown yet."""

    search_id: int
    level: int
    move: Move | None = None
    decided: bool = False
    score: int = 0
    line: tuple[Move, ...] = ()


@dataclass(slots=True)
class Session:
    """The firmware's state apart from its mode. Modes change the game only through it."""

    game: Game
    settings: Settings
    seed: int
    seed_is_fixed: bool
    """Whether the user gave the seed. If not, every new game moves on to another."""
    human_sides: tuple[Side, ...] = ()
    paused: bool = False
    """Whether the computer waits even on its own turn, as after a take-back or a load."""
    spare_press: Square | None = None
    """The square on which one needless closing press would be forgiven."""
    amendable: bool = False
    """Whether a player's move was the last thing to happen, so that a board may correct it."""
    has_changed_sides: bool = False
    """With the last move, a lone player has taken over the computer's side."""
    relayed_key: Key | None = None
    """A key that was chosen in the menu, for the mode behind the menu."""
    relayed_moves: tuple[Move, ...] = ()
    """What a player has entered so far, for the mode that completes it."""
    relayed_course: Course | None = None
    """A course that was chosen in the menu."""
    attempt: Attempt | None = None
    """In a session that poses a problem."""
    clocks: Clocks | None = None
    scorecard: Scorecard = UNCOUNTED
    search: PendingSearch | None = None
    searches: int = 0
    refusal: Text | None = None
    remark: Remark | None = None
    effects: list[Effect] = field(default_factory=list)
    host: Host = field(default_factory=Host)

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
    def computer(self) -> Player:
        return Player(self.settings.level, self.host.engine_name(self.rules))

    def person(self, side: Side) -> Player:
        """The person who sits at this side. One who moves for the computer has no name."""
        names = dict(zip(self.human_sides, self.host.people(), strict=False))
        return Player(person=names.get(side, ""))

    @property
    def seated(self) -> dict[Side, Player]:
        """Who would make each side's next move."""
        computer = self.computer
        return {
            side: self.person(side) if side in self.human_sides else computer
            for side in self.rules.sides
        }

    @property
    def all_sides(self) -> tuple[Side, ...]:
        """Every side, including those that have left during play for the places."""
        return self.game.original.rules.sides

    @property
    def is_unplayed(self) -> bool:
        game = self.game
        return not (game.is_record or game.declared or any(move.path for move in game.moves))

    def refuse(self, reason: Text) -> None:
        self.refusal = reason

    # Games and players

    def new_game(self, rules: Rules) -> None:
        seed = self.seed if self.seed_is_fixed else derive(self.seed, "next game")
        self.replace_game(Game(rules, rules.drawn_start(seed)))
        self.seed, self.scorecard = seed, Scorecard()
        self.follow_rating()

    def begin_again(self) -> None:
        """Start anew from the same start position, even where that is drawn by lot."""
        rules, seed = self.rules, self.seed
        self.new_game(rules)
        if self.position.pieces != (start := rules.drawn_start(seed)).pieces:
            self.game, self.seed = Game(rules, start), seed

    def replace_game(self, game: Game, *, paused: bool = False) -> None:
        self.archive()
        self.game, self.scorecard = game, UNCOUNTED
        self.amendable = self.has_changed_sides = False
        self.spare_press = None
        self.choose_options(game.rules.chosen)
        self.seat_humans(min(self.settings.humans, len(self.all_sides)))
        self.paused = paused
        # A game that is opened to be looked at has no use for clocks.
        self.reset_clocks(None if paused else self.chosen_control(game.rules.name))

    def revise(self, game: Game) -> None:
        """Take over an edited copy of the game. If its moves differ, the game is archived first."""
        if game.moves != self.game.moves:
            self.archive()
            self.count_as_practice(Practice.ANALYSIS)
            self.paused, self.amendable, self.clocks = True, False, None
        self.game.become(game)

    def seat_humans(self, count: int) -> None:
        """Give so many sides to people, in the order of `Rules.seats`."""
        self.settings = replace(self.settings, humans=count)
        game = self.game.original
        self.human_sides = game.rules.seats(game.positions[0])[:count]
        self.paused = self.has_changed_sides = False

    def seat(self, humans: Collection[Side]) -> None:
        """Give these sides to people, and all others to the computer."""
        self.human_sides = tuple(side for side in self.all_sides if side in humans)
        self.settings = replace(self.settings, humans=len(self.human_sides))
        self.has_changed_sides = False

    def seat_lone_human(self, side: Side) -> None:
        if len(self.human_sides) == 1:
            self.human_sides = (side,)

    def update_unplayed_game(self) -> None:
        """Until somebody moves, a new game's players and time control follow the settings."""
        if self.is_unplayed:
            self.game.players = self.seated
            self._note_time_control(is_first_move=True)

    def choose_options(self, chosen: Chosen) -> None:
        self.settings = replace(self.settings, options={**self.settings.options, **chosen})
        self.game.rules = self.rules.with_switches(self.settings.options)

    # Results

    def follow_rating(self) -> None:
        """If the level is Auto, set it to the one that fits the player."""
        if self.settings.is_auto and (level := self.host.fitting_level(self.rules)):
            self.settings = replace(self.settings, level=level)

    def count_as_practice(self, reason: Practice) -> None:
        if not (self.scorecard.practice or self.scorecard.endings):
            self.scorecard = replace(self.scorecard, practice=reason)

    def _note_mover(self, player: Player) -> None:
        """Count the game as practice if the side to move has changed hands, and give it a key."""
        game, mover = self.game, self.position.turn
        earlier = game.players.get(mover, player)
        is_other = (earlier.level, earlier.engine) != (player.level, player.engine)
        if is_other and any(each.turn is mover for each in game.positions[: game.ply]):
            self.count_as_practice(Practice.CHANGE)
        if not self.scorecard.key:
            self.scorecard = replace(self.scorecard, key=self.host.new_key())

    def _report_result(self, winner: Side | None) -> None:
        """Have a game's first result counted, unless it was given up before everybody had moved."""
        game, card = self.game, self.scorecard
        self.scorecard = replace(card, endings=card.endings + 1)
        is_played = game.ply >= len(self.rules.sides) and card.practice is not Practice.NOT_NEW
        if is_played and not card.endings and (pairing := pairing_of(game)):
            score = float(winner is pairing.side) if winner else 0.5
            self.effects.append(CountResult(self.rules.name, pairing, score, card))

    # Clocks

    def chosen_control(self, game: str) -> TimeControl | None:
        return self.settings.clocks.get(listing_of(game).names[0])

    def choose_control(self, game: str, control: TimeControl | None) -> None:
        """Set the time control for new games of this kind."""
        chosen = self.settings.clocks | {listing_of(game).names[0]: control}
        kept = {name: each for name, each in chosen.items() if each}
        self.settings = replace(self.settings, clocks=kept)

    def set_clocks(self, control: TimeControl | None) -> None:
        """Set the time control for this game too. Confirming the present one gives no time back."""
        self.choose_control(self.rules.name, control)
        if control != (self.clocks and self.clocks.control):
            self.reset_clocks(control)

    def reset_clocks(self, control: TimeControl | None) -> None:
        self.clocks = None
        if control and takes_clocks(self.rules):
            self.clocks = Clocks.full(control, self.rules)

    def play_on_without_clocks(self) -> None:
        self.resume()
        self.clocks = None
        self.paused = False

    def _note_time_control(self, *, is_first_move: bool) -> None:
        """Keep the tag only while one control has held for all the moves."""
        control, tags = self.clocks and self.clocks.control.as_tag(), self.game.tags
        if control and is_first_move:
            tags["TimeControl"] = control
        elif not self.game.is_record and tags.get("TimeControl") != control:
            tags.pop("TimeControl", None)

    # Moves

    def play(self, move: Move, *, by_player: bool) -> None:
        seated = self.human_sides
        if by_player:
            # Whoever moves for the waiting computer takes over its side.
            self.seat_lone_human(self.position.turn)
        self.has_changed_sides = self.human_sides != seated
        game, mover, ply = self.game, self.position.turn, self.game.ply
        is_first_move = not game.last_move
        player = self.person(mover) if by_player else self.computer
        self._note_mover(player)
        with self._archiving_what_is_lost():
            game.play(move)
            game.credit(mover, player, self.seated)
            self._note_time_control(is_first_move=is_first_move)
        self._note_date()
        if self.clocks:
            self.clocks.after_move(mover, ply, game.ply)
            game.annotate(ply + 1, comments=(clock_comment(self.clocks.left[mover]),))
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
        self.count_as_practice(Practice.TAKE_BACK)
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
        self.declare(self.game.resignation(loser))

    def declare(self, declaration: Declaration) -> None:
        if self.game.next_move:  # The moves that were taken back are about to be forgotten.
            self.archive()
        with self._archiving_what_is_lost():
            self.game.declare(declaration)
        if not self.game.is_record:
            self.game.name_sides_yet_to_move(self.seated)
            self._note_date()
        self.amendable = False
        self._announce()

    def resume(self) -> None:
        """Undo a declared result."""
        with self._archiving_what_is_lost():
            self.game.declare(None)

    def _note_date(self) -> None:
        tags = self.game.tags
        is_undated = not self.game.recorded_plies and tags.get("Date", "?").startswith("?")
        if is_undated and (today := self.host.today()):
            tags["Date"] = today

    def _announce(self) -> None:
        """Sound a check or the end. A game that has ended is archived and counted."""
        if outcome := self.game.outcome():
            self.effects += [] if self.attempt else [Tone.END]  # A problem's verdict has its tone.
            self.archive()
            self._report_result(outcome.winner)
        elif self.rules.in_check(self.position):
            self.effects.append(Tone.CHECK)

    # The archive

    def archive(self) -> None:
        """Have the host keep the game, unless there is nothing in it."""
        if self.attempt:
            return
        game = self.game.original
        starts = (game.rules.start().pieces, game.rules.drawn_start(self.seed).pieces)
        has_content = game.moves or game.is_record or game.continuations or game.node.is_annotated
        if has_content or game.position.pieces not in starts:
            self.effects.append(Archive(game.whole_copy()))

    @contextmanager
    def _archiving_what_is_lost(self) -> Iterator[None]:
        """Archive the game as it was, if the change loses a long line, a note or a record's tag."""
        game = self.game
        forgotten = game.nodes[game.ply + 1 :]
        is_loss = len(forgotten) > _MOST_PLIES_FORGOTTEN or game.ply < game.recorded_plies
        is_annotated = game.continuations or any(node.is_annotated for node in forgotten)
        if is_loss or (forgotten and is_annotated):
            self.archive()
            yield
        elif not game.is_record:
            yield
        else:
            before = game.whole_copy()
            yield
            if before.declared or not before.tags.items() <= game.tags.items():
                self.effects.append(Archive(before))

    # The engine

    def start_search(self, level: int, *, for_hint: bool = False) -> None:
        self.searches += 1
        self.search = PendingSearch(self.searches, level)
        history, seed = self.game.recent_positions, derive(self.seed, self.game.ply)
        clock = None
        if self.clocks:
            clock = self.clocks.control._replace(start=self.clocks.left[self.position.turn])
        self.effects.append(
            SearchRequest(
                self.searches, self.rules, history, level, seed, for_hint=for_hint, clock=clock
            )
        )

    def start_evaluation(self, game: Game | None = None, *, may_be_rough: bool = False) -> None:
        """Ask for the score and the best line where this game stands, or another."""
        self.searches += 1
        self.search = PendingSearch(self.searches, level := self.settings.level)
        history = (game or self.game).recent_positions
        search = SearchRequest(
            self.searches, self.rules, history, level, self.seed, wants_score=True
        )
        self.effects.append(replace(search, may_be_rough=may_be_rough))

    def abandon_search(self) -> None:
        if self.search:
            self.search = None
            self.effects.append(SearchOrder.ABANDON)
