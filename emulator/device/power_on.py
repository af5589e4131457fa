"""Switching on: a remembered state or a fresh one, with the caller's options on top."""

import operator
import secrets
from dataclasses import dataclass

from emulator.device import memory_format
from emulator.device.memory_format import Preferences
from emulator.locale import LANGUAGES
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.game import Game
from firmware_sim.core.position import Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Language, Text
from firmware_sim.games import FIRST_GAME, recognised_position, rules_named
from firmware_sim.machine.clocks import checked_control
from firmware_sim.machine.firmware import Firmware
from firmware_sim.machine.saving import restore
from firmware_sim.machine.scorecard import Scorecard
from firmware_sim.machine.session import Session
from firmware_sim.machine.settings import Settings, checked_level

_WRONG_HUMANS = Text("{game} has {sides} sides, so humans must be from 0 to {sides}, not {found!r}")

_WRONG_LANGUAGE = Text("the language must be one of {codes}, not {found!r}")


@dataclass(frozen=True, slots=True)
class PowerOnOptions:
    """What a caller asks for at power-on. None leaves a value as it is remembered."""

    game: str | None = None
    position: str | None = None
    level: int | None = None
    humans: int | None = None
    seed: int | None = None
    language: str | None = None
    clock: str | None = None
    first_language: str | None = None
    """The language of a device that remembers nothing, unless `language` is given."""


def recalled(state: str) -> tuple[Firmware, Preferences]:
    """The firmware and the preferences that the text of a memory file holds."""
    snapshot, preferences = memory_format.decode(state)
    return restore(snapshot), preferences


def power_on(options: PowerOnOptions, remembered: Firmware | None, record: Game | None) -> Firmware:
    """The firmware with the options applied.

    A bad option raises `MalformedError` before any effect has reached the hardware or a file.
    """
    firmware = remembered or _fresh()
    session = firmware.session
    if options.seed is not None:
        session.seed, session.seed_is_fixed = operator.index(options.seed), True
    if options.level is not None:
        firmware.change_setting("level", checked_level(options.level))
    if options.level is not None or options.seed is not None:
        firmware.think_afresh()
    language = options.language
    if language is None and remembered is None:
        language = options.first_language
    if language is not None:
        firmware.change_setting("language", _checked_language(language))

    named = None if options.game is None else rules_named(options.game)
    if record:
        firmware.replace_game(record, paused=True)
    elif options.position is not None:
        rules, start = _read_position(options.position, named)
        game = Game(rules.with_switches(session.settings.options), start)
        firmware.replace_game(game, paused=False)
    elif named and named.name != session.rules.name:
        firmware.new_game(named.with_switches(session.settings.options))

    if options.clock is not None:
        firmware.set_clocks(checked_control(options.clock, session.rules))
    if options.humans is not None:
        firmware.change_setting("humans", _checked_humans(options.humans, session))
        if record:
            firmware.pause()
    return firmware


def _read_position(text: str, rules: Rules | None) -> tuple[Rules, Position]:
    return (rules, rules.notation.parse_position(text)) if rules else recognised_position(text)


def _fresh() -> Firmware:
    rules, seed = rules_named(FIRST_GAME), secrets.randbits(32)
    session = Session(Game(rules, rules.drawn_start(seed)), Settings(), seed, seed_is_fixed=False)
    session.seat_humans(session.settings.humans)
    session.scorecard = Scorecard()
    return Firmware(session)


def _checked_language(language: str) -> Language:
    if language.lower() not in LANGUAGES:
        raise MalformedError(_WRONG_LANGUAGE.given(codes=", ".join(LANGUAGES), found=language))
    return language.lower()


def _checked_humans(humans: int, session: Session) -> int:
    sides = len(session.all_sides)
    if humans not in range(sides + 1):
        raise MalformedError(
            _WRONG_HUMANS.given(game=session.rules.name, sides=sides, found=humans)
        )
    return int(humans)
