"""A game of Farkle at one moment."""

from dataclasses import dataclass, replace
from itertools import accumulate

from server.games import players
from server.games.farkle.scoring import STEP, Scoring, Way, ways
from server.games.fields import Faces, Json
from server.games.game import best
from server.games.moves import Join, Roll
from server.games.rounds import RoundsState


@dataclass(frozen=True, slots=True)
class Rules:
    scoring: Scoring
    target: int
    entry: int
    minimum: int

    def least(self, total: int) -> int:
        """The least that someone with this total may bank."""
        return self.minimum if total else max(self.minimum, self.entry)


@dataclass(frozen=True, slots=True)
class Attempt:
    """One throw of a turn."""

    roll: Roll
    dice: Faces
    """Those that were thrown."""
    kept: Faces = ()
    """What was set aside for it, from the throw before."""
    points: int = 0
    """Of all that was set aside in the turn before it."""


@dataclass(frozen=True, slots=True)
class Turn:
    order: int
    """How many turns the game had before it."""
    points: int
    attempts: tuple[Attempt, ...]
    by_dice: bool
    """The points come from its throws. Otherwise the table was told them."""
    least: int
    """What had to be reached to bank it."""
    is_last: bool
    """It was played in the last round."""
    edited: bool = False


@dataclass(frozen=True, slots=True)
class Player(players.Player):
    turns: tuple[Turn, ...] = ()

    @property
    def total(self) -> int:
        return sum(turn.points for turn in self.turns)


@dataclass(frozen=True, slots=True)
class State(RoundsState[Player]):
    rules: Rules
    attempts: tuple[Attempt, ...] = ()
    """The throws of this turn."""
    held: Faces = ()
    """Dice of the last throw."""
    stopped: bool = False
    """The players finished it before its end."""

    @property
    def round(self) -> int:
        return len(self.players[self.turn].turns) + (not self.over) or 1

    @property
    def dice(self) -> Faces:
        return self.attempts[-1].dice if self.attempts else ()

    @property
    def aside(self) -> Faces:
        """The dice that were not in the last throw."""
        return self.attempts[-1].roll.kept or () if self.attempts else ()

    @property
    def ways(self) -> tuple[Way, ...]:
        return ways(self.rules.scoring, self.dice)

    @property
    def aside_points(self) -> int:
        return self.attempts[-1].points if self.attempts else 0

    @property
    def turn_points(self) -> int:
        return self.aside_points + self.ways[0].points if self.attempts else 0

    @property
    def least(self) -> int:
        return self.rules.least(self.players[self.turn].total)

    @property
    def closing(self) -> tuple[int, int] | None:
        """The `order` of the first turn that reached the target, and whose it was."""
        reaching = (
            (turn.order, index)
            for index, player in enumerate(self.players)
            for turn, total in zip(player.turns, accumulate(t.points for t in player.turns), strict=True)
            if total >= self.rules.target
        )
        return min(reaching, default=None)

    @property
    def to_pass(self) -> int | None:
        """In the last round: the points that this turn needs to pass the leader, if it does not lead."""
        if self.over or not self.closing:
            return None
        others = (self.players[player].total for player in self.present if player != self.turn)
        behind = max(others, default=-1) - self.players[self.turn].total
        return max(behind + STEP, self.least) if behind >= 0 else None

    @property
    def last_turn(self) -> tuple[int, Turn] | None:
        """The turn that ended last, and whose it was."""
        latest = ((index, player.turns[-1]) for index, player in enumerate(self.players) if player.turns)
        return max(latest, key=lambda each: each[1].order, default=None)

    def counted(self, player: Player) -> int:
        """The total that a player is ranked on."""
        return sum(turn.points for turn in player.turns[: self.whole_rounds])

    def still_to_play(self) -> list[int]:
        """Everyone present; but once the target is reached, only those who have had no turn since."""
        if not (closing := self.closing):
            return self.present
        return [
            player
            for player in self.present
            if all(turn.order < closing[0] for turn in self.players[player].turns)
        ]

    def newcomer(self, move: Join) -> Player:
        return Player(move.name, computer=move.computer)

    def passed_on(self) -> "State":
        if not (waiting := self.still_to_play()):
            return self.finished()
        turn = min(waiting, key=lambda player: len(self.players[player].turns))
        return replace(self, turn=turn, attempts=(), held=(), over=False, winners=())

    def finished(self) -> "State":
        totals = {player: self.counted(self.players[player]) for player in sorted(self.present)}
        winners = best(totals) if any(totals.values()) else ()
        return replace(self, attempts=(), held=(), over=True, winners=winners)


def start(names: tuple[str, ...], rules: Json) -> State:
    return State(Rules(**rules), tuple(map(Player, names)), tuple(range(len(names))))
