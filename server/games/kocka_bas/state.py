"""A game of Kocka-Bas at one moment, hidden dice included."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Literal

from server.games import players
from server.games.fields import Faces, Json
from server.games.game import best
from server.games.kocka_bas.secrets import Secrets
from server.games.kocka_bas.values import HIGHEST, RANK, value_of
from server.games.moves import RULES_EDITION, Roll, Source
from server.games.players import Presence, Seated

MAX_PLAYERS = 24


@dataclass(frozen=True, slots=True)
class Rules:
    scoring: Literal["lives", "faults"]
    lives: int
    rounds: int | None
    truth: Literal["exact", "at_least"]
    opener: Literal["doubter", "loser"]
    after_21: Literal["doubter", "roller"]
    loss_on_21: int
    concede_21: bool
    reverse_on_21: bool
    recap: bool

    def cost(self, claim: int) -> int:
        """The points that are lost when this claim is doubted."""
        return self.loss_on_21 if claim == HIGHEST else 1

    def is_true(self, claim: int, faces: Faces) -> bool:
        thrown = value_of(faces)
        return thrown == claim if self.truth == "exact" else RANK[thrown] >= RANK[claim]


@dataclass(frozen=True, slots=True)
class Player(players.Player):
    lives: int
    faults: int = 0
    missed: tuple[int, ...] = ()
    """While away: the points that each player has lost since."""
    has_played: bool = False
    """A round has ended with this player at the table."""
    never_played: bool = False
    """The game has ended without that."""

    @property
    def can_win(self) -> bool:
        return self.lives > 0 and self.presence is not Presence.LEFT and not self.never_played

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
    has_written_round: bool = False
    """A round has ended by the players' word."""
    secrets: Secrets = field(default_factory=Secrets)
    edition: int = RULES_EDITION
    """Of the rules under which the last move was made."""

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
    def bid(self) -> Bid | None:
        """The claim to beat."""
        return self.bids[-1] if self.bids else None

    @property
    def may_concede(self) -> bool:
        return self.rules.concede_21 and self.phase is Phase.ANSWER and self.bids[-1].value == HIGHEST

    def next_after(self, player: int) -> int:
        seat, seats = self.seating.index(player), len(self.seating)
        around = (self.seating[(seat + self.direction * step) % seats] for step in range(1, seats + 1))
        return next(other for other in around if self.players[other].plays)

    def opened_by(self, player: int) -> "State":
        return self.new_round(player)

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
                state = state.with_player(index, **self._charged_for_absence(player))
            if self.edition > 2 and not player.has_played:
                state = state.with_player(index, never_played=True)
        by_lives = self.rules.scoring == "lives"
        scores = {
            index: player.lives if by_lives else -player.faults
            for index, player in enumerate(state.players)
            if player.can_win
        }
        return replace(
            state.without_throws(),
            winners=best(scores) if with_result and scores else (),
            over=True,
            phase=Phase.OVER,
            bids=(),
            secrets=self.secrets.after_recap() if self.rules.recap else self.secrets,
        )

    def with_player_back(self, index: int) -> "State":
        charged = self._charged_for_absence(self.players[index])
        return self.with_player(index, presence=Presence.PLAYING, **charged)

    def _charged_for_absence(self, player: Player) -> dict[str, Any]:
        """The most that any one player lost in the rounds missed, but never a last life."""
        by_lives, lost = self.rules.scoring == "lives", max(player.missed, default=0)
        if self.edition < 3:  # it was free, and then levelled with the worst who played on
            worst = max(other.faults for other in self.players if other.plays or other is player)
            lost = 0 if by_lives or self.edition == 1 else worst - player.faults
        lost = min(lost, max(player.lives - 1, 0)) if by_lives else lost
        return {"lives": player.lives - lost * by_lives, "faults": player.faults + lost, "missed": ()}

    def after_loss(self, loser: int, points: int) -> "State":
        """Charges the points of a round, and notes who played it and who missed it."""
        state = self
        for index, player in enumerate(self.players):
            if player.presence is not Presence.PLAYING:
                missed = [*player.missed, *[0] * (len(self.players) - len(player.missed))]
                missed[loser] += points
                state = state.with_player(index, missed=tuple(missed))
            elif not player.has_played:
                state = state.with_player(index, has_played=True)
        player = self.players[loser]
        lives = max(0, player.lives - points) if self.rules.scoring == "lives" else player.lives
        return state.with_player(loser, lives=lives, faults=player.faults + points).with_enough_players()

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
