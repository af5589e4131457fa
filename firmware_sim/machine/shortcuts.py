"""Whole moves, made by pressing what a player would press."""

from firmware_sim.core import refusals
from firmware_sim.core.board import Square
from firmware_sim.core.errors import IllegalMoveError
from firmware_sim.core.position import Move, Piece
from firmware_sim.core.texts import Text
from firmware_sim.machine import texts
from firmware_sim.machine.effects import Tone
from firmware_sim.machine.events import Key
from firmware_sim.machine.firmware import Firmware
from firmware_sim.machine.modes.menu import Menu
from firmware_sim.machine.modes.menu_topics import topics
from firmware_sim.machine.modes.set_up import SetUp, SetUpCommand
from firmware_sim.machine.scene import Scene, Situation

_COMPUTERS_TURN = Text("it is the computer's turn")
_SETTING_UP = Text("a position is being set up")
_JUDGED = Text("E comes first")
_BUSY = {
    Situation.MENU: texts.IN_MENU,
    Situation.SUBMENU: texts.IN_MENU,
    Situation.SET_UP: _SETTING_UP,
    Situation.SET_UP_SQUARE: _SETTING_UP,
    Situation.SET_UP_COMMAND: _SETTING_UP,
}
_NO_TURN = {
    **_BUSY,
    Situation.THINKING: _COMPUTERS_TURN,
    Situation.COMPUTER_MOVE: texts.NOT_PROMPTED,
    Situation.GAME_OVER: refusals.GAME_OVER,
    Situation.CHECKING: texts.THINKING,
    Situation.SOLVED: _JUDGED,
    Situation.FAILED: _JUDGED,
}


def carry(firmware: Firmware, origin: Square, target: Square, *, leave_choice: bool) -> None:
    """Press what makes this move, or what buzzes with the reason why it cannot be made."""
    session = firmware.session
    session.spare_press = None  # Picking a piece up is never a closing press.
    for press in firmware.mode.presses_to_carry(session, origin, target):
        firmware.handle(press)
    for unfinished in (*[Situation.CHOOSING] * (not leave_choice), Situation.OWN_MOVE):
        if not session.refusal and _scene(firmware).situation is unfinished:
            firmware.handle(Key.E)


def play(firmware: Firmware, move: Move) -> None:
    """Make a legal move, a prompted one too. Nothing is pressed if it is not that side's turn."""
    scene, before = _scene(firmware), firmware.session.position
    if scene.situation is Situation.COMPUTER_MOVE and scene.move == move:
        firmware.handle(Key.E)
        return
    if reason := _NO_TURN.get(scene.situation):
        raise IllegalMoveError(reason)
    _cancel(firmware)
    for square in move.path:
        firmware.handle(square)
    while firmware.session.position is before:
        scene = _scene(firmware)
        is_other_choice = scene.situation is Situation.CHOOSING and scene.move != move
        firmware.handle(Key.DOWN if is_other_choice else Key.E)


def undo(firmware: Firmware) -> None:
    """Take back one side's move, with all its presses."""
    if reason := _BUSY.get(_scene(firmware).situation):
        raise IllegalMoveError(reason)
    if firmware.session.game.last_move is None:
        raise IllegalMoveError(texts.NOTHING_TO_TAKE_BACK)
    _cancel(firmware)
    firmware.handle(Key.DOWN)
    if _scene(firmware).situation is Situation.TAKE_BACK:  # In a problem nothing is prompted.
        firmware.handle(Key.E)


def undo_turn(firmware: Firmware) -> None:
    """Take back a person's last move, and the replies to it."""
    session = firmware.session
    game = session.game
    own = (ply for ply in reversed(range(game.ply)) if game.moves[ply].path)
    ply = next((ply for ply in own if game.positions[ply].turn in session.human_sides), None)
    if ply is None:
        raise IllegalMoveError(texts.NOTHING_TO_TAKE_BACK)
    while game.ply > ply:
        undo(firmware)


def choose(firmware: Firmware, topic: str, choice: int | None = None) -> None:
    """Choose a topic in the menu, and the entry of its list with this index. Beeps only once.

    Nothing is pressed if the menu does not offer the topic just now.
    """
    session = firmware.session
    if topic not in topics(session):
        return
    earlier_effects = len(session.effects)
    for _ in range(2 if isinstance(firmware.mode, Menu) else 1):
        firmware.handle(Key.START)
    while isinstance(firmware.mode, Menu) and firmware.mode.topic != topic:
        firmware.handle(Key.UP)
    firmware.handle(Key.E)
    if choice is not None:
        while isinstance(firmware.mode, Menu) and firmware.mode.choice != choice:
            firmware.handle(Key.DOWN)
        firmware.handle(Key.E)
    others = (effect for effect in session.effects[earlier_effects:] if effect is not Tone.KEY)
    session.effects[earlier_effects:] = [Tone.KEY, *others]


def pick_piece(firmware: Firmware, piece: Piece) -> None:
    """Choose the piece that a promotion gives, or that set-up puts on the board."""
    while (scene := _scene(firmware)).piece and scene.piece != piece:
        is_other_colour = piece.side and scene.piece.side is not piece.side
        if not is_other_colour and scene.piece.kind == piece.kind:
            break
        firmware.handle(Key.SWAP if is_other_colour else Key.DOWN)
    if scene.situation in (Situation.CHOOSING, Situation.SET_UP_COMMAND):
        firmware.handle(Key.E if scene.choices else Key.ESC)


def give_command(firmware: Firmware, command: SetUpCommand) -> None:
    """Scroll to one of set-up's commands, and confirm it."""
    while isinstance(firmware.mode, SetUp) and firmware.mode.command is not command:
        firmware.handle(Key.UP)
    firmware.handle(Key.E)


def _cancel(firmware: Firmware) -> None:
    """Cancel a begun move, prompt or search."""
    firmware.session.spare_press = None
    scene = _scene(firmware)
    if scene.path or scene.steps or scene.hourglass:
        firmware.handle(Key.ESC)


def _scene(firmware: Firmware) -> Scene:
    return firmware.mode.scene(firmware.session)
