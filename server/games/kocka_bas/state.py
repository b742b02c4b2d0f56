"""A game of Kocka-Bas at one moment, hidden dice included.

A player is an index into `State.players`, which never changes. Seats move when someone joins.
"""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Literal

from server.games.fields import Faces, Json
from server.games.game import best
from server.games.kocka_bas.secrets import Secrets
from server.games.kocka_bas.values import RANK, value_of
from server.games.moves import RULES_EDITION, Roll, Source
from server.games.players import Seated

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
    computer: str | None = None

    @property
    def can_win(self) -> bool:
        return self.lives > 0 and self.presence is not Presence.LEFT

    @property
    def plays(self) -> bool:
        return self.lives > 0 and self.presence is Presence.PLAYING


@dataclass(frozen=True, slots=True)
class Bid:
    """A claim, and the throws that led up to it."""

    player: int
    value: int
    roll: Roll | None
    """The dice that it was made on, if they are known."""
    throws: int
    """How many there were, without the customary shake."""
    number: int = 0
    """The claim's place in the log."""
    thrown: tuple[Roll, ...] = ()
    """The latest of them, and the shake."""
    after_shake: bool = False
    """The player before handed the cup over, and may have shaken it first."""
    thrown_again: bool = False
    """The dice were thrown again between the claim and the doubt."""
    is_lost: bool = False
    """Its dice were shaken before they were known."""

    @property
    def earlier(self) -> tuple[Roll, ...]:
        """The claimant's throws that a later one replaced."""
        own = self.thrown[1:] if self.after_shake else self.thrown
        return tuple(roll for roll in own if not (self.roll and roll.id == self.roll.id))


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
    """It was doubted, and the table is waiting to see its dice."""
    OVER = "over"


@dataclass(frozen=True, slots=True)
class State(Seated[Player]):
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
    roll: Roll | None = None
    """The dice in the cup, if they are known. The next claim is made on them."""
    throws: int = 0
    thrown: tuple[Roll, ...] = ()
    """The latest of those throws."""
    spent: int | None = None
    """The last roll that was uncovered for a claim. It serves no second one."""
    reveal: Reveal | None = None
    reveal_stands: bool = False
    """Nothing has been claimed or voided since the reveal."""
    winners: tuple[int, ...] = ()
    secrets: Secrets = field(default_factory=Secrets)
    edition: int = RULES_EDITION
    """Of the rules under which the last move was made."""

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def after_shake(self) -> bool:
        """Whether the first throw from now may be the shake with which a person passes the cup on."""
        return self.edition > 1 and self.bid is not None and not self.players[self.bid.player].computer

    @property
    def own_throws(self) -> int:
        """The throws since the last claim, without the customary shake."""
        return self.throws - (self.after_shake and self.throws > 1)

    @property
    def sealed(self) -> Container[int]:
        """Believed dice that are secret for ever stay so, whatever is undone."""
        return () if self.rules.recap or self.edition == 1 else self.secrets.believed

    def may_show(self, roll: Roll | None) -> bool:
        # A computer gets the same dice again after an undo, so sealing them would forbid a doubt.
        return roll is not None and (roll.source is Source.COMPUTER or roll.id not in self.sealed)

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

    def without_throws(self) -> "State":
        return replace(self, roll=None, throws=0, thrown=())

    def with_bid(self, bid: Bid) -> "State":
        return replace(self, bids=(*self.bids[:-1], bid))

    def new_round(self, opener: int) -> "State":
        """Clears the dice and claims. If `opener` is not playing, the next who is opens."""
        if not self.players[opener].plays:
            opener = self.next_after(opener)
        cleared = replace(self.without_throws(), bids=(), reveal_stands=False)
        return replace(cleared, turn=opener, opener=opener, phase=Phase.OPEN)

    def finished(self, *, with_result: bool = True) -> "State":
        state = self
        for index, player in enumerate(self.players):
            if player.presence is Presence.SITTING_OUT:
                state = state.with_player(index, faults=self.faults_after_absence(player))
        by_lives = self.rules.scoring == "lives"
        scores = {
            index: player.lives if by_lives else -player.faults
            for index, player in enumerate(state.players)
            if player.can_win
        }
        return replace(
            state.without_throws(),
            winners=best(scores) if with_result else (),
            phase=Phase.OVER,
            bids=(),
            secrets=self.secrets.after_recap() if self.rules.recap else self.secrets,
        )

    def faults_after_absence(self, player: Player) -> int:
        """Sitting out is no advantage: nobody stands better than the worst who played on."""
        if self.rules.scoring != "faults" or self.edition == 1:
            return player.faults
        return max(other.faults for other in self.players if other.plays or other is player)

    def with_player_back(self, index: int) -> "State":
        faults = self.faults_after_absence(self.players[index])
        return self.with_player(index, presence=Presence.PLAYING, faults=faults)

    def with_enough_players(self) -> "State":
        """Ends the game with one player left, and calls back those sitting out if it needs them."""
        contenders = [index for index, player in enumerate(self.players) if player.can_win]
        if len(contenders) == 1:
            return self.finished()
        state = self
        if sum(player.plays for player in self.players) < 2:
            for index in contenders:
                state = state.with_player_back(index) if not self.players[index].plays else state
        return state


def start(names: tuple[str, ...], house_rules: Json) -> State:
    rules = Rules(**house_rules)
    return State(rules, tuple(Player(name, rules.lives) for name in names), tuple(range(len(names))))
