"""Turns a snapshot into a running firmware, trusting nothing in it."""

from firmware_sim.core.errors import IllegalMoveError, MalformedError
from firmware_sim.core.game import Game
from firmware_sim.core.notation import checked_move, parse_position, parse_side, parse_stones
from firmware_sim.core.position import Move, Path
from firmware_sim.core.rules import Unfinished
from firmware_sim.games.halma.variants import variant_named
from firmware_sim.machine import snapshot as saved
from firmware_sim.machine.firmware import Firmware
from firmware_sim.machine.modes.entry import Entry
from firmware_sim.machine.modes.game_over import GameOver
from firmware_sim.machine.modes.menu import Menu
from firmware_sim.machine.modes.menu_contents import choices, topics
from firmware_sim.machine.modes.mode import Mode
from firmware_sim.machine.modes.prompt import Prompt, Purpose
from firmware_sim.machine.modes.set_up import SetUp
from firmware_sim.machine.modes.thinking import SeekingHint, Thinking
from firmware_sim.machine.session import Session
from firmware_sim.machine.settings import CONTRASTS, LEVELS


def restore(snapshot: saved.Snapshot) -> Firmware:
    """Raises MalformedError unless the device could have been in this state."""
    try:
        session = _restore_session(snapshot)
        mode = _restore_mode(session, snapshot.state)
    except IllegalMoveError as error:
        raise MalformedError(f"a move is illegal: {error}") from None
    if menu := snapshot.menu:
        _require(menu.topic in topics(session), "menu topic")
        count = len(choices(session, menu.topic))
        _require(menu.choice is None or (count > 0 and menu.choice <= count), "menu choice")
        mode = Menu(mode, menu.topic, menu.choice)
    return Firmware(session, mode)


def _require(condition: object, what: str) -> None:
    if not condition:
        raise MalformedError(f"impossible {what}")


def _restore_session(snapshot: saved.Snapshot) -> Session:
    settings, humans = snapshot.settings, snapshot.human_sides
    game = _restore_game(snapshot.game)
    _require(settings.level in LEVELS, "level")
    _require(settings.contrast in CONTRASTS, "contrast")
    _require(settings.humans == len(humans) == len(set(humans) & set(game.rules.sides)), "players")
    session = Session(game, settings, snapshot.seed, snapshot.seed_is_fixed, humans)
    session.paused, session.spare_press = snapshot.paused, snapshot.spare_press
    # Only now: the option may have been switched on after moves that it would have prevented.
    session.set_unblocking(settings.unblocking)
    return session


def _restore_game(stored: saved.SavedGame) -> Game:
    rules = variant_named(stored.name)
    game = Game(rules, parse_position(rules, stored.start))
    for move in stored.moves:
        game.play(checked_move(rules, game.position, move.split("-")))
    _require(stored.taken_back <= len(stored.moves), "number of moves taken back")
    for _ in range(stored.taken_back):
        game.take_back()
    game.resigned = parse_side(rules, stored.resigned) if stored.resigned else None
    game.tags = stored.tags
    return game


def _restore_mode(session: Session, state: saved.SavedMode) -> Mode:
    rules, game = session.rules, session.game
    match state:
        case saved.SavedEntry(path, shown, shown_as_hint):
            _require(not game.outcome(), "move after the end of the game")
            _require(_is_begun_move(session, path), "half-entered move")
            move = checked_move(rules, game.position, shown) if shown else None
            return Entry(path, move, shown_as_hint)
        case saved.SavedSearch(for_hint, level):
            _require(not game.outcome() and game.can_move(), "search")
            session.start_search(level)
            return SeekingHint() if for_hint else Thinking()
        case saved.SavedPrompt(purpose, route, pressed):
            _require(pressed < len(route) and _is_due(game, purpose, route), "prompt")
            return Prompt(purpose, route, pressed)
        case saved.SavedGameOver():
            _require(game.outcome(), "end of the game")
            return GameOver()
        case saved.SavedSetUp(layout, colour, square, command, unplayable):
            _require(square is None or square in rules.board, "square")
            stones = parse_stones(rules, layout)
            return SetUp(stones, parse_side(rules, colour), square, command, unplayable)


def _is_begun_move(session: Session, path: Path) -> bool:
    return all(
        session.rules.press(session.position, path[:index], square) == Unfinished(path[: index + 1])
        for index, square in enumerate(path)
    )


def _is_due(game: Game, purpose: Purpose, route: Path) -> bool:
    match purpose:
        case Purpose.COMPUTER_MOVE:
            return checked_move(game.rules, game.position, route) == Move(route)
        case Purpose.TAKE_BACK:
            return game.last_move == Move(route[::-1])
        case Purpose.REPLAY:
            return game.next_move == Move(route)
