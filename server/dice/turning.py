"""Tells a die that was turned over by hand, where the rules allow that, from one that was thrown.

To the camera both show a new face. Under a hidden throw the answer never depends on that face.
"""

from server.games.dice import Dice, among, without
from server.games.fields import Faces
from vision import tracker


def turned_keepers(dice: Dice, seen: tracker.Throw, *, again: bool) -> Faces | None:
    """The hold that follows if these dice were only turned; None for a throw.

    `again`: some have been turned already, so a new face is a throw unless more are left to turn.
    """
    new = without(seen.faces, seen.stayed)
    for lying in dice.turned if new else ():
        made, spent = without(lying, dice.faces), without(dice.faces, lying)
        # A die that is rolled over by a finger seems to tumble too, but it never leaves the window.
        moved = tuple(face for face in without(dice.faces, dice.out + seen.stayed) if face in spent)
        if seen.tumbled and among(moved, seen.left):
            return None
        fits = len(new) <= len(made) and among(seen.stayed, without(lying, made[: len(new)]))
        if fits and (dice.hidden or among(new, made)) and not (again and set(spent).isdisjoint(seen.stayed)):
            holds = sorted(kept for kept in dice.keeps if without(kept, dice.faces) == made)
            return min(holds, key=lambda kept: (not among(dice.held, kept), len(kept)))
    return None


def turned_at_rest(dice: Dice, before: Faces, rest: Faces) -> Faces | None:
    """The same for dice that the camera took to have been only handled, and that lay as `before`."""
    gone = without(before, rest)
    if not any(set(gone) & set(without(dice.faces, lying)) for lying in dice.turned):
        return None
    return turned_keepers(dice, tracker.Throw(rest, stayed=without(before, gone)), again=False)
