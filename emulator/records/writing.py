"""Writes a game as a record."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from emulator.records.marks import SIGNS
from firmware_sim.core.dialect import DRAW, NO_RESULT
from firmware_sim.core.game import Cause, Game, Note, player_name
from firmware_sim.core.position import PASS

_ESCAPES = str.maketrans({"\\": r"\\", '"': r"\"", "\n": r"\n", "\r": r"\r"})
_WIDTH = 79
_WHY = ("Resigned", "Termination")


def format_record(game: Game, computer_levels: Sequence[int | None]) -> str:
    """The game up to its present position. Moves that were taken back go into a tag."""
    dialect, derived = game.rules.dialect, _derived_tags(game)
    kept = {name: value for name, value in game.tags.items() if name not in derived}
    tags = {**dialect.required_tags, **_own_tags(game, computer_levels), **kept, **derived}
    if "PlyCount" in tags:
        tags["PlyCount"] = str(game.ply)
    header = "".join(f'[{name} "{value.translate(_ESCAPES)}"]\n' for name, value in tags.items())
    return f"{header}\n{_format_moves(game)}\n"


def format_variation(line: Game) -> str:
    return " ".join([*_note(line, 0), *_moves(line, range(line.ply))])


def game_identity(game: Game) -> str:
    """Equal for two games with the same start, moves, notes and result, whoever played them."""
    tags = {name: value for name, value in _derived_tags(game).items() if name not in _WHY}
    return f"{tags} {_format_moves(game)}"


def _own_tags(game: Game, computer_levels: Sequence[int | None]) -> dict[str, str]:
    """Who played a record's moves, and when, only the record can say."""
    levels = zip(game.rules.sides, computer_levels, strict=False)
    if game.recorded_plies:
        return {"Date": "????.??.??"} | {side.name.title(): "?" for side, _ in levels}
    players = {side.name.title(): player_name(level) for side, level in levels}
    return {"Date": f"{date.today():%Y.%m.%d}", **players}


def _derived_tags(game: Game) -> dict[str, str]:
    rules, start = game.rules, game.positions[0]
    tags = {"Result": _result(game), **rules.dialect.naming_tags}
    if game.declared and "Result" not in game.tags:  # Otherwise the record has its own words.
        cause, loser = game.declared
        tags["Termination"] = game.tags.get("Termination", cause)
        if loser and cause is Cause.RESIGNATION:
            tags["Resigned"] = loser
    tags |= {switch.tag: "on" for switch in rules.switches if rules.chosen[switch.name]}
    if start != rules.start():
        tags |= {**rules.dialect.set_up_tags, "FEN": rules.notation.format_position(start)}
    if game.next_move:
        words = list(_moves(game, range(game.ply, len(game.moves)), is_bare=True))
        if game.declared and "Resigned" not in tags:
            words.append(_result(game.whole_copy()))
        tags["TakenBack"] = " ".join(words)
    return tags


def _result(game: Game) -> str:
    outcome = game.outcome()
    if outcome is None:
        return NO_RESULT
    if game.declared and "Result" in game.tags:
        return game.tags["Result"]
    if len(game.rules.sides) > 2:
        return outcome.winner or DRAW
    return game.rules.dialect.format_result(game.position, outcome)


def _format_moves(game: Game) -> str:
    result = _result(game) if len(game.rules.sides) == 2 else NO_RESULT
    return "\n".join(_wrapped([*_note(game, 0), *_moves(game, range(game.ply)), result]))


def _moves(game: Game, plies: range, *, is_bare: bool = False) -> Iterator[str]:
    """Words that must each stay on one line. Bare moves have no numbers and no passes."""
    rules, needs_number = game.rules, True
    for ply in plies:
        position, move = game.positions[ply], game.moves[ply]
        if move == PASS and (is_bare or not rules.dialect.writes_passes):
            needs_number = True
            continue
        word = rules.notation.format_move(position, move)
        if not is_bare and position.turn is rules.sides[0]:
            word = f"{position.move_number}. {word}"
        elif not is_bare and needs_number:
            word = f"{position.move_number}... {word}"
        note = _note(game, ply + 1)
        if note and note[0] in SIGNS.values():
            word += note.pop(0)
        yield from (word, *note)
        needs_number = any(not each.startswith("$") for each in note)


def _note(game: Game, ply: int) -> list[str]:
    marks, comment, variations = game.notes.get(ply, Note())
    words = [f"${mark}" for mark in marks]
    # People would rather read "!", but PGN's export format has only the numbers.
    if ply and marks and marks[0] in SIGNS and game.rules.dialect.naming_tags:
        words[0] = SIGNS[marks[0]]
    asides = [f"{{{comment}}}"] * bool(comment) + [f"({line})" for line in variations]
    return words + " ".join(asides).split()


def _wrapped(words: Iterable[str]) -> Iterator[str]:
    line: list[str] = []
    length = -1
    for word in words:
        if line and length + 1 + len(word) > _WIDTH:
            # To other programs, a line that begins with % is no part of the game.
            carried = [line.pop()] if word[0] == "%" and len(line) > 1 else []
            yield " ".join(line)
            line, length = carried, sum(len(each) + 1 for each in carried) - 1
        line.append(word)
        length += 1 + len(word)
    yield " ".join(line)
