"""One plain sentence or two that tell a newcomer what is going on, and what to do next."""

from emulator.app.captions.advice import Hands, advice
from emulator.app.captions.news import news
from emulator.app.screen import Caption
from emulator.device.view import View
from firmware_sim.core.texts import Text

__all__ = ["Hands", "caption", "device_caption"]


def caption(view: View, hands: Hands = Hands.PRESS, *, tells_result: bool = True) -> str:
    """What has just happened, and then what to do next."""
    return " ".join(filter(None, [*news(view, tells_result=tells_result), advice(view, hands)]))


def device_caption(
    view: View,
    hands: Hands = Hands.PRESS,
    *,
    postscript: Text | None = None,
    tells_result: bool = True,
) -> Caption:
    """The caption for the screen. Without `tells_result`, that is left to a banner."""
    text = caption(view, hands, tells_result=tells_result)
    return Caption(
        f"{text} {postscript(view.settings.language)}" if postscript else text,
        None if view.in_menu or view.outcome else view.scene.turn,
        is_warning=bool(view.refusal or view.notice.trouble),
    )
