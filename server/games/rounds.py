"""What Farkle and the score sheets share: open dice, a turn each in every round, and coming and going."""

from dataclasses import dataclass, field, replace
from typing import Self

from server.games.dice import Shown
from server.games.fields import Faces
from server.games.moves import Join, Leave, Roll, SitIn, Source
from server.games.players import P, Presence, Seated
from server.games.refusals import N_, Illegal

MAX_PLAYERS = 12


@dataclass(frozen=True, slots=True)
class RoundsState(Seated[P]):
    first: int = 0
    """Who opens each round."""
    shown: Shown = field(default_factory=Shown)
    """A person's last throw can still be corrected after the turn. It names the player, not the seat."""
    whole_rounds: int | None = None
    """If the game was cut short: the rounds that it is ranked on."""

    @property
    def present(self) -> list[int]:
        """Those who have not left, in the order of play."""
        return [
            each for each in self.seated_from(self.first) if self.players[each].presence is not Presence.LEFT
        ]

    def opened_by(self, player: int) -> Self:
        return replace(self, turn=player, first=player)

    def passed_on(self) -> Self:
        """Gives the turn to whoever has had the fewest, so a latecomer plays on until level."""
        raise NotImplementedError

    def showing(self, roll: Roll, faces: Faces) -> Self:
        """Notes that everyone has seen this throw. A correction reaches past a computer's."""
        correctable = self.shown.correctable if roll.source is Source.COMPUTER else (self.turn, faces)
        return replace(self, shown=Shown(roll, correctable))

    def shown_by_seat(self) -> Shown:
        if self.shown.correctable is None:
            return self.shown
        player, faces = self.shown.correctable
        return Shown(self.shown.roll, (self.seating.index(player), faces))

    def without_correction(self) -> Self:
        return replace(self, shown=replace(self.shown, correctable=None))

    def newcomer(self, move: Join) -> P:
        raise NotImplementedError

    def after_seat_move(self, move: Join | SitIn | Leave) -> Self:
        if isinstance(move, Join):
            return self.joined(move, self.newcomer(move), MAX_PLAYERS)
        if isinstance(move, SitIn):
            return self.with_player(self.mover(move), presence=Presence.PLAYING)
        leaver = self.mover(move)
        if self.present == [leaver]:
            raise Illegal(N_("The last player cannot leave. Finish the game instead."))
        after = self.with_player(leaver, presence=Presence.LEFT)
        return after.passed_on() if leaver == self.turn else after

    def common_actions(self) -> dict[str, object]:
        """The moves that all these games have, each with whether it is legal now."""
        return {
            "join": not self.over and len(self.players) < MAX_PLAYERS,
            "leave": not self.over and len(self.present) > 1,
            "sit_in": not self.over and len(self.present) < len(self.players),
            "correct": self.shown.correctable,
            "finish": not self.over,
            "rename": True,
        }
