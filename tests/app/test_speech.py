"""What is spoken and when, and that eSpeak NG really speaks it."""

import os
import sys
import wave
from contextlib import closing
from unittest import mock

import pytest
import pyttsx3

from emulator.app.actions import Toggle
from emulator.speech import voice
from emulator.speech.voice import Voice
from emulator.speech.worker import Speaker
from firmware_sim.games import NAMES, rules_named
from tests.app.test_boards import Owner
from tests.support import EIGHT_JUMPS, eventually, require

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems would speak aloud")


@pytest.fixture
def spoken(monkeypatch):
    spoken = []

    class Listener:
        problem = None

        def say(self, text, language):
            spoken.append(text)

        def close(self):
            pass

    monkeypatch.setattr(voice, "Voice", Listener)
    return spoken


def listening(*arguments, **options):
    user = Owner(*arguments, **options)
    user.do(Toggle.SPEECH)
    return user


def computer_moves(user):
    user.device.press("SWAP")
    user.idle(500)


def test_nothing_is_spoken_until_it_is_chosen(spoken):
    user = Owner()
    computer_moves(user)
    assert spoken == []
    user.choose("Settings", "Speak the computer's moves")
    assert spoken[0].startswith("Speech is on. White: Stone from ")


@pytest.mark.parametrize(
    ("game", "position", "move", "words"),
    [
        ("chess", "4k3/8/8/8/8/8/8/4K2R w K - 0 1", "e1-g1", "King from E1 to G1. Move H1 to F1."),
        ("chess", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2", "e5-d6", "Pawn from E5 to D6. Clear D5."),
        ("chess", "4k3/P7/8/8/8/8/8/4K3 w - - 0 1", "a7-a8=r", "A8. The new piece: Rook. Check!"),
        ("reversi", None, "d3", "Black plays D3."),
        ("nim", "1/3/5 w 1", "c4", "White plays C4. Clear C5."),
    ],
)
def test_the_computers_move_is_spoken_once_with_all_that_a_hand_must_do(
    spoken, game, position, move, words
):
    user = listening(None, [move], game=game, position=position)
    computer_moves(user)
    user.device.press("START", "START", user.device.view.scene.prompted)
    user.idle(200)
    user.device.press("E")
    user.idle(200)
    assert len(spoken) == 2
    assert spoken[1].endswith(words)


def test_a_chain_is_spoken_with_its_landings(spoken):
    user = listening(position=EIGHT_JUMPS)
    chain = max(user.device.view.moves, key=lambda move: len(move.path))
    user.device._worker.script.append(str(chain))
    computer_moves(user)
    assert f"via {', '.join(chain.path[1:-1])} to {chain.target}." in spoken[1]


@pytest.mark.parametrize("game", NAMES)
def test_every_game_speaks_the_move_and_the_result_in_german(spoken, game):
    user = listening(game=game, language="de", humans=len(rules_named(game).sides))
    computer_moves(user)
    assert user.device.view.scene.move.target in spoken[-1]
    assert not {"from", "to", "plays", "Clear"} & set(spoken[-1].split())
    user.device.press("E")
    user.device.choose("resign")
    user.idle(100)
    assert "aufgegeben" in spoken[-1]


def test_wrong_squares_are_spoken(spoken):
    user = listening("ChessLink", humans=2)
    user.move("g1g5")
    user.idle(5000)
    assert spoken[1:] == [
        "The board differs from the game on G1, G5. Put a stone for White on G1. Clear G5."
    ]


@pytest.fixture
def loudspeaker(tmp_path, monkeypatch):
    """In place of aplay, a program that keeps each sound, and lasts until it is let go."""
    require("espeak-ng")
    player = tmp_path / "aplay"
    player.write_text(
        f'#!/bin/sh\ncd "{tmp_path}"\ncp "$1" next && mv next "$(ls | grep -c wav).wav"\n'
        "while [ -e hold ]; do sleep 0.02; done\n"
    )
    player.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    return tmp_path


def test_espeak_speaks_each_language_and_skips_what_has_become_stale(loudspeaker):
    def seconds(number):
        eventually((loudspeaker / f"{number}.wav").exists)
        with wave.open(str(loudspeaker / f"{number}.wav")) as sound:
            assert any(sound.readframes(sound.getnframes()))
            return sound.getnframes() / sound.getframerate()

    (loudspeaker / "hold").touch()
    with closing(Voice()) as speaker:
        speaker.say("G8 F6", "en")
        english = seconds(0)
        speaker.say("This has become stale by the time that it could be spoken. " * 5, "en")
        speaker.say("G8 F6", "de")
        (loudspeaker / "hold").unlink()
        assert 0.5 < english < 4
        assert 0.5 < seconds(1) < 4
        assert abs(seconds(1) - english) > 0.02
        speaker.say("G8 F6", "xx")
        eventually(lambda: speaker.problem)


def test_windows_speaks_every_sentence_to_its_end():
    """With pyttsx3's own driver for Windows, over a mock of the system's voice."""
    com, queued, heard = mock.MagicMock(), [], []
    english = mock.Mock(Id="Zira", GetAttribute=lambda name: "409")
    system = com.client.CreateObject.return_value
    system.Voice, system.GetVoices.return_value = english, [english]

    def speak(text, flags):
        if flags & 2:  # SVSFPurgeBeforeSpeak
            queued.clear()
        queued.append(text)

    def play():
        while queued:
            heard.append(queued.pop(0))
            _, events = com.client.GetEvents.call_args.args
            events._ISpeechVoiceEvents_EndStream(0, 0)

    system.Speak, com.PumpWaitingMessages = speak, play
    modules = dict.fromkeys(("comtypes", "comtypes.client", "comtypes.gen", "pythoncom"), com)
    with mock.patch.dict(sys.modules, modules):
        speaker = Speaker(pyttsx3.Engine("sapi5"))
        assert speaker.say("en", "G8 F6")
        assert speaker.say("en", "Check")
    assert heard == ["G8 F6", "Check"]


def test_without_a_voice_the_user_is_told_how_to_get_one(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    user = listening()
    with closing(user.app):
        user.wait_until(lambda: user.screen.message)
    assert user.screen.message.startswith("There is no voice for English. Install the packages")


def test_the_coachs_warning_is_spoken_before_the_reply_that_it_holds_up(spoken):
    user = listening(None, ["f7"], game="nim", position="1/2/2/4/5/7 w 1")
    user.do(Toggle.COACH)
    user.device.press("A1")
    user.app.wait()
    user.settle()
    assert [text[:18] for text in spoken[1:]] == ["Careful: a1 leaves"]
    user.choose("Keep it")
    assert spoken[-1].startswith("Black plays F7.")
