import sys
from types import SimpleNamespace

import pygame
import pytest


@pytest.fixture
def dummy_screen(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.chdir(tmp_path)
    # The sheet for boards must not list this computer's own ports.
    monkeypatch.setitem(sys.modules, "serial.tools.list_ports", SimpleNamespace(comports=list))
    pygame.display.quit()  # A test of `m800` may have left it open, with the system's own driver.
    pygame.display.init()
    yield
    pygame.display.quit()
