"""A score sheet, as data: its boxes, what five dice score in each, and its bonuses."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations_with_replacement
from typing import NamedTuple, TypeAlias

DICE = 5
THROWS = 3
NUMBER_BOXES = ("ones", "twos", "threes", "fours", "fives", "sixes")
_ALL_THROWS = tuple(combinations_with_replacement(range(1, 7), DICE))
_FIVE_ALIKES = tuple((face,) * DICE for face in range(1, 7))

Filled: TypeAlias = Sequence[int | None]
"""A player's points in the order of the boxes; None where open."""

Scoring: TypeAlias = Callable[[Sequence[int]], int]


@dataclass(frozen=True)
class Box:
    key: str
    title: str
    help: str
    points: Scoring
    fixed: int | None = None
    """Its points, if all dice that fit score the same. Its `help` then only says which do."""


class Values(NamedTuple):
    """The points that a box can hold, ascending."""

    possible: tuple[int, ...]
    five_alike: tuple[int, ...]
    """Those that no other dice give."""


@dataclass(frozen=True)
class Bonus:
    """So many `points`, once the number boxes add up to what it `needs`."""

    needs: int
    points: int


@dataclass(frozen=True)
class Joker:
    """Five alike, once their `box` is filled, earn `extra` if it holds points, and go where the rules say."""

    box: str
    extra: int
    is_free: bool = False
    """It goes into any open box, for the most that the box can hold."""


@dataclass(frozen=True)
class Sheet:
    """The six number boxes come first."""

    name: str
    """Tells it from every sheet that scores differently."""
    boxes: tuple[Box, ...] = field(compare=False, repr=False)
    bonus: Bonus | None = None
    joker: Joker | None = None

    @cached_property
    def keys(self) -> tuple[str, ...]:
        return tuple(box.key for box in self.boxes)

    @cached_property
    def values(self) -> dict[str, Values]:
        found = {}
        for box in self.boxes:
            usual = {box.points(dice) for dice in _ALL_THROWS if len(set(dice)) > 1}
            special = {box.points(dice) for dice in _FIVE_ALIKES} - usual
            found[box.key] = Values(tuple(sorted(usual | special)), tuple(sorted(special)))
        return found

    def title(self, box: str) -> str:
        return self.boxes[self.keys.index(box)].title

    def example(self, box: str) -> tuple[int, ...]:
        """Dice that score in this box, and in as few others as can be. None, if it is worth nothing."""
        return next(filter(self.boxes[self.keys.index(box)].points, self._plainest_first), ())

    @cached_property
    def _plainest_first(self) -> list[tuple[int, ...]]:
        """All throws, by how few of the lower boxes they fit, and then from the highest down."""
        lower = self.boxes[len(NUMBER_BOXES) :]
        return sorted(_ALL_THROWS, key=lambda dice: (sum(box.points(dice) > 0 for box in lower), -sum(dice)))

    def points(self, filled: Filled, key: str, dice: Sequence[int]) -> int:
        box = self.boxes[self.keys.index(key)]
        return self.joker_points(box, dice) if self.is_joker(filled, dice) else box.points(dice)

    def joker_points(self, box: Box, dice: Sequence[int]) -> int:
        if self.joker and self.joker.is_free:
            return self.values[box.key].possible[-1]
        return box.points(dice) if box.fixed is None else box.fixed

    def joker_values(self, filled: Filled) -> dict[str, list[int]]:
        """For each open box, the points that a joker may put there now."""
        found: dict[str, list[int]] = {}
        for dice in _FIVE_ALIKES:
            for box, points in self.options(filled, dice).items() if self.is_joker(filled, dice) else ():
                found[box] = sorted({*found.get(box, ()), points})
        return found

    def options(self, filled: Filled, dice: Sequence[int]) -> dict[str, int]:
        """The boxes that may be chosen, with what the dice would score there."""
        open_boxes = [box for box, points in zip(self.boxes, filled, strict=True) if points is None]
        if not self.is_joker(filled, dice):
            return {box.key: box.points(dice) for box in open_boxes}
        own = [box for box in open_boxes if box.key == NUMBER_BOXES[dice[0] - 1]]
        lower = [box for box in open_boxes if box.key not in NUMBER_BOXES]
        allowed = open_boxes if self.joker and self.joker.is_free else own or lower or open_boxes
        return {box.key: self.joker_points(box, dice) for box in allowed}

    def extra(self, filled: Filled, dice: Sequence[int]) -> int:
        """What these dice earn beside their box."""
        return self.joker_extra(filled) if len(set(dice)) == 1 else 0

    def joker_extra(self, filled: Filled) -> int:
        return self.joker.extra if self.joker and filled[self.keys.index(self.joker.box)] else 0

    def with_score(self, filled: Filled, box: str, points: int) -> tuple[int | None, ...]:
        return tuple(points if key == box else old for key, old in zip(self.keys, filled, strict=True))

    def upper(self, filled: Filled) -> int:
        return sum(points or 0 for points in filled[: len(NUMBER_BOXES)])

    def bonus_points(self, filled: Filled) -> int:
        return self.bonus.points if self.bonus and self.upper(filled) >= self.bonus.needs else 0

    def is_joker(self, filled: Filled, dice: Sequence[int]) -> bool:
        return bool(
            self.joker and len(set(dice)) == 1 and filled[self.keys.index(self.joker.box)] is not None
        )
