"""The start sheet, on which a game, its players, the level and the clock are chosen."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import NamedTuple

from emulator.app.actions import Action, Command, Edit
from emulator.app.board_view import seat_at_bottom, style_of
from emulator.app.buttons import cancel_button
from emulator.app.components import Context, Dialog
from emulator.app.screen import (
    Block,
    BoardView,
    Button,
    Buttons,
    Card,
    Cards,
    Paragraph,
    Sheet,
    Style,
    TextField,
)
from emulator.app.sheets.help import HelpDialog
from emulator.device.view import View
from firmware_sim.core.board import Side
from firmware_sim.core.game import Game
from firmware_sim.core.position import Pieces
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import COLOURS, Text, in_context
from firmware_sim.core.time_control import SECOND, TimeControl
from firmware_sim.core.typed_text import printable
from firmware_sim.games import LISTINGS, listing_of, rules_named
from firmware_sim.machine.clocks import USUAL_CONTROLS, takes_clocks
from firmware_sim.machine.settings import LEVELS, Plan

_PIECES_IN_PICTURE = 10
_LONGEST_NAME = 30

_TITLE = Text("New game")
_SIDES, _PLAYERS, _LEVEL = Text("Sides"), Text("Players"), Text("Level")
_PERSON, _COMPUTER = Text("{colour}: person"), Text("{colour}: computer")
_NAME, _NAME_FOR, _OPTIONAL = Text("Your name"), Text("Name for {colour}"), Text("optional")
_RATING = Text("about {rating} Elo")
_EASY_TO_HARD = Text("1 is for a first game, 10 the strongest")
_AUTO, _FOLLOWS = Text("Auto"), Text("follows your rating: now level {level}")
_CLOCK, _NO_CLOCK = Text("Minutes"), Text("No clock")
_INCREMENT = Text("and {seconds:g} seconds more for each move")
_NOT_ON_BOARD = Text("Not on your board")
_ON_SCREEN = Text("Your board cannot hold this game, so it will be played on the screen.")
_RULES, _START = Text("Rules"), in_context("begin a game", "Start")


@dataclass(frozen=True)
class ChoosePlan(Action):
    plan: Plan


@dataclass(frozen=True)
class ToggleSeat(Action):
    """Gives a side to a person if the computer has it, and the other way round."""

    side: Side


@dataclass(frozen=True)
class StartGame(Action):
    pass


class Family(NamedTuple):
    """Games of one title, which differ only in their number of sides."""

    title: Text
    members: tuple[Rules, ...]
    picture: Pieces


class NewGameDialog(Dialog):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._plan = same_again(context.device.view)
        self._people = len(self._plan.humans)
        """How many want to play, even while a game with fewer sides is chosen."""
        self._names = dict(enumerate(context.preferences.names))

    def do(self, action: Action) -> bool:
        match action:
            case ChoosePlan(plan):
                self._plan = plan
            case ToggleSeat(side):
                self._plan = replace(self._plan, humans=self._plan.humans ^ {side})
                self._people = len(self._plan.humans)
            case Edit(seat, name):
                self._names[int(seat)] = name[:_LONGEST_NAME]
            case Command.HELP:
                self.context.open(HelpDialog(self.context, self._plan.rules), on_top=True)
            case StartGame():
                self._start()
            case _:
                return False
        return True

    def sheet(self) -> Sheet:
        language, wording = self.context.language, self._plan.rules.wording
        about = " ".join(text(language) for text in (wording.aim, wording.variant) if text)
        unfit = [Paragraph(_ON_SCREEN(language), Style.WARNING)] * self._is_unfit(self._plan.rules)
        blocks = (self._cards(), Paragraph(about), *unfit, *self._variants(), *self._players())
        buttons = (
            Button(_RULES(language), Command.HELP),
            cancel_button(language),
            Button(_START(language), StartGame(), is_selected=True),
        )
        blocks += (*self._level(), *self._clock())
        return Sheet("new game", _TITLE(language), blocks, buttons, default=StartGame())

    def _start(self) -> None:
        context, plan = self.context, self._plan
        seats = range(max(self._names, default=-1) + 1)
        names = (" ".join(printable(self._names.get(seat, "")).split()) for seat in seats)
        context.close_sheets()
        context.back_to_game()
        context.prefer(names=tuple(names))
        context.device.begin(plan)
        if self._is_unfit(plan.rules):
            context.board.set_aside()
        seat_at_bottom(context, next(iter(context.device.view.human_sides), plan.rules.sides[0]))

    def _is_unfit(self, rules: Rules) -> bool:
        """Whether a physical board is in use that cannot hold this game."""
        sensing = self.context.board.sensing
        return sensing is not None and not sensing.can_play(rules)

    def _cards(self) -> Cards:
        language, chosen = self.context.language, _family_of(self._plan.rules)

        def card(family: Family) -> Card:
            roomy = (rules for rules in family.members if len(rules.sides) >= self._people)
            plan = (
                self._plan if family is chosen else self._plan_for(next(roomy, family.members[-1]))
            )
            picture = BoardView(style_of(family.members[-1], language), family.picture)
            note = _NOT_ON_BOARD(language) * self._is_unfit(plan.rules)
            return Card(picture, family.title(language), note, ChoosePlan(plan), family is chosen)

        return Cards(tuple(map(card, _families())))

    def _variants(self) -> Iterator[Block]:
        plan, rules, language = self._plan, self._plan.rules, self.context.language
        members = _family_of(rules).members
        if len(members) > 1:
            plans = ((str(len(each.sides)), self._plan_for(each)) for each in members)
            yield self._choice(_SIDES, plans)
        for option in (each for each in rules.options if each not in rules.switches):
            names = {value: text(language) for value, text in option.value_names.items()}
            plans = (
                (
                    names.get(value, str(value)),
                    replace(plan, rules=rules.with_options({option.name: value})),
                )
                for value in option.labels
            )
            yield self._choice(option.title, plans)

    def _players(self) -> Iterator[Block]:
        plan, language = self._plan, self.context.language
        seats = (
            Button(
                (_PERSON if side in plan.humans else _COMPUTER)(language, colour=COLOURS[side]),
                ToggleSeat(side),
                side in plan.humans,
                side=side,
            )
            for side in plan.rules.sides
        )
        yield Buttons(tuple(seats), _PLAYERS(language))
        people = [side for side in plan.rules.sides if side in plan.humans]
        for seat, side in enumerate(people):
            label = (
                _NAME(language) if len(people) == 1 else _NAME_FOR(language, colour=COLOURS[side])
            )
            yield TextField(str(seat), self._names.get(seat, ""), label, _OPTIONAL(language))

    def _level(self) -> Iterator[Block]:
        plan, ratings = self._plan, self._plan.rules.ratings
        if len(plan.humans) == len(plan.rules.sides):
            return
        note = _RATING.given(rating=ratings[plan.level - 1]) if ratings else _EASY_TO_HARD
        if plan.is_auto:
            profile = self.context.device.progress.profile(self._names.get(0, ""), plan.rules.name)
            note = _FOLLOWS.given(level=profile.fitting_level)
        plans = [(str(level), replace(plan, level=level, is_auto=False)) for level in LEVELS]
        auto = _AUTO(self.context.language), replace(plan, is_auto=True)
        yield self._choice(_LEVEL, (*plans, auto), note)

    def _clock(self) -> Iterator[Block]:
        plan, language = self._plan, self.context.language

        def label(control: TimeControl | None) -> str:
            return str(control).removesuffix("+0") if control else _NO_CLOCK(language)

        if takes_clocks(plan.rules):
            controls = dict.fromkeys((None, *USUAL_CONTROLS, plan.clock))
            increment = plan.clock.increment if plan.clock else 0
            note = _INCREMENT.given(seconds=increment / SECOND) if increment else None
            yield self._choice(_CLOCK, ((label(c), replace(plan, clock=c)) for c in controls), note)

    def _choice(
        self, label: Text, plans: Iterable[tuple[str, Plan]], note: Text | None = None
    ) -> Buttons:
        """A row of buttons, each with the plan that it leads to."""
        language = self.context.language
        buttons = (Button(name, ChoosePlan(plan), plan == self._plan) for name, plan in plans)
        return Buttons(tuple(buttons), label(language), note(language) if note else "")

    def _plan_for(self, rules: Rules) -> Plan:
        """The present plan for another game, with as many of the people as it has room for."""
        plan = self._plan
        if rules.name == plan.rules.name:
            return plan
        keeps_seats = rules.sides == plan.rules.sides and len(plan.humans) == self._people
        humans = plan.humans if keeps_seats else frozenset(rules.sides[: self._people])
        return _as_last_chosen(replace(plan, rules=rules, humans=humans), self.context.device.view)


def same_again(view: View) -> Plan:
    """The plan for another game like the present one."""
    rules, humans, settings = rules_named(view.game), frozenset(view.human_sides), view.settings
    return _as_last_chosen(Plan(rules, humans, settings.level, is_auto=settings.is_auto), view)


def _as_last_chosen(plan: Plan, view: View) -> Plan:
    """The plan with the options and the clock that were last chosen for its game."""
    rules = plan.rules.with_options(view.settings.options)
    clock = view.settings.clocks.get(listing_of(rules.name).names[0])
    return replace(plan, rules=rules, clock=clock if takes_clocks(rules) else None)


@cache
def _families() -> tuple[Family, ...]:
    """The device's first game, then the others in the order in which ▲ reaches them."""
    by_title: dict[Text, list[Rules]] = {}
    for listing in (LISTINGS[0], *reversed(LISTINGS[1:])):
        rules = rules_named(listing.names[0])
        by_title.setdefault(rules.look.title or listing.title, []).insert(0, rules)
    return tuple(Family(title, (*each,), _picture(each[-1])) for title, each in by_title.items())


def _family_of(rules: Rules) -> Family:
    first = listing_of(rules.name).names[0]
    return next(each for each in _families() if any(rules.name == first for rules in each.members))


def _picture(rules: Rules) -> Pieces:
    """The start position, played on a little where it is nearly empty."""
    game, chance = Game(rules, rules.start()), Random(4)
    while max(len(game.position.pieces), game.ply) < _PIECES_IN_PICTURE and game.can_move():
        game.play(chance.choice(list(rules.legal_moves(game.position))))
    return game.position.pieces
