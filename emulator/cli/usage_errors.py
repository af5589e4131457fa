"""click's errors in German."""

import click

from emulator.cli.messages import worded
from firmware_sim.core.texts import Text

_GERMAN = {
    "No such option {name!r}.": "Die Option {name!r} gibt es nicht.",
    "No such command {name!r}.": "Den Befehl {name!r} gibt es nicht.",
    "Did you mean {possibility}?": "Meintest du {possibility}?",
    "(Did you mean one of: {possibilities}?)": "Ähnlich sind {possibilities}.",
    "Option {name!r} does not take a value.": "Die Option {name!r} nimmt keinen Wert.",
    "Option {name!r} requires an argument.": "Die Option {name!r} braucht einen Wert.",
    "Option {name!r} requires {nargs} arguments.": "Die Option {name!r} braucht {nargs} Werte.",
    "Missing argument": "Es fehlt das Argument",
    "Missing command.": "Es fehlt der Befehl.",
    "Choose from:\n\t{choices}": "Zur Wahl stehen:\n\t{choices}",
    "Got unexpected extra argument ({args})": "Ein Argument ist zu viel ({args})",
    "Got unexpected extra arguments ({args})": "Mehrere Argumente sind zu viel ({args})",
    "Invalid value for {param_hint}: {message}": "Falscher Wert für {param_hint}: {message}",
    "{value!r} is not one of {choices}.": "{value!r} gibt es nicht, nur {choices}.",
    "{value!r} is not a valid {number_type}.": "{value!r} ist hier keine gültige Zahl.",
    "{value} is not in the range {range}.": "{value} liegt nicht im Bereich {range}.",
    "{name} {filename!r} does not exist.": "Die Datei {filename!r} gibt es nicht.",
    "{name} {filename!r} is a directory.": "{filename!r} ist ein Ordner.",
    "{name} {filename!r} is not readable.": "Die Datei {filename!r} ist nicht lesbar.",
    # As click 8.2 words them.
    "No such option: {name}": "Die Option {name} gibt es nicht.",
    "(Possible options: {possibilities})": "Ähnlich sind {possibilities}.",
}


def translate_click() -> None:
    """In place of gettext, which would heed only the locale, and needs a compiled catalogue."""
    for module in (click.core, click.exceptions, click.parser, click.types):
        vars(module).update(_=_translated, ngettext=_counted)


def _translated(english: str) -> str:
    if english not in _GERMAN:
        return english
    return worded(Text("{english}", "{german}").given(english=english, german=_GERMAN[english]))


def _counted(singular: str, plural: str, count: int) -> str:
    return _translated(singular if count == 1 else plural)
