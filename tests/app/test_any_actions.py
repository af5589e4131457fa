"""Whatever a user clicks, types or chooses, the application answers with a sound screen."""

from random import Random

import pytest

from emulator.app.actions import Command, DrawArrow, Edit, Paste, Toggle
from emulator.app.screen import TextField
from emulator.console.words import Narration
from firmware_sim.machine.events import Key
from tests.app.user import User
from tests.support import humans

TEXTS = ["", " ", "e4", "a1 ", "Nf3", "O-O ", "11-15 ", "=Q", "e ", "ß", "9" * 50, "x\0", "{0}"]
OUT_OF_THE_FOLDER = {"Up", "Home", "Nach oben", "Persönlicher Ordner"}


def act(user, chance):
    screen = user.screen
    squares = list(screen.board.style.board.points)
    match chance.randrange(12):
        case 0 | 1 | 2 if moves := user.device.view.moves:
            move = chance.choice(moves)
            user.drag(move.origin, move.target)
        case 3:
            user.drag(chance.choice(squares), chance.choice([*squares, None]))
        case 4:
            user.key(chance.choice(list(Key)))
        case 5:
            user.type(chance.choice(TEXTS))
        case 6:
            user.do(chance.choice([*Command, *Toggle]))
        case 7 if screen.sheet and (fields := user.blocks(TextField)):
            user.do(Edit(chance.choice(fields).name, chance.choice(TEXTS)))
        case 7:
            user.do(chance.choice([Paste(chance.choice(TEXTS)), DrawArrow(*squares[:2])]))
        case 8:
            user.app.tick(chance.choice([100, 400, 30_000]))
        case 9 if screen.panel.moves:
            user.do(chance.choice(screen.panel.moves).action)
        case _:
            offered = [each for label, each in user.controls() if label not in OUT_OF_THE_FOLDER]
            user.do(chance.choice(offered))


def check(screen):
    board = screen.board
    named = {*board.pieces, *board.draggable, *(mark.square for mark in board.marks)}
    named |= {square for arrow in board.arrows for square in arrow.path}
    assert named <= board.style.board.points.keys()
    banner = screen.banner.buttons if screen.banner else ()
    buttons = (*screen.toolbar, *screen.caption.buttons, *screen.panel.buttons, *banner)
    actions = [button.action for button in buttons if button.action]
    assert len(actions) == len(set(actions))
    assert screen.caption.text
    assert "".join(Narration(screen).lines).replace("\n", "").isprintable()


@pytest.mark.parametrize(("game", "seed"), [("nim", 1), ("halma", 2), ("chess", 3), ("star3", 4)])
def test_any_actions_leave_a_sound_screen(game, seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    user, chance = User(humans(game=game, level=1)), Random(seed)
    with user.device:
        for _ in range(150):
            act(user, chance)
            check(user.screen)
        user.app.close()
