"""One plain sentence or two that tell a newcomer what is going on, and what to do next."""

from emulator.captions.advice import Hands, advice, colour_name
from emulator.captions.refusals import explanation
from emulator.captions.rules import rules_in_brief
from emulator.view import View

__all__ = ["Hands", "caption", "colour_name", "rules_in_brief"]


def caption(view: View, hands: Hands = Hands.PRESS) -> str:
    return f"{explanation(view)} {advice(view, hands)}".strip()
