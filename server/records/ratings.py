"""A rating for each player at each kind of game, from all their places: OpenSkill's Plackett-Luce model."""

from collections.abc import Sequence
from typing import TypeAlias

from openskill.models import PlackettLuce

Skill: TypeAlias = tuple[float, float]
"""The model's estimate, and its uncertainty."""

FIRST_RATING = 1000
POINTS_PER_UNIT = 20

_MODEL = PlackettLuce()


class Ratings:
    def __init__(self, skills: dict[tuple[str, str], Skill | None]) -> None:
        """`skills` are those so far, by kind of game and player."""
        self._skills = skills

    def after(self, kind: str, players: Sequence[str], places: Sequence[int]) -> list[Skill | None]:
        """Takes in one more game, and returns its players' skills. A game played alone changes none."""
        if len(players) > 1:
            teams = [[_MODEL.rating(*self._skills.get((kind, who)) or ())] for who in players]
            for who, (rated,) in zip(players, _MODEL.rate(teams, ranks=list(places)), strict=True):
                self._skills[kind, who] = (rated.mu, rated.sigma)
        return [self._skills.get((kind, who)) for who in players]


def rating(skill: Skill | None) -> int | None:
    """The figure that people see."""
    return round(FIRST_RATING + POINTS_PER_UNIT * (skill[0] - _MODEL.mu)) if skill else None
