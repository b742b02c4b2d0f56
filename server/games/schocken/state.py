"""A game of Schocken at one moment, dark dice included."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from server.games import players
from server.games.dice import among
from server.games.fields import Faces, Json
from server.games.moves import Roll, Source
from server.games.players import Presence, Seated
from server.games.schocken import throws
from server.games.schocken.throws import THROWS, Kind, Rules, Value, value_of

MAX_PLAYERS = 12
FINAL = 3
"""The final is played like a third half."""


@dataclass(frozen=True, slots=True)
class Player(players.Player):
    chips: int = 0
    halves: int = 0
    """Those lost, the final included."""
    is_safe: bool = False
    """Sits out the rest of this half, and cannot lose it."""

    @property
    def plays(self) -> bool:
        return self.presence is Presence.PLAYING and not self.is_safe


@dataclass(frozen=True, slots=True)
class Hand:
    """A player's dice in one round."""

    player: int
    throws: int = 0
    faces: Faces = field(default=(), repr=False)
    """Empty before the first throw, and under a dark cup that the table has not seen."""
    out: Faces = ()
    """Those that were put out before the last throw. Everyone knows them."""
    all_thrown: bool | None = True
    """Whether the last throw was of all three; None if nobody saw or said."""
    could_keep: frozenset[Faces] | None = frozenset()
    """What could have been put out for it; None if the dice before it are not known."""
    is_dark: bool = False
    is_hidden: bool = False
    """It is dark, and somebody has still to throw."""
    rolls: tuple[Roll, ...] = ()

    @property
    def is_open(self) -> bool:
        return not self.is_hidden and bool(self.faces)

    def value(self, rules: Rules) -> Value:
        return value_of(rules, self.faces, at_once=self.all_thrown is not False)

    def is_unsure(self, rules: Rules) -> bool:
        """Whether it is a General or a straight only if none of these dice was put out before."""
        if not self.is_open or self.all_thrown is not None:
            return False
        may_have_kept = self.could_keep is None or any(
            kept and among(kept, self.faces) for kept in self.could_keep
        )
        return may_have_kept and self.value(rules).kind in (Kind.STRAIGHT, Kind.GENERAL)


@dataclass(frozen=True, slots=True)
class Result:
    """How a round ended. One that was only written down has no hands, and perhaps no `best`."""

    round: int
    half: int
    hands: tuple[Hand, ...]
    best: int | None
    worst: int
    chips: int
    """How many changed hands."""
    from_stock: bool
    is_schock_out: bool
    lost_half: bool


class Phase(StrEnum):
    THROW = "throw"
    LIFT = "lift"
    """Everyone has thrown, and the table is waiting to see the dark cup of the player whose turn it is."""
    ASK = "ask"
    """It is waiting to hear whether that player's dice were thrown together."""
    OVER = "over"


@dataclass(frozen=True, slots=True)
class State(Seated[Player]):
    rules: Rules
    half: int = 1
    round: int = 1
    phase: Phase = Phase.THROW
    opener: int = 0
    limit: int = THROWS
    """The opener's number of throws, once that turn is over."""
    hands: tuple[Hand, ...] = ()
    """The finished turns of this round."""
    hand: Hand = Hand(0)
    """The turn being played."""
    held: Faces = ()
    """All that are out now, with turned sixes as ones."""
    held_positions: tuple[int, ...] = ()
    cup_was_shaken: bool = False
    """The dark cup that is awaited may have been shaken, so only a player's word will do for its dice."""
    result: Result | None = None
    result_stands: bool = False
    """Nothing has been thrown since."""
    has_written_round: bool = False
    losers: tuple[int, ...] = ()
    shown: Roll | None = None
    """The latest throw that everyone has seen."""
    correctable: tuple[int, Roll] | None = None
    """The latest such throw of a person, and whose it is. A round that is written down leaves none."""
    uncovered: frozenset[int] = frozenset()
    """The `number` of each dark throw that has been shown."""

    @property
    def stock(self) -> int:
        return self.rules.chips - sum(player.chips for player in self.players)

    @property
    def keeps(self) -> frozenset[Faces]:
        return throws.keeps(self.rules, self.hand.faces, self.hand.out) if self.hand.faces else frozenset()

    @property
    def turned(self) -> int:
        """How many sixes of the last throw have become ones."""
        return max(self.held.count(1) - self.hand.faces.count(1), 0)

    @property
    def dice(self) -> Faces:
        """This turn's dice as they lie, each in its place."""
        return self.hand.faces and throws.with_turned(self.hand.faces, self.turned)

    @property
    def ends_dark(self) -> bool:
        """Whether this turn's last possible throw is a dark one."""
        return self.phase is Phase.THROW and self.limit == THROWS and self.rules.dark == "third"

    def playing_from(self, player: int) -> list[int]:
        """Those in this half, in the order of play."""
        return [each for each in self.seated_from(player) if self.players[each].plays]

    def hand_of(self, player: int) -> Hand | None:
        return next((hand for hand in self.hands if hand.player == player), None)

    def with_hand(self, changed: Hand) -> "State":
        return replace(
            self, hands=tuple(changed if hand.player == changed.player else hand for hand in self.hands)
        )

    def ranked(self) -> list[Hand]:
        """The open hands, best first. Of equal ones, that made in fewer throws, and then the earlier."""
        hands = (hand for hand in self.hands if hand.is_open)
        return sorted(hands, key=lambda hand: (hand.value(self.rules), -hand.throws), reverse=True)

    def showing(self, player: int, roll: Roll) -> "State":
        """Notes that everyone has seen this throw."""
        state = self if self.shown and self.shown.number > roll.number else replace(self, shown=roll)
        is_older = self.correctable is not None and self.correctable[1].number > roll.number
        return (
            state
            if is_older or roll.source is Source.COMPUTER
            else replace(state, correctable=(player, roll))
        )

    def turn_of(self, player: int, phase: Phase = Phase.THROW) -> "State":
        cleared = replace(self, hand=Hand(player), held=(), held_positions=(), cup_was_shaken=False)
        return replace(cleared, turn=player, phase=phase)

    def opened_by(self, player: int) -> "State":
        """A fresh round. If that player is not in the half, the next who is opens."""
        opener = self.playing_from(player)[0]
        return replace(self.turn_of(opener), opener=opener, limit=THROWS, hands=())


def start(names: tuple[str, ...], house_rules: Json) -> State:
    return State(Rules(**house_rules), tuple(map(Player, names)), tuple(range(len(names))))
