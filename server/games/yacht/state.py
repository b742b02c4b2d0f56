"""A game with a score sheet at one moment."""

from dataclasses import dataclass, field, replace
from typing import Literal

from server.games.dice import Shown
from server.games.fields import Faces
from server.games.game import best
from server.games.moves import Roll
from server.games.players import Seated
from server.games.yacht.sheets import Sheet, yacht_sheet, yahtzee_sheet, yatzy_sheet


@dataclass(frozen=True, slots=True)
class Rules:
    """Yacht's house rules."""

    long_straight: int

    def sheet(self) -> Sheet:
        return yacht_sheet(self.long_straight)


@dataclass(frozen=True, slots=True)
class YahtzeeRules:
    extra_yahtzee: Literal["joker", "none"]

    def sheet(self) -> Sheet:
        return yahtzee_sheet(self.extra_yahtzee)


@dataclass(frozen=True, slots=True)
class YatzyRules:
    def sheet(self) -> Sheet:
        return yatzy_sheet()


AnyRules = Rules | YahtzeeRules | YatzyRules


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    sheet: Sheet
    boxes: tuple[int | None, ...]
    """Points in the sheet's order; None where open."""
    extra: int = 0
    """Points for further throws of five alike."""
    computer: str | None = None

    @property
    def total(self) -> int:
        return sum(points or 0 for points in self.boxes) + self.sheet.bonus_points(self.boxes) + self.extra

    @property
    def open_boxes(self) -> tuple[str, ...]:
        return tuple(box for box, points in zip(self.sheet.keys, self.boxes, strict=True) if points is None)


@dataclass(frozen=True, slots=True)
class Attempt:
    """One throw of a turn."""

    throw: int
    held: Faces
    """What was marked as held, which may not be what was kept."""
    roll: Roll


@dataclass(frozen=True, slots=True)
class Entry:
    """Dice written into a box."""

    seat: int
    box: str
    points: int
    dice: Faces
    round: int
    attempts: tuple[Attempt, ...]
    extra: int


@dataclass(frozen=True, slots=True)
class State(Seated[Player]):
    rules: AnyRules
    sheet: Sheet
    players: tuple[Player, ...]
    turn: int = 0
    round: int = 1
    throws: int = 0
    dice: Faces = ()
    """Ascending; empty before a turn's first throw."""
    held_positions: tuple[int, ...] = ()
    attempts: tuple[Attempt, ...] = ()
    shown: Shown = field(default_factory=Shown)
    """A person's last throw can still be corrected after the turn."""
    entry: Entry | None = None
    """The latest score."""
    over: bool = False
    winners: tuple[int, ...] = ()

    @property
    def rematch(self) -> tuple[str, ...]:
        return self.names

    @property
    def held(self) -> Faces:
        return tuple(self.dice[position] for position in self.held_positions)

    def cleared(self) -> "State":
        return replace(self, throws=0, dice=(), held_positions=(), attempts=())

    def finished(self, *, with_result: bool = True) -> "State":
        totals = {seat: player.total for seat, player in enumerate(self.players)}
        return replace(self.cleared(), over=True, winners=best(totals) if with_result else ())


def start(names: tuple[str, ...], rules: AnyRules) -> State:
    sheet = rules.sheet()
    return State(rules, sheet, tuple(Player(name, sheet, (None,) * len(sheet.keys)) for name in names))
