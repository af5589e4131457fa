"""What the menu offers, and what choosing it does."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from firmware_sim.core import refusals
from firmware_sim.core.options import Option, OptionValue, Switch
from firmware_sim.core.places import game_for_places
from firmware_sim.core.texts import LINE_LENGTH, Text, language_name, languages, untranslated
from firmware_sim.core.time_control import MINUTE, TimeControl
from firmware_sim.games import LISTINGS, rules_named
from firmware_sim.machine import texts
from firmware_sim.machine.clocks import USUAL_CONTROLS, takes_clocks
from firmware_sim.machine.effects import ListBoards
from firmware_sim.machine.events import Key
from firmware_sim.machine.modes.mode import Cue
from firmware_sim.machine.session import Session
from firmware_sim.machine.settings import CONTRASTS, LEVELS
from firmware_sim.teaching.problems import Course


class Question(NamedTuple):
    """One of the options that are chosen before a game begins."""

    game: str
    number: int


@dataclass(frozen=True, slots=True)
class Choice:
    """An entry of a topic's list. Choosing it leaves the menu, or leads to a question."""

    label: Text
    is_current: bool
    choose: Callable[[], Cue | Question]
    meaning: Text | None = None
    """An explanation to show in place of its topic's."""
    contrast: int | None = None


@dataclass(frozen=True, slots=True)
class Topic:
    """An entry of the menu, which either has a list of choices or acts at once."""

    name: str
    label: Text
    meaning: Text
    choices: Callable[[Session], Sequence[Choice]] = lambda session: ()
    act: Callable[[Session], Cue | Text] | None = None
    """What choosing it does. A `Text` is a refusal."""


def topics(session: Session) -> dict[str, Topic]:
    """The menu's entries by name. Scripts count key presses, so new ones go at the end."""
    if session.attempt:
        return {topic.name: topic for topic in _FOR_A_PROBLEM}
    # A switch may have decided the game that is played on from, and must then stay as it is.
    switches = map(_switch, () if session.game.prelude else session.rules.switches)
    offered = [*_FOR_THE_GAME, *switches, *_FOR_THE_DEVICE]
    offered += [_DRAW] * session.rules.has_draws
    offered += [_CLOCK] * takes_clocks(session.rules)
    offered += [_PLAY_ON] * session.game.has_fallen_flag
    offered += [FOR_PLACES] * bool(game_for_places(session.game))
    return {topic.name: topic for topic in (*offered, _BOARD, _PUZZLES, _LESSONS)}


def questions(game: str) -> list[Option | Topic]:
    """What the menu asks before a new game of this kind: its options, and perhaps the clock."""
    rules = rules_named(game)
    options = [option for option in rules.options if not isinstance(option, Switch)]
    return [*options, *[_CLOCK] * rules.asks_for_clock]


def answers(session: Session, question: Question) -> list[Choice]:
    """The list of answers to such a question."""
    option = questions(question.game)[question.number]
    go_on = partial(_ask_or_begin, session, Question(question.game, question.number + 1))
    if isinstance(option, Topic):
        choose = partial(session.choose_control, question.game)
        return _controls(session.chosen_control(question.game), choose, go_on)
    current = rules_named(question.game).with_options(session.settings.options).chosen[option.name]

    def answer(value: OptionValue) -> Cue | Question:
        session.choose_options({option.name: value})
        return go_on()

    return [
        Choice(label, value == current, partial(answer, value), option.meaning)
        for value, label in option.labels.items()
    ]


def change_setting(session: Session, name: str, value: Any) -> Cue:
    """Change one setting, and return whether that has changed whose turn it is, as a cue."""
    if name == "level":
        session.settings = replace(session.settings, is_auto=False)
    if value == getattr(session.settings, name):
        return Cue.START  # Confirming the number of players must not undo a SWAP.
    before = session.computer_to_move
    if name == "humans":
        session.seat_humans(value)
    else:
        session.settings = replace(session.settings, **{name: value})
    if name == "is_auto":
        session.follow_rating()
    return Cue.START if before == session.computer_to_move else Cue.TURN_CHANGED


def _ask_or_begin(session: Session, question: Question) -> Cue | Question:
    if question.number < len(questions(question.game)):
        return question
    session.new_game(rules_named(question.game).with_options(session.settings.options))
    return Cue.GAME_CHANGED


def _languages(session: Session) -> Sequence[Choice]:
    names = {code: untranslated(language_name(code)) for code in languages()}
    return _setting("language", names, session)


def _games(session: Session) -> list[Choice]:
    return [
        Choice(
            listing.title,
            session.rules.name in listing.names,
            partial(_ask_or_begin, session, Question(listing.names[0], 0)),
        )
        for listing in LISTINGS
    ]


def _setting(name: str, labels: Mapping[Any, Text], session: Session) -> list[Choice]:
    current = getattr(session.settings, name)
    return [
        Choice(label, value == current, partial(change_setting, session, name, value))
        for value, label in labels.items()
    ]


def _numbered(label: Text, numbers: Iterable[int]) -> dict[int, Text]:
    return {number: _NUMBERED.given(label=label, number=number) for number in numbers}


def _levels(session: Session) -> list[Choice]:
    levels = _setting("level", _numbered(_LEVEL, LEVELS), session)
    for index, rating in enumerate(session.rules.ratings):
        levels[index] = replace(levels[index], meaning=_RATING.given(rating=rating))
    is_auto = session.settings.is_auto
    auto = Choice(
        Text("Level Auto"), is_auto, partial(change_setting, session, "is_auto", True), _AUTO
    )
    return [*(replace(each, is_current=False) if is_auto else each for each in levels), auto]


def _players(session: Session) -> list[Choice]:
    return _setting("humans", _numbered(_PLAYERS, range(len(session.all_sides) + 1)), session)


def _contrasts(session: Session) -> list[Choice]:
    choices = _setting("contrast", _numbered(_CONTRAST, CONTRASTS), session)
    return [replace(each, contrast=n) for each, n in zip(choices, CONTRASTS, strict=True)]


def _controls(
    current: TimeControl | None,
    choose: Callable[[TimeControl | None], None],
    go_on: Callable[[], Cue | Question],
) -> list[Choice]:
    def answer(control: TimeControl | None) -> Cue | Question:
        choose(control)
        return go_on()

    return [
        Choice(_control_label(each), each == current, partial(answer, each), _CLOCK.meaning)
        for each in dict.fromkeys((None, *USUAL_CONTROLS, current))
    ]


def _control_label(control: TimeControl | None) -> Text:
    if control is None:
        return Text("Clock off")
    if control.increment or control.start % MINUTE:
        return untranslated(str(control)[:LINE_LENGTH])
    return Text("{minutes} min").given(minutes=control.start // MINUTE)


def _clocks(session: Session) -> list[Choice]:
    running = session.clocks.control if session.clocks else None
    return _controls(running, session.set_clocks, lambda: Cue.START)


def _play_on(session: Session) -> Cue:
    session.play_on_without_clocks()
    return Cue.GAME_CHANGED


def _play_for_places(session: Session) -> Cue:
    session.game = game_for_places(session.game) or session.game
    session.paused = session.amendable = False
    return Cue.GAME_CHANGED


def _switch(switch: Switch) -> Topic:
    def turn(session: Session, value: OptionValue) -> Cue:
        before = session.rules
        session.choose_options({switch.name: value})
        return Cue.START if session.rules is before else Cue.TURN_CHANGED

    def choices(session: Session) -> list[Choice]:
        return [
            Choice(label, value == session.rules.chosen[switch.name], partial(turn, session, value))
            for value, label in switch.labels.items()
        ]

    return Topic(switch.name, switch.title, switch.meaning, choices)


def _courses(session: Session, offered: Iterable[tuple[Course, bool]]) -> list[Choice]:
    return [
        Choice(course.title, is_current, partial(pose, session, course))
        for course, is_current in offered
    ]


def pose(session: Session, course: Course) -> Cue:
    """Leave the menu for the first problem of a course."""
    session.relayed_course = course
    return Cue.POSE


def _relay(key: Key, session: Session) -> Cue:
    session.relayed_key = key
    return Cue.START


def _list_boards(session: Session) -> Cue | Text:
    if not session.host.lists_boards():
        return Text("a board is connected in the window, or with --board")
    session.effects.append(ListBoards())
    return Cue.START


def _resign(session: Session) -> Cue | Text:
    if session.game.outcome():
        return refusals.GAME_OVER
    session.resign()
    return Cue.GAME_CHANGED


def _offer_draw(session: Session) -> Cue | Text:
    if session.game.outcome():
        return refusals.GAME_OVER
    return Cue.DRAW_OFFERED if session.human_sides else texts.NOBODY_TO_OFFER


_NUMBERED = Text("{label} {number}")
_LEVEL, _PLAYERS = Text("Level"), Text("Players")
_CONTRAST = Text("Contrast")
_AUTO = Text("The level follows your rating, so that you win about half of your games.")
_RATING = Text("This level plays at an estimated {rating} Elo.")

NEW_GAME = Topic(
    "new game",
    Text("New Game"),
    Text("Start a new game."),
    _games,
)
_FOR_THE_GAME = (
    NEW_GAME,
    Topic(
        "level",
        _LEVEL,
        Text("The computer's strength, from 1 to 10."),
        _levels,
    ),
    Topic(
        "players",
        _PLAYERS,
        Text("How many people play; with 0 the computer plays itself."),
        _players,
    ),
    Topic(
        "swap",
        Text("Swap"),
        Text("The computer takes over your side."),
        act=partial(_relay, Key.SWAP),
    ),
    Topic(
        "hint",
        Text("Hint"),
        Text("Show a good move."),
        act=partial(_relay, Key.HINT),
    ),
    Topic(
        "legal",
        Text("Legal moves"),
        Text("Show the next legal move."),
        act=partial(_relay, Key.LEGAL),
    ),
    Topic(
        "cancel",
        Text("Cancel move"),
        Text("Cancel the unfinished move."),
        act=partial(_relay, Key.ESC),
    ),
    Topic(
        "resign",
        Text("Resign"),
        Text("Give up this game."),
        act=_resign,
    ),
    Topic(
        "set-up",
        Text("Set-up"),
        Text("Set up a position of your own."),
        act=lambda session: texts.SIDE_HAS_LEFT if session.game.prelude else Cue.SET_UP,
    ),
)
_FOR_THE_DEVICE = (
    Topic(
        "sound",
        Text("Sound"),
        Text("Sound on or off."),
        partial(
            _setting,
            "sound",
            {True: Text("Sound on"), False: Text("Sound off")},
        ),
    ),
    Topic(
        "contrast",
        _CONTRAST,
        Text("The display's contrast."),
        _contrasts,
    ),
    Topic(
        "turned",
        Text("Turn board"),
        Text("Turn the board round."),
        partial(_setting, "turned", {False: Text("Normal"), True: Text("Turned")}),
    ),
    Topic(
        "language",
        Text("Language"),
        Text("The language of the display and the captions."),
        _languages,
    ),
)
_DRAW = Topic(
    "draw",
    Text("Offer draw"),
    Text("Offer a draw."),
    act=_offer_draw,
)
_CLOCK = Topic(
    "clock",
    Text("Clock"),
    Text("Each side's minutes for the game; 5+3 adds three seconds for every move."),
    _clocks,
)
_PLAY_ON = Topic(
    "play on",
    Text("Play on"),
    Text("Go on with this game, without clocks."),
    act=_play_on,
)
_BOARD = Topic("board", Text("Board"), Text("Connect a physical board."), act=_list_boards)
FOR_PLACES = Topic(
    "places",
    Text("For places"),
    Text("The others play on for the places."),
    act=_play_for_places,
)
_PUZZLES = Topic(
    "puzzles",
    Text("Puzzles"),
    Text("Solve puzzles. Your game waits meanwhile."),
    lambda session: _courses(session, session.host.puzzles(session.rules)),
)
_LESSONS = Topic(
    "lessons",
    Text("Lessons"),
    Text("Make each kind of move once. Your game waits meanwhile."),
    lambda session: _courses(session, session.host.lessons(session.rules)),
)
NEXT_PROBLEM = Topic(
    "next",
    Text("Next one"),
    Text("Go on to the next one."),
    act=lambda session: Cue.NEXT_PROBLEM,
)
_FOR_A_PROBLEM = (
    NEXT_PROBLEM,
    Topic(
        "back",
        Text("Back to game"),
        Text("Go back to your game."),
        act=lambda session: Cue.BACK_TO_GAME,
    ),
    *(topic for topic in _FOR_THE_GAME if topic.name in ("hint", "legal", "cancel")),
    *_FOR_THE_DEVICE,
)
