"""Errors and warnings: one line on standard error, in the user's language."""

import locale
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import click

from emulator.device import memory_format
from emulator.device.memory import default_memory_path, read_memory
from emulator.locale import LANGUAGES
from firmware_sim.core.errors import MalformedError
from firmware_sim.core.texts import ENGLISH, Language, Text


def locale_language() -> Language:
    """The locale's language, if we have it, or else English.

    The variables count even where their locale is not installed; Windows has none of them.
    """
    named = (os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, named), None) or locale.getlocale()[0] or ""
    # Windows says "German_Austria" where others say "de_AT.UTF-8".
    code = locale.normalize(re.split("[_.@-]", name)[0]).partition("_")[0]
    return code if code in LANGUAGES else ENGLISH


def users_language() -> Language:
    """The language of `--lang`, the memory or the locale, even if the command line is faulty."""
    given = dict(pairwise(part for word in sys.argv[1:] for part in word.split("=", 1)))
    if (named := given.get("--lang", "").lower()) in LANGUAGES:
        return named
    if "--memory" in given or sys.argv[1:2] != ["run"]:
        memory = Path(given.get("--memory") or default_memory_path())
        with suppress(OSError, MalformedError):
            if memory.is_file():  # To read a pipe would block.
                return read_memory(memory, memory_format.decode)[0].settings.language
    return locale_language()


_language: Callable[[], Language] = users_language


def take_language_from(language: Callable[[], Language]) -> None:
    """Word messages in the language that this function returns when there is one to give."""
    global _language
    _language = language


def present_language() -> Language:
    return _language()


def worded(message: Text) -> str:
    return message(present_language())


def warn_on_stderr(message: Text) -> None:
    with suppress(OSError):  # The terminal may be gone.
        click.echo(f"m800: {worded(message)}", err=True)
