"""The settings chosen when a game starts."""

from dataclasses import dataclass, field
from typing import Any

from server.games.fields import Json, is_whole
from server.games.refusals import N_, Malformed


@dataclass(frozen=True)
class Choice:
    """One of a few values, each with its label. The first is the default."""

    key: str
    label: str
    options: tuple[tuple[object, str], ...]
    needs_known_throws: bool = False
    """It means nothing at a table that is only told the results."""
    folded: bool = field(default=False, kw_only=True)
    """Few tables change it, so the set-up page keeps it folded away."""

    @property
    def default(self) -> object:
        return self.options[0][0]

    def check(self, given: object) -> None:
        if not any(type(given) is type(value) and given == value for value, _ in self.options):
            raise Malformed(
                N_("“%(rule_term)s” (%(key)s) must be one of: %(values)s."),
                rule_term=self.label,
                key=self.key,
                values=", ".join(str(value).lower() for value, _ in self.options),
            )

    def describe(self) -> Json:
        choices = [{"value": value, "label": label} for value, label in self.options]
        return {
            "key": self.key,
            "label": self.label,
            "default": self.default,
            "choices": choices,
            "needs_known_throws": self.needs_known_throws,
            "folded": self.folded,
        }


@dataclass(frozen=True)
class Number:
    """A whole number. With a default of None it may be left open."""

    key: str
    label: str
    default: int | None
    least: int
    most: int
    only_with: Json | None = None
    folded: bool = field(default=False, kw_only=True)

    def check(self, given: Any) -> None:
        if given is None and self.default is None:
            return
        if not is_whole(given) or not self.least <= given <= self.most:
            raise Malformed(
                N_("“%(rule_term)s” (%(key)s) must be a whole number from %(least)s to %(most)s."),
                rule_term=self.label,
                key=self.key,
                least=self.least,
                most=self.most,
            )

    def describe(self) -> Json:
        return {
            "key": self.key,
            "label": self.label,
            "default": self.default,
            "min": self.least,
            "max": self.most,
            "only_with": self.only_with,
            "folded": self.folded,
        }


HouseRule = Choice | Number


@dataclass(frozen=True)
class Preset:
    """House rules that people know as a game of its own. Its `key` is unlike every kind and other preset."""

    key: str
    title: str
    rules: Json
    terms: dict[str, str] = field(default_factory=dict)
    """Its players' own words for some of the game's terms."""


def settle(house_rules: tuple[HouseRule, ...], given: object, preset: Preset | None = None) -> dict[str, Any]:
    """Every house rule's value: the one given, else the preset's, else its default."""
    if not isinstance(given, dict):
        raise Malformed(N_("“rules” must be an object of house rules."))
    known = {rule.key: rule for rule in house_rules}
    for key, value in given.items():
        if key not in known:
            raise Malformed(
                N_("There is no house rule “%(key)s”. This game has: %(known)s."),
                key=key[:40],
                known=", ".join(known),
            )
        known[key].check(value)
    return defaults(house_rules) | dict(preset.rules if preset else {}) | given


def defaults(house_rules: tuple[HouseRule, ...]) -> dict[str, Any]:
    return {rule.key: rule.default for rule in house_rules}
