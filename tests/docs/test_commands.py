"""Every command in the README, the docs and `--help` is run, shrunk if it is long."""

import pytest

from emulator.cli.play import m800
from tests.docs import m800_runners, tool_runners
from tests.docs.pages import SUBCOMMANDS, Command, all_commands, commands_in_help, commands_in_page
from tests.docs.shrinking import SCRIPT, feeder_and_words, filled_in, shrunk
from tests.support import needs_pseudo_terminals, require

NOT_RUN_HERE = {
    "python3 -m venv .venv && .venv/bin/pip install . && .venv/bin/m800": (
        "It needs a package index. .ci/run takes it from the README and runs it."
    ),
    'python3 -m venv .venv && .venv/bin/pip install -e ".[dev]" && .venv/bin/pytest -n 2': (
        "It runs this test. .ci/run takes it from the README and runs it."
    ),
    ".ci/run": "It runs this test.",
    ".ci/other-systems": "It installs Wine and qemu, and is run by hand.",
}
SLOW = ("m800 bench", "m800 match", "m800 train", "python ", "lint-imports")

COMMANDS = [
    each for found in all_commands() if found.line not in NOT_RUN_HERE for each in filled_in(found)
]


def runner_of(command):
    _, words = feeder_and_words(command.line)
    return (m800_runners if words[0] == "m800" else tool_runners).runner_for(words)


RUN = sorted(set(map(shrunk, COMMANDS)))
ONE_OF_EACH_KIND = {runner_of(command): command for command in RUN}.values()
"""The others differ from these only in their options, and are left to the slow run."""


def case(command):
    marks = []
    if command not in ONE_OF_EACH_KIND or (
        command.line.startswith(SLOW) and "--help" not in command.line
    ):
        marks.append(pytest.mark.slow)
    if any(word in command.line for word in ("--board", "simulate", "measure_latency")):
        marks.append(needs_pseudo_terminals)
    return pytest.param(command, id=command.line, marks=marks)


@pytest.mark.parametrize("command", [case(each) for each in RUN])
def test_it_does_its_job(command, shell):
    feeder, words = feeder_and_words(command.line)
    runner = runner_of(command)
    assert runner, "give this command a runner; or, if it is none, fence it as text"
    if command.preparation:
        tool_runners.prepare_with_git(shell, command.preparation)
    if feeder:
        require("bash")
    runner(shell, words, shell.output_of("bash", "-c", feeder) if feeder else "")


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.line)
def test_it_is_understood_as_written(command, tmp_path, monkeypatch):
    """Shrinking could hide a bad value, and a slow command should not have to wait for CI."""
    _, (program, *arguments) = feeder_and_words(command.line)
    if program != "m800":
        assert tool_runners.runner_for([program, *arguments]), "it has no runner"
    elif "--help" not in arguments:
        monkeypatch.chdir(tmp_path)
        (tmp_path / SCRIPT).touch()
        parser = SUBCOMMANDS[arguments.pop(0)] if SUBCOMMANDS.keys() & arguments[:1] else m800
        with parser.make_context("m800", arguments) as context:
            assert context.args == []


def test_no_exemption_outlives_its_command():
    assert NOT_RUN_HERE.keys() <= {command.line for command in all_commands()}


@pytest.mark.parametrize("command", [m800, *SUBCOMMANDS.values()], ids=lambda each: each.name)
def test_every_help_has_an_example_that_is_found(command):
    assert any(command.name in example.line for example in commands_in_help(command))


def test_commands_are_found_wherever_they_stand(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "Type `go perft 6` or `quit` after `m800\nengine`, with `--seed 1`; see `m800 match`.\n\n"
        "| A |\n|---|\n| `flash --all` |\n\n"
        "    git clone . b\n    make  # all\n\n"
        "- Then:\n\n  ```bash\n  $ upload\n  Done.\n  ```\n\n"
        "```text\nno command\n```\n"
    )
    assert list(commands_in_page(page)) == [
        Command("m800 engine"),
        Command("m800 match --help"),
        Command("flash --all"),
        Command("make", ("git clone . b",)),
        Command("upload"),
    ]
