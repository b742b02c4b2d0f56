"""A game with a score sheet at one moment."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from server.games import players
from server.games.fields import Faces
from server.games.game import best
from server.games.moves import Join, Roll
from server.games.rounds import RoundsState
from server.games.yacht.sheets import Sheet
from server.games.yacht.variants import AnyRules


@dataclass(frozen=True, slots=True)
class Attempt:
    """One throw of a turn."""

    throw: int
    held: Faces
    """What was marked as held, which may not be what was kept."""
    roll: Roll


@dataclass(frozen=True, slots=True)
class Entry:
    """One turn, as it is written on the sheet."""

    number: int
    """Its score's place in the log."""
    box: str
    points: int
    five_alike: bool
    dice: Faces = ()
    """None if the table was only told the points."""
    attempts: tuple[Attempt, ...] = ()
    edited: bool = False


@dataclass(frozen=True, slots=True)
class Column:
    """What a player's entries add up to."""

    boxes: tuple[int | None, ...]
    """Points in the sheet's order; None where open."""
    bonus: int = 0
    extra: int = 0
    """Points for further throws of five alike."""

    @staticmethod
    def of(sheet: Sheet, entries: Sequence[Entry]) -> "Column":
        boxes: tuple[int | None, ...] = (None,) * len(sheet.keys)
        extra = 0
        for entry in entries:
            extra += sheet.joker_extra(boxes) if entry.five_alike else 0
            boxes = sheet.with_score(boxes, entry.box, entry.points)
        return Column(boxes, sheet.bonus_points(boxes), extra)

    @property
    def total(self) -> int:
        return sum(points or 0 for points in self.boxes) + self.bonus + self.extra


@dataclass(frozen=True, slots=True)
class Player(players.Player):
    column: Column
    entries: tuple[Entry, ...] = ()

    def round_of(self, box: str) -> int | None:
        """The index of the entry in that box."""
        return next((index for index, entry in enumerate(self.entries) if entry.box == box), None)


@dataclass(frozen=True, slots=True)
class State(RoundsState[Player]):
    rules: AnyRules
    throws: int = 0
    dice: Faces = ()
    """Ascending; empty before a turn's first throw."""
    held_positions: tuple[int, ...] = ()
    attempts: tuple[Attempt, ...] = ()
    scorer: int | None = None
    """Who scored last."""

    @property
    def sheet(self) -> Sheet:
        return self.rules.sheet()

    @property
    def round(self) -> int:
        return min(len(self.players[self.turn].entries) + 1, len(self.sheet.keys))

    @property
    def held(self) -> Faces:
        return tuple(self.dice[position] for position in self.held_positions)

    def counted(self, player: Player) -> Column:
        """The part of a column that its player is ranked on."""
        if self.whole_rounds is None:
            return player.column
        return Column.of(self.sheet, player.entries[: self.whole_rounds])

    def with_entries(self, player: int, entries: tuple[Entry, ...]) -> "State":
        return self.with_player(player, entries=entries, column=Column.of(self.sheet, entries))

    def newcomer(self, move: Join) -> Player:
        return Player(move.name, Column.of(self.sheet, ()), computer=move.computer)

    def passed_on(self) -> "State":
        turn = min(self.present, key=lambda player: len(self.players[player].entries))
        if len(self.players[turn].entries) == len(self.sheet.keys):
            return self.finished()
        return replace(self._cleared(), turn=turn)

    def finished(self) -> "State":
        totals = {player: self.counted(self.players[player]).total for player in sorted(self.present)}
        return replace(self._cleared(), over=True, winners=() if self.whole_rounds == 0 else best(totals))

    def _cleared(self) -> "State":
        return replace(self, throws=0, dice=(), held_positions=(), attempts=())


def start(names: tuple[str, ...], rules: AnyRules) -> State:
    blank = Column.of(rules.sheet(), ())
    return State(rules, tuple(Player(name, blank) for name in names), tuple(range(len(names))))
