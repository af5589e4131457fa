"""The sheet that shows how a player is getting on: ratings, results and weaknesses."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from emulator.app.actions import Action, Command, Practise
from emulator.app.buttons import close_button, tab_buttons
from emulator.app.components import Context, Dialog
from emulator.app.screen import (
    Block,
    Button,
    Buttons,
    Graph,
    GraphPoint,
    Paragraph,
    Sheet,
    Style,
    Table,
    TableRow,
)
from emulator.progress.lessons import taught_as
from emulator.progress.profile import Profile, RatingHistory
from emulator.progress.store import is_same_player
from firmware_sim.core.texts import Language, Text, plural
from firmware_sim.core.typed_text import printable
from firmware_sim.games import NAMES, full_title_of
from firmware_sim.teaching.weaknesses import weakness_title

_MOST_POINTS = 100
_MOST_WEAKNESSES = 3
_LONGEST_NAME = 30

PROGRESS = Text("Progress")
_TITLE = Text("Progress: {game}")
_PLAYER, _GAME, _NO_NAME = Text("Player"), Text("Game"), Text("No name")

_PLAY_RATING, _PUZZLE_RATING = Text("Rating for play"), Text("Rating for puzzles")
_NO_GAMES = Text("Finish a game against the computer, with no hint and no take-back, to get one.")
_NO_PUZZLES = Text("Try a puzzle to get one.")
_GAMES = plural("After {count} rated game.", "After {count} rated games.")
_PUZZLES = plural("After {count} puzzle.", "After {count} puzzles.")
_COURSE = Text("The line runs from {first:.0f} to {last:.0f}; the band is its uncertainty.")
_METHOD = Text("Ratings are by the Glicko method; ± is the 95% range.")
_ELO = Text("The levels' ratings are estimates in Elo.")
_OWN_SCALE = Text("The scale is this game's own, with level 1 at {rating}.")
_AUTO = Text("The level Auto would now play level {level}.")

_RESULTS = Text("Results by level")
_COLUMNS = Text("Level"), Text("Rating"), Text("Won"), Text("Drawn"), Text("Lost"), Text("Practice")

_WEAKNESSES = Text("What costs you most")
_NO_REVIEWS = Text("Review your games, and the commonest causes of your mistakes appear here.")
_WEAKNESS_COLUMNS = Text("Mistake"), Text("Times"), Text("Cost")
_COST = Text("The cost is in points of winning chance.")
_PRACTISE = Text("Practise these")


@dataclass(frozen=True)
class ShowProgress(Action):
    player: str
    game: str


class ProgressPage(Action, Enum):
    PLAY = auto()
    PUZZLES = auto()
    WEAKNESSES = auto()


_TABS = {
    ProgressPage.PLAY: Text("Games"),
    ProgressPage.PUZZLES: Text("Puzzles"),
    ProgressPage.WEAKNESSES: Text("Mistakes"),
}


class ProgressDialog(Dialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._player, self._game = context.player, context.device.view.game
        self._page = ProgressPage.PLAY

    def do(self, action: Action) -> bool:
        match action:
            case ShowProgress(player, game):
                self._player, self._game = player, game
            case ProgressPage():
                self._page = action
            case Practise():  # It goes on to the puzzles.
                self.context.close_sheets()
            case Command.PROGRESS:
                self.context.close_sheet()
        return isinstance(action, ShowProgress | ProgressPage) or action is Command.PROGRESS

    def sheet(self) -> Sheet:
        language = self.context.language
        profile = self.context.device.progress.profile(self._player, self._game)
        buttons = [close_button(language)]
        reasons = tuple(each.reason for each in profile.weaknesses[:_MOST_WEAKNESSES])
        is_present = is_same_player(self._player, self.context.player)
        if reasons and is_present and self._page is ProgressPage.WEAKNESSES:
            buttons.insert(0, Button(_PRACTISE(language), Practise(self._game, reasons)))
        return Sheet(
            f"progress: {self._page.name.lower()}",
            _TITLE(language, game=_game_title(self._game, language)),
            (*self._choices(), *self._blocks(profile)),
            tuple(buttons),
            tab_buttons(_TABS, self._page, language),
            default=Command.CLOSE_SHEET,
        )

    def _blocks(self, profile: Profile) -> Iterator[Block]:
        now, language = self.context.device.progress.now(), self.context.language
        match self._page:
            case ProgressPage.PLAY:
                yield from _rating(_PLAY_RATING, profile.play, now, _GAMES, _NO_GAMES, language)
                yield from _results(profile, language)
                scale = _ELO if profile.rules.ratings else _OWN_SCALE
                first = profile.rules.level_scale[0]
                yield Paragraph(f"{_METHOD(language)} {scale(language, rating=first)}", Style.NOTE)
            case ProgressPage.PUZZLES:
                history = profile.puzzles
                yield from _rating(_PUZZLE_RATING, history, now, _PUZZLES, _NO_PUZZLES, language)
                yield Paragraph(_METHOD(language), Style.NOTE)
            case ProgressPage.WEAKNESSES:
                yield from _weaknesses(profile, language)

    def _choices(self) -> Iterator[Block]:
        """The other players and games that have any progress."""
        context, store, language = self.context, self.context.device.progress, self.context.language
        others = (name for name in store.players() if not is_same_player(name, context.player))
        players = [
            Button(
                printable(name, _LONGEST_NAME) or _NO_NAME(language),
                ShowProgress(name, self._game),
                is_same_player(name, self._player),
            )
            for name in (context.player, *others)
        ]
        played = store.games_of(self._player) | {self._game, context.device.view.game}
        games = [
            Button(
                _game_title(name, language), ShowProgress(self._player, name), name == self._game
            )
            for name in NAMES
            if name in played
        ]
        for label, buttons in (_PLAYER, players), (_GAME, games):
            if len(buttons) > 1:
                yield Buttons(tuple(buttons), label(language))


def _game_title(name: str, language: Language) -> str:
    """A title that tells a game from its variants, which go by their names for `--game`."""
    title = full_title_of(name)(language)
    is_first = name == taught_as(name)
    return title if is_first else f"{title} ({name})"


def _rating(
    title: Text, history: RatingHistory, now: float, after: Text, unrated: Text, language: Language
) -> Iterator[Block]:
    if not history.count:
        yield from (Paragraph(title(language), Style.HEADING), Paragraph(unrated(language)))
        return
    rating = history.at(now)
    heading = f"{title(language)}: {rating.value:.0f} ± {rating.margin:.0f}"
    yield Paragraph(heading, Style.HEADING)
    shown = history.points[-_MOST_POINTS:]
    # The first, wide margins are cut off, or the line would look flat.
    values = [each.value for each in shown]
    low, high = max(0, min(values) - shown[-1].margin), max(values) + shown[-1].margin
    reach = round((high - low) / 2, -1)
    middle = max(reach, round((high + low) / 2, -1))  # So the scale never goes below zero.
    points = (
        GraphPoint(n / (len(shown) - 1), (each.value - middle) / reach, margin=each.margin / reach)
        for n, each in enumerate(shown)
    )
    course = _COURSE(language, first=shown[0].value, last=shown[-1].value)
    label = f"{after(language, count=history.count)} {course}"
    scale = tuple(f"{middle + step * reach:.0f}" for step in (-1, 0, 1))
    yield Graph(tuple(points), label=label, scale=scale)


def _results(profile: Profile, language: Language) -> Iterator[Block]:
    """A row for each level that has been played."""
    tally: dict[int, Counter[float | None]] = defaultdict(Counter)
    for game in profile.games.values():
        tally[game.level][None if game.practice else game.score] += 1
    if not tally:
        return
    cells = (
        (level, profile.rules.level_scale[level - 1], *(counts[key] for key in (1, 0.5, 0, None)))
        for level, counts in sorted(tally.items())
    )
    yield Paragraph(_RESULTS(language), Style.HEADING)
    rows = tuple(TableRow(tuple(map(str, row))) for row in cells)
    yield Table(rows, tuple(heading(language) for heading in _COLUMNS))
    yield Paragraph(_AUTO(language, level=profile.fitting_level), Style.NOTE)


def _weaknesses(profile: Profile, language: Language) -> Iterator[Block]:
    yield Paragraph(_WEAKNESSES(language), Style.HEADING)
    rows = tuple(
        TableRow((weakness_title(reason)(language), str(times), f"{loss:.0f}"))
        for reason, times, loss in profile.weaknesses[:_MOST_WEAKNESSES]
    )
    if rows:
        yield Table(rows, tuple(heading(language) for heading in _WEAKNESS_COLUMNS), (4, 1, 1))
    yield Paragraph(_COST(language), Style.NOTE) if rows else Paragraph(_NO_REVIEWS(language))
