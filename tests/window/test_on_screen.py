import signal
import subprocess
from contextlib import ExitStack

import pygame
import pytest

from emulator.window.layout import NATURAL_SIZE, layout_for
from firmware_sim.machine.events import Key
from tests.support import PATIENCE, Handheld, eventually, humans, require
from tests.window.desktop import open_window, window_manager, x_screen

S_KEY, Q_KEY = 39, 24
"""X's codes for the keys on which an American keyboard has these letters."""
ENDGAME = "WWWW4/WWW5/WW6/8/1W2BBB1/3BBB2/3BBB2/B7 w 30"


@pytest.fixture(scope="module")
def screen():
    with x_screen() as environment:
        yield environment


def test_a_game_to_its_end_with_mouse_and_keyboard(screen, tmp_path):
    options = {"position": ENDGAME, "level": 1, "seed": 4}
    twin = humans("B4", "B5", humans=1, **options)
    twin.wait()
    arguments = [f"--{name}={value}" for name, value in options.items()]
    silent = screen | {"SDL_AUDIODRIVER": "no-such-driver"}
    with open_window(silent, tmp_path, *arguments) as window:
        assert window.photograph().get_size() == NATURAL_SIZE
        window.await_lcd("HALMA")
        window.drag("B4", "B5")
        while square := twin.lcd.blinking:
            window.await_lcd(twin.lcd.text)
            window.await_lcd(twin.lcd.text.replace(square, "  ").rstrip())
            window.click(window.square(square))
            twin.press(square)
        window.xdotool("type", "b5a5")
        window.await_lcd("1:0")

        window.resize((840, 600))
        window.await_lcd("1:0")
        window.click(window.layout.case.keys[Key.START].center)
        window.await_lcd("New Game")
        window.xdotool("key", "F12", "ctrl+s", "ctrl+q")
        assert window.process.communicate(timeout=PATIENCE) == ("", "")
        assert window.process.returncode == 0
    assert pygame.image.load(next(tmp_path.glob("m800-*.png"))).get_size() == (840, 600)
    assert next(tmp_path.glob("m800-*.pgn")).read_text().rstrip().endswith("31. b5-a5 1-0")


def test_a_whole_game_of_chess_against_the_computer(screen, tmp_path):
    """White opens its king and walks it up the board. A twin tells what the window should do."""
    twin = Handheld(game="chess", level=5, seed=2)
    memory = tmp_path / "memory.json"

    def progress(device):
        return device.moves, device.lcd.blinking, device.result

    with open_window(screen, tmp_path, "--level=5", "--seed=2") as window:
        for key in (Key.START, Key.E, Key.UP, Key.UP, Key.E, Key.E):
            window.click(window.layout.case.keys[key].center)
        eventually(lambda: window.xdotool("getwindowname", window.id) == "M800 Chess\n")
        window.await_lcd("CHESS")
        while not twin.result:
            king = next(square for square, letter in twin.board.items() if letter == "K")
            move = max(twin.legal_moves, key=lambda m: (m[:2] == king, m == "f2f4", m[3]))
            window.drag(move[:2].upper(), move[2:4].upper())
            twin.play(move)
            twin.wait()
            eventually(lambda: progress(Handheld(state=memory.read_text())) == progress(twin))
            while square := twin.lcd.blinking:
                window.click(window.square(square))
                twin.press(square)
        window.await_lcd("0:1")
    assert Handheld(state=memory.read_text()).moves == twin.moves


def test_the_clipboard_carries_a_game_to_another_window(screen, tmp_path):
    (tmp_path / "other").mkdir()
    with open_window(screen, tmp_path, "--game=chess", "--humans=2") as first:
        first.await_lcd("CHESS")
        first.xdotool("type", "Nf3 ")
        first.await_lcd("G1F3")
        first.xdotool("key", "ctrl+c", "F2")
        first.await_lcd("New Game")
        with open_window(screen, tmp_path / "other") as second:
            second.await_lcd("HALMA")
            second.xdotool("key", "ctrl+v")
            second.await_lcd("G1F3")


def test_size_and_view_are_remembered_and_f11_fills_the_screen(tmp_path):
    with x_screen() as screen, window_manager(screen):
        with open_window(screen, tmp_path, "--game=nim", "--humans=2") as window:
            window.resize((800, 480))
            window.await_lcd("NIM")
            window.xdotool("key", "ctrl+b", "ctrl+q")
            assert window.process.wait(PATIENCE) == 0
        with open_window(screen, tmp_path) as window:
            for size in (800, 480), (1366, 768), (800, 480):
                window.layout = layout_for(size, large_board=True)
                eventually(lambda size=size: window.photograph().get_size() == size)
                window.await_lcd("NIM")
                window.xdotool("key", "F11")


def test_shortcuts_work_under_a_russian_layout(screen, tmp_path):
    require("setxkbmap")
    subprocess.run(["setxkbmap", "ru"], env=screen, check=True)
    try:
        with open_window(screen, tmp_path, "--game=nim") as window:
            window.await_lcd("NIM")
            window.xdotool("key", f"ctrl+{S_KEY}", f"ctrl+{Q_KEY}")
            assert window.process.wait(PATIENCE) == 0
    finally:
        subprocess.run(["setxkbmap", "us"], env=screen, check=True)
    assert len(list(tmp_path.glob("m800-*.pgn"))) == 1


@pytest.mark.parametrize("leave", ["close", "interrupt"])
def test_leaving_does_not_wait_for_the_compiler(screen, tmp_path, leave):
    cache = tmp_path / "cache"
    with open_window(screen | {"M800_CACHE_DIR": str(cache)}, tmp_path, "--humans=0") as window:
        eventually(lambda: any(cache.rglob("*.code")))
        if leave == "close":
            window.xdotool("key", "ctrl+q")
        else:
            window.process.send_signal(signal.SIGINT)
        _, complaints = window.process.communicate(timeout=PATIENCE)
        assert (window.process.returncode, complaints.strip()) == (
            0 if leave == "close" else 130,
            "",
        )
    assert not any(cache.rglob("search_root-*"))


def test_the_end_of_the_x_server_saves(tmp_path):
    memory, saved = tmp_path / "memory.json", tmp_path / "game.pgn"
    with ExitStack() as running:
        with x_screen() as screen:
            arguments = "--game", "nim", "--humans", 2, "--save", saved
            window = running.enter_context(open_window(screen, tmp_path, *arguments))
            window.xdotool("type", "a1")
            eventually(lambda: memory.exists() and '"a1"' in memory.read_text())
        assert "display has gone" in window.process.communicate(timeout=PATIENCE)[1]
    assert window.process.returncode == 1
    assert "1. a1" in saved.read_text()
