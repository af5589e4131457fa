"""One plain sentence or two that tell a newcomer what is going on, and what to do next."""

from emulator.captions.advice import advice, colour_name
from emulator.captions.refusals import explanation
from emulator.view import View

__all__ = ["caption", "colour_name"]


def caption(view: View, *, automatic_presses: bool = False) -> str:
    return f"{explanation(view)} {advice(view, automatic_presses)}".strip()
