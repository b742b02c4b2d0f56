"""Works out which dice were kept for a throw that does not show them all: by the camera, then by holds.

Stored games are replayed through this, so it must go on giving the same answers to the same throws.
"""

from dataclasses import dataclass

from server.dice.entries import Throw
from server.games.dice import Dice, among, together, without
from server.games.fields import Faces


@dataclass(frozen=True, slots=True)
class Keepers:
    """What is known of this turn's keepers, beyond what the rules know."""

    aside: Faces = ()
    """Those that were out of view at the last throw."""
    watched: bool = True
    """The camera read every throw of this turn as it stands, so its word on the keepers can be taken."""
    hold_is_fresh: bool = False
    """The hold was entered since the last throw, and not just left standing."""

    def out_of_view(self, dice: Dice, throw: Throw) -> Faces | None:
        """The keepers that make this throw up to all the dice; None if the players have to be asked."""
        count, stayed = dice.in_play - len(throw.faces), stayed_in_view(dice, throw)
        fitting = (kept for kept in dice.keeps if len(kept) == count + len(stayed) and among(stayed, kept))
        possible = {without(kept, stayed) for kept in fitting}
        if dice.out and count + len(stayed) == len(dice.out) and possible:
            return possible.pop()
        seen = possible.intersection(throw.aside if self.watched else ())
        # A die may have been turned over out of view, wherever it seemed to go.
        rivals = {aside for aside in possible if not among(aside + stayed, dice.faces)}
        if len(seen) == 1 and (rivals <= seen or not among(stayed, dice.faces)):
            return seen.pop()
        held = without(dice.held, stayed)
        seen |= {held} if any(each in seen for each in _before_turning(dice, held)) else set()
        if len(held) == count and self._may_trust(dice, throw, held, seen):
            return held
        # To the camera, a keeper that was bumped looks thrown, and a die that rolled off looks kept.
        return possible.pop() if len(possible) == 1 and throw.left is None else None

    def _may_trust(self, dice: Dice, throw: Throw, held: Faces, seen: set[Faces]) -> bool:
        """Whether these held dice can be taken to lie off the window."""
        if throw.left is None:  # typed: the hold is all that there is to go by
            return True
        if not self.hold_is_fresh:
            return False
        if seen:
            return held in seen
        # A held die that was not seen to leave may be one of those in view, and must not count twice.
        # Nobody turns one over in order to throw it.
        unseen = set(without(held, throw.left + self.aside + without(dice.held, dice.faces)))
        return not unseen if dice.hidden else unseen.isdisjoint(without(throw.faces, throw.stayed))


def _before_turning(dice: Dice, kept: Faces) -> list[Faces]:
    """What these keepers may have shown when they left the window."""
    return [
        together(without(kept, made), without(dice.faces, lying))
        for lying in dice.turned
        if among(made := without(lying, dice.faces), kept)
    ]


def stayed_in_view(dice: Dice, throw: Throw) -> Faces:
    """The keepers that the camera saw lying through this throw, if they fit the dice before it."""
    return throw.stayed if any(among(throw.stayed, lying) for lying in (dice.faces, *dice.turned)) else ()


def all_thrown(dice: Dice, throw: Throw, kept: Faces | None) -> bool | None:
    """Whether no die was kept for this throw: by the camera, then by what is known of the keepers."""
    if len(throw.faces) < dice.in_play or stayed_in_view(dice, throw):
        return False
    if not throw.corrected and among(dice.faces, throw.left or ()):
        return True
    if kept is not None:
        return not kept
    return None if throw.shot is not None or throw.corrected or throw.as_they_lie else True
