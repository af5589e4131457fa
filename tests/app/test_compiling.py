"""What is shown while an engine is compiled. The test plays the part of the child process."""

import pytest

from emulator.app.actions import Command, Toggle
from emulator.engine_host import background, compiler
from firmware_sim.machine.events import Key
from tests.app.user import User, after
from tests.support import Handheld


@pytest.fixture
def child(monkeypatch):
    compilation = compiler.Compilation("halma", ("halma",), progress=0.25)
    monkeypatch.setattr(background, "is_in_cache", lambda rules: False)
    monkeypatch.setattr(compiler, "compile_first", lambda rules: compilation)
    yield compilation
    compilation.done.set()


def await_bar(user, share):
    user.wait_until(lambda: user.screen.progress and user.screen.progress.share == share)
    assert user.screen.progress.label.endswith(f"{share:.0%}")


def test_a_high_level_shows_how_far_it_is_and_then_plays_as_on_a_warm_cache(child, monkeypatch):
    user = User(Handheld(level=6, seed=1, clock="5"))
    user.click("G1", "E3")
    await_bar(user, 0.25)
    clocks = user.device.view.clocks
    child.progress = 0.5
    await_bar(user, 0.5)
    user.idle(3000)
    assert user.device.view.clocks == clocks
    child.done.set()
    user.app.wait()
    monkeypatch.undo()
    with Handheld(level=6, seed=1, clock="5") as warm:
        warm.press("G1", "E3")
        warm.wait()
        assert (user.screen.progress, user.device.lcd.text) == (None, warm.lcd.text)


def test_swap_ends_the_wait(child):
    user = User(Handheld(level=10))
    user.click("G1", "E3")
    await_bar(user, 0.25)
    user.key(Key.SWAP)
    user.app.wait()
    assert user.device.lcd.blinking
    assert user.screen.progress is None


@pytest.mark.parametrize("command", [Command.HINT, Command.REVIEW])
def test_a_hint_and_the_review_show_it_too(child, command):
    user = User(after("g1e3 a8c6"))
    user.do(command)
    await_bar(user, 0.25)
    child.done.set()
    user.settle()
    assert user.screen.progress is None


def test_the_coach_does_not_hold_up_a_low_level(child):
    user = User(Handheld(seed=1), has_window=False)
    user.app.start_engines()
    user.do(Toggle.COACH)
    user.click("G1", "E3")
    user.app.wait()
    user.settle()
    assert "coach joins in" in user.screen.message
    assert user.device.view.scene.prompted
    assert user.screen.progress is None


def test_a_failure_is_told_once_and_the_low_levels_play_on(child):
    user = User(Handheld(seed=1), has_window=False)
    user.app.start_engines()
    child.failure = "no memory"
    child.done.set()
    user.wait_until(lambda: user.screen.message)
    assert user.screen.message == "The engine could not be compiled: no memory"
    user.click("G1", "E3")
    user.app.wait()
    assert (user.screen.message, bool(user.device.lcd.blinking)) == ("", True)
