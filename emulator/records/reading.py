"""Reads a record, checking every move against the rules."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from emulator import files
from emulator.records.splitting import MOST_CHARACTERS, MOST_MOVES, Draft, drafts
from emulator.records.tokens import Kind, Token
from emulator.typed_text import SQUARE, quoted, squares_in
from firmware_sim.core.board import Side
from firmware_sim.core.checking import checked_move
from firmware_sim.core.errors import IllegalMoveError, MalformedError
from firmware_sim.core.game import Cause, Declaration, Game
from firmware_sim.core.position import PASS, Position
from firmware_sim.core.rules import Rules
from firmware_sim.games import rules_named

DERIVED_TAGS = ("Result", "Resigned", "Variant", "AntiBlock", "FEN", "TakenBack", "PlyCount")
"""These follow from the game itself, and so are not kept as text."""


class SeveralGamesError(MalformedError):
    def __init__(self, titles: list[str]) -> None:
        super().__init__(f"it holds {len(titles)} games; pick one from 1 to {len(titles)}")
        self.titles = titles


def read_record_file(path: Path) -> str:
    try:
        return files.read_text(path, MOST_CHARACTERS)
    except OSError as error:
        raise MalformedError(f"cannot read it: {error.strerror}") from None


def read_game(text: str, pick: int | None = None, default_game: str = "halma") -> Game:
    found = drafts(text)
    if not found:
        raise MalformedError("it holds no game: there are no tags, and no moves such as e1-d2")
    if pick is None and len(found) > 1:
        raise SeveralGamesError([_title(draft) for draft in found])
    if pick is not None and not 1 <= pick <= len(found):
        raise MalformedError(f"there is no game {pick}: the last is game {len(found)}")
    return _played(found[(pick or 1) - 1], default_game)


def _title(draft: Draft) -> str:
    names = [draft.tags[name] for name in ("Event", "White", "Black", "Date") if name in draft.tags]
    return ", ".join([*map(quoted, names), f"{len(draft.moves)} moves", f"line {draft.line}"])


@contextmanager
def _blaming(line: int | None, what: str) -> Iterator[None]:
    try:
        yield
    except (MalformedError, IllegalMoveError) as error:
        raise type(error)(f"line {line}: {what}: {error}") from None


def _played(draft: Draft, default_game: str) -> Game:
    with _blaming(draft.tag_lines.get("Variant"), "Variant"):
        rules = rules_named(draft.tags.get("Variant") or default_game)
    game = Game(rules, _start(rules, draft))
    for token in draft.moves:
        with _blaming(token.line, quoted(token.text)):
            _play(game, token)
    taken_back = draft.tags.get("TakenBack", "").split(maxsplit=MOST_MOVES)
    for move in taken_back:
        with _blaming(draft.tag_lines["TakenBack"], f"TakenBack: {quoted(move)}"):
            game.play(checked_move(rules, game.position, move.split("-")))
    # Only now: the option may have been switched on after moves that it would have prevented.
    game.rules = rules.with_switches(
        {each.name: draft.tags.get(each.tag, "").lower() == "on" for each in rules.switches}
    )
    if not game.outcome() and (loser := _resigner(rules, draft)):
        game.declare(Declaration(Cause.RESIGNATION, loser))
    for _ in taken_back:
        game.take_back()
    game.tags = {name: value for name, value in draft.tags.items() if name not in DERIVED_TAGS}
    return game


def _start(rules: Rules, draft: Draft) -> Position:
    if draft.tags.get("FEN"):
        with _blaming(draft.tag_lines["FEN"], "FEN"):
            return rules.notation.parse_position(draft.tags["FEN"])
    # Where the first move is drawn by lot, the first stone moved tells who won the draw.
    first_squares = squares_in(draft.moves[0].text) if draft.moves else ()
    mover = rules.start().pieces.get(first_squares[0]) if first_squares else None
    opens = mover and mover.side and mover.side in rules.openers
    return (
        replace(rules.start(), turn=mover.side) if mover and mover.side and opens else rules.start()
    )


def _play(game: Game, token: Token) -> None:
    if token.kind is Kind.NUMBER:
        raise MalformedError("the move numbers skip ahead, so a move is missing before this")
    if token.kind is Kind.WORD and not re.fullmatch(SQUARE, token.text):
        raise MalformedError("not a move such as e1-d2; a comment goes in {braces}")
    if token.kind is Kind.PASS and game.moves[-1:] == [PASS]:
        return  # The game has made this forced pass by itself.
    squares = squares_in(re.sub("[xX]", "-", token.text)) if token.kind is not Kind.PASS else ()
    game.play(checked_move(game.rules, game.position, squares))


def _resigner(rules: Rules, draft: Draft) -> Side | None:
    """A result that the moves do not reach means that the loser resigned."""
    if letter := draft.tags.get("Resigned"):
        with _blaming(draft.tag_lines["Resigned"], "Resigned"):
            return rules.notation.parse_side(letter)
    results = (draft.tags.get("Result", ""), draft.result or "")
    scores = {"".join(re.findall("[0-9]", result)) for result in results}
    if scores >= {"10", "01"}:
        raise MalformedError(
            f"line {draft.tag_lines['Result']}: the result after the moves differs"
        )
    if len(rules.sides) == 2 and scores & {"10", "01"}:
        return rules.sides[1 if "10" in scores else 0]
    return None
