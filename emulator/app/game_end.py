"""The banner at the end of a game, and the running score between the same players."""

from collections import Counter
from typing import NamedTuple

from emulator.app.captions.news import result_sentences
from emulator.app.components import Context
from emulator.app.panel import player_name
from emulator.app.rating_notes import result_note
from emulator.app.screen import Banner, Button
from emulator.device.view import View
from firmware_sim.core.board import Side
from firmware_sim.core.position import Position
from firmware_sim.core.texts import COLOURS, Text, plural, untranslated
from firmware_sim.machine.scene import Situation

_YOU_WIN, _WINS = Text("You win!"), Text("{name} wins!")
_WELL_PLAYED, _GAME_OVER = Text("Well played, {colour}!"), Text("Game over")
_COMPUTER_WINS, _DRAW = Text("The computer wins"), Text("A draw")
_YOU, _COMPUTER = Text("You"), Text("Computer")
_DRAWS = plural("{count} draw", "{count} draws")


class _Result(NamedTuple):
    start: Position
    """This very object tells the game from others, so that a second ending replaces the first."""
    game: str
    players: frozenset[Text]
    winner: Text | None


class GameEnd:
    """Notices when a game is played to its end. One that is opened or replayed gets no banner."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._seen = context.device.view
        self._results: list[_Result] = []
        self._is_announced = False

    def tick(self) -> None:
        seen, view = self._seen, self._context.device.view
        if view.attempt:
            return
        self._seen = view
        if view.history is seen.history:
            return
        if not view.outcome or _start(view) is not _start(seen):
            self._is_announced = False
        elif not seen.outcome and (view.position is seen.position or not view.is_paused):
            self._is_announced = True
            if not view.history.prelude:
                self._count(view)

    def dismiss(self) -> None:
        self._is_announced = False

    @property
    def is_shown(self) -> bool:
        situation = self._context.device.view.scene.situation
        return self._is_announced and situation is Situation.GAME_OVER

    def banner(self, buttons: tuple[Button, ...]) -> Banner | None:
        view, language = self._context.device.view, self._context.language
        outcome = view.history.original.outcome()
        if not (self.is_shown and outcome):
            return None
        winner = outcome.winner
        return Banner(
            self._title(winner)(language),
            " ".join(result_sentences(view)),
            self._score(),
            winner,
            celebrates=winner in view.human_sides,
            buttons=buttons,
            note=result_note(self._context),
        )

    def _title(self, winner: Side | None) -> Text:
        if winner is None:
            return _DRAW
        name = self._scorer(winner)
        if name == COLOURS[winner]:  # The sentence below the title says that this colour wins.
            has_people = self._context.device.view.human_sides
            return _WELL_PLAYED.given(colour=name) if has_people else _GAME_OVER
        return {_YOU: _YOU_WIN, _COMPUTER: _COMPUTER_WINS}.get(name) or _WINS.given(name=name)

    def _scorer(self, side: Side) -> Text:
        """Who gets a side's wins. It stays the same if colours or the computer's level change."""
        view = self._context.device.view
        if side not in view.human_sides:
            return _COMPUTER if view.human_sides else COLOURS[side]
        name = player_name(self._context, side)
        unnamed = _YOU if len(view.human_sides) == 1 else COLOURS[side]
        return unnamed if name == unnamed(self._context.language) else untranslated(name)

    def _count(self, view: View) -> None:
        winner = view.outcome.winner if view.outcome else None
        players = frozenset(map(self._scorer, view.rules.sides))
        result = _Result(_start(view), view.game, players, self._scorer(winner) if winner else None)
        self._results = [
            *(each for each in self._results if each.start is not result.start),
            result,
        ]

    def _score(self) -> str:
        """The wins of the last game's players against each other, since the program started."""
        view, language = self._context.device.view, self._context.language
        players = dict.fromkeys(map(self._scorer, view.history.original.rules.sides))
        wins = Counter(
            each.winner
            for each in self._results
            if each.game == view.game and each.players == players.keys()
        )
        parts = [f"{player(language)} {wins[player]}" for player in players]
        parts += [_DRAWS(language, count=wins[None])] * bool(wins[None])
        return " · ".join(parts) if wins else ""


def _start(view: View) -> Position:
    return view.history.original.positions[0]
