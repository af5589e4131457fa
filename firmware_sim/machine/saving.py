"""Turns a running firmware into a snapshot."""

from collections.abc import Sequence

from firmware_sim.core.game import Game
from firmware_sim.core.tree import Node, Variation
from firmware_sim.machine import snapshot as saved
from firmware_sim.machine.firmware import Firmware
from firmware_sim.machine.modes.choosing import Choosing
from firmware_sim.machine.modes.entry import Entry
from firmware_sim.machine.modes.game_over import GameOver
from firmware_sim.machine.modes.menu import Menu
from firmware_sim.machine.modes.mode import Mode
from firmware_sim.machine.modes.prompt import Prompt
from firmware_sim.machine.modes.set_up import SetUp
from firmware_sim.machine.modes.thinking import Searching, SeekingHint, WeighingDraw
from firmware_sim.machine.session import Session


def save(firmware: Firmware) -> saved.Snapshot:
    session, mode, menu = firmware.session, firmware.mode, None
    if isinstance(mode, Menu):
        question = saved.SavedQuestion(*mode.question) if mode.question else None
        menu, mode = saved.SavedMenu(mode.topic, mode.choice, question), mode.interrupted
    return saved.Snapshot(
        settings=session.settings,
        seed=session.seed,
        seed_is_fixed=session.seed_is_fixed,
        human_sides=session.human_sides,
        paused=session.paused,
        spare_press=session.spare_press,
        state=_save_mode(session, mode),
        menu=menu,
        game=_save_game(session.game.original),
        sequels=_save_sequels(session.game),
        clocks=session.clocks,
    )


def _save_sequels(game: Game) -> tuple[saved.SavedGame, ...]:
    return (*_save_sequels(game.prelude), _save_game(game)) if game.prelude else ()


def _save_game(game: Game) -> saved.SavedGame:
    return saved.SavedGame(
        name=game.rules.name,
        start=game.rules.notation.format_position(game.positions[0]),
        moves=_save_moves(game.nodes),
        taken_back=sum(1 for move in game.moves[game.ply :] if move.path),
        declared=saved.SavedDeclaration(*game.declared) if game.declared else None,
        tags=game.tags,
        players={side: saved.SavedPlayer(*player) for side, player in game.players.items()},
        record_key=game.record_key,
        recorded_plies=game.recorded_plies,
        notes=_save_notes(game.nodes, 0),
    )


def _save_moves(line: Sequence[Node]) -> list[str]:
    return [
        saved.NULL_MOVE if node.is_null else str(node.move)
        for node in line
        if node.move.path or node.is_null
    ]


def _save_notes(line: Sequence[Node], first_index: int) -> dict[int, saved.SavedNote]:
    return {
        index: saved.SavedNote(
            node.comments_before,
            node.nags,
            node.comments,
            tuple(map(_save_variation, node.variations)),
        )
        for index, node in enumerate(line, first_index)
        if node.comments or node.nags or node.variations or node.comments_before
    }


def _save_variation(variation: Variation) -> saved.SavedVariation:
    nodes, comments_after = variation
    return saved.SavedVariation(_save_moves(nodes), _save_notes(nodes, 1), comments_after)


def _save_mode(session: Session, mode: Mode) -> saved.SavedMode:
    match mode:
        case Entry(path, shown, shown_as_hint):
            return saved.SavedEntry(path, str(shown) if shown else None, shown_as_hint)
        case Choosing():
            return saved.SavedChoice(str(mode.move))
        case WeighingDraw():
            return saved.SavedDrawOffer()
        case Searching() if session.thought:
            return saved.SavedSearch(isinstance(mode, SeekingHint), session.thought.level)
        case Prompt(purpose, move, _, pressed):
            return saved.SavedPrompt(purpose, str(move), pressed)
        case GameOver():
            return saved.SavedGameOver()
        case SetUp(pieces, colour, kind, square, command, unplayable):
            layout = session.rules.notation.format_pieces(pieces)
            return saved.SavedSetUp(layout, colour, kind, square, command, unplayable)
    raise AssertionError(f"{mode} cannot be saved")
