import pygame
import pytest


@pytest.fixture
def dummy_screen(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.chdir(tmp_path)
    pygame.display.init()
    yield
    pygame.display.quit()
