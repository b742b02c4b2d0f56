"""What the log holds about dice: the word of the camera, a photo or a player. The rules never see these."""

from dataclasses import KW_ONLY, dataclass, replace
from typing import Self

from server.games import fields
from server.games.fields import Faces, Json
from server.games.moves import DiceMove, Hold, Move, Roll, Source, Unread
from server.games.refusals import N_


def roll_id(landing: int | None, number: int) -> int:
    """Dice on the window are known by their landing, and others by their place in the log."""
    return 2 * number if landing is None else 2 * landing + 1


@dataclass(frozen=True)
class Reading(DiceMove):
    """Faces, and how they are known. `shot` numbers their picture; typed ones have none."""

    shot: int | None = None
    corrected: bool = False
    _: KW_ONLY
    landing: int | None = None
    """For dice on the window: the log's length when they were thrown there."""
    photo: bool = False
    on_screen: bool = False
    """A page threw them, for someone who has no dice."""
    concealed: bool = False
    """They were hidden, and a downloaded backup has put ones in their place."""
    clear: Faces = ()
    """As in a `Roll`. It is worked out on replay, and never logged."""

    def corrected_to(self, faces: Faces) -> Self:
        return replace(self, faces=faces, corrected=True)

    def as_roll(self) -> Roll:
        if self.by_computer:
            source = Source.COMPUTER
        elif self.shot is None:
            source = Source.SCREEN if self.on_screen and not self.corrected else Source.TYPED
        else:
            source = Source.PHOTO if self.photo else Source.CAMERA
        return Roll(
            tuple(sorted(self.faces)),
            source=source,
            id=roll_id(self.landing, self.number),
            shot=self.shot,
            corrected=self.corrected,
            concealed=self.concealed,
            clear=self.clear,
            v=self.v,
            number=self.number,
        )


@dataclass(frozen=True, kw_only=True)
class Throw(Reading):
    """Dice were thrown. `faces` are all those in view, which may leave out keepers."""

    type = "throw"
    personal = True
    taken_back = N_("The throw of %(name)s was taken back.")
    late: bool = False
    """It was read only after its thrower had ended the turn."""
    stayed: Faces = ()
    """Those of `faces` that lay in view and were not thrown."""
    left: Faces | None = None
    """The earlier dice that were seen to leave the window; None if nothing watched them."""
    aside: tuple[Faces, ...] = ()
    """Each set of keepers off the window that fits what was seen."""
    missing: bool = False
    """Too few dice were put aside to make up the number."""
    unclear: bool = False
    """One more die is in view, which could not be read."""
    as_they_lie: bool = False
    """They were typed with any keepers among them, as a photo shows them."""

    @classmethod
    def parse(cls, body: Json) -> Self:
        on_screen, as_they_lie = fields.flag(body, "on_screen"), fields.flag(body, "as_they_lie")
        return cls(fields.faces(body), on_screen=on_screen, as_they_lie=as_they_lie)

    def corrected_to(self, faces: Faces) -> Self:
        now = replace(self, unclear=False, clear=self.faces) if self.unclear else self
        return replace(now, faces=faces, corrected=True)


class Found(Reading):
    """The dice that the game was lacking or asking for, as they lie on the window."""

    type = "seen"
    automatic = True


@dataclass(frozen=True)
class Lost(Move):
    """The hidden dice that the game was lacking have been shaken, unseen."""

    type = "lost"
    automatic = True


class Keep(DiceMove):
    """Answers the question: these were kept for the throw that is waiting."""

    type = "keep"
    personal = True
    taken_back = Hold.taken_back


@dataclass(frozen=True)
class NameDie(Move):
    """Answers the other question: this is on top of the die that could not be read."""

    type = "name_die"
    personal = True
    taken_back = N_("The answer was taken back.")
    face: int

    @classmethod
    def parse(cls, body: Json) -> Self:
        if (face := fields.whole_number(body, "face")) not in range(1, 7):
            raise fields.not_one_of("face", "123456")
        return cls(face)


ENTRIES: tuple[type[Move], ...] = (Throw, Found, Lost, Unread, Keep, NameDie)
CAMERA_ENTRIES = (Found, Lost, Unread)
"""No player can ask for these."""
