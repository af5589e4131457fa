import shutil
import subprocess

import pygame
import pytest

from emulator.window.widgets.fonts import Font, rendered, shortened, width_of, wrapped

FONT = Font(16)


def picture(text):
    return pygame.image.tobytes(rendered(text, FONT, (0, 0, 0)), "RGBA")


def test_our_font_has_european_letters_and_the_arrows():
    letters = "ßłęőЖλ½▲▼"
    assert len({picture(each) for each in letters + "\U0010fffd"}) == len(letters) + 1


def test_chinese_names_are_shown_where_the_system_has_a_font():
    if not (shutil.which("fc-list") and subprocess.check_output(["fc-list", ":lang=zh"])):
        pytest.skip("no font for Chinese is installed")
    assert len({picture(each) for each in "丁立人"}) == 3


@pytest.mark.parametrize("text", ["one two three four five", "x" * 5000, "丁立人" * 20, "a\0b\x1b"])
def test_any_text_keeps_to_its_width(text):
    lines = wrapped(text, FONT, 90)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    for line in (*lines, shortened(text, FONT, 90)):
        assert rendered(line, FONT, (0, 0, 0)).get_width() == width_of(line, FONT) <= 90
