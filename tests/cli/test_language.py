"""Every error that a user can meet is worded in both languages."""

import ast
import os
import re
import sys

import pytest

from emulator.cli import messages, process
from emulator.cli.usage_errors import translate_click
from tests.support import ROOT, assert_refused, humans, m800

READ_BY_PROGRAMS = ROOT / "emulator/tools/uci"
GIVEN_A_STRING = re.compile(r"""click\.|[\w.]+\((f?['"]|str\(|untranslated\()""")
FOR_PROGRAMMERS = ("AssertionError", "AttributeError", "TypeError", "ValueError")


def in_one_language(source):
    """Errors and warnings that are given a string, and texts that are given a whole exception."""
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        name = getattr(call.func, "attr", getattr(call.func, "id", ""))
        if name == "given" and any(ast.unparse(each.value) == "error" for each in call.keywords):
            yield ast.unparse(call)
        is_told = re.search("Error$|Exception$|^_?warn", name) and name not in FOR_PROGRAMMERS
        is_pythons = ast.unparse(call.func) == "warnings.warn"  # As a traceback, these are English.
        if is_told and not is_pythons and GIVEN_A_STRING.match(ast.unparse(call)):
            yield ast.unparse(call)


def test_no_error_is_in_one_language():
    found = {
        path: faults
        for package in ("emulator", "firmware_sim")
        for path in (ROOT / package).rglob("*.py")
        if path.parent != READ_BY_PROGRAMS
        and (faults := list(in_one_language(path.read_text("utf-8"))))
    }
    assert found == {}, "word these with a Text"


@pytest.mark.parametrize(
    "line",
    [
        "raise MalformedError(f'no {thing}')",
        "raise click.UsageError(words)",
        "raise OSError('it has stopped')",
        "self._warn(str(error))",
        "raise PortError(_ABOUT.given(cause=error))",
    ],
)
def test_such_an_error_would_be_found(line):
    assert list(in_one_language(line))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--levle 1", "Die Option '--levle' gibt es nicht. Ähnlich sind '--level', "),
        ("bench --gam 1", "Meintest du '--game'?"),
        ("dance", "Den Befehl 'dance' gibt es nicht."),
        ("--level", "Die Option '--level' braucht einen Wert."),
        ("--terminal=yes", "Die Option '--terminal' nimmt keinen Wert."),
        ("--level 11", "Falscher Wert für '--level': 11 liegt nicht im Bereich 1<=x<=10."),
        ("--seed 1.5", "'1.5' ist hier keine gültige Zahl."),
        ("--lang fr", "'fr' gibt es nicht, nur 'de', 'en'."),
        ("--load .", "'.' ist ein Ordner."),
        ("run nothing.txt", "Die Datei 'nothing.txt' gibt es nicht."),
        ("ports a", "Ein Argument ist zu viel (a)"),
        ("ports a b", "Mehrere Argumente sind zu viel (a b)"),
        ("match 1", "Es fehlt das Argument 'SECOND'."),
        ("match 1 2 --sprt 0", "Die Option '--sprt' braucht 2 Werte."),
        ("simulate", "Zur Wahl stehen:"),
        ("match 11 2", "die Stufe muss zwischen 1 und 10 liegen"),
        ("match ./nothing 2", "kann './nothing' nicht starten: die Datei oder ihr Ordner fehlt"),
        ("match 1 2 --openings nothing", "keine Eröffnungen aus nothing: sie lässt sich nicht"),
        ("simulate line --clock", "--clock gibt es nur bei dgt und revelation"),
    ],
)
def test_a_wrong_command_line_is_refused_in_german(
    arguments, message, monkeypatch, capsys, tmp_path
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "de_DE")
    monkeypatch.setattr(messages, "default_memory_path", lambda: tmp_path / "memory.json")
    monkeypatch.setattr(messages, "_language", messages.users_language)
    monkeypatch.setattr(sys, "argv", ["m800", *arguments.split()])
    translate_click()
    assert process._run() == 2
    assert message in capsys.readouterr().err


def test_the_option_and_the_memory_win_over_the_locale(tmp_path):
    memory = tmp_path / "memory.json"
    memory.write_text(humans(language="de").save_state())
    assert_refused(m800("--wrong", "--memory", memory), "gibt es nicht")
    german = os.environ | {"LC_ALL": "de_DE"}
    assert_refused(m800("--wrong", "--lang=en", env=german), "No such option")
    done = m800("run", "--lang", "DE", "--board", "dgt", "--port", tmp_path / "nothing")
    assert_refused(done, "es gibt keinen Anschluss", status=1)
