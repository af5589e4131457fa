"""Finds the examples and commands in the README, the docs and `--help`."""

import re
from dataclasses import dataclass

import click
from rich.markdown import Markdown

from emulator.cli.play import m800
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SUBCOMMANDS = {name: m800.get_command(None, name) for name in m800.list_commands(None)}

_NOT_COMMAND_LISTS = ("python", "console", "text", "mermaid")
_COMMAND_SPAN = re.compile(
    r"""
    (m800|pytest|ruff|mypy|lint-imports|\.ci/\S+)(\ .*)?
    | (python3?|py|pip|git|sudo|apt(-get)?|arduino\S*|bash|sh|env|echo|printf|cd|cp|mv|rm)\ .+
    | (\w+=\S+|\.\S*/\S+)\ .+            # a variable is set, or a program is named by its path
    | [a-z][\w-]*\ (.*\ )?(--?[a-zA-Z]|[|>]|&&).*   # anything with options or a pipe
    """,
    re.VERBOSE,
)


@dataclass(frozen=True, order=True)
class Command:
    line: str
    preparation: tuple[str, ...] = ()
    """The `git` lines above it in its block."""


def tokens(page):
    return Markdown(page.read_text("utf-8")).parsed


def fenced_blocks(page, language):
    return [each.content for each in tokens(page) if (each.type, each.info) == ("fence", language)]


def commands_in_page(page):
    """A block lists commands unless its language says otherwise, so that none is overlooked."""
    for token in tokens(page):
        if token.type in ("code_block", "fence") and token.info not in _NOT_COMMAND_LISTS:
            yield from _commands_in_block(token.content)
        for span in token.children or ():
            if span.type == "code_inline" and _COMMAND_SPAN.fullmatch(span.content):
                yield Command(_with_help_if_only_named(span.content))


def commands_in_help(command):
    text = command.get_help(click.Context(command))
    for block in re.findall(r"(?m)^  Example.*:\n((?:    .*\n?)+)", text):
        yield from _commands_in_block(block)


def all_commands():
    in_pages = (each for page in PAGES for each in commands_in_page(page))
    in_help = (each for one in (m800, *SUBCOMMANDS.values()) for each in commands_in_help(one))
    return sorted({*in_pages, *in_help})


def _commands_in_block(block):
    lines = [re.sub(r"(^|\s)#.*", "", line).strip() for line in block.splitlines()]
    if block.startswith("$ "):  # The other lines are a dialogue with the program.
        lines = [line.removeprefix("$ ") for line in lines if line.startswith("$ ")]
    lines, preparation = list(filter(None, lines)), []
    for line in lines:
        if line.startswith("git ") and line != lines[-1]:
            preparation.append(line)
        else:
            yield Command(line, tuple(preparation))


def _with_help_if_only_named(span):
    """Prose says `m800 match` for the subcommand, which cannot run without its arguments."""
    subcommand = SUBCOMMANDS.get(span.removeprefix("m800 "))
    is_name = subcommand and any(parameter.required for parameter in subcommand.params)
    return f"{span} --help" if is_name else span
