"""Works out what was kept in a game that scores each throw by itself, and so declares `Dice.ranked`.

There the number of dice thrown says how many were kept. Which ones they were is taken from the camera, else
from the hold, else from the game's ranking. All the dice in one picture say nothing by their number.

Stored games are replayed through this, so it must go on giving the same answers to the same throws.
"""

from dataclasses import replace
from typing import NamedTuple

from server.dice.entries import Throw
from server.dice.keepers import stayed_in_view
from server.games.dice import Dice, among, together, without
from server.games.fields import Faces


class Fit(NamedTuple):
    choices: tuple[Faces, ...]
    """The keepers that the throw allows, best first."""
    kept: Faces | None = None
    """The one that counts; None if the players have to be asked."""


def said_to_stay(dice: Dice) -> Faces | None:
    """The keepers by the hold, if there is one. Holding every die means throwing them all again."""
    return None if not dice.held else () if len(dice.held) == dice.in_play else dice.held


def typed_counts(dice: Dice) -> list[int]:
    said = said_to_stay(dice)
    return sorted({dice.in_play - len(kept) for kept in (dice.keeps or [()] if said is None else [said])})


def fit(dice: Dice, throw: Throw, *, watched: bool) -> Fit:
    """`watched`: the camera's word on the keepers out of its view can be taken."""
    stayed, said, keeps = stayed_in_view(dice, throw), said_to_stay(dice), dice.ranked or ()
    if len(throw.faces) == dice.in_play:
        if stayed in keeps and (stayed or throw.left or throw.shot is None):
            return Fit((stayed,), stayed)
        choices = tuple(kept for kept in keeps if throw.shot is not None and among(kept, throw.faces))
        # Dice that the camera saw thrown may be the next player's, and show a keeper's face by chance.
        is_plain = len(choices) == 1 and (throw.photo or choices == ((),))
        return Fit(choices, said if said in choices else choices[0] if is_plain else None)
    count = dice.in_play - len(throw.faces) + len(stayed)
    choices = tuple(kept for kept in keeps if len(kept) == count and among(stayed, kept))
    has_seen = watched and bool(throw.aside)
    likely = [kept for kept in choices if not has_seen or without(kept, stayed) in throw.aside]
    if said in likely:
        return Fit(choices, said)
    return Fit(choices, likely[0] if likely and not throw.missing else None)


def thrown_beside(dice: Dice, throw: Throw, kept: Faces) -> Faces:
    """The dice that were thrown, if these were kept."""
    return without(throw.faces, kept if len(throw.faces) == dice.in_play else stayed_in_view(dice, throw))


def corrected(dice: Dice, throw: Throw, faces: Faces, *, watched: bool) -> Throw:
    """The same throw with these as the dice thrown. What was kept for it stands, or is asked as it was."""
    is_open = not dice.faces or throw.unclear
    kept = () if is_open else fit(dice, throw, watched=watched).kept
    bare = replace(throw, faces=faces, stayed=(), aside=(), unclear=False, corrected=True)
    if kept is None or len(kept) + len(faces) != dice.in_play:
        return replace(bare, missing=kept is None)
    return replace(bare, faces=together(kept, faces), stayed=kept, left=dice.faces, missing=False)
