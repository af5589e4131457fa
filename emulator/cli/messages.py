"""Errors and warnings: one line on standard error, in the user's language."""

import locale
import os
from collections.abc import Callable
from contextlib import suppress

import click

from firmware_sim.core.texts import Language, Text


def locale_language() -> str:
    """The variables count even where their locale is not installed; Windows has none of them."""
    named = (os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, named), None) or locale.getlocale()[0] or ""
    return "de" if name.lower().startswith(("de", "german")) else "en"


_language: Callable[[], str | None] = locale_language


def speak(language: Callable[[], str | None]) -> None:
    """It is asked only when there is something to say. None leaves it to the locale."""
    global _language
    _language = language


def worded(message: Text | str) -> str:
    if isinstance(message, str):
        return message
    return message(Language(_language() or locale_language()))


def warn_on_stderr(message: Text | str) -> None:
    with suppress(OSError):  # The terminal may be gone.
        click.echo(f"m800: {worded(message)}", err=True)
