"""One gettext catalogue per language, shared by Python, the templates and the pages' scripts.

Messages are written in English where they are used. The `.po` files are read as they are, so no
compiled copy can go stale.
"""

from functools import cache
from gettext import GNUTranslations
from importlib.resources import files
from io import BytesIO

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

SOURCE_LANGUAGE = "en"
LANGUAGES = {"en": "English", "de": "Deutsch", "hu": "Magyar", "ru": "Русский"}
COOKIE = "language"


def translate(message: str, language: str, /, **values: object) -> str:
    """The message in `language`, with its `%(name)s` placeholders filled in."""
    gettext = translations(language).gettext
    terms = {key: gettext(str(value)) for key, value in values.items() if key.endswith("_term")}
    return gettext(message) % (values | terms) if values else gettext(message)


def choose_language(wish: str | None, default: str) -> str:
    """The language a browser's cookie asks for, if we speak it."""
    return wish if wish in LANGUAGES else default


@cache
def catalogue(language: str) -> Catalog:
    if language == SOURCE_LANGUAGE:
        return Catalog(locale=language)
    with (files("server") / "locale" / f"{language}.po").open("rb") as file:
        return read_po(file, locale=language)


@cache
def translations(language: str) -> GNUTranslations:
    compiled = BytesIO()
    write_mo(compiled, catalogue(language))
    compiled.seek(0)
    return GNUTranslations(compiled)


def messages(language: str) -> dict[str, str | list[str]]:
    """Every translation for the scripts: a text, or a list of plural forms under each English form."""
    found: dict[str, str | list[str]] = {}
    for message in catalogue(language):
        if message.id and message.string:
            for key in [message.id] if isinstance(message.id, str) else message.id:
                found[key] = message.string if isinstance(message.string, str) else list(message.string)
    return found
