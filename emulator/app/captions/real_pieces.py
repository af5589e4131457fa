"""What to tell someone who plays on a physical board."""

from collections.abc import Iterable, Iterator

from emulator.device.view import View
from firmware_sim.core.board import Square
from firmware_sim.core.checking import Refused
from firmware_sim.core.position import Move, Piece
from firmware_sim.core.steps import Step, StepAction, steps
from firmware_sim.core.texts import COLOURS, Text
from firmware_sim.machine.events import Trouble
from firmware_sim.machine.scene import Situation

_IN_PLACE_OF_PRESSES = {
    Situation.CHOOSE_PIECE: Text("{colour} to move: make your move on the board."),
    Situation.CHOOSE_TARGET: Text("Put it down where it should go, or back on {held}."),
    Situation.CHOOSING: Text(
        "Put the piece that you choose on {held}. If the board cannot tell which it is, "
        "▲ and ▼ choose, and E takes {piece}."
    ),
    Situation.SET_UP: Text(
        "Set-up: arrange the pieces on the board. {colour} will move first; SWAP changes that. "
        "{finishing}"
    ),
}
_MAY_STOP = Text("Leave the stone on {held}, or jump on to {landings}.")
_PLAY_AGAIN = Text("Or set up the start position on the board.")

_MOVE = Text("Move {origin} to {square}.")
_CLEAR = Text("Clear {square}.")
_PUT = Text("Put {piece} for {colour} on {square}.")
_FOUND = Text("{square} has {piece} for {colour}.")

_TROUBLES = {
    Trouble.BOARD_GONE: Text(
        "The board is not there. Plug it in or switch it on; the game is kept."
    ),
    Trouble.BOARD_SILENT: Text(
        "The board says nothing. Check its power and cable, its kind and its port."
    ),
    Trouble.WRONG_SQUARES: Text("The board differs from the game on {squares}."),
    Trouble.NEEDS_START_POSITION: Text(
        "Set up the start position, so that the board can learn the pieces."
    ),
    Trouble.GAME_UNFIT: Text(
        "This board and its pieces cannot hold this game. Choose another under New Game."
    ),
}
_MOST_NAMED = 3
_MOST_LISTED = 8
_COPY = Text("Put the pieces as shown here.")
_COPY_OR_ADOPT = Text(
    "Put the pieces as shown here, or adopt their position with Set-up in the menu."
)
_COPY_OR_BEGIN = Text(
    "Put the pieces as shown here. For a new game instead, lift one and put it back."
)


def in_place_of_presses(view: View) -> Text | None:
    """The advice that replaces one about pressing squares, if there is any."""
    return _MAY_STOP if view.move_if_stopped else _IN_PLACE_OF_PRESSES.get(view.scene.situation)


def in_addition(view: View) -> Iterator[Text]:
    """The pieces to move for a prompt, also those that the screen would move by itself."""
    scene = view.scene
    if scene.situation is Situation.GAME_OVER:
        yield _PLAY_AGAIN
    if not (scene.steps and view.next_position):
        return
    route = scene.route_ahead
    ends = (route[0], route[-1]) if len(route) > 1 else ()
    yield from _instructions(view, steps(scene.pieces, view.next_position.pieces, ends))


def side_effects(view: View, move: Move) -> Iterator[Text]:
    """What a move does off its own path, such as to the rook in castling."""
    before = view.position
    every = steps(before.pieces, view.rules.play(before, move).pieces, move.path)
    return _instructions(view, every[len(move.path) :])


def _instructions(view: View, to_do: Iterable[Step]) -> Iterator[Text]:
    """A sentence for each step. Discs that are flipped are left out: no board senses that."""
    origin = ""
    for step in to_do:
        if step.action is StepAction.LIFT:
            origin = step.square
        elif step.action is StepAction.LAND:
            yield _MOVE.given(origin=origin, square=step.square)
        elif step.action is StepAction.REMOVE:
            yield _CLEAR.given(square=step.square)
        elif view.rules.chess_set or step.square not in view.scene.pieces:
            yield from _about(_PUT, view, step.square, step.piece)


def remedy(view: View) -> Iterator[Text]:
    """What is wrong with the physical board, and how to put it right."""
    notice = view.notice
    assert notice.trouble
    listed = ", ".join(notice.squares[:_MOST_LISTED]) + ", …" * (len(notice.squares) > _MOST_LISTED)
    yield _TROUBLES[notice.trouble].given(squares=listed)
    if view.attempt and len(notice.squares) > _MOST_NAMED:
        yield _COPY
    elif notice.squares and notice.found.keys() == view.start_pieces.keys() != notice.wanted.keys():
        yield _COPY_OR_BEGIN
    elif len(notice.squares) > _MOST_NAMED:
        yield _COPY_OR_ADOPT
    else:
        for square in notice.squares:
            if square not in notice.wanted:
                yield _CLEAR.given(square=square)
                continue
            if square in notice.found:
                yield from _about(_FOUND, view, square, notice.found[square])
            yield from _about(_PUT, view, square, notice.wanted[square])


def objection(view: View) -> Text | None:
    """Why it is no move, if one of the player's pieces has gone to a wrong square."""
    notice, position = view.notice, view.position
    origins = (
        set(notice.squares).intersection(position.squares_of(position.turn)) - notice.found.keys()
    )
    targets = (set(notice.squares) - origins) & notice.found.keys()
    if not (view.is_entering and len(notice.squares) == 2 and len(origins) == len(targets) == 1):
        return None
    path = (*origins, *targets)
    for pressed, square in enumerate(path):
        verdict = view.rules.press(position, path[:pressed], square)
        if isinstance(verdict, Refused):
            return verdict.reason.given(square=square)
    return None


def _about(sentence: Text, view: View, square: Square, piece: Piece) -> Iterator[Text]:
    """The sentence about a piece, or none if a notice is still about the previous game's pieces."""
    kind = view.rules.wording.kinds.get(piece.kind)
    if kind and piece.side:
        yield sentence.given(square=square, piece=kind.one, colour=COLOURS[piece.side])
