"""The translations: one gettext catalogue a language, such as `de.po`.

Importing this package gives them to the firmware. Each is read when its language is first shown.
Reading a `.po` file is quick enough that there are no compiled `.mo` files to keep in step.
"""

from functools import cache, partial
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from firmware_sim.core import texts

FOLDER = Path(__file__).parent


@cache
def _catalogue(file: Path) -> GNUTranslations:
    import polib

    return GNUTranslations(BytesIO(polib.pofile(str(file), encoding="utf-8").to_binary()))


texts.install({file.stem: partial(_catalogue, file) for file in FOLDER.glob("*.po")})

LANGUAGES = tuple(texts.languages())
