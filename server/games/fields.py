"""Checks on what players send."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from server.games.refusals import N_, Malformed

Json: TypeAlias = Mapping[str, Any]
Faces: TypeAlias = tuple[int, ...]

MAX_NAME_LENGTH = 40
COMPUTER_LEVELS = ("casual", "perfect")

# Zero-width spaces, soft hyphens and direction overrides. Joiners stay: emoji and Persian need them.
_GAP = re.compile(r"[\u00ad\u200b\u202a-\u202e\u2060-\u2069\ufeff]")
# Hangul fillers and the empty Braille cell are letters and symbols to Unicode, and blank to people.
_BLANK = re.compile(r"[\u115f\u1160\u2800\u3164\uffa0]")
_INVISIBLE_MARK = re.compile(r"[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")


def is_whole(value: object) -> bool:
    """JSON's `true` is an `int` to Python, but no number to players."""
    return type(value) is int


def whole_number(body: Json, key: str) -> int:
    if not is_whole(body.get(key)):
        raise Malformed(N_("“%(key)s” must be a whole number."), key=key)
    return int(body[key])


def optional_number(body: Json, key: str) -> int | None:
    return None if body.get(key) is None else whole_number(body, key)


def flag(body: Json, key: str) -> bool:
    if not isinstance(given := body.get(key, False), bool):
        raise not_one_of(key, ("true", "false"))
    return given


def faces(body: Json) -> Faces:
    """The body's `faces`, ascending."""
    given = body.get("faces")
    if not isinstance(given, list) or not all(is_whole(face) and 1 <= face <= 6 for face in given):
        raise Malformed(N_("“faces” must be a list of numbers from 1 to 6."))
    return tuple(sorted(given))


def player_name(given: object) -> str:
    """The name with its spaces and accents in their one usual form."""
    if not isinstance(given, str):
        raise Malformed(N_("A name must be text."))
    name = unicodedata.normalize("NFC", " ".join(_BLANK.sub(" ", _GAP.sub("", given)).split()))
    if len(name) > MAX_NAME_LENGTH:
        message = N_("The name “%(start)s…” is too long. It can have at most %(most)s characters.")
        raise Malformed(message, start=_printable(name[:20]), most=MAX_NAME_LENGTH)
    if (printable := _printable(name)) != name:
        raise Malformed(N_("The name “%(name)s” cannot contain control characters."), name=printable)
    if all(unicodedata.category(character)[0] in "MZ" for character in name_key(name)):
        raise Malformed(N_("A name cannot be empty."))
    return name


def _printable(text: str) -> str:
    return "".join("\ufffd" if unicodedata.category(each) in ("Cc", "Cs") else each for each in text)


def name_key(name: str) -> str:
    """What two spellings of one person's name share: case and invisible characters don't count."""
    visible = (character for character in _BLANK.sub(" ", name) if unicodedata.category(character) != "Cf")
    folded = unicodedata.normalize("NFKC", _INVISIBLE_MARK.sub("", "".join(visible))).casefold()
    return " ".join(folded.split())


def require_new_name(name: str, taken: Iterable[str]) -> None:
    if name_key(name) in map(name_key, taken):
        raise Malformed(N_("Two players are called %(name)s. Tell them apart."), name=name)


def computer_level(body: Json) -> str | None:
    """How well the computer in a seat plays; None for a person."""
    level = body.get("computer")
    if level is not None and level not in COMPUTER_LEVELS:
        raise not_one_of("computer", COMPUTER_LEVELS)
    return level


def not_one_of(key: str, values: Iterable[str]) -> Malformed:
    return Malformed(N_("“%(key)s” must be one of: %(values)s."), key=key, values=", ".join(values))
