"""Checks on what players send."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from server.games.refusals import N_, Malformed

Json: TypeAlias = Mapping[str, Any]
Faces: TypeAlias = tuple[int, ...]

MAX_NAME_LENGTH = 40


def is_whole(value: object) -> bool:
    """JSON's `true` is an `int` to Python, but no number to players."""
    return type(value) is int


def whole_number(body: Json, key: str) -> int:
    if not is_whole(body.get(key)):
        raise Malformed(N_("“%(key)s” must be a whole number."), key=key)
    return int(body[key])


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
    name = unicodedata.normalize("NFC", " ".join(given.split()))
    if len(name) > MAX_NAME_LENGTH:
        raise Malformed(N_("A name can have at most %(most)s characters."), most=MAX_NAME_LENGTH)
    categories = {unicodedata.category(character) for character in name}
    if categories & {"Cc", "Cs"}:
        raise Malformed(N_("A name cannot contain control characters."))
    if categories <= {"Cf", "Zs"}:
        raise Malformed(N_("A name cannot be empty."))
    return name


def require_new_name(name: str, taken: Iterable[str]) -> None:
    if name.casefold() in (other.casefold() for other in taken):
        raise Malformed(N_("Two players are called %(name)s. Tell them apart."), name=name)
