"""The sheets in which a move's comment is read in full, and written."""

from collections.abc import Callable
from dataclasses import dataclass

from emulator.app.actions import Action, Command, Edit
from emulator.app.buttons import close_button
from emulator.app.components import Context, Dialog
from emulator.app.screen import Block, Button, Buttons, Paragraph, Sheet, TextField
from firmware_sim.core.texts import Text, in_context
from firmware_sim.core.tree import MOVE_SIGNS, Node
from firmware_sim.core.typed_text import printable

_MOST_CHARACTERS = 20_000

_TITLE = Text("Comment")
_MARK, _NO_MARK, _DONE = Text("Mark"), in_context("mark", "None"), Text("Done")
_FIRST_PARAGRAPH, _NEXT_PARAGRAPH = Text("Write a comment"), Text("Another paragraph")


@dataclass(frozen=True)
class ReadComment(Action):
    comment: str


class CommentDialog(Dialog):
    def __init__(self, context: Context, comment: str) -> None:
        super().__init__(context)
        self._paragraphs = comment[: _MOST_CHARACTERS + 1].split("\n\n")

    def sheet(self) -> Sheet:
        language = self.context.language
        blocks = tuple(Paragraph(printable(each, _MOST_CHARACTERS)) for each in self._paragraphs)
        close = close_button(language)
        return Sheet("comment", _TITLE(language), blocks, (close,), default=close.action)


@dataclass(frozen=True)
class ChooseMark(Action):
    nag: int | None


class AnnotateDialog(Dialog):
    """A field for each paragraph of a move's comment, and its mark. Closing it keeps them."""

    def __init__(self, context: Context, node: Node, keep: Callable[[Node], None]) -> None:
        super().__init__(context)
        self._node, self._keep = node, keep
        self._paragraphs = node.text.split("\n\n")

    def do(self, action: Action) -> bool:
        match action:
            case ChooseMark(nag):
                self._node = self._node.with_mark(nag)
            case Edit(name, text) if name in self._field_names():
                index = self._field_names().index(name)
                self._paragraphs[index : index + 1] = [text]
            case _:
                return False
        return True

    def close(self) -> None:
        edited = self._node.with_text("\n\n".join(self._paragraphs))
        self._keep(self._node if edited.text == self._node.text else edited)

    def sheet(self) -> Sheet:
        language = self.context.language
        blocks: list[Block] = [
            TextField(
                name, text, placeholder=(_NEXT_PARAGRAPH if n else _FIRST_PARAGRAPH)(language)
            )
            for n, (name, text) in enumerate(
                zip(self._field_names(), [*self._paragraphs, ""], strict=False)
            )
        ]
        if self._node.move.path:
            signs = (None, _NO_MARK(language)), *MOVE_SIGNS.items()
            marks = (Button(sign, ChooseMark(nag), nag == self._node.mark) for nag, sign in signs)
            blocks.append(Buttons(tuple(marks), _MARK(language)))
        done = Button(_DONE(language), Command.CLOSE_SHEET, is_selected=True)
        return Sheet("annotate", _TITLE(language), tuple(blocks), (done,), default=done.action)

    def _field_names(self) -> list[str]:
        """A name for each paragraph's field, and for an empty one at the end."""
        count = len(self._paragraphs) + bool(self._paragraphs[-1])
        return [f"paragraph {number}" for number in range(1, count + 1)]
