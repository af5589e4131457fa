"""Reads one entry of a file as a record of one game."""

from dataclasses import replace
from itertools import islice

from emulator.records.body import body_tokens
from emulator.records.ending import declaration, stated_result
from emulator.records.faults import LimitError, blaming
from emulator.records.playing import Player, checked_tokens
from emulator.records.splitting import Entry
from emulator.records.tokens import PLAYED, Kind, Token, tokens
from firmware_sim.core.errors import InputError
from firmware_sim.core.game import Game
from firmware_sim.core.position import Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.typed_text import squares_in

_DERIVED_TAGS = ("Result", "Variant", "SetUp", "FEN", "TakenBack")
"""These follow from the game itself, and so are not kept as text."""

_SAMPLE = 200
_WEIGHTS = {Kind.MOVE: 1, Kind.SQUARE: 1, Kind.WORD: -1}


class Attempt:
    """It has either a `game` or a `fault`. With `most_tokens`, only the beginning is read."""

    def __init__(self, entry: Entry, rules: Rules, most_tokens: int | None = None) -> None:
        self.rules = rules
        self.game: Game | None = None
        self.fault: InputError | None = None
        self._entry = entry
        self._player: Player | None = None
        try:
            self.game = self._read(most_tokens)
        except LimitError:
            raise
        except InputError as fault:
            self.fault = fault

    @property
    def likelihood(self) -> tuple[bool, int]:
        """Where no game can read a record: how much it looks like one of this game."""
        position = self._entry.tags.get("FEN", "")
        fits = bool(self._player) or self.rules.notation.resembles_position(position)
        sample = islice(body_tokens(self._entry, self.rules.dialect), _SAMPLE)
        spelling = sum(_WEIGHTS.get(token.kind, 0) * len(token.text) for token in sample)
        if not self._player:
            return fits, 0
        # One square is a legal first move in many a game, so it speaks only for plain PGN's.
        is_chance = self._player.legal_characters <= 2 and self.rules.dialect.naming_tags
        return fits, spelling + (0 if is_chance else self._player.legal_characters)

    def _read(self, most_tokens: int | None) -> Game:
        entry, rules, tags = self._entry, self.rules, self._entry.tags
        body = checked_tokens(islice(body_tokens(entry, rules.dialect), most_tokens))
        game = Game(rules, self._start(body))
        player = self._player = Player(game, None if tags.get("FEN") else 1)
        player.play(body)
        shown = game.ply
        if taken_back := tags.get("TakenBack"):
            player.go_on()
            line = entry.line_of("TakenBack")
            player.play(checked_tokens(tokens(taken_back, rules.dialect, line)))
        # Only now: the option may have been switched on after moves that it would have prevented.
        game.rules = rules.with_switches(
            {each.name: tags.get(each.tag, "").lower() == "on" for each in rules.switches}
        )
        result = stated_result(entry, player)
        if declared := declaration(entry, player, result):
            game.declare(declared)
        derived = {*_DERIVED_TAGS, *rules.dialect.naming_tags, *(s.tag for s in rules.switches)}
        game.tags = {name: value for name, value in tags.items() if name not in derived}
        if result:
            game.tags["Result"] = result
        game.mark_as_record()
        while game.ply > shown and game.last_move:
            game.take_back()
        return game

    def _start(self, body: list[Token]) -> Position:
        entry, rules = self._entry, self.rules
        if text := entry.tags.get("FEN"):
            with blaming(entry.line_of("FEN"), "FEN"):
                return rules.notation.parse_position(text)
        # Where the first move is drawn by lot, the first stone moved tells who won the draw.
        start = rules.start()
        moves = (token.text for token in body if token.kind in PLAYED)
        mover = start.pieces.get("".join(squares_in(next(moves, ""))[:1]))
        side = mover.side if mover else None
        return replace(start, turn=side) if side and side in rules.openers else start
