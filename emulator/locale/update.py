"""Brings the catalogues up to date with the source. It needs Babel.

`python -m emulator.locale.update` adds the messages that each catalogue lacks, with no translation
yet, and removes those no longer used. Given a language's code, it also begins that catalogue.
"""

import sys
from pathlib import Path

from babel.messages import Catalog, extract, pofile

from emulator.locale import FOLDER

_ROOT = FOLDER.parent.parent
_KEYWORDS = {"Text": None, "plural": (1, 2), "in_context": ((1, "c"), 2)}


def extracted() -> Catalog:
    """The template: every message that the source marks for translation."""
    template = Catalog()
    for package in ("emulator", "firmware_sim"):
        for source in (_ROOT / package).rglob("*.py"):
            for _, message, _, context in extract.extract_from_file("python", source, _KEYWORDS):
                template.add(message, context=context)
    return template


def read(file: Path) -> Catalog:
    with file.open("rb") as content:
        return pofile.read_po(content, abort_invalid=True)


def update(catalogue: Catalog, template: Catalog, file: Path) -> None:
    """Write the catalogue with the template's messages, sorted so that a change is a small diff."""
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    with file.open("wb") as content:
        pofile.write_po(content, catalogue, width=100, sort_output=True, ignore_obsolete=True)


def main(new_languages: list[str]) -> None:
    template = extracted()
    for file in {*FOLDER.glob("*.po"), *(FOLDER / f"{code}.po" for code in new_languages)}:
        catalogue = read(file) if file.exists() else _blank(file.stem)
        update(catalogue, template, file)


def _blank(language: str) -> Catalog:
    return Catalog(language, project="m800-emulator", header_comment="", fuzzy=False)


if __name__ == "__main__":
    main(sys.argv[1:])
