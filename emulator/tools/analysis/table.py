"""An analysis as rows of text, for the terminal and the page alike."""

from collections.abc import Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from emulator.tools.analysis.judging import Judgement, describe_lead
from firmware_sim.core.game import Game
from firmware_sim.core.rules import Rules

COLUMNS = ("No.", "Side", "Move", "Lead", "Better", "Its lead", "")


def heading(game: Game) -> str:
    colours = [side.name.title() for side in game.rules.sides]
    names = " – ".join(game.tags.get(colour, colour) for colour in colours)
    text = f"{game.tags['Event']}: {names}" if game.tags.get("Event") else names
    return "".join(character if character.isprintable() else " " for character in text)


def verdict(game: Game, judgements: Sequence[Judgement]) -> str:
    outcome = game.outcome()
    result = "The game is unfinished."
    if outcome:
        result = f"{outcome.winner.name.title()} won." if outcome.winner else "A draw."
    whose = "White's" if len(game.rules.sides) == 2 else "the mover's"
    turns = ", ".join(label(each) for each in judgements if each.is_turning_point) or "none"
    return f"{result} The lead is {whose}, in moves. Turning points: {turns}."


def label(judgement: Judgement) -> str:
    return f"{judgement.before.move_number}. {judgement.mover.name.title()} {judgement.move}"


def row(judgement: Judgement, rules: Rules) -> tuple[str, ...]:
    mover, better = judgement.mover, judgement.better
    return (
        str(judgement.before.move_number),
        mover.name.title(),
        str(judgement.move),
        describe_lead(judgement.score, mover, rules),
        str(better) if better else "",
        describe_lead(judgement.better_score, mover, rules) if better else "",
        "turning point" if judgement.is_turning_point else "",
    )


def terminal_table(game: Game, judgements: Sequence[Judgement]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for column in COLUMNS:
        table.add_column(column, overflow="fold")
    for judgement in judgements:
        style = "bold red" if judgement.is_turning_point else None
        table.add_row(*map(Text, row(judgement, game.rules)), style=style)
    return table
