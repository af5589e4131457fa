"""Moves as UCI writes them."""

import re

from firmware_sim.core.checking import checked_move
from firmware_sim.core.errors import InputError, MalformedError
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.core.typed_text import SQUARE, quoted, squares_in

PASS_WORD = "0000"
_MOVE = re.compile(f"(?:{SQUARE})+(?P<choice>[A-Za-z]?)|{PASS_WORD}")

_NO_MOVE = Text("a move lists its squares, as in e2e4 or g1e3c1")
_ABOUT = Text("move {word}: {cause}")


def format_move(move: Move) -> str:
    return "".join((*move.path, move.choice)).lower() or PASS_WORD


def parse_move(rules: Rules, position: Position, word: str) -> Move:
    try:
        if not (written := _MOVE.fullmatch(word)):
            raise MalformedError(_NO_MOVE)
        return checked_move(rules, position, squares_in(word), written["choice"] or "")
    except InputError as error:
        raise type(error)(_ABOUT.given(word=quoted(word), cause=error.cause)) from None
