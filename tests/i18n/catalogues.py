"""Brings `server/locale/*.po` into line with the source: `python -m tests.i18n.catalogues`.

New messages get an empty translation to fill in, and those no longer used are dropped.
"""

from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import write_po

from server import i18n

SERVER = Path(i18n.__file__).parent
TRANSLATED = [code for code in i18n.LANGUAGES if code != i18n.SOURCE_LANGUAGE]

_EXTRACTORS = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract"), ("**.js", "javascript")]
_OPTIONS = {"**.js": {"parse_template_string": True, "jsx": False}, "**.html": {"silent": "false"}}


@cache
def used():
    """Every message in the source, with the files that use it."""
    template = Catalog()
    found = extract_from_dir(SERVER, _EXTRACTORS, _OPTIONS, DEFAULT_KEYWORDS | {"Nn_": (1, 2)})
    for file, _line, message, _comments, _context in found:
        template.add(message, locations=[(file, None)])
    return [message for message in template if message.id]


def update(language):
    old, new = i18n.catalogue(language), Catalog(language, header_comment="", fuzzy=False)
    for message in used():
        known = old.get(message.id)
        new.add(message.id, known.string if known else None, locations=message.locations)
    with (SERVER / "locale" / f"{language}.po").open("wb") as file:
        file.write(_header(new).encode())
        write_po(file, new, width=110, omit_header=True)


def _header(catalogue):
    """Without the dates and addresses of Babel's own, which would change at every update."""
    fields = {
        "Language": catalogue.locale,
        "Content-Type": "text/plain; charset=utf-8",
        "Plural-Forms": catalogue.plural_forms,
    }
    return (
        'msgid ""\nmsgstr ""\n' + "".join(f'"{name}: {value}\\n"\n' for name, value in fields.items()) + "\n"
    )


if __name__ == "__main__":
    for code in TRANSLATED:
        update(code)
