"""The docs' examples are run, and what is drawn from the code is up to date."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from docs.redraw import state_diagram
from emulator.cli.play import m800
from tests.support import PATIENCE, ROOT, require

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, block in enumerate(
            re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8")), start=1
        )
    ]


def output_of(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | {"PATH": path},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=PATIENCE,
    )
    assert done.returncode == 0, done.stdout
    return done.stdout


@pytest.mark.parametrize("code", blocks("python"))
def test_python_examples_run(code, tmp_path):
    assert output_of([sys.executable, "-c", code], tmp_path) == ""


@pytest.mark.parametrize("transcript", blocks("console"))
def test_transcripts_are_true(transcript, tmp_path):
    """Three dots stand for any text."""
    require("bash")
    for step in re.split(r"(?m)^\$ ", transcript)[1:]:
        command, expected = step.split("\n", 1)
        pattern = ".*".join(map(re.escape, expected.split("...")))
        output = output_of(["bash", "-c", command], tmp_path)
        assert re.fullmatch(pattern, output, re.DOTALL), output


def long_commands():
    """With options and without placeholders, in code spans or indented blocks."""
    text = "\n".join(page.read_text("utf-8") for page in PAGES)
    found = re.findall(r"(?m)(?:`|^    )m800 ([^`\n]*--[^`\n]*)", text)
    return sorted({command for command in found if not re.search(r"\b[A-Z]+(?: |$)", command)})


@pytest.mark.parametrize("command", long_commands())
def test_commands_too_long_to_run_are_at_least_understood(command):
    name, *rest = words = shlex.split(command, comments=True)
    subcommand = m800.get_command(None, name)
    context = (subcommand or m800).make_context("m800", rest if subcommand else words)
    assert context.args == []


def test_the_state_diagram_is_the_codes():
    assert state_diagram() in (ROOT / "docs/architecture.md").read_text("utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
