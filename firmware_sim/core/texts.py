"""Messages for the user: English in the source, and translated by gettext when they are shown.

`Text`, `plural` and `in_context` mark a message for translation, so they take literal strings. The
firmware opens no files: the host gives it the catalogues, through `install`.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol, TypeAlias

from firmware_sim.core.board import Side

LINE_LENGTH = 12
"""The characters of the LCD's text line."""

Language: TypeAlias = str
"""An ISO 639 code, such as "de"."""

ENGLISH: Language = "en"


class Catalogue(Protocol):
    """One language's translations: the part of `gettext.GNUTranslations` that is used here."""

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...

    def pgettext(self, context: str, message: str, /) -> str: ...


_catalogues: dict[Language, Callable[[], Catalogue]] = {}


def install(catalogues: Mapping[Language, Callable[[], Catalogue]]) -> None:
    """Add languages, each with a function that returns its catalogue when it is needed."""
    _catalogues.update(catalogues)


def languages() -> list[Language]:
    """Every language, in the menu's order. Scripts count key presses, so two keep their places."""
    return sorted({ENGLISH, *_catalogues}, key=lambda code: (code not in ("de", ENGLISH), code))


class Text(NamedTuple):
    """A message, as an English format string. A value may itself be a `Text`."""

    english: str
    english_plural: str | None = None
    context: str | None = None
    values: tuple[tuple[str, object], ...] = ()

    def __call__(self, language: Language, /, **values: object) -> str:
        """The message in this language, with its values filled in."""
        known = values | dict(self.values)
        template = self.template(language, known.get("count"))
        return template.format_map(
            {
                name: value(language, **values) if isinstance(value, Text) else value
                for name, value in known.items()
                if f"{{{name}" in template
            }
        )

    def given(self, **values: object) -> "Text":
        """The message with some values known already. They are never read as part of the format."""
        return self._replace(values=(*self.values, *values.items()))

    def template(self, language: Language, count: object = None) -> str:
        """The format string in this language, or in English if it has no translation."""
        catalogue = _catalogues[language]() if language in _catalogues else None
        if self.english_plural is not None:
            assert isinstance(count, int), f"{self.english!r} needs a count"
            if catalogue:
                return catalogue.ngettext(self.english, self.english_plural, count)
            return self.english if count == 1 else self.english_plural
        if not (catalogue and self.english):  # gettext answers "" with the catalogue's header.
            return self.english
        if self.context:
            return catalogue.pgettext(self.context, self.english)
        return catalogue.gettext(self.english)


def plural(one: str, several: str) -> Text:
    """A message whose form depends on its value `count`, by each language's own rule."""
    return Text(one, english_plural=several)


def in_context(context: str, english: str) -> Text:
    """A message that is translated apart from others with the same English words."""
    return Text(english, context=context)


def untranslated(words: str) -> Text:
    """Words that are the same in every language, such as a name."""
    return _VERBATIM.given(words=words)


def language_name(language: Language) -> str:
    """What a language calls itself."""
    return in_context("the name of this language", "English")(language)


_VERBATIM = Text("{words}")

COLOURS = {
    Side.WHITE: Text("White"),
    Side.RED: Text("Red"),
    Side.YELLOW: Text("Yellow"),
    Side.BLACK: Text("Black"),
    Side.GREEN: Text("Green"),
    Side.PURPLE: Text("Purple"),
}
