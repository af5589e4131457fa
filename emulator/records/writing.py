"""Writes a game as a record."""

import textwrap
from collections.abc import Iterator, Sequence
from datetime import date

from firmware_sim.core.game import Game

_ESCAPES = str.maketrans({"\\": r"\\", '"': r"\"", "\n": r"\n", "\r": r"\r"})
_GLUE = "~"  # Keeps a move number on the line of its move while the text is wrapped.


def format_record(game: Game, computer_levels: Sequence[int | None]) -> str:
    """The game up to its present position. Moves that were taken back go into a tag."""
    players = {
        side.name.title(): "Human" if level is None else f"M800 level {level}"
        for side, level in zip(game.rules.sides, computer_levels, strict=False)
    }
    tags = {"Date": f"{date.today():%Y.%m.%d}", **players, **game.tags, **_derived_tags(game)}
    header = "".join(f'[{name} "{value.translate(_ESCAPES)}"]\n' for name, value in tags.items())
    return f"{header}\n{_format_moves(game)}\n"


def game_identity(game: Game) -> str:
    """Equal for two games with the same start, moves and result, whoever played them and when."""
    return f"{_derived_tags(game)} {_format_moves(game)}"


def _format_moves(game: Game) -> str:
    words = list(_numbered(game))
    words.append(_result(game) if len(game.rules.sides) == 2 else "*")
    text = textwrap.fill(" ".join(words), 79, break_long_words=False, break_on_hyphens=False)
    return text.replace(_GLUE, " ")


def _numbered(game: Game) -> Iterator[str]:
    for ply in range(game.ply):
        position, move = game.positions[ply], game.moves[ply]
        if position.turn is game.rules.sides[0]:
            yield f"{position.move_number}.{_GLUE}{move}"
        elif ply == 0:
            yield f"{position.move_number}...{_GLUE}{move}"
        else:
            yield str(move)


def _result(game: Game) -> str:
    outcome, sides = game.outcome(), game.rules.sides
    if outcome is None:
        return "*"
    if outcome.winner is None:
        return "1/2-1/2"
    if len(sides) > 2:
        return outcome.winner
    return "1-0" if outcome.winner is sides[0] else "0-1"


def _derived_tags(game: Game) -> dict[str, str]:
    rules, start = game.rules, game.positions[0]
    tags = {"Result": _result(game), "Variant": rules.name}
    if game.declared and game.declared.loser:
        tags["Resigned"] = game.declared.loser
    tags |= {switch.tag: "on" for switch in rules.switches if rules.chosen[switch.name]}
    if start != rules.start():
        tags["FEN"] = rules.notation.format_position(start)
    if game.next_move:
        tags["TakenBack"] = " ".join(str(move) for move in game.moves[game.ply :] if move.path)
    return tags
