"""A game of Kocka-Bas at one moment, hidden dice included.

A player is an index into `State.players`, which never changes. Seats move when someone joins.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Literal

from server.games.fields import Faces, Json
from server.games.game import best
from server.games.kocka_bas.values import RANK, value_of
from server.games.moves import Throw

MAX_PLAYERS = 24


@dataclass(frozen=True, slots=True)
class Rules:
    scoring: Literal["lives", "faults"]
    lives: int
    rounds: int | None
    truth: Literal["exact", "at_least"]
    after_21: Literal["doubter", "roller"]
    loss_on_21: int
    recap: bool

    def is_true(self, claim: int, faces: Faces) -> bool:
        thrown = value_of(faces)
        return thrown == claim if self.truth == "exact" else RANK[thrown] >= RANK[claim]


class Presence(StrEnum):
    PLAYING = "playing"
    SITTING_OUT = "sitting_out"
    LEFT = "left"


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    lives: int
    faults: int = 0
    presence: Presence = Presence.PLAYING

    @property
    def can_win(self) -> bool:
        return self.lives > 0 and self.presence is not Presence.LEFT

    @property
    def plays(self) -> bool:
        return self.lives > 0 and self.presence is Presence.PLAYING


@dataclass(frozen=True, slots=True)
class Bid:
    """A claim, with the reading that it froze and how many throws led up to it."""

    player: int
    value: int
    throw: Throw | None
    throws: int


@dataclass(frozen=True, slots=True)
class Reveal:
    """What came of a doubt."""

    round: int
    bid: Bid
    doubter: int
    faces: Faces
    truthful: bool
    loser: int
    points: int
    reversed: bool
    opener: int | None


class Phase(StrEnum):
    OPEN = "open"
    """No claim yet."""
    ANSWER = "answer"
    """A claim may be believed, doubted or raised."""
    RAISE = "raise"
    """It was believed and must be raised."""
    FACES = "faces"
    """It was doubted, and the table has no reading of its dice."""
    OVER = "over"


@dataclass(frozen=True, slots=True)
class State:
    rules: Rules
    players: tuple[Player, ...]
    seating: tuple[int, ...]
    """The player in each seat."""
    turn: int = 0
    direction: int = 1
    round: int = 1
    phase: Phase = Phase.OPEN
    bids: tuple[Bid, ...] = ()
    """The latest claims of this round."""
    opener: int = 0
    throw: Throw | None = None
    """The reading that the next claim will freeze."""
    throws: int = 0
    reveal: Reveal | None = None
    winners: tuple[int, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def rematch(self) -> tuple[str, ...]:
        seated = (self.players[player] for player in self.seating)
        return tuple(player.name for player in seated if player.presence is not Presence.LEFT)

    @property
    def bid(self) -> Bid | None:
        """The claim to beat."""
        return self.bids[-1] if self.bids else None

    def next_after(self, player: int) -> int:
        seat, seats = self.seating.index(player), len(self.seating)
        around = (self.seating[(seat + self.direction * step) % seats] for step in range(1, seats + 1))
        return next(other for other in around if self.players[other].plays)

    def with_player(self, player: int, **changes: Any) -> "State":
        changed = replace(self.players[player], **changes)
        return replace(self, players=(*self.players[:player], changed, *self.players[player + 1 :]))

    def new_round(self, opener: int) -> "State":
        """Clears the dice and claims. If `opener` is not playing, the next who is opens."""
        if not self.players[opener].plays:
            opener = self.next_after(opener)
        return replace(self, turn=opener, opener=opener, phase=Phase.OPEN, bids=(), throw=None, throws=0)

    def finished(self) -> "State":
        by_lives = self.rules.scoring == "lives"
        scores = {
            index: player.lives if by_lives else -player.faults
            for index, player in enumerate(self.players)
            if player.can_win
        }
        return replace(self, winners=best(scores), phase=Phase.OVER, bids=(), throw=None, throws=0)

    def with_enough_players(self) -> "State":
        """Ends the game with one player left, and calls back those sitting out if it needs them."""
        contenders = [index for index, player in enumerate(self.players) if player.can_win]
        if len(contenders) == 1:
            return self.finished()
        state = self
        if sum(player.plays for player in self.players) < 2:
            for index in contenders:
                state = state.with_player(index, presence=Presence.PLAYING)
        return state


def start(names: tuple[str, ...], house_rules: Json) -> State:
    rules = Rules(**house_rules)
    return State(rules, tuple(Player(name, rules.lives) for name in names), tuple(range(len(names))))
