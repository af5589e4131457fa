"""One plain sentence or two that tell a newcomer what is going on, and what to do next."""

from emulator.app.captions.advice import Hands, advice
from emulator.app.captions.news import colour_name, news
from emulator.device.view import View
from firmware_sim.core.texts import Text

__all__ = ["Hands", "caption", "colour_name", "rules_in_brief"]

_PROMPTS = Text(
    "The computer has no hands: it shows its move on the display, and you press the blinking "
    "squares for it."
)


def caption(view: View, hands: Hands = Hands.PRESS) -> str:
    return " ".join([*news(view), advice(view, hands)])


def rules_in_brief(view: View) -> list[str]:
    return [text(view.settings.language) for text in (*view.rules.wording.rules, _PROMPTS)]
