"""What has just happened: a buzz, a pass, a check, the end of the game."""

from collections.abc import Iterator

from emulator.view import COLOURS, Language, Side, Situation, Text, View

_PASSES = Text("{colour} has no move and passes.", "{colour} kann nicht ziehen und passt.")
_BETWEEN_MOVES = (
    Situation.CHOOSE_PIECE,
    Situation.COMPUTER_WAITS,
    Situation.THINKING,
    Situation.COMPUTER_MOVE,
)


def colour_name(side: Side | None, language: Language) -> str:
    return COLOURS[side](language) if side else ""


def news(view: View) -> Iterator[str]:
    language, situation = view.settings.language, view.scene.situation
    if view.refusal:
        clause = view.refusal(language, square=view.last_press)
        yield f"{clause[0].upper()}{clause[1:]}."
    if view.remark:
        yield view.remark(language)
    if view.notice.trouble:
        return
    if situation in _BETWEEN_MOVES and not view.refusal:
        yield from (_PASSES(language, colour=COLOURS[side]) for side in view.passers)
        if view.rules.in_check(view.position):
            yield view.rules.wording.check(language)
    if situation is Situation.GAME_OVER and (outcome := view.outcome):
        winner, loser = (colour_name(side, language) for side in (outcome.winner, outcome.loser))
        yield outcome.reason(language, winner=winner, loser=loser)
