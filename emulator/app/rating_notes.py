"""What the game on the device means for its player's rating, in words."""

from emulator.app.components import Context
from firmware_sim.core.texts import Text
from firmware_sim.machine.scorecard import Practice, pairing_of
from firmware_sim.machine.settings import LEVELS

_WIDEST_SETTLED_MARGIN = 250

_PRACTICE = Text("Practice, not rated: {reason}.")
_REASONS = {
    Practice.HINT: Text("you had a hint"),
    Practice.TAKE_BACK: Text("a move was taken back"),
    Practice.COACH: Text("the coach has helped"),
    Practice.ANALYSIS: Text("the game was analysed"),
    Practice.CHANGE: Text("sides or level have changed"),
    Practice.NOT_NEW: Text("it did not begin as a new game"),
}
_COUNTED = Text("only a game's first result counts")
_RATED = Text("Your rating: {rating} ({change:+d}).")
_PROVISIONAL = Text("Your provisional rating: {rating} ({change:+d}).")
_AUTO = Text("Auto plays level {level} next.")


def practice_note(context: Context) -> str:
    """Why a person's game against the computer is not rated, or "" for any other game."""
    view = context.device.view
    card, game = view.scorecard, view.history
    if game.prelude or game.is_record or len(view.human_sides) != 1:
        return ""
    if card.practice:
        return _PRACTICE(context.language, reason=_REASONS[card.practice])
    is_counted = card.endings > bool(view.outcome) and not game.next_move
    return _PRACTICE(context.language, reason=_COUNTED) if is_counted else ""


def result_note(context: Context) -> str:
    """For the banner of a game that has just ended: the new rating, or why there is none."""
    view, language = context.device.view, context.language
    pairing = pairing_of(view.history)
    if not pairing or view.history.prelude or view.history.ply < len(view.rules.sides):
        return ""
    profile = context.device.progress.profile(pairing.person, view.game)
    if view.scorecard.practice or view.scorecard.endings > 1 or not profile.play.count:
        return practice_note(context)
    before, after = profile.play.points[-2:]
    change = round(after.value) - round(before.value)
    sentence = _PROVISIONAL if after.margin > _WIDEST_SETTLED_MARGIN else _RATED
    rated = sentence(language, rating=round(after.value), change=change)
    auto = _AUTO(language, level=profile.fitting_level)
    return f"{rated} {auto}" if view.settings.is_auto else rated


def next_level(context: Context) -> int | None:
    """The level to offer somebody who has just beaten the computer. Auto chooses by itself."""
    view = context.device.view
    game = view.history.original
    pairing, outcome = pairing_of(game), game.outcome()
    if not (pairing and outcome and outcome.winner is pairing.side) or view.settings.is_auto:
        return None
    return pairing.level + 1 if pairing.level + 1 in LEVELS else None
