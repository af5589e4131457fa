"""Runs the docs' commands for developers, each with a sign that it did its job."""

import re
import shlex
import shutil

from PIL import Image

from docs.redraw import state_diagram
from tests.support import ROOT, require


def _reports(sign, needs=()):
    def measure(shell, words, stdin):
        require(*needs)
        shell.environment["PYTHONPATH"] = str(ROOT)
        assert re.search(sign, shell.output_of(*words), re.DOTALL)

    return measure


def redraw(shell, words, stdin):
    """In a copy of the docs without their pictures and their diagram."""
    docs = shell.folder / "docs"
    (docs / "images").mkdir(parents=True)
    shutil.copy(ROOT / "docs/redraw.py", docs)
    (docs / "architecture.md").write_text("<!-- states --><!-- /states -->")
    shell.output_of(*words)
    assert state_diagram() in (docs / "architecture.md").read_text("utf-8")
    for shipped in (ROOT / "docs/images").iterdir():
        with Image.open(shipped) as old, Image.open(docs / "images" / shipped.name) as new:
            assert (new.size, new.is_animated) == (old.size, old.is_animated)


def lint_imports(shell, words, stdin):
    shutil.copy(ROOT / "pyproject.toml", shell.folder)
    shell.environment["PYTHONPATH"] = str(ROOT)
    assert re.search(r"[1-9]\d* kept, 0 broken", shell.output_of(*words))


_RUNNERS = {
    "lint-imports": lint_imports,
    "python -m docs.redraw": redraw,
    "python -m tests.benchmarks.endings": _reports(r"shortest win in 1: 1 of 1.*stay at home"),
    "python -m tests.benchmarks.first_replies": _reports(r"halma +slowest of 12.*chess +slowest"),
    "python -m tests.benchmarks.fuzz": _reports(r"Done [1-9]\d* runs", ["module:atheris"]),
    "python -m tests.benchmarks.handheld": _reports(r"presses: \d.*level 5.*load \d.*nesting"),
    "python -m tests.benchmarks.records": _reports(r"20 games.*searching for 'j': \d"),
    "python -m tests.benchmarks.sitting": _reports(
        r"halma: peak \d.*chess: peak \d", ["Xvfb", "xdotool", "import"]
    ),
    "python -m tests.benchmarks.soak": _reports(r"4,000 steps, 0 faults.*1,000 steps, 0 faults"),
    "python -m tests.benchmarks.threads": _reports(r"chess: \d\.\d\d times the \d"),
    "python -m tests.benchmarks.winning_chances": _reports(r"nim: .* from \d+ positions"),
    "python -m tests.benchmarks.window": _reports(
        r"first run.*peak memory.*later run.*peak memory.*reviewing", ["Xvfb", "xdotool", "import"]
    ),
    "python -m tests.progress.simulation": _reports(r"`halma` \| 600 to \d.*`northcote`"),
    "python -m tests.boards.clumsy_games": _reports(r"dgt: 1 of 1 games right.*line: 1 of 1"),
    "python -m tests.boards.measure_latency": _reports(r"moves, with memory: median"),
}


def runner_for(words):
    return _RUNNERS.get(" ".join(words[:3]))


def prepare_with_git(shell, lines):
    """In a clone, as the lines may write beside it. A shallow one has only HEAD to offer."""
    require("git", ROOT / ".git")
    shell.output_of("git", "clone", ROOT, ".")
    is_shallow = shell.output_of("git", "rev-parse", "--is-shallow-repository") == "true\n"
    for line in lines:
        if is_shallow:
            line = re.sub(r"\b[0-9a-f]{7,40}\b", "HEAD", line)
        shell.output_of(*shlex.split(line))
