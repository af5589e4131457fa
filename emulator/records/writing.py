"""Writes a game as a record, in PGN's export format or its game's nearest equivalent.

The sections named are those of the PGN standard: https://www.thechessdrum.net/PGN_Reference.txt
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from emulator.records.results import tidy_result
from firmware_sim.core.dialect import DRAW, NO_RESULT
from firmware_sim.core.game import Cause, Game
from firmware_sim.core.position import Outcome, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.tree import COMMAND, MOVE_SIGNS, Node, Variation

_WIDTH = 79
_ESCAPES = str.maketrans({"\\": r"\\", '"': r"\"", "\n": r"\n", "\r": r"\r"})
_ROSTER = ("Event", "Site", "Date", "Round", "White", "Black")
_UNKNOWN_DATE = "????.??.??"
_TERMINATIONS = {Cause.TIME: "time forfeit", Cause.OTHER: "adjudication"}
"""The values of section 9.8.1. Resigning and agreeing to a draw are "normal"."""

_NEW_PARAGRAPH = "\n\n"
_WORD = re.compile(rf"{_NEW_PARAGRAPH}|(?:{COMMAND.pattern}|\S)+")
"""An embedded command counts as one word, so that it stays on one line."""


def format_record(game: Game) -> str:
    """The record of a game up to its present position. Moves taken back go into a tag.

    It ends in one newline. In a file, an empty line has to follow (section 8.2.1).
    """
    game = _without_continuations(game)
    return _format(game, _tags(game))


def game_identity(game: Game) -> str:
    """A text that is equal for two games unless one of them says something that the other lacks.

    Today's date is left out, as an undated game of one's own is given it.
    """
    game = _without_continuations(game)
    tags = _tags(game)
    if tags["Date"] == today():
        del tags["Date"]
    return _format(game, tags)


def today() -> str:
    """The value for a `Date` tag."""
    return f"{date.today():%Y.%m.%d}"


def _without_continuations(game: Game) -> Game:
    """The game in a shape that PGN has, where a variation can only replace a move.

    So a line from the last position begins with the last move again. Where no move was played, the
    first such line is the main line, as in a study.
    """
    if not game.continuations:
        return game
    whole = game.whole_copy()
    first, *rest = game.continuations[0].nodes
    line = (first._replace(variations=(*game.continuations[1:], *first.variations)), *rest)
    if last := whole.noted_ply:
        again = (Node(node.move, node.position, node.is_null) for node in whole.nodes[last:])
        whole.annotate(last, variations=(*whole.node.variations, Variation((*again, *line))))
        whole.ply = game.ply
    else:
        whole.play_nodes(line)
        whole.tags, whole.declared = game.tags, game.declared
        whole.players = {}  # Those who are seated have not made these moves.
    return whole


def _format(game: Game, tags: dict[str, str]) -> str:
    header = "".join(f'[{name} "{value.translate(_ESCAPES)}"]\n' for name, value in tags.items())
    rules, (root, *line) = game.rules, game.nodes[: game.ply + 1]
    has_result = len(rules.sides) == 2 and rules.dialect.closes_with_result
    has_result &= _is_usual(tags["Result"], rules)
    # After the moves, other programs would take a double forfeit's 0-0 for castling.
    has_result &= not (game.declared and game.declared.cause is Cause.DOUBLE_FORFEIT)
    words = [
        *(f"${nag}" for nag in root.nags),
        *_comments(root.comments),
        *_line(rules, root.position, line),
        tags["Result"] if has_result else NO_RESULT,
    ]
    return header + "\n" + "".join(f"{row}\n" for row in _wrapped(words))


# Tags


def _tags(game: Game) -> dict[str, str]:
    """The roster of section 8.1.1 in its order, then the other tags in ASCII order."""
    rules = game.rules
    names = {side.name.title(): game.name_of(side) for side in rules.sides}
    defaults = {**rules.dialect.required_tags, "Date": _UNKNOWN_DATE if game.is_record else today()}
    tags = defaults | game.tags | names | _derived_tags(game)
    if "PlyCount" in tags:
        tags["PlyCount"] = str(game.ply)
    first = [*_ROSTER[:4], *names] if len(names) > 2 else _ROSTER
    return {name: tags[name] for name in (*first, "Result", *sorted(tags)) if name in tags}


def _derived_tags(game: Game) -> dict[str, str]:
    """The tags that follow from the rules, the moves and the result."""
    rules, start = game.rules, game.positions[0]
    tags = {"Result": _result(game), **rules.dialect.naming_tags}
    if game.declared and "Result" not in game.tags:  # Otherwise the record has its own words.
        cause, loser, _ = game.declared
        tags["Termination"] = game.tags.get("Termination", _TERMINATIONS.get(cause, "normal"))
        if loser and cause is Cause.RESIGNATION:
            tags["Resigned"] = loser
    elif game.declared and game.declared.cause is Cause.OTHER and not game.tags.get("Termination"):
        tags["Termination"] = _TERMINATIONS[Cause.OTHER]  # Or a forfeit's +/- becomes a plain 1-0.
    tags |= {switch.tag: "on" for switch in rules.switches if rules.chosen[switch.name]}
    if start != rules.start():
        tags |= {**rules.dialect.set_up_tags, "FEN": rules.notation.format_position(start)}
    if game.next_move:
        words = list(_line(rules, game.position, game.nodes[game.ply + 1 :], is_bare=True))
        result = _result(game.whole_copy())
        is_told = "Resigned" in tags and not (game.declared and game.declared.is_drawn)
        is_recorded = game.tags.get("Result") == result and _is_usual(result, rules)
        if (game.declared and not is_told) or is_recorded:
            words.append(result)
        tags["TakenBack"] = " ".join(words)
    return tags


def _result(game: Game) -> str:
    """The record's own spelling, such as 64-0, for as long as it names the right winner."""
    rules, outcome = game.rules, game.outcome()
    recorded = None if game.next_move else game.tags.get("Result")
    if recorded and (outcome is None or game.declared or _agrees(recorded, outcome, rules)):
        return recorded
    if outcome is None:
        return NO_RESULT
    if len(rules.sides) > 2:
        return outcome.winner or DRAW
    return rules.dialect.format_result(game.position, outcome)


def _is_usual(result: str, rules: Rules) -> bool:
    """Whether other programs would know this result after the moves."""
    return tidy_result(result, rules.dialect) == result


def _agrees(result: str, outcome: Outcome, rules: Rules) -> bool:
    figures = re.fullmatch("([0-9]{1,9})-([0-9]{1,9})", result)
    if not figures or len(rules.sides) > 2:
        return result == DRAW and outcome.winner is None
    first, second = map(int, figures.groups())
    return outcome.winner is (None if first == second else rules.sides[first < second])


# Movetext


def _line(
    rules: Rules, position: Position, nodes: Sequence[Node], *, is_bare: bool = False
) -> Iterator[str]:
    """The words of a line that begins in this position. A bare one has no move numbers."""
    needs_number = True
    for node in nodes:
        yield from _comments(node.comments_before)
        nags = [f"${nag}" for nag in node.nags]
        is_written = not node.is_forced_pass or (rules.dialect.writes_passes and not is_bare)
        if is_written:
            word = rules.dialect.format_move(position, node.move)
            # People would rather read "!", but chess's export format has only the numbers.
            if node.nags and node.nags[0] in MOVE_SIGNS and rules.dialect.naming_tags:
                word, nags = word + MOVE_SIGNS[node.nags[0]], nags[1:]
            if position.turn is rules.sides[0] and not is_bare:
                word = f"{position.move_number}. {word}"
            elif (needs_number or node.comments_before) and not is_bare:
                word = f"{position.move_number}... {word}"
            yield word
        yield from nags
        yield from _comments(node.comments)
        for variation in node.variations:
            yield from _enclosed("(", _line(rules, position, variation.nodes), ")")
            yield from _comments(variation.comments_after)
        needs_number = bool(node.comments or node.variations or not is_written)
        position = node.position


def _comments(comments: Iterable[str]) -> Iterator[str]:
    for comment in comments:
        yield from _enclosed("{", (word[0] for word in _WORD.finditer(comment)), "}")


def _enclosed(opening: str, words: Iterable[str], closing: str) -> list[str]:
    enclosed = list(words) or [""]
    enclosed[0] = opening + enclosed[0]
    enclosed[-1] += closing
    return enclosed


def _wrapped(words: Iterable[str]) -> Iterator[str]:
    """Lines that fit the width, with an empty one between a comment's paragraphs."""
    line = ""
    for word in words:
        if word == _NEW_PARAGRAPH:
            yield from (line, "")
            line = ""
        elif line and len(line) + 1 + len(word) <= _WIDTH:
            line += f" {word}"
        else:
            if line:
                yield line
            # To other programs, a line that begins with % is an escape, and one with [ a tag.
            line = f" {word}" if word[0] in "%[" else word
    yield line
