import signal
from contextlib import ExitStack

import pygame
import pytest

from emulator.view import Key
from emulator.window.layout import NATURAL_SIZE
from tests.support import PATIENCE, eventually, humans
from tests.window.desktop import open_window, x_screen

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
        window.click(window.layout.keys[Key.START].center)
        window.await_lcd("New Game")
        window.xdotool("key", "F12", "ctrl+s", "ctrl+q")
        assert window.process.communicate(timeout=PATIENCE) == ("", "")
        assert window.process.returncode == 0
    assert pygame.image.load(next(tmp_path.glob("m800-*.png"))).get_size() == (840, 600)
    assert next(tmp_path.glob("m800-*.pgn")).read_text().endswith("31. b5-a5 1-0\n")


@pytest.mark.parametrize("leave", ["close", "interrupt"])
def test_leaving_does_not_wait_for_the_compiler(screen, tmp_path, leave):
    cache = tmp_path / "cache"
    with open_window(screen | {"M800_CACHE_DIR": str(cache)}, tmp_path, "--humans=0") as window:
        eventually(lambda: list(cache.glob("*draft*")))
        if leave == "close":
            window.xdotool("key", "ctrl+q")
        else:
            window.process.send_signal(signal.SIGINT)
        _, complaints = window.process.communicate(timeout=PATIENCE)
        assert (window.process.returncode, complaints.strip()) == (
            0 if leave == "close" else 130,
            "",
        )
    assert not list(cache.glob("*/checksum"))


def test_the_end_of_the_x_server_saves(tmp_path):
    memory, saved = tmp_path / "memory.json", tmp_path / "game.pgn"
    with ExitStack() as running:
        with x_screen() as screen:
            arguments = "--game", "nim", "--humans", 2, "--save", saved
            window = running.enter_context(open_window(screen, tmp_path, *arguments))
            window.xdotool("type", "a1")
            eventually(lambda: memory.exists() and '"a1"' in memory.read_text())
        assert "display has gone" in window.process.communicate(timeout=PATIENCE)[1]
    assert "1. a1" in saved.read_text()
