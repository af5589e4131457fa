import pygame
import pytest


@pytest.fixture
def dummy_screen(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.chdir(tmp_path)
    pygame.display.quit()  # A test of `m800` may have left it open, with the system's own driver.
    pygame.display.init()
    yield
    pygame.display.quit()
