"""Turns a command as the docs give it into one that a test can afford."""

import re
import shlex
from dataclasses import replace

SCRIPT = "presses.txt"
PORT = "SIMULATED"

_PLACEHOLDERS = {
    "KIND": ["certabo"],
    "NAME": ["star2"],
    "N": ["2"],
    "L": ["2"],
    "[SCRIPT]": [SCRIPT],
    "PARSER": ["script"],
}
_SMALL_OPTIONS = {
    "m800 match": {"--games": "1", "--max-plies": "14"},
    "m800 train": {"--games": "20", "--trial-games": "2"},
    "m800 bench": {"--seconds": "1"},
}
_SMALL_ARGUMENT = {
    "python -m tests.benchmarks.endings": "--quick",
    "python -m tests.benchmarks.first_replies": "--quick",
    "python -m tests.benchmarks.fuzz": "script --seconds 1",
    "python -m tests.benchmarks.records": "20",
    "python -m tests.benchmarks.sitting": "--quick",
    "python -m tests.benchmarks.soak": "--presses 4000 --actions 1000",
    "python -m tests.benchmarks.handheld": "--quick",
    "python -m tests.benchmarks.window": "--quick",
    "python -m tests.benchmarks.winning_chances": "nim",
    "python -m tests.boards.clumsy_games": "--quick",
    "python -m tests.boards.measure_latency": "--quick",
}


def filled_in(command):
    """The commands that one with placeholders stands for."""
    lines = [command.line]
    for placeholder, values in _PLACEHOLDERS.items():
        word = rf"(?<= ){re.escape(placeholder)}(?= |$)"
        lines = {re.sub(word, value, line) for line in lines for value in values}
    return [replace(command, line=line) for line in sorted(lines)]


def shrunk(command):
    line = command.line
    if "--help" in line:
        return command
    if argument := _SMALL_ARGUMENT.get(" ".join(line.split()[:3])):
        line += f" {argument}"
    options = _SMALL_OPTIONS.get(" ".join(line.split()[:2]), {})
    if "--board" in line:  # Even if it names no port: a real board must never be found.
        options = {"--port": PORT}
    for option, value in options.items():
        line = re.sub(rf" {option}[ =]\S+", "", line) + f" {option} {value}"
    return replace(command, line=line)


def feeder_and_words(line):
    """Splits `echo g1 | m800 run` at its pipe."""
    feeder, _, rest = line.rpartition(" | ")
    return feeder, shlex.split(rest)
