"""Works out what was kept in a game that scores each throw by itself, and so declares `Dice.ranked`.

There the number of dice thrown says how many were kept. Which ones they were is taken from the camera, else
from the hold, else from the game's ranking. All the dice in one picture say nothing by their number.
"""

from collections.abc import Container
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, Self

from server.dice.entries import Throw
from server.dice.position import Position, Question, stayed_in_view
from server.games.dice import Dice, among, together, without
from server.games.fields import Faces
from server.games.game import S
from server.games.moves import Hold, Move
from server.games.refusals import N_, Illegal, Refusal


class _Fit(NamedTuple):
    choices: tuple[Faces, ...]
    """The keepers that the throw allows, best first."""
    kept: Faces | None = None
    """The one that counts; None if the players have to be asked."""


def said_to_stay(dice: Dice) -> Faces | None:
    """The keepers by the hold, if there is one. Holding every die means throwing them all again."""
    return None if not dice.held else () if len(dice.held) == dice.in_play else dice.held


class RankedPosition(Position[S]):
    @property
    def typed_counts(self) -> list[int]:
        dice = self.dice
        said = said_to_stay(dice)
        return sorted({dice.in_play - len(kept) for kept in (dice.keeps or [()] if said is None else [said])})

    def amend(self, move: Move, faces: Faces, uncovered: Container[int] = ()) -> Move | None:
        """`faces` are only the dice thrown. What was kept for them stands, or is asked as it was."""
        if not isinstance(move, Throw) or move.by_computer:
            return super().amend(move, faces, uncovered)
        dice = self.dice
        kept = self._fit(move).kept if dice.faces and not move.unclear else ()
        bare = replace(move.corrected_to(faces), stayed=(), aside=())
        if kept is None or len(kept) + len(faces) != dice.in_play:
            return replace(bare, missing=kept is None)
        return replace(bare, faces=together(kept, faces), stayed=kept, left=dice.faces, missing=False)

    def _question(self, throw: Throw) -> Question:
        dice, choices = self.dice, self._fit(throw).choices
        stayed = stayed_in_view(dice, throw)
        if len(throw.faces) == dice.in_play:
            return Question(throw.faces, None, stayed, False, choices)
        thrown = without(throw.faces, stayed)
        return Question(thrown, dice.in_play - len(thrown), stayed, throw.missing, choices)

    def _take(self, throw: Throw) -> Self:
        """Only the camera's throws wait in line."""
        if not (self.dice.faces or self.waiting):
            return self._rolled(throw, (), ())
        if throw.landing is None:
            self.require_no_question()
        if self.waiting:
            return replace(self, waiting=(*self.waiting, throw))
        choices, kept = self._fit(throw)
        if choices and self.dice.held and not throw.corrected:
            self._require_fits_hold(throw)
        if kept is not None:
            return self._rolled_keeping(throw, kept)
        if choices or (throw.missing and not throw.corrected):
            return replace(self, waiting=(throw,))
        return self._rolled(throw, (), None)  # the rules refuse it in their own words

    def _hold(self, hold: Hold) -> Self:
        question, now = self.question, self._told(hold)
        said = said_to_stay(now.dice)
        return (
            now._keep(question, said)
            if question and said is not None and said in (question.choices or ())
            else now
        )

    def _keep(self, question: Question, kept: Faces) -> Self:
        """Throws that waited behind the question follow while they fit, even into the next turn."""
        if kept not in (question.choices or ()):
            raise Illegal(N_("Those keepers do not fit the throw."))
        now = replace(self, waiting=())._rolled_keeping(self.waiting[0], kept)
        with suppress(Refusal):
            for throw in self.waiting[1:]:
                if now.actor and not now.actor.computer:
                    now = now._throw(throw)
        return now

    def _rolled_keeping(self, throw: Throw, kept: Faces) -> Self:
        shows_all = len(throw.faces) == self.dice.in_play
        return self._rolled(throw, () if shows_all else without(kept, stayed_in_view(self.dice, throw)), kept)

    def _fit(self, throw: Throw) -> _Fit:
        dice = self.dice
        stayed, said, keeps = stayed_in_view(dice, throw), said_to_stay(dice), dice.ranked or ()
        if len(throw.faces) == dice.in_play:
            if stayed in keeps and (stayed or throw.left or throw.shot is None):
                return _Fit((stayed,), stayed)
            choices = tuple(kept for kept in keeps if throw.shot is not None and among(kept, throw.faces))
            # Dice that the camera saw thrown may be the next player's, and show a keeper's face by chance.
            is_plain = len(choices) == 1 and (throw.photo or choices == ((),))
            return _Fit(choices, said if said in choices else choices[0] if is_plain else None)
        count = dice.in_play - len(throw.faces) + len(stayed)
        choices = tuple(kept for kept in keeps if len(kept) == count and among(stayed, kept))
        has_seen = self.watched and bool(throw.aside)
        likely = [kept for kept in choices if not has_seen or without(kept, stayed) in throw.aside]
        if said in likely:
            return _Fit(choices, said)
        return _Fit(choices, likely[0] if likely and not throw.missing else None)
