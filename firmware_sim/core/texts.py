"""Words in both of the device's languages."""

from enum import StrEnum
from typing import NamedTuple

from firmware_sim.core.board import Side

LINE_LENGTH = 12
"""The characters of the LCD's text line."""


class Language(StrEnum):
    GERMAN = "de"
    ENGLISH = "en"


class Text(NamedTuple):
    """Two format strings. A value may itself be a `Text`."""

    english: str
    german: str
    values: tuple[tuple[str, object], ...] = ()

    def __call__(self, language: Language, /, **values: object) -> str:
        wording = self.german if language is Language.GERMAN else self.english
        return wording.format_map(
            {
                name: value(language, **values) if isinstance(value, Text) else value
                for name, value in (values | dict(self.values)).items()
                if f"{{{name}" in wording
            }
        )

    def given(self, **values: object) -> "Text":
        """With some values known already. They are never read as part of the format."""
        return self._replace(values=(*self.values, *values.items()))


def untranslated(words: str) -> Text:
    return Text("{words}", "{words}").given(words=words)


COLOURS = {
    Side.WHITE: Text("White", "Weiß"),
    Side.RED: Text("Red", "Rot"),
    Side.YELLOW: Text("Yellow", "Gelb"),
    Side.BLACK: Text("Black", "Schwarz"),
    Side.GREEN: Text("Green", "Grün"),
    Side.PURPLE: Text("Purple", "Lila"),
}
