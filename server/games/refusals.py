"""Sentences for the players that can be translated: why something was not done, or what was."""

from collections.abc import Mapping
from dataclasses import dataclass, field


def N_(message: str) -> str:  # noqa: N802 - the name that gettext's tools look for
    """Marks a message for the catalogues."""
    return message


def Nn_(singular: str, plural: str, count: int) -> str:  # noqa: N802
    """Marks a message that has a form for each `count`, and chooses the English one."""
    return singular if count == 1 else plural


@dataclass(frozen=True)
class Message:
    """An English sentence, and the values for its `%(name)s` placeholders.

    A value whose key ends in `_term` is a message too, such as the title of a box.
    """

    message: str
    values: Mapping[str, object] = field(default_factory=dict)

    def with_terms(self, terms: Mapping[str, str]) -> "Message":
        """The same sentence, with other words for these terms."""
        reworded = {
            key: terms.get(str(term), term) for key, term in self.values.items() if key.endswith("_term")
        }
        return Message(self.message, {**self.values, **reworded})


class Refusal(Exception):
    """`message` is an English sentence whose `%(name)s` placeholders `values` fill."""

    def __init__(self, message: str, /, **values: object) -> None:
        super().__init__(message % values)
        self.message = message
        self.values = values


class Malformed(Refusal):
    """It could never be right."""


class Illegal(Refusal):
    """It is not allowed now."""
