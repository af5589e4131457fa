"""click's error messages in the user's language."""

import click

from emulator.cli.messages import present_language
from firmware_sim.core.texts import Text

_MESSAGES = {
    Text("No such option {name!r}."),
    Text("No such command {name!r}."),
    Text("Did you mean {possibility}?"),
    Text("(Did you mean one of: {possibilities}?)"),
    Text("Option {name!r} does not take a value."),
    Text("Option {name!r} requires an argument."),
    Text("Option {name!r} requires {nargs} arguments."),
    Text("Missing argument"),
    Text("Missing command."),
    Text("Choose from:\n\t{choices}"),
    Text("Got unexpected extra argument ({args})"),
    Text("Got unexpected extra arguments ({args})"),
    Text("Invalid value for {param_hint}: {message}"),
    Text("{value!r} is not one of {choices}."),
    Text("{value!r} is not a valid {number_type}."),
    Text("{value} is not in the range {range}."),
    Text("{name} {filename!r} does not exist."),
    Text("{name} {filename!r} is a directory."),
    Text("{name} {filename!r} is not readable."),
    # As click 8.2 words them.
    Text("No such option: {name}"),
    Text("(Possible options: {possibilities})"),
}
"""Those of click's that our commands can give. Listing them here puts them in our catalogues."""


def translate_click() -> None:
    """Make click use our catalogues. Its own call of gettext would heed only the locale."""
    for module in (click.core, click.exceptions, click.parser, click.types):
        vars(module).update(_=_gettext, ngettext=_ngettext)


def _gettext(english: str) -> str:
    message = Text(english)
    return message.template(present_language()) if message in _MESSAGES else english


def _ngettext(singular: str, plural: str, count: int) -> str:
    return _gettext(singular if count == 1 else plural)
