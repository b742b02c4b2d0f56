"""What a game declares of its dice. How they come to be known is the business of `server.dice`."""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import NamedTuple

from server.games.fields import Faces
from server.games.moves import Roll


class Dice(NamedTuple):
    """The dice of a game at one moment."""

    in_play: int
    throws_left: int | None = None
    """For whoever has the cup; None if there is no limit."""
    faces: Faces = ()
    """The open dice of this turn; none before its first throw."""
    keeps: frozenset[Faces] = frozenset()
    """Every set of dice that may stay out of the next throw, keepers of earlier throws included."""
    held: Faces = ()
    """The set that the player has said will."""
    hidden: bool = False
    """Nobody else may know the next throw."""
    hides_last: bool = False
    """Nobody else may know the last of the throws that are left, which ends the turn by itself."""
    out: Faces = ()
    """Keepers of earlier throws that must stay out."""
    turned: tuple[Faces, ...] = ()
    """Each way in which `faces` may lie once some have been turned over by hand, which is no throw."""
    lacking: bool = False
    """The last turn was ended on hidden dice that the game was not given."""
    due: bool = False
    """It can't go on until it is shown those."""
    spent: int | None = None
    """The `id` of the roll that a turn was last ended on. It serves no second one."""
    sealed: Container[int] = ()
    """The rolls that must never be shown."""
    ranked: tuple[Faces, ...] | None = None
    """For a game that scores each throw by itself: the `keeps`, best first.

    Each of its rolls says what was kept. Only the dice just thrown are typed or corrected, and of equally
    many keepers the first counts unless others are known.
    """


@dataclass(frozen=True)
class Shown:
    """The dice that everyone saw last."""

    roll: Roll | None = None
    """Where they came from, if that is known."""
    correctable: tuple[int, Faces] | None = None
    """The seat and the faces that a correction would replace."""
    uncovered: Container[int] = ()
    """The `number`s of throws that ended their turns hidden, and have been shown since."""


def among(some: Faces, dice: Faces) -> bool:
    return all(some.count(face) <= dice.count(face) for face in some)


def without(dice: Faces, some: Faces) -> Faces:
    return tuple(sorted((Counter(dice) - Counter(some)).elements()))


def together(some: Faces, others: Faces) -> Faces:
    return tuple(sorted(some + others))


def positions_of(dice: Faces, some: Faces) -> tuple[int, ...]:
    """The leftmost dice that show these faces."""
    return tuple(index for index, face in enumerate(dice) if dice[:index].count(face) < some.count(face))


@cache
def any_of(dice: Faces) -> frozenset[Faces]:
    """The `keeps` of a game in which any of the dice may be kept."""
    return frozenset(some for size in range(len(dice) + 1) for some in combinations(dice, size) if dice)
