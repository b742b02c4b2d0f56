"""Works out which dice were kept for a throw that does not show them all: by the camera, then by holds."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Self

from server.dice.entries import Found, Throw
from server.dice.position import Position, Question, stayed_in_view
from server.games.dice import Dice, among, together, without
from server.games.fields import Faces
from server.games.game import S
from server.games.moves import Hold, Move, Unread
from server.games.refusals import N_, Illegal, Malformed


@dataclass(frozen=True)
class UnrankedPosition(Position[S]):
    """For a game that judges all the dice together, and so can say nothing of which were kept."""

    aside: Faces = ()
    """The keepers that were out of view at the last throw."""
    hold_is_fresh: bool = False
    """The hold was entered since the last throw, and not just left standing."""

    @property
    def typed_counts(self) -> list[int]:
        dice = self.dice
        if dice.held and not self.waiting:
            return sorted({dice.in_play - len(dice.held), dice.in_play} - {0})
        return sorted({dice.in_play - len(kept) for kept in dice.keeps} - {0} | {dice.in_play})

    def amend(self, move: Move, faces: Faces, uncovered: Container[int] = ()) -> Move | None:
        if len(faces) != (count := self.dice.in_play):
            raise Malformed(N_("Give all %(count)s dice as they should be."), count=count)
        return super().amend(move, faces, uncovered)

    def _question(self, throw: Throw) -> Question:
        stayed = stayed_in_view(self.dice, throw)
        thrown = without(throw.faces, stayed)
        return Question(thrown, self.dice.in_play - len(thrown), stayed, throw.missing)

    def _take(self, throw: Throw) -> Self:
        dice = self.dice
        if (dice.keeps or self.waiting) and 0 < len(throw.faces) < dice.in_play and self.throws_left != 0:
            self._require_fits_hold(throw)
            queued = replace(self, waiting=(*self.waiting, throw))
            return queued if self.waiting else queued._worked_out()
        # The rules refuse a throw too many, or the wrong number of dice, in their own words.
        after = self._rolled_with(throw, (), skipped=len(self.waiting))
        # Hidden dice on the window may be thrown again, and their turn ends on those that lie there then.
        may_change = dice.hidden and throw.landing is not None and not dice.due and after.actor == self.actor
        return after._told(Unread(v=throw.v)) if may_change else after

    def _hold(self, hold: Hold) -> Self:
        if (question := self.question) and len(hold.faces) >= (question.count or 0):
            return self._keep(question, hold.faces)
        return replace(self._told(hold), hold_is_fresh=True)

    def _keep(self, question: Question, kept: Faces) -> Self:
        if kept not in self.dice.keeps:
            raise Illegal(N_("Only dice that were thrown can be held."))
        if len(kept) != question.count:
            raise Illegal(N_("Dice that were kept: %(count)s."), count=question.count)
        if not among(question.stayed, kept):
            faces = " ".join(map(str, question.stayed))
            raise Illegal(N_("These stayed on the window: %(faces)s."), faces=faces)
        return self._released()._rolled_with(self.waiting[0], without(kept, question.stayed))._worked_out()

    def _all_in_view(self, found: Found) -> Self:
        """The keepers were put back beside the throw, which answers the question."""
        dice, (*earlier, throw) = self.dice, self.waiting
        others = without(found.faces, throw.faces)
        if earlier or throw.unclear or together(others, stayed_in_view(dice, throw)) not in dice.keeps:
            return self._rolled_with(Throw(found.faces, found.shot), (), skipped=len(earlier))
        return replace(self._released()._rolled_with(throw, others), aside=())

    def _worked_out(self) -> Self:
        """Completes the waiting throws in turn, until one needs a question."""
        if not self.waiting or self.unclear:
            return self
        dice, throw = self.dice, self.waiting[0]
        if (aside := self._out_of_view(throw)) is None:
            return self._told(Hold(together(dice.out, without(stayed_in_view(dice, throw), dice.out))))
        return self._rolled_with(throw, aside)._worked_out()

    def _rolled_with(self, throw: Throw, aside: Faces, *, skipped: int = 0) -> Self:
        """Completes the throw with these keepers. One that shows every die ends all questions."""
        now = self._released() if self.question and not aside else self
        dice = now.dice
        kept: Faces | None = together(aside, stayed_in_view(dice, throw))
        if dice.faces and not aside:
            # A hold that was released again, or that the dice belie, says nothing. Hidden ones can't.
            is_held = self.hold_is_fresh and dice.held and (dice.hidden or among(dice.held, throw.faces))
            kept = dice.held if is_held or throw.by_computer or throw.on_screen else None
        now = replace(now, waiting=self.waiting[1:] if aside else (), aside=aside, hold_is_fresh=False)
        return now._rolled(throw, aside, kept, skipped=skipped)

    def _released(self) -> Self:
        return self._told(Hold(self.dice.out))

    def _out_of_view(self, throw: Throw) -> Faces | None:
        """The keepers that make this throw up to all the dice; None if the players have to be asked."""
        dice = self.dice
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
