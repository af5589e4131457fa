"""Plays through another program's engine, by the Universal Chess Interface.

The program is trusted with nothing: every answer has a time limit, and every move is checked.
"""

import os
import queue
import re
import shlex
import subprocess
import threading
import time
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias

import psutil

from emulator.engine_host.uci_moves import format_move, parse_move
from emulator.storage.files import reason_of
from firmware_sim.core.errors import FailureError, InputError, MalformedError
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import Text
from firmware_sim.core.typed_text import quoted
from firmware_sim.search.interface import WIN_SCORE, Stop

START_UP_SECONDS = 300
"""An engine may have to compile itself."""

OUR_NAME = "M800"
"""The first word of our own engine's name."""

_SECONDS_TO_QUIT = 1
_POLL_SECONDS = 0.02
_LINES_KEPT = 10_000
_LONGEST_LINE = 100_000

_CANNOT_START = Text("cannot start {command!r}: {reason}")
_BAD_QUOTES = Text("a quotation or an escape is left open")


_SILENT = Text("{command!r} did not say {word} within {time:.0f} s")
_ENDED = Text("{command!r} ended without saying {word}")

UciOptions: TypeAlias = tuple[tuple[str, str], ...]
"""Names and values."""

_TILDE = re.compile(r"(?:^|(?<==))~[\w.-]*(?=[/\\]|$)")
_VARIANT = "uci_variant"
_DEFAULT_VARIANT = "chess"
_OPTION = re.compile(r"option name (.+?) type (.*)")
_SCORE = re.compile(r"info(?! string)\b.* score (cp|mate) (-?[0-9]{1,9})\b")
_NOT_THE_BEST_LINE = re.compile(r" multipv (?!1\b)")

_NO_ASSIGNMENT = Text("an engine's option is NAME=VALUE, not {found}")
_NO_OPTION = Text("{command!r} has no option {name!r}; it has {known}")
_BROKE_THE_RULES = Text("{command!r} broke the rules in {position}: {cause}")


class UciError(FailureError):
    """The other engine has died, fallen silent or broken the rules."""


def kill_process_tree(process: psutil.Process) -> None:
    """Kill a process and its descendants: a command may be only a launcher of the engine."""
    with suppress(psutil.NoSuchProcess):
        process.suspend()  # So that it neither starts another child nor reports the death of one.
        for child in process.children():
            kill_process_tree(child)
        process.kill()


def command_line(*words: str) -> str:
    """These words as one command, as `UciProcess` takes it."""
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _with_home(word: str) -> str:
    """The word with `~` as the home folder, at its start or after `=`, as in `--weights=~/maia`."""
    # Unlike Path's, this leaves the name of an unknown user as it is, as a shell does.
    return _TILDE.sub(lambda tilde: os.path.expanduser(tilde[0]), word)  # noqa: PTH111


def _arguments(command: str) -> str | list[str]:
    """A command as `Popen` takes it. Windows takes the line whole, and `\\` there is in a path."""
    if os.name != "nt":
        return [_with_home(word) for word in shlex.split(command)] or [""]

    def expanded(word: re.Match[str]) -> str:
        bare = word[0].replace('"', "")
        return word[0] if _with_home(bare) == bare else command_line(_with_home(bare))

    return re.sub(r'(?:"[^"]*"|\S)+', expanded, command)


class UciProcess:
    """A running program, to which lines are sent and from which lines are awaited."""

    def __init__(self, command: str) -> None:
        self.command = command
        try:
            self._process = subprocess.Popen(
                _arguments(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                encoding="utf-8",
                errors="replace",
            )
        except (OSError, ValueError) as error:
            reason = reason_of(error) if isinstance(error, OSError) else _BAD_QUOTES
            raise MalformedError(_CANNOT_START.given(command=command, reason=reason)) from None
        self._lines: queue.Queue[str | None] = queue.Queue()
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, *lines: str) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # `expect` will find that the engine has ended.
            print(*lines, sep="\n", file=self._process.stdin, flush=True)

    def expect(
        self, first_word: str, patience: float = START_UP_SECONDS, stop: Stop | None = None
    ) -> list[str]:
        """The lines up to and with the next that begins with this word. `stop` is passed on."""
        heard: deque[str] = deque(maxlen=_LINES_KEPT)
        deadline = time.monotonic() + patience
        while not heard or heard[-1].split()[:1] != [first_word]:
            if time.monotonic() > deadline:
                raise UciError(_SILENT.given(command=self.command, word=first_word, time=patience))
            if stop and stop.is_set():
                self.send("stop")
                stop = None
            with suppress(queue.Empty):
                line = self._lines.get(timeout=_POLL_SECONDS)
                if line is None:
                    raise UciError(_ENDED.given(command=self.command, word=first_word))
                heard.append(line)
        return list(heard)

    def await_compile(self, patience: float = START_UP_SECONDS) -> None:
        """Wait until our own engine is compiled: a search to a depth does, `isready` does not."""
        self.send("position startpos", "go depth 1")
        self.expect("bestmove", patience)

    @property
    def pid(self) -> int:
        return self._process.pid

    def close(self) -> None:
        assert self._process.stdin
        self.send("quit")
        with suppress(OSError):
            self._process.stdin.close()
        try:
            self._process.wait(_SECONDS_TO_QUIT)
        except subprocess.TimeoutExpired:
            kill_process_tree(psutil.Process(self.pid))
            self._process.wait()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout:  # Closing it from another thread would wait for this read.
            while line := self._process.stdout.readline(_LONGEST_LINE):
                self._lines.put(line.strip())
        self._lines.put(None)


class IllegalAnswerError(UciError):
    """The engine is still there, but what it gave is no legal move."""


class Answer(NamedTuple):
    move: Move
    score: int | None = None
    """For the mover, if the engine gave one."""


def parse_options(assignments: Iterable[str]) -> UciOptions:
    """Options as users give them, each as NAME=VALUE."""
    options = []
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not (name.strip() and equals and assignment.isprintable()):
            raise MalformedError(_NO_ASSIGNMENT.given(found=quoted(assignment)))
        options.append((" ".join(name.split()), _with_home(value.strip())))
    return tuple(options)


class UciEngine:
    """The engine in a `UciProcess`, once it has introduced itself and been given its options."""

    def __init__(
        self, process: UciProcess, options: UciOptions, patience: float = START_UP_SECONDS
    ) -> None:
        self._process = process
        process.send("uci")
        greeting = process.expect("uciok", patience)
        names = (line.removeprefix("id name ") for line in greeting if line.startswith("id name "))
        self.name = next(names, process.command)
        offered = [option for line in greeting if (option := _OPTION.fullmatch(line))]
        self._offered: Mapping[str, str] = {option[1].lower(): option[2] for option in offered}
        for name, value in options:
            if name.lower() not in self._offered:  # It would only ignore it.
                known = ", ".join(option[1] for option in offered) or Text("none")
                raise MalformedError(
                    _NO_OPTION.given(command=process.command, name=name, known=known)
                )
            process.send(f"setoption name {name} value {value}")

    def plays(self, rules: Rules) -> bool:
        return rules.name in self._offered.get(_VARIANT, _DEFAULT_VARIANT).split()

    def begin_game(
        self, rules: Rules, patience: float = START_UP_SECONDS, at_full_strength: bool = True
    ) -> None:
        """Choose the variant, and wait until the engine is ready and, if asked, compiled."""
        process = self._process
        if _VARIANT in self._offered or not self.plays(rules):
            process.send(f"setoption name UCI_Variant value {rules.name}")
        for switch in rules.switches:
            if (is_on := rules.chosen[switch.name]) or switch.tag.lower() in self._offered:
                process.send(f"setoption name {switch.tag} value {str(is_on).lower()}")
        if at_full_strength and self.name.startswith(f"{OUR_NAME} "):
            process.await_compile(patience)
        process.send("ucinewgame", "isready")
        process.expect("readyok", patience)

    def answer(
        self,
        rules: Rules,
        positions: Sequence[Position],
        moves: Sequence[Move],
        limits: str,
        patience: float,
        stop: Stop | None = None,
    ) -> Answer:
        """The engine's move in the last of `positions`, to which `moves` lead from the first."""
        process, start, now = self._process, positions[0], positions[-1]
        written = rules.notation.format_position
        origin = "startpos" if start == rules.start() else f"fen {written(start)}"
        played = ["moves", *map(format_move, moves)] if moves else []
        process.send(" ".join(["position", origin, *played]), f"go {limits}")
        *thoughts, last = process.expect("bestmove", patience, stop)
        try:
            return Answer(parse_move(rules, now, [*last.split(), ""][1]), _last_score(thoughts))
        except InputError as error:
            raise IllegalAnswerError(
                _BROKE_THE_RULES.given(
                    command=process.command, position=written(now), cause=error.cause
                )
            ) from None


def _last_score(lines: Sequence[str]) -> int | None:
    for line in reversed(lines):
        if (told := _SCORE.match(line)) and not _NOT_THE_BEST_LINE.search(line):
            unit, number = told[1], int(told[2])
            return number if unit == "cp" else WIN_SCORE if number > 0 else -WIN_SCORE
    return None
