"""The parsers of what is typed or pasted, and of UCI."""

import io
import re
from contextlib import redirect_stdout

from emulator import MalformedError
from emulator.app.actions import Paste
from emulator.console.terminal import Terminal
from emulator.device.script import parse_line
from emulator.engine_host.uci_client import UciEngine, UciError, parse_options
from emulator.engine_host.uci_moves import format_move, parse_move
from emulator.records.tokens import plain
from emulator.records.writing import format_record
from emulator.tools.uci.commands import PositionParser, parse_go
from emulator.tools.uci.options import Options, parse_option
from firmware_sim.core.time_control import TimeControl
from firmware_sim.core.tree import tidy_comment
from firmware_sim.games import NAMES, recognised_position, rules_named
from tests.app.random_user import check
from tests.benchmarks.parsers.common import (
    CHESS,
    PLIES,
    Parser,
    in_every_game,
    must_accept,
    one_of,
    short_game,
    texts,
    textual,
    user_of,
    written,
)
from tests.support import humans


def position(name, text):
    """A position that is accepted can be written, judged and played from."""
    rules = rules_named(name)
    parsed = rules.notation.parse_position(text)
    assert rules.notation.parse_position(rules.notation.format_position(parsed)) == parsed
    if not rules.outcome(parsed) and (move := next(rules.legal_moves(parsed), None)):
        after = rules.play(parsed, move)
        if parsed.move_number < 10**8:
            rules.notation.parse_position(rules.notation.format_position(after))


def move(name, text):
    """As UCI writes it if a space comes first, and otherwise as a record does."""
    rules, before = rules_named(name), short_game(name).positions[PLIES - 1]
    if text.startswith(" "):
        parsed = parse_move(rules, before, text[1:])
    elif re.fullmatch(rules.dialect.move_pattern, plain(text), re.IGNORECASE):
        parsed = rules.dialect.parse_move(before, plain(text))
    else:
        raise MalformedError("the reader would not take it for a move")
    reachable = (rules.play(before, legal) for legal in rules.legal_moves(before))
    assert rules.play(before, parsed) in reachable


def last_move(game):
    before, last = game.positions[PLIES - 1], game.moves[PLIES - 1]
    return game.rules.notation.format_move(before, last), f" {format_move(last)}"


def comment(text):
    """Its arrows and its clock can be read, and editing its words or one arrow keeps the rest."""
    node = short_game("chess").node._replace(comments=(tidy_comment(text),))
    reworded = node.with_text("Good")
    assert (reworded.text, reworded.arrows, reworded.clock) == ("Good", node.arrows, node.clock)
    drawn = node.with_arrow_toggled("A1", "H8")
    paths = {arrow.path for arrow in node.arrows} ^ {arrow.path for arrow in drawn.arrows}
    assert (paths, drawn.clock) == ({("A1", "H8")}, node.clock)


def user_in(name):
    device = humans(game=name)
    device.open_game(short_game(name).copy_at(PLIES - 1))
    return user_of(device)


def pasted(name, text):
    user = user_in(name)
    with must_accept():
        user.do(Paste(text))
        check(user.screen)


def typed(name, text):
    user = user_in(name)
    with must_accept():
        user.type(text[:60])
        check(user.screen)


def typed_moves(game):
    before, move = game.positions[PLIES - 1], game.moves[PLIES - 1]
    return f"{game.rules.dialect.format_move(before, move)} ", " ".join(move.path)


def terminal_lines(name, text):
    """Only what they mean. The soak has the actions."""
    terminal = Terminal(user_in(name).app, is_typed=True)
    with redirect_stdout(io.StringIO()):
        terminal.show()
        for line in text.splitlines()[:5]:
            terminal.parse(line)


def clock(text):
    assert TimeControl.parse(str(TimeControl.parse(text))).is_possible


def uci_commands(name, text):
    options, replay = Options(name), PositionParser(rules_named(name))
    for line in text.splitlines():
        match line.split():
            case ["go", *words]:
                parse_go(words).pace(options.rules.sides[0], options.move_overhead)
            case ["setoption", *words]:
                options = parse_option(options, " ".join(words))
                assert options.rating in (None, *range(600, 3001))
            case [_, *words]:
                replay.history(words)


def uci_session(game):
    moves = " ".join(map(format_move, game.moves))
    yield f"position fen {written(game, 0)} moves {moves}\ngo wtime 100 winc 5 movestogo 3 depth 4"
    if game.rules is CHESS:
        yield "setoption name UCI_Elo value 900\nsetoption name UCI_LimitStrength value true"
        yield "setoption name Threads value 2\nsetoption name UCI_ShowWDL value true"
        yield "setoption name SyzygyPath value <empty>\nsetoption name Move Overhead value 10"
        yield "setoption name UCI_Variant value star2\nposition startpos\ngo searchmoves e2e4"


class Transcript:
    """In place of a client: an outside engine that says this, whatever it is asked."""

    command = "engine"

    def __init__(self, text):
        self._lines = (line.strip() for line in text.split("\n"))

    def send(self, *lines):
        pass

    def expect(self, first_word, *patience):
        heard = []
        for line in self._lines:
            heard.append(line)
            if line.split()[:1] == [first_word]:
                return heard
        raise UciError("it ended")


def uci_answers(name, text):
    """The first line is what the user gives as the engine's option."""
    game, (option, _, said) = short_game(name), text.partition("\n")
    try:
        outsider = UciEngine(Transcript(said), parse_options([option]))
        outsider.begin_game(game.rules)
        outsider.answer(game.rules, game.positions[:PLIES], game.moves[:-1], "nodes 1", 1)
    except UciError as error:
        raise MalformedError(str(error)) from None


def answers_in(game):
    yield (
        "Hash=1\nid name A\noption name Hash type spin\n"
        f"option name UCI_Variant type combo var {game.rules.name}\nuciok\nreadyok\n"
        f"info depth 1 multipv 1 score cp 5 nodes 1\n"
        f"bestmove {format_move(game.moves[-1])} ponder 0000"
    )


PARSERS = {
    "position": Parser(
        one_of(NAMES, textual(position)), in_every_game(lambda game: [written(game)])
    ),
    "unnamed-position": Parser(
        textual(recognised_position),
        lambda: [written(short_game(name)).encode() for name in ("halma", "chess", "checkers")],
    ),
    "move": Parser(one_of(NAMES, textual(move)), in_every_game(last_move)),
    "comment": Parser(
        textual(comment), texts("a [%clk 0:02:54.1]\n\n[%cal Ge2e4,Rd1h5] [%csl Yd5]")
    ),
    "pasted": Parser(
        one_of(NAMES, textual(pasted)),
        in_every_game(lambda game: (written(game), format_record(game))),
    ),
    "typed": Parser(one_of(NAMES, textual(typed)), in_every_game(typed_moves)),
    "terminal": Parser(
        one_of(NAMES, textual(terminal_lines)),
        in_every_game(lambda game: ("Nf3 O-O 11-15 e8=Q # a\nopen a.pgn\ne wait 5\nhelp",)),
    ),
    "script": Parser(textual(parse_line), texts("1. g1-e3, ▲ start wait 500 # note")),
    "clock": Parser(textual(clock), texts("5+3", "2s + 20ms", "1,5 h|30")),
    "uci-commands": Parser(one_of(NAMES, textual(uci_commands)), in_every_game(uci_session)),
    "uci-answers": Parser(one_of(NAMES, textual(uci_answers)), in_every_game(answers_in)),
}
