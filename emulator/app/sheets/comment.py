"""A sheet that shows the whole of a record's comment."""

from dataclasses import dataclass

from emulator.app.actions import Action, Command
from emulator.app.components import Context, Dialog
from emulator.app.screen import Button, Paragraph, Sheet
from firmware_sim.core.texts import Text
from firmware_sim.core.typed_text import printable

_MOST_CHARACTERS = 20_000

_TITLE, _CLOSE = Text("Comment"), Text("Close")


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
        close = Button(_CLOSE(language), Command.CLOSE_SHEET, is_selected=True)
        return Sheet("comment", _TITLE(language), blocks, (close,), default=close.action)
