"""The analysis board: moves for every side that go into variations, and a running evaluation."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from emulator.app.actions import (
    Action,
    Command,
    DrawArrow,
    EnterWord,
    GoToNode,
    GoToPly,
    KeyUp,
    PointerDown,
    Press,
)
from emulator.app.activities.engine_lines import EngineLines, PlayMove
from emulator.app.board_view import board_view
from emulator.app.buttons import back_button
from emulator.app.captions import device_caption
from emulator.app.captions.news import result_sentences
from emulator.app.components import Activity, Context, Page
from emulator.app.move_input import MoveInput, key_of
from emulator.app.panel import (
    comment_blocks,
    listed_moves,
    opening_blocks,
    player_rows,
    step_buttons,
)
from emulator.app.screen import Button, Caption, Panel
from emulator.app.sheets.comment import AnnotateDialog
from emulator.device.device import Device
from firmware_sim.core import variations
from firmware_sim.core.errors import IllegalMoveError
from firmware_sim.core.game import Game
from firmware_sim.core.position import Move
from firmware_sim.core.texts import COLOURS, Text
from firmware_sim.core.tree import Node
from firmware_sim.core.variations import NodePath
from firmware_sim.machine.events import Key
from firmware_sim.machine.scene import Situation
from firmware_sim.machine.scorecard import Practice

_MOST_UNDO_STEPS = 50
_STEP_KEYS: dict[Key | None, Action] = {Key.DOWN: Command.PREVIOUS, Key.UP: Command.NEXT}

_ANALYSE = Text("Analysis board")
_COMMENT, _DELETE, _UNDO = Text("Annotate"), Text("Delete"), Text("Undo")
_PROMOTE, _MAKE_MAIN_LINE = Text("Promote"), Text("Make main line")
_INVITATION = Text(
    "Try a move for {colour}. It goes into a variation, and the game stays as it is."
)


class EditTree(Action, Enum):
    """What can be done to the move on show."""

    ANNOTATE = auto()
    PROMOTE = auto()
    DELETE = auto()


class AnalysisBoard(Activity):
    """A replica of the device stands at one node of the game's tree, and takes the moves.

    The real device gets each edit at once, so that its memory and its record have it.
    """

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._lines = EngineLines(context)
        self._path: NodePath = (0,)
        self._position = context.device.game.position
        """That of the node on show."""
        self._replica: Device | None = None
        self._input = MoveInput(context, context.device)
        self._undo_steps: list[tuple[Game, NodePath]] = []
        self._undo_is_for: object = None

    @property
    def device(self) -> Device:
        return self._replica or self.context.device

    def offers(self) -> tuple[Button, ...]:
        return (Button(_ANALYSE(self.context.language), Command.ANALYSE),)

    def leave(self) -> None:
        self._lines.close()  # Its engine's tables are large.
        self._replica = None
        self._undo_steps.clear()

    def close(self) -> None:
        self._lines.close()

    # Actions

    def do(self, action: Action) -> bool:
        if self.is_in_front:
            return self._step(action) or self._edit(action) or self._enter(action)
        if self.context.device.view.is_setting_up:
            return False
        match action:
            case GoToNode(path):
                self._show(path)
            case Command.ANALYSE:
                self._show((self._ply_on_show(),))
                if not self.context.preferences.panel:
                    self.context.prefer(panel=True)
            case PointerDown() | EnterWord() | Press() if not self.context.is_playing:
                self._show((self._ply_on_show(),))  # A move is begun where the game is looked at.
                self._enter(action)
            case _:
                return False
        return True

    def _step(self, action: Action) -> bool:
        """Go to another node."""
        game, path = self._game, self._path
        match action if self._is_move_begun else _STEP_KEYS.get(key_of(action), action):
            case GoToNode(target):
                path = target
            case GoToPly(ply):
                path = (min(ply, len(game.moves)),)
            case Command.FIRST:
                path = (0,)
            case Command.PREVIOUS:
                path = variations.parent(game, path) or path
            case Command.NEXT:
                path = next(iter(variations.children(game, path)), path)
            case Command.LAST:
                path = variations.end_of_line(game, path)
            case _:
                return False
        self._show(path)
        return True

    def _edit(self, action: Action) -> bool:
        path, is_variation = self._path, variations.depth_of(self._path)
        noted = variations.move_of(self._game, path)
        node, board = variations.node_at(self._game, noted), self._game.rules.board
        match action:
            case PlayMove(move, position) if position == self._position:
                self._show(self._add(move))
            case DrawArrow(origin, target) if origin in board and target in board:
                self._annotate(noted, node.with_arrow_toggled(origin, target))
            case EditTree.ANNOTATE:
                self.context.open(
                    AnnotateDialog(self.context, node, partial(self._annotate, noted))
                )
            case EditTree.PROMOTE if is_variation:
                self._show(self._change(partial(variations.promote, path=path)))
            case EditTree.DELETE if is_variation:
                self._show(self._change(partial(variations.delete, path=path)))
            case Command.UNDO:
                self._undo()
            case _:
                return False
        return True

    def _enter(self, action: Action) -> bool:
        """Give the replica what makes a move. START, and ESC between moves, return to the game."""
        key = key_of(action)
        is_passed_on = key is Key.START or action in (
            Command.RESIGN,
            Command.OFFER_DRAW,
            Command.REVIEW,
        )
        is_escape = key is Key.ESC and not self._is_move_begun
        if is_passed_on or is_escape or action in (Command.BACK_TO_GAME, Command.ANALYSE):
            self.context.back_to_game()
            return not is_passed_on
        if key in (Key.SWAP, Key.HINT):
            return True  # The engine only evaluates here.
        ply = self.device.game.ply
        if not self._input.do(action):
            return False
        if self.device.game.ply < ply:  # ▼ has taken a move back, with a piece in hand.
            return self._step(Command.PREVIOUS)
        if self.device.view.scene.situation is Situation.OWN_MOVE:
            self.device.press("E")  # The rook follows its king by itself.
        if (line := self.device.game).position is not self._position and line.last_move:
            self._show(self._add(line.last_move), has_been_played=True)
        return not isinstance(action, KeyUp)  # The key may be down on the real device.

    def _show(self, path: NodePath, *, has_been_played: bool = False) -> None:
        """Bring a node to the board, if it is still in the tree.

        A replica on which its move has just been played is kept, with any closing press to come.
        """
        if not variations.find(self._game, path):
            return
        if not self.is_in_front:
            self.context.device.count_as_practice(Practice.ANALYSIS)
        self.context.show(self)
        path = variations.past_passes(self._game, path)
        line = variations.branch(self._game, path)
        line.declared = None  # One may look at what could have followed a resignation.
        if self._replica and has_been_played and path != self._path:
            self._replica.revise(line)
        else:
            self._replica = self.context.device.replica(line.ply, line)
            self._input = MoveInput(self.context, self._replica)
        self._path, self._position = path, line.position
        self._lines.turn_to(line)

    # Edits

    def _add(self, move: Move) -> NodePath:
        known = variations.child_with(self._game, self._path, move)
        return known or self._change(partial(variations.add_move, path=self._path, move=move))

    def _annotate(self, path: NodePath, node: Node) -> None:
        old = variations.find(self._game, path)
        if old and old.position is node.position and old != node:
            node = node._replace(variations=old.variations)
            self._change(partial(variations.replace_node, path=path, node=node))
            if self.is_in_front:
                self._show(self._path)

    def _change(self, edit: Callable[[Game], NodePath]) -> NodePath:
        """Make an edit that can be undone. Returns the path to show after it."""
        before, after = (self._game.copy_at(self._game.ply) for _ in range(2))
        try:
            path = edit(after)
        except IllegalMoveError as error:
            self.context.say(error.cause)
            return self._path
        self._undo_steps = [*self._undo_steps[1 - _MOST_UNDO_STEPS :], (before, self._path)]
        self._revise(after)
        return path

    def _undo(self) -> None:
        if self._undo_steps:
            game, path = self._undo_steps.pop()
            self._revise(game)
            self._show(path)

    def _revise(self, game: Game) -> None:
        self.context.device.revise(game)
        self._undo_is_for = self._progress_of_game

    # Time

    def tick(self, milliseconds: int) -> None:
        """Follow the game, which goes on meanwhile: the computer may move, or a flag may fall."""
        if not self.is_in_front:
            return
        node = variations.find(self._game, self._path)
        if not node or node.position != self._position:
            self.context.back_to_game()
            return
        if self._undo_is_for != self._progress_of_game:
            self._undo_steps.clear()
        self.device.tick(milliseconds)
        self._lines.tick()

    @property
    def watched(self) -> object:
        return self._lines.watched

    @property
    def is_busy(self) -> bool:
        return self._lines.is_busy

    # What is shown

    def page(self) -> Page:
        context, shown, language = self.context, self.device.view, self.context.language
        game, path = self._game, self._path
        board, depth = board_view(shown, context.preferences), variations.depth_of(path)
        can_go_back, can_go_on = variations.parent(game, path), variations.children(game, path)
        promote = _PROMOTE if depth > 1 else _MAKE_MAIN_LINE
        buttons = (
            Button(_COMMENT(language), EditTree.ANNOTATE),
            Button(_UNDO(language), Command.UNDO if self._undo_steps else None),
            Button(promote(language), EditTree.PROMOTE if depth else None),
            Button(_DELETE(language), EditTree.DELETE if depth else None),
        )
        panel = Panel(
            player_rows(context, shown) if context.device.view.clocks else (),
            above=(*opening_blocks(shown), *self._lines.blocks()),
            moves=listed_moves(game, variations.move_of(game, path), language),
            below=comment_blocks(shown),
            steps=step_buttons(bool(can_go_back), bool(can_go_on), language),
            buttons=buttons,
        )
        arrows = () if self._is_move_begun else self._lines.arrows
        return Page(replace(board, arrows=arrows + board.arrows), self._caption(), panel)

    def _caption(self) -> Caption:
        shown, language = self.device.view, self.context.language
        back = (back_button(language),)
        if shown.scene.situation is Situation.GAME_OVER:  # Only a line has ended, not the game.
            return Caption(" ".join(result_sentences(shown)), buttons=back)
        if shown.refusal or shown.scene.situation is not Situation.CHOOSE_PIECE:
            return replace(device_caption(shown), buttons=back)
        turn = shown.position.turn
        return Caption(_INVITATION(language, colour=COLOURS[turn]), turn, buttons=back)

    @property
    def _game(self) -> Game:
        return self.context.device.game

    @property
    def _progress_of_game(self) -> object:
        """A value that differs once the game has changed in a way that no undo may take back."""
        return len(self._game.moves), self._game.ply, self._game.position, self._game.declared

    @property
    def _is_move_begun(self) -> bool:
        return bool(self.device.view.scene.path)

    def _ply_on_show(self) -> int:
        """The last ply that the game shares with the line that the activity in front shows."""
        shown = self.context.front.device.game
        pairs = zip(self._game.positions, shown.positions[: shown.ply + 1], strict=False)
        return max((ply for ply, (ours, its) in enumerate(pairs) if ours is its), default=0)
