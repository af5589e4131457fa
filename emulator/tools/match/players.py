"""Who can play in a match."""

import math
import re
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import TypeAlias

from emulator.engine_host.loading import load_engine
from emulator.tools.uci.client import Client, UciError
from emulator.tools.uci.commands import format_move, parse_move
from firmware_sim.core.board import Board, Square
from firmware_sim.core.errors import IllegalMoveError, MalformedError
from firmware_sim.core.game import Game
from firmware_sim.core.position import Move
from firmware_sim.core.rules import Rules
from firmware_sim.games.halma.variants import HALMA
from firmware_sim.machine.settings import checked_level
from firmware_sim.search.interface import Engine, Limits, Pace, Stop

Player: TypeAlias = Callable[[Game, int], Move]
"""Chooses a move in a game, given a seed."""

_LEVEL = re.compile(r"(-?[0-9]{1,9})(?:/([1-9][0-9]{0,8}))?")
_GRACE_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Allowance:
    """What a player that is not a level may spend on a move: one of the two."""

    milliseconds: int | None
    nodes: int | None


def display_name(description: str) -> str:
    return f"M800 level {description}" if _LEVEL.fullmatch(description) else description


@contextmanager
def seated(
    description: str, rules: Rules, allowance: Allowance, launch: Callable[[str], Client] = Client
) -> Iterator[Player]:
    if level := _LEVEL.fullmatch(description):
        yield _level(rules, checked_level(int(level[1])), int(level[2] or 1))
    elif description == "engine":
        yield _searcher(load_engine(rules), allowance)
    elif description == "greedy":
        yield greedy
    elif description in ("handmade", "textbook"):
        yield _yardstick(description, rules, allowance)
    else:
        with closing(launch(description)) as client:
            yield _outsider(client, rules, allowance)


def greedy(game: Game, seed: int) -> Move:
    """The move that brings a stone furthest towards the tip of its goal."""
    rules, position = game.rules, game.position
    remoteness = _remoteness(
        rules.board, frozenset(at for at, side in rules.look.homes.items() if side is position.turn)
    )
    moves = sorted(rules.legal_moves(position), key=lambda move: move.path)
    Random(seed).shuffle(moves)
    return max(moves, key=lambda move: remoteness[move.origin] - remoteness[move.target])


@cache
def _remoteness(board: Board, home: frozenset[Square]) -> dict[Square, float]:
    """How far each square is from the tip of the goal, so that the goal's own are nearest."""
    goal = {board.opposite(square) for square in home}
    tip = max(goal, key=lambda square: math.hypot(*board.offset(square)))

    def from_tip(square: Square) -> float:
        right, down = (a - b for a, b in zip(board.offset(square), board.offset(tip), strict=True))
        if board.is_hexagonal:
            return math.hypot(right, down * math.sqrt(3) / 2)
        return abs(right) + abs(down) - (square in goal) / 2

    return {square: from_tip(square) for square in board.points}


def _level(rules: Rules, level: int, divisor: int) -> Player:
    engine = load_engine(rules)
    pace = Pace(divisor)
    return lambda game, seed: [*engine.play(game.recent_positions, level, seed, Stop(), pace)][-1]


def _yardstick(name: str, rules: Rules, allowance: Allowance) -> Player:
    _require_small_board(rules, name)
    load_engine(rules)  # So that the code which they share with it comes from the cache.
    from firmware_sim.games.halma.small_board.baselines import textbook_move
    from firmware_sim.games.halma.small_board.engine import create_handmade

    if name == "handmade":
        return _searcher(create_handmade(rules), allowance)
    return lambda game, seed: textbook_move(rules, game.recent_positions, seed)


def _require_small_board(rules: Rules, who: str) -> None:
    if rules.name != HALMA.name:
        raise MalformedError(f"{who} plays only halma, not {rules.name}")


def _searcher(engine: Engine, allowance: Allowance) -> Player:
    playing: Game | None = None

    def choose(game: Game, seed: int) -> Move:
        nonlocal playing
        if game is not playing:
            playing = game
            engine.forget()
        limits = Limits(nodes=allowance.nodes)
        if allowance.milliseconds:
            limits = Limits(deadline=time.perf_counter() + allowance.milliseconds / 1000)
        return [*engine.search(game.recent_positions, limits, Stop())][-1].line[0]

    return choose


def _outsider(client: Client, rules: Rules, allowance: Allowance) -> Player:
    client.send("uci")
    client.expect("uciok")
    client.send(f"setoption name UCI_Variant value {rules.name}")
    if rules.chosen.get("unblocking"):
        client.send("setoption name AntiBlock value true")
    go = (
        f"go nodes {allowance.nodes}"
        if allowance.nodes
        else f"go movetime {allowance.milliseconds}"
    )
    playing: Game | None = None

    def choose(game: Game, seed: int) -> Move:
        nonlocal playing
        if game is not playing:
            playing = game
            client.send("ucinewgame", "isready")
            client.expect("readyok")
        start = game.positions[0]
        origin = (
            "startpos" if start == rules.start() else f"fen {rules.notation.format_position(start)}"
        )
        moves = ["moves", *map(format_move, game.moves)] if game.moves else []
        client.send(" ".join(["position", origin, *moves]), go)
        patience = _GRACE_SECONDS + (allowance.milliseconds or 0) / 1000
        answer = [*client.expect("bestmove", patience)[-1].split(), ""][1]
        try:
            return parse_move(rules, game.position, answer)
        except (MalformedError, IllegalMoveError) as error:
            where = rules.notation.format_position(game.position)
            raise UciError(f"{client.command!r} broke the rules in {where}: {error}") from None

    return choose
