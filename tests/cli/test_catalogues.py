"""The catalogues are complete and current, and what they give the LCD fits it."""

import shutil
import subprocess
import sys
from string import Formatter

import pytest

from emulator import Handheld
from emulator.device.glyphs import FONT
from emulator.locale import FOLDER, LANGUAGES, update
from firmware_sim.core.texts import LINE_LENGTH, in_context, plural
from firmware_sim.games import LISTINGS, rules_named
from firmware_sim.machine.texts import DRAW_DECLINED, TROUBLES, WINNERS
from tests.support import ROOT

every_catalogue = pytest.mark.parametrize("file", sorted(FOLDER.glob("*.po")), ids=lambda f: f.name)


def messages(catalogue):
    return {(message.context, message.id): message for message in catalogue if message.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    return {name for form in forms(text) for _, name, _, _ in Formatter().parse(form) if name}


@every_catalogue
def test_no_translation_is_missing_or_stale(file):
    wanted, found = messages(update.extracted()), messages(update.read(file))
    translated = {key for key, each in found.items() if all(forms(each.string)) and not each.fuzzy}
    assert wanted.keys() - translated == set(), "run python -m emulator.locale.update; translate"
    assert found.keys() - wanted.keys() == set(), "run python -m emulator.locale.update"


@every_catalogue
def test_a_translation_uses_only_the_values_of_its_message(file):
    for message in messages(update.read(file)).values():
        assert fields(message.string) <= fields(message.id), message.id


def test_plurals_and_contexts():
    games = plural("{count} game", "{count} games")
    assert [games("de", count=count) for count in (0, 1, 2)] == [
        "0 Partien",
        "1 Partie",
        "2 Partien",
    ]
    assert [games.given(count=count)("en") for count in (1, 2)] == ["1 game", "2 games"]
    assert in_context("checkers", "King")("de") == "Dame"


def list_on_show(device):
    """The lines that ▼ brings up, each once. No list is as long as 20."""
    lines = []
    for _ in range(20):
        lines.append(device.lcd.text)
        device.press("DOWN")
    return list(dict.fromkeys(lines))


def lines_of_the_menu(game, language):
    def menu_after(*presses):
        device = Handheld(game=game, language=language, humans=2)
        device.press("START", *presses)
        return list_on_show(device)

    for number, topic in enumerate(menu_after()):
        yield from (topic, *menu_after(*["DOWN"] * number, "E"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_line_fits_the_lcd(language):
    texts = [*WINNERS.values(), *TROUBLES.values(), DRAW_DECLINED.line]
    lines = []
    for listing in LISTINGS:
        rules = rules_named(listing.names[0])
        texts += [label for option in rules.options for label in option.labels.values()]
        lines += [f"A1 {kind.label(language)}" for kind in rules.wording.kinds.values()]
        lines += [f"A1B2 {rules.wording.passing(language)}"] if rules.wording.passing else []
    for game in ("halma", "star6", "chess"):
        lines += lines_of_the_menu(game, language)
    lines += [text(language) for text in texts]
    assert [line for line in lines if len(line) > LINE_LENGTH or set(line) - FONT.keys()] == []


def test_a_third_language_is_one_file(tmp_path):
    for package in ("emulator", "firmware_sim"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("*.npz"))
    (tmp_path / "emulator/locale/da.po").write_text(
        'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
        'msgid "New Game"\nmsgstr "Nyt spil"\n\n'
        'msgctxt "the name of this language"\nmsgid "English"\nmsgstr "Dansk"\n'
    )
    device = Handheld(humans=2)
    device.press("START")
    to_languages = "DOWN " * list_on_show(device).index("Language")
    done = subprocess.run(
        [sys.executable, "-m", "emulator", "run", "--lang", "da", "--humans", "2"],
        input=f"START\n{to_languages} E\nUP\nUP\n",
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    shown = [line.removeprefix("[W] ") for line in done.stdout.splitlines()]
    assert shown == ["HALMA", "Nyt spil", "Dansk", "English", "Deutsch"], done.stderr
