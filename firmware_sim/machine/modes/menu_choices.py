"""The lists in the menu, and what choosing an entry of one does."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from firmware_sim.core.options import Option, OptionValue, Switch
from firmware_sim.core.texts import LINE_LENGTH, Text, language_name, languages, untranslated
from firmware_sim.core.time_control import MINUTE, TimeControl
from firmware_sim.games import LISTINGS, rules_named
from firmware_sim.machine.clocks import USUAL_CONTROLS
from firmware_sim.machine.modes.mode import Cue
from firmware_sim.machine.session import Session
from firmware_sim.machine.settings import CONTRASTS, LEVELS
from firmware_sim.teaching.problems import Course

_NUMBERED = Text("{label} {number}")
LEVEL, PLAYERS = Text("Level"), Text("Players")
CONTRAST = Text("Contrast")
_AUTO = Text("The level follows your rating, so that you win about half of your games.")
_RATING = Text("This level plays at an estimated {rating} Elo.")
CLOCK_MEANING = Text("Each side's minutes for the game; 5+3 adds three seconds for every move.")


class Question(NamedTuple):
    """One of the options that are chosen before a game begins."""

    game: str
    number: int


@dataclass(frozen=True, slots=True)
class MenuChoice:
    """An entry of a topic's list. Choosing it leaves the menu, or leads to a question."""

    label: Text
    is_current: bool
    choose: Callable[[], Cue | Question]
    meaning: Text | None = None
    """An explanation to show in place of its topic's."""
    contrast: int | None = None


def questions(game: str) -> list[Option | None]:
    """What the menu asks before a new game of this kind: its options, then None for a clock."""
    rules = rules_named(game)
    options = [option for option in rules.options if not isinstance(option, Switch)]
    return [*options, *[None] * rules.asks_for_clock]


def answers(session: Session, question: Question) -> list[MenuChoice]:
    """The list of answers to such a question."""
    option = questions(question.game)[question.number]
    go_on = partial(_ask_or_begin, session, Question(question.game, question.number + 1))
    if option is None:
        choose = partial(session.choose_control, question.game)
        return _controls(session.chosen_control(question.game), choose, go_on)
    current = rules_named(question.game).with_options(session.settings.options).chosen[option.name]

    def answer(value: OptionValue) -> Cue | Question:
        session.choose_options({option.name: value})
        return go_on()

    return [
        MenuChoice(label, value == current, partial(answer, value), option.meaning)
        for value, label in option.labels.items()
    ]


def _ask_or_begin(session: Session, question: Question) -> Cue | Question:
    if question.number < len(questions(question.game)):
        return question
    session.new_game(rules_named(question.game).with_options(session.settings.options))
    return Cue.GAME_CHANGED


def game_choices(session: Session) -> list[MenuChoice]:
    return [
        MenuChoice(
            listing.title,
            session.rules.name in listing.names,
            partial(_ask_or_begin, session, Question(listing.names[0], 0)),
        )
        for listing in LISTINGS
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


def setting_choices(name: str, labels: Mapping[Any, Text], session: Session) -> list[MenuChoice]:
    current = getattr(session.settings, name)
    return [
        MenuChoice(label, value == current, partial(change_setting, session, name, value))
        for value, label in labels.items()
    ]


def language_choices(session: Session) -> Sequence[MenuChoice]:
    names = {code: untranslated(language_name(code)) for code in languages()}
    return setting_choices("language", names, session)


def level_choices(session: Session) -> list[MenuChoice]:
    levels = setting_choices("level", _numbered(LEVEL, LEVELS), session)
    for index, rating in enumerate(session.rules.ratings):
        levels[index] = replace(levels[index], meaning=_RATING.given(rating=rating))
    is_auto = session.settings.is_auto
    auto = MenuChoice(
        Text("Level Auto"), is_auto, partial(change_setting, session, "is_auto", True), _AUTO
    )
    return [*(replace(each, is_current=False) if is_auto else each for each in levels), auto]


def player_choices(session: Session) -> list[MenuChoice]:
    return setting_choices("humans", _numbered(PLAYERS, range(len(session.all_sides) + 1)), session)


def contrast_choices(session: Session) -> list[MenuChoice]:
    choices = setting_choices("contrast", _numbered(CONTRAST, CONTRASTS), session)
    return [replace(each, contrast=n) for each, n in zip(choices, CONTRASTS, strict=True)]


def _numbered(label: Text, numbers: Iterable[int]) -> dict[int, Text]:
    return {number: _NUMBERED.given(label=label, number=number) for number in numbers}


def clock_choices(session: Session) -> list[MenuChoice]:
    running = session.clocks.control if session.clocks else None
    return _controls(running, session.set_clocks, lambda: Cue.START)


def _controls(
    current: TimeControl | None,
    choose: Callable[[TimeControl | None], None],
    go_on: Callable[[], Cue | Question],
) -> list[MenuChoice]:
    def answer(control: TimeControl | None) -> Cue | Question:
        choose(control)
        return go_on()

    return [
        MenuChoice(_control_label(each), each == current, partial(answer, each), CLOCK_MEANING)
        for each in dict.fromkeys((None, *USUAL_CONTROLS, current))
    ]


def _control_label(control: TimeControl | None) -> Text:
    if control is None:
        return Text("Clock off")
    if control.increment or control.start % MINUTE:
        return untranslated(str(control)[:LINE_LENGTH])
    return Text("{minutes} min").given(minutes=control.start // MINUTE)


def course_choices(session: Session, offered: Iterable[tuple[Course, bool]]) -> list[MenuChoice]:
    return [
        MenuChoice(course.title, is_current, partial(pose, session, course))
        for course, is_current in offered
    ]


def pose(session: Session, course: Course) -> Cue:
    """Leave the menu for the first problem of a course."""
    session.relayed_course = course
    return Cue.POSE
