"""Speaks what a player would otherwise have to read, if the preference for speech is on."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from emulator.app.captions.news import passes, result_sentences
from emulator.app.captions.real_pieces import remedy, side_effects
from emulator.app.components import Component, Context
from emulator.device.view import View
from firmware_sim.core.texts import COLOURS, Text
from firmware_sim.machine.scene import Situation

if TYPE_CHECKING:
    from emulator.speech.voice import Voice

_IS_ON = Text("Speech is on.")
_ONE_SQUARE = Text("{colour} plays {target}.")
_MOVE = Text("{colour}: {piece} from {origin} to {target}.")
_CHAIN = Text("{colour}: {piece} from {origin} via {stops} to {target}.")
_PROMOTION = Text("The new piece: {piece}.")


class Announcer(Component):
    """Says each piece of news once: the computer's move, check, wrong squares and the result."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._voice: Voice | None = None
        self._was_on = context.preferences.speech
        self._view: View | None = None
        self._said: dict[object, str] = {}
        self._problem: Text | None = None

    def tick(self, milliseconds: int) -> None:
        is_on, view = self.context.preferences.speech, self.context.device.view
        was_on, self._was_on = self._was_on, is_on
        if not is_on:
            self.close()
            return
        sentences = [] if was_on else [_IS_ON(view.settings.language)]
        is_coach_judging = self.context.activities[0].is_busy  # It may yet hide the reply.
        if view is not self._view and not (view.in_menu or is_coach_judging):
            self._view, news = view, dict(_news(view))
            sentences += [text for key, text in news.items() if self._said.get(key) != text]
            self._said = news
        if sentences:
            self._speak(" ".join(sentences))
        if self._voice and self._voice.problem != self._problem:
            self._problem = self._voice.problem
            self.context.say(self._problem)

    def close(self) -> None:
        if self._voice:
            self._voice.close()
        self._voice = self._problem = None

    def _speak(self, text: str) -> None:
        from emulator.speech.voice import Voice

        self._voice = self._voice or Voice()
        self._voice.say(text, self.context.language)


def _news(view: View) -> Iterator[tuple[object, str]]:
    """All that is worth saying just now, each under a key that lasts as long as it is old news."""
    language, ply = view.settings.language, view.history.ply
    if view.is_setting_up:
        return
    if view.remark:
        yield "remark", view.remark(language)
    if words := " ".join(passes(view)):
        yield ("pass", ply), words
    if view.rules.in_check(view.position) and not view.outcome:
        yield ("check", ply), view.rules.wording.check(language)
    if view.scene.situation is Situation.COMPUTER_MOVE and view.next_position:
        yield ("move", ply), " ".join(text(language) for text in _computers_move(view))
        if view.rules.in_check(view.next_position):
            yield ("check", ply + 1), view.rules.wording.check(language)
    if view.notice.trouble:
        yield "trouble", " ".join(text(language) for text in remedy(view))
    if words := " ".join(result_sentences(view)):
        yield "result", words


def _computers_move(view: View) -> Iterator[Text]:
    move, before, kinds = view.scene.move, view.position, view.rules.wording.kinds
    assert move
    assert view.next_position
    sentence = (_ONE_SQUARE, _MOVE, _CHAIN)[min(len(move.path), 3) - 1]
    moved, arrived = before.pieces.get(move.origin), view.next_position.pieces.get(move.target)
    yield sentence.given(
        colour=COLOURS[before.turn],
        piece=moved and kinds[moved.kind].label,
        origin=move.origin,
        stops=", ".join(move.path[1:-1]),
        target=move.target,
    )
    if moved and arrived and moved.kind != arrived.kind:
        yield _PROMOTION.given(piece=kinds[arrived.kind].label)
    yield from side_effects(view, move)
