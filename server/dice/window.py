"""What lies on the window. It is no part of any game: undo moves no real dice."""

from dataclasses import dataclass, field, replace
from typing import Self

from server.games.fields import Faces


@dataclass(frozen=True)
class RestingDice:
    """Dice that lie still on the window and have been read."""

    faces: Faces = field(repr=False)
    picture: bytes = field(repr=False)
    shot: int | None = None
    """The number under which the picture is stored, once it is."""


@dataclass(frozen=True)
class Landing:
    """The throw that put the dice on the window."""

    number: int
    """The log's length at that moment."""
    is_current: bool = True
    """The game has not jumped since, by an undo or a restart."""
    was_missed: bool = False
    """The camera was blind and found other dice afterwards, or could not tell whether they were thrown."""
    was_turned: bool = False
    """A die was taken to have been turned over by hand. The players may yet say that it was thrown."""


@dataclass(frozen=True)
class EndedTurn:
    """A turn that the players have ended, but that the camera may still have something to say about."""

    time: float
    throws_left: int | None
    hidden: bool


@dataclass(frozen=True)
class Window:
    """Times are those of the table's clock."""

    jumped_at: float
    """When the game last jumped, by an undo or by coming to the table."""
    resting: RestingDice | None = None
    landing: Landing | None = None
    """None for dice from before this game, and for those that are used up."""
    last_faces: Faces = field(default=(), repr=False)
    """Of the dice that rested here last."""
    was_blind: bool = True
    """No dice have been seen since the camera last lost sight of them."""
    watched_until: float | None = None
    """All that happened before this has been reported. None while no camera is watching."""
    ended_turn: EndedTurn | None = None
    answered_at: tuple[int | None, Faces] | None = None
    """The last counted landing and the dice when players last said whether a missed throw was one."""
    may_be_secret: bool = True
    """No open throw has been seen since the last that was hidden, or since the game came to the table."""

    def with_dice(self, faces: Faces, picture: bytes) -> Self:
        return replace(self, resting=RestingDice(faces, picture), last_faces=faces, was_blind=False)

    def without_camera(self) -> Self:
        return replace(self, resting=None, was_blind=True, watched_until=None)

    def after_undo(self, now: float) -> Self:
        landing = self.landing and replace(self.landing, is_current=False)
        return replace(self, landing=landing, ended_turn=None, jumped_at=now)

    def for_new_game(self, now: float) -> Self:
        """Dice that lie here are no throw of a game that comes to the table."""
        resting = self.resting and replace(self.resting, shot=None)
        return replace(
            self.after_undo(now), resting=resting, landing=None, answered_at=None, may_be_secret=True
        )
