"""What the caption says and offers, where the study has a say."""

from emulator.device.view import View
from emulator.review.judging import Judgement, describe_lead
from emulator.window.commands import Do
from emulator.window.study.lesson import Lesson, Task
from firmware_sim.core.position import Move, Position
from firmware_sim.core.rules import Rules
from firmware_sim.core.texts import COLOURS, Text
from firmware_sim.machine.scene import Situation

BUTTONS = {
    Do.REVIEW: Text("Review"),
    Do.NEXT_MISTAKE: Text("Next mistake"),
    Do.BACK_TO_REVIEW: Text("Back to review"),
    Do.SHOW_ANSWER: Text("Show it"),
    Do.TRY_AGAIN: Text("Try again from here"),
    Do.BACK_TO_GAME: Text("Back to the game"),
    Do.UNDO_TURN: Text("Undo my move"),
    Do.KEEP_MOVE: Text("Keep it"),
    Do.PLAY_FOR_PLACES: Text("Play on for places"),
}

_WARNING = Text("Careful: {move} throws the game away. Take it back?")
_TASKS = {
    Task.OPEN: Text(
        "{colour} played {move} here, a mistake. Find a better move, and make it on the board."
    ),
    Task.CHECKING: Text("Let me see…"),
    Task.MISSED: Text("No, there is a better one. Try another move for {colour}."),
    Task.SOLVED: Text("Well done: that is better than {move}. The computer would play {better}."),
    Task.GIVEN_UP: Text("Better was {better} ({better_lead}) than {move} ({lead})."),
}
_MISTAKE = Text("{move} ({lead}) was a mistake. Better was {better} ({better_lead}).")
_SOUND = Text("{colour} played {move} ({lead}).")
_LOOKING = Text("You are looking at move {number}, with {colour} to move. The game stays as it is.")
_OFFER = Text("F9 reviews the game.")
_JUDGING = Text("Reviewing the game…")
_SPOTLESS = Text("The review finds no mistake.")
_FOUND = Text("Mistakes in this game: {count}. F9 goes to the next.")


def own_caption(lesson: Lesson, shown: View) -> Text | None:
    """In place of the device's."""
    verdict = lesson.verdict
    if verdict and lesson.task:
        is_moving = shown.refusal or shown.scene.path or shown.scene.steps
        return None if is_moving else _about(verdict, _TASKS[lesson.task])
    if verdict and lesson.is_looking:
        better = _MISTAKE if verdict.is_mistake else _TASKS[Task.GIVEN_UP]
        return _about(verdict, better if verdict.better else _SOUND)
    if lesson.is_looking:
        position = shown.position
        return _LOOKING.given(number=position.move_number, colour=COLOURS[position.turn])
    return _about(lesson.warning, _WARNING) if lesson.warning else None


def postscript(lesson: Lesson) -> Text | None:
    """After the device's caption."""
    if lesson.is_looking or lesson.game.scene.situation is not Situation.GAME_OVER:
        return None
    if lesson.next_step is Do.REVIEW:
        return _OFFER
    if lesson.is_judging or not lesson.judgements:
        return _JUDGING if lesson.is_judging else None
    count = sum(each.is_mistake for each in lesson.judgements)
    return _FOUND.given(count=count) if count else _SPOTLESS


def offers(lesson: Lesson, shown: View) -> list[Do]:
    """The buttons beside the caption."""
    if lesson.task in (Task.OPEN, Task.MISSED, Task.CHECKING):
        return [Do.SHOW_ANSWER, Do.BACK_TO_GAME]
    if lesson.task:
        return [Do.NEXT_MISTAKE, Do.TRY_AGAIN]
    if lesson.is_looking:
        return [*[Do.TRY_AGAIN] * (not shown.outcome), Do.BACK_TO_GAME]
    if lesson.warning:
        return [Do.UNDO_TURN, Do.KEEP_MOVE]
    if shown.scene.situation is not Situation.GAME_OVER:
        return []
    return [*[Do.PLAY_FOR_PLACES] * shown.can_play_for_places, *filter(None, [lesson.next_step])]


def name_of(rules: Rules, position: Position, move: Move) -> str:
    """As records write it, but a long chain by its ends."""
    name = rules.notation.format_move(position, move) if move.path else "–"
    return f"{move.origin}…{move.target}".lower() if len(name) > 9 else name


def _about(judgement: Judgement, sentence: Text) -> Text:
    rules, before, mover = judgement.rules, judgement.before, judgement.mover
    return sentence.given(
        colour=COLOURS[mover],
        move=name_of(rules, before, judgement.move),
        lead=describe_lead(judgement.score, mover, rules),
        better=name_of(rules, before, judgement.better) if judgement.better else "",
        better_lead=describe_lead(judgement.better_score, mover, rules),
    )
