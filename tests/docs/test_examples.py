"""The docs' Python examples and transcripts are run as they stand."""

import re
import sys

import pytest

from tests.docs.pages import PAGES, fenced_blocks
from tests.support import require


def blocks(language):
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, block in enumerate(fenced_blocks(page, language), start=1)
    ]


@pytest.mark.parametrize("code", blocks("python"))
def test_python_examples_run(code, shell):
    assert shell.output_of(sys.executable, "-c", code) == ""


@pytest.mark.parametrize("transcript", blocks("console"))
def test_transcripts_are_true(transcript, shell):
    """Three dots stand for any text."""
    require("bash")
    before, *steps = re.split(r"(?m)^\$ ", transcript)
    assert before == "", "a transcript begins with a prompt"
    for step in steps:
        command, expected = step.split("\n", 1)
        pattern = ".*".join(map(re.escape, expected.split("...")))
        output = shell.output_of("bash", "-c", command)
        assert re.fullmatch(pattern, output, re.DOTALL), output
