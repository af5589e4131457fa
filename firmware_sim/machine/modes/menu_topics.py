"""The topics of the menu, in their order, and what those without a list do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from firmware_sim.core import refusals
from firmware_sim.core.options import OptionValue, Switch
from firmware_sim.core.places import game_for_places
from firmware_sim.core.texts import Text
from firmware_sim.machine import texts
from firmware_sim.machine.clocks import takes_clocks
from firmware_sim.machine.effects import ListBoards
from firmware_sim.machine.events import Key
from firmware_sim.machine.modes.menu_choices import (
    CLOCK_MEANING,
    CONTRAST,
    LEVEL,
    PLAYERS,
    MenuChoice,
    clock_choices,
    contrast_choices,
    course_choices,
    game_choices,
    language_choices,
    level_choices,
    player_choices,
    setting_choices,
)
from firmware_sim.machine.modes.mode import Cue
from firmware_sim.machine.session import Session


@dataclass(frozen=True, slots=True)
class Topic:
    """An entry of the menu, which either has a list of choices or acts at once."""

    name: str
    label: Text
    meaning: Text
    choices: Callable[[Session], Sequence[MenuChoice]] = lambda session: ()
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

    def choices(session: Session) -> list[MenuChoice]:
        return [
            MenuChoice(
                label, value == session.rules.chosen[switch.name], partial(turn, session, value)
            )
            for value, label in switch.labels.items()
        ]

    return Topic(switch.name, switch.title, switch.meaning, choices)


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


NEW_GAME = Topic("new game", Text("New Game"), Text("Start a new game."), game_choices)
_FOR_THE_GAME = (
    NEW_GAME,
    Topic("level", LEVEL, Text("The computer's strength, from 1 to 10."), level_choices),
    Topic(
        "players",
        PLAYERS,
        Text("How many people play; with 0 the computer plays itself."),
        player_choices,
    ),
    Topic(
        "swap",
        Text("Swap"),
        Text("The computer takes over your side."),
        act=partial(_relay, Key.SWAP),
    ),
    Topic("hint", Text("Hint"), Text("Show a good move."), act=partial(_relay, Key.HINT)),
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
    Topic("resign", Text("Resign"), Text("Give up this game."), act=_resign),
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
        partial(setting_choices, "sound", {True: Text("Sound on"), False: Text("Sound off")}),
    ),
    Topic("contrast", CONTRAST, Text("The display's contrast."), contrast_choices),
    Topic(
        "turned",
        Text("Turn board"),
        Text("Turn the board round."),
        partial(setting_choices, "turned", {False: Text("Normal"), True: Text("Turned")}),
    ),
    Topic(
        "language",
        Text("Language"),
        Text("The language of the display and the captions."),
        language_choices,
    ),
)
_DRAW = Topic("draw", Text("Offer draw"), Text("Offer a draw."), act=_offer_draw)
_CLOCK = Topic("clock", Text("Clock"), CLOCK_MEANING, clock_choices)
_PLAY_ON = Topic(
    "play on", Text("Play on"), Text("Go on with this game, without clocks."), act=_play_on
)
_BOARD = Topic("board", Text("Board"), Text("Connect a physical board."), act=_list_boards)
FOR_PLACES = Topic(
    "places", Text("For places"), Text("The others play on for the places."), act=_play_for_places
)
_PUZZLES = Topic(
    "puzzles",
    Text("Puzzles"),
    Text("Solve puzzles. Your game waits meanwhile."),
    lambda session: course_choices(session, session.host.puzzles(session.rules)),
)
_LESSONS = Topic(
    "lessons",
    Text("Lessons"),
    Text("Make each kind of move once. Your game waits meanwhile."),
    lambda session: course_choices(session, session.host.lessons(session.rules)),
)
NEXT_PROBLEM = Topic(
    "next", Text("Next one"), Text("Go on to the next one."), act=lambda session: Cue.NEXT_PROBLEM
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
