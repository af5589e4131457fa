"""The choices of the start sheet. Each is the plan that it would lead to."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from random import Random
from typing import NamedTuple

from emulator.device.view import View
from firmware_sim.core.game import Game
from firmware_sim.core.position import Pieces
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text, plural
from firmware_sim.games import LISTINGS, listing_of, rules_named
from firmware_sim.machine.clocks import USUAL_CONTROLS, takes_clocks
from firmware_sim.machine.settings import Plan

_SIDES = plural("{count} side", "{count} sides")
_NO_CLOCK = Text("Off")
_PIECES_IN_PICTURE = 10


class Family(NamedTuple):
    """Games of one title, which differ in their number of sides."""

    title: Text
    members: tuple[Rules, ...]
    picture: Pieces


@cache
def families() -> tuple[Family, ...]:
    """The device's first game, then the others as ▲ reaches them."""
    by_title: dict[Text, list[Rules]] = {}
    for listing in (LISTINGS[0], *reversed(LISTINGS[1:])):
        rules = rules_named(listing.names[0])
        by_title.setdefault(rules.look.title or listing.title, []).insert(0, rules)
    return tuple(Family(title, (*each,), _picture(each[-1])) for title, each in by_title.items())


def family_of(plan: Plan) -> Family:
    first = listing_of(plan.rules.name).names[0]
    return next(each for each in families() if any(rules.name == first for rules in each.members))


def present_plan(view: View) -> Plan:
    """The same again."""
    like = Plan(view.history.original.rules, frozenset(view.human_sides), view.settings.level)
    return for_game(like, rules_named(view.game), view)


def for_game(plan: Plan, rules: Rules, view: View) -> Plan:
    """With as many people as before, and the options and the clock last chosen for this game."""
    keeps_seats = rules.sides == plan.rules.sides
    humans = plan.humans if keeps_seats else frozenset(rules.sides[: len(plan.humans)])
    clock = view.settings.clocks.get(listing_of(rules.name).names[0])
    chosen = rules.with_options(view.settings.options)
    return Plan(chosen, humans, plan.level, clock if takes_clocks(rules) else None)


def variants(plan: Plan, view: View) -> Iterator[tuple[Text, Plan, bool]]:
    """Each with its label, and whether it is the chosen one."""
    rules, members = plan.rules, family_of(plan).members
    for other in members if len(members) > 1 else ():
        label = _SIDES.given(count=len(other.sides))
        yield label, for_game(plan, other, view), other.name == rules.name
    for option in (each for each in rules.options if each not in rules.switches):
        for value, label in option.labels.items():
            changed = replace(plan, rules=rules.with_options({option.name: value}))
            yield label, changed, rules.chosen[option.name] == value


def clocks(plan: Plan) -> Iterator[tuple[Text | str, Plan, bool]]:
    for control in dict.fromkeys((None, *USUAL_CONTROLS, plan.clock)):
        label = str(control).removesuffix("+0") if control else _NO_CLOCK
        yield label, replace(plan, clock=control), control == plan.clock


def _picture(rules: Rules) -> Pieces:
    """The start, played on a little where it is nearly empty."""
    game, chance = Game(rules, rules.start()), Random(4)
    while max(len(game.position.pieces), game.ply) < _PIECES_IN_PICTURE and game.can_move():
        game.play(chance.choice(list(rules.legal_moves(game.position))))
    return game.position.pieces
