"""What the review says of one move, and the arrows of its exercise."""

from emulator.app.activities.exercise import Exercise, Stage
from emulator.app.activities.explanation import screen_arrows
from emulator.app.panel import move_name
from emulator.app.screen import (
    Arrow,
)
from emulator.review.judging import Judgement, describe_lead
from firmware_sim.core.texts import COLOURS, Language, Text
from firmware_sim.teaching.findings import ArrowRole

_SOUND = Text("{colour} played {move} ({lead}).")
_MARKED = Text("{grade}: {reason}")
_BETTER = Text("Better was {better}.")
_WRONG = Text("No: {reason} Try another move.")
_STAGES = {
    Stage.OPEN: Text(
        "{colour} played {move} here, a mistake. Find a better move, and make it on the board."
    ),
    Stage.CHECKING: Text("Let me see…"),
    Stage.MISSED: Text("No, there is a better one. Try another move for {colour}."),
    Stage.SOLVED: Text("Well done: that is better than {move}. The computer would play {better}."),
    Stage.FOUND_BEST: Text("Well done: {better} is the best move."),
}


def verdict_text(judgement: Judgement, language: Language) -> str:
    """A move's grade, the reason and the better move; of a good move, the lead after it."""
    if not (judgement.better and judgement.text):
        return judgement.text(language) if judgement.text else _about(judgement, _SOUND, language)
    grade, reason = judgement.grade.label(language).capitalize(), judgement.text(language)
    text = _MARKED(language, grade=grade, reason=reason)
    better = move_name(judgement.rules, judgement.before, judgement.better, language)
    is_named = judgement.reasons[0].discreet and better in reason
    return text if is_named else f"{text} {_BETTER(language, better=better)}"


def exercise_text(exercise: Exercise, language: Language) -> str:
    """What the exercise asks, or what it says of the player's answer."""
    if exercise.stage is Stage.GIVEN_UP:
        return verdict_text(exercise.mistake, language)
    if exercise.takes_moves and exercise.clue:
        return exercise.clue.text(language)
    if exercise.takes_moves and exercise.wrong_answer:
        reason = exercise.wrong_answer.reasons[0]
        return _WRONG(language, reason=reason.discreet or reason.text)
    return _about(exercise.mistake, _STAGES[exercise.stage], language)


def exercise_arrows(exercise: Exercise) -> tuple[Arrow, ...]:
    if exercise.stage is Stage.GIVEN_UP:
        return screen_arrows(exercise.mistake.arrows)
    if not exercise.takes_moves:
        return ()
    if exercise.wrong_answer:
        return screen_arrows(exercise.wrong_answer.arrows, hiding=ArrowRole.BETTER)
    played = screen_arrows(exercise.mistake.arrows[:1])
    return (*played, *(exercise.clue.arrows if exercise.clue else ()))


def _about(judgement: Judgement, sentence: Text, language: Language) -> str:
    rules, mover = judgement.rules, judgement.mover
    move, better = (
        move_name(rules, judgement.before, line.moves[0], language)
        for line in (judgement.played, judgement.best)
    )
    lead = describe_lead(judgement.score, mover, rules)
    return sentence(language, colour=COLOURS[mover], move=move, better=better, lead=lead)
