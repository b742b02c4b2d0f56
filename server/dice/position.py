"""Gives the rules a roll for each throw in the log, or keeps the throw waiting and asks what was kept."""

from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from typing import Generic, Self

from server.dice import ranked
from server.dice.entries import Found, Keep, Lost, NameDie, Reading, Throw
from server.dice.keepers import Keepers, all_thrown, stayed_in_view
from server.games.dice import Dice, among, together, without
from server.games.fields import Faces
from server.games.game import Game, S
from server.games.moves import Correct, Hold, Move, Uncover, Unread
from server.games.players import Actor
from server.games.refusals import N_, Illegal, Malformed, Refusal

_NOTHING_KNOWN = Keepers()


@dataclass(frozen=True)
class Question:
    """`thrown` count, and the players must say which `count` of the dice before were kept."""

    thrown: Faces
    count: int | None
    """None if even that is not known. `thrown` then include the keepers."""
    stayed: Faces
    """Those keepers that the camera saw."""
    missing: bool
    choices: tuple[Faces, ...] | None = None
    """In a game with ranked keepers: every answer that fits."""


@dataclass(frozen=True, slots=True)
class Position(Generic[S]):
    """A game's state, and what is known of its dice that the rules have not been told."""

    game: Game[S]
    state: S
    waiting: tuple[Throw, ...] = ()
    """Throws that count, but whose keepers or one die are not known. The first is being asked about."""
    keepers: Keepers = _NOTHING_KNOWN
    landing: int | None = None
    """Of the last throw on the window that counts."""

    @property
    def dice(self) -> Dice:
        return self.game.dice(self.state)

    @property
    def actor(self) -> Actor | None:
        return self.game.actor(self.state)

    @property
    def throws_left(self) -> int | None:
        left = self.dice.throws_left
        return None if left is None else left - len(self.waiting)

    @property
    def hides_throw(self) -> bool:
        """Whether the next throw is hidden, or the last was and is still waiting."""
        dice = self.dice
        return dice.hidden or (dice.hides_last and self.throws_left in (0, 1))

    @property
    def waits_hidden(self) -> bool:
        """Whether the last of the waiting throws is hidden. Only a player's word can complete that."""
        return bool(self.waiting) and self.hides_throw and self.throws_left == 0

    def hides(self, reading: Reading) -> bool:
        """Whether this entry, made here, gives dice that are hidden."""
        if isinstance(reading, Throw):
            return self.hides_throw and not (self.completes_throw(reading) or self._retakes_photo(reading))
        return self.dice.hidden and not self.waiting

    @property
    def unclear(self) -> Throw | None:
        """The throw of which one die must be named."""
        return self.waiting[0] if self.waiting and self.waiting[0].unclear else None

    @property
    def question(self) -> Question | None:
        if not self.waiting or self.unclear:
            return None
        dice, throw = self.dice, self.waiting[0]
        stayed = stayed_in_view(dice, throw)
        thrown = without(throw.faces, stayed)
        if dice.ranked is None:
            return Question(thrown, dice.in_play - len(thrown), stayed, throw.missing)
        choices = self._fit(throw).choices
        if len(throw.faces) == dice.in_play:
            return Question(throw.faces, None, stayed, False, choices)
        return Question(thrown, dice.in_play - len(thrown), stayed, throw.missing, choices)

    @property
    def typed_counts(self) -> list[int]:
        """How many faces a typed throw may have."""
        dice = self.dice
        if dice.ranked is not None:
            return ranked.typed_counts(dice)
        if dice.held and not self.waiting:
            return sorted({dice.in_play - len(dice.held), dice.in_play} - {0})
        return sorted({dice.in_play - len(kept) for kept in dice.keeps} - {0} | {dice.in_play})

    def require_no_question(self) -> None:
        if self.unclear:
            raise Illegal(N_("First say what the unclear die shows."))
        if self.waiting:
            raise Illegal(N_("First say which dice were kept."))

    def play(self, move: Move) -> Self:
        """The position after an entry of the log. Raises a `Refusal`."""
        match move:
            case Throw():
                return self._throw(replace(move, faces=tuple(sorted(move.faces))))
            case Keep(faces):
                return self._keep(faces)
            case NameDie(face):
                return self._name(face)
            case Hold() if not self.unclear:
                return self._hold(move)
            case Found() if self.waiting:
                return self._all_in_view(move)
            case Found() | Lost() if self.dice.lacking:
                roll = move.as_roll() if isinstance(move, Found) else None
                return self._told(Uncover(roll, v=move.v))
            case Found() | Lost():
                raise Illegal(N_("The table is not waiting for any dice."))
        if move.needs_dice:
            self.require_no_question()
        return self._told(move)

    def amend(self, move: Move, faces: Faces, uncovered: Container[int] = ()) -> Move | None:
        """If this entry, made here, showed dice: the same with other faces.

        It is asked first about the correction itself, in case the game is waiting for faces.
        """
        dice = self.dice
        if dice.ranked is not None and isinstance(move, Throw) and not move.by_computer:
            return ranked.corrected(dice, move, faces, watched=self.keepers.watched)
        if dice.ranked is None and len(faces) != dice.in_play:
            raise Malformed(N_("Give all %(count)s dice as they should be."), count=dice.in_play)
        if dice.due and isinstance(move, Throw | Correct):
            return Throw(faces)
        # A computer's dice are never misread, so a correction reaches past them.
        is_open_throw = (
            isinstance(move, Throw)
            and not move.by_computer
            and (move.number in uncovered or not self.hides(move))
        )
        if isinstance(move, Reading) and (dice.due or is_open_throw):
            move = replace(move, unclear=False) if isinstance(move, Throw) else move
            return replace(move, faces=faces, corrected=True)
        return self.game.amend(self.state, move, faces)

    def remembering(self, abandoned: Self) -> Self:
        """This position, restored in place of another, with what no undo takes back of that one."""
        return replace(self, state=self.game.remember(self.state, abandoned.state))

    def completes_throw(self, throw: Throw) -> bool:
        """Whether a die that had rolled off was thrown in beside the others, which is no new throw."""
        if not self.waiting or not self.waiting[-1].missing or self.waits_hidden:
            return False
        before = self.waiting[-1].faces
        return among(before, throw.faces) and len(throw.faces) > len(before) and throw.stayed == before

    def _told(self, move: Move) -> Self:
        state = self.game.play(self.state, move)
        is_same_turn = self.waiting and not self.dice.faces and not move.ends_turn and not state.over
        if self.game.dice(state).faces or (is_same_turn and state.turn == self.state.turn):
            return replace(self, state=state)
        return replace(self, state=state, waiting=(), keepers=_NOTHING_KNOWN)

    def _throw(self, throw: Throw) -> Self:
        now, dice = self if throw.landing is None else replace(self, landing=throw.landing), self.dice
        if self._retakes_photo(throw):
            now = replace(now, waiting=self.waiting[:-1])
        elif self.completes_throw(throw):
            throw, now = (
                replace(throw, stayed=self.waiting[-1].stayed),
                replace(now, waiting=self.waiting[:-1]),
            )
        if throw.unclear and (now.hides_throw or now.throws_left == 0):
            raise Illegal(N_("No dice are wanted now."))
        if throw.unclear:
            return replace(now, waiting=(*now.waiting, throw))
        if dice.ranked is not None and (dice.faces or now.waiting):
            return now._ranked_throw(throw)
        if (dice.keeps or now.waiting) and 0 < len(throw.faces) < dice.in_play and now.throws_left != 0:
            now._require_fits_hold(throw)
            queued = replace(now, waiting=(*now.waiting, throw))
            return queued if now.waiting else queued._worked_out()
        # The rules refuse a throw too many, or the wrong number of dice, in their own words.
        after = now._rolled(throw, (), skipped=len(now.waiting))
        # Hidden dice on the window may be thrown again, and their turn ends on those that lie there then.
        may_change = dice.hidden and throw.landing is not None and not dice.due and after.actor == self.actor
        return after._told(Unread(v=throw.v)) if may_change else after

    def _fit(self, throw: Throw) -> ranked.Fit:
        return ranked.fit(self.dice, throw, watched=self.keepers.watched)

    def _ranked_throw(self, throw: Throw) -> Self:
        """A further throw of a turn, in a game with ranked keepers. Only the camera's wait in line."""
        if throw.landing is None:
            self.require_no_question()
        if self.waiting:
            return replace(self, waiting=(*self.waiting, throw))
        choices, kept = self._fit(throw)
        if choices and self.dice.held and not throw.corrected:
            self._require_fits_hold(throw)
        if kept is not None:
            return self._rolled_beside(throw, kept)
        if choices or (throw.missing and not throw.corrected):
            return replace(self, waiting=(throw,))
        return self._told(replace(throw.as_roll(), kept=None))  # the rules refuse it in their own words

    def _rolled_beside(self, throw: Throw, kept: Faces) -> Self:
        thrown = ranked.thrown_beside(self.dice, throw, kept)
        is_read = throw.shot is not None and not throw.corrected
        read = thrown if is_read and (not kept or len(throw.faces) < self.dice.in_play) else ()
        watched = self.keepers.watched and throw.landing is not None and not throw.corrected
        now = replace(self, waiting=(), keepers=Keepers(watched=watched))
        return now._told(replace(throw.as_roll(), faces=together(kept, thrown), kept=kept, read=read))

    def _answered(self, kept: Faces) -> Self:
        """Throws that waited behind the question follow while they fit, even into the next turn."""
        now = self._rolled_beside(self.waiting[0], kept)
        with suppress(Refusal):
            for throw in self.waiting[1:]:
                if now.actor and not now.actor.computer:
                    now = now._throw(throw)
        return now

    def _retakes_photo(self, throw: Throw) -> bool:
        """Whether this is another try at the dice of an unclear photo, rather than the next throw."""
        last = self.waiting[-1] if self.waiting else None
        if not (last and last.unclear and last.photo) or throw.landing is not None:
            return False
        return len(without(last.faces, throw.faces)) <= throw.unclear

    def _name(self, face: int) -> Self:
        if not (throw := self.unclear):
            raise Illegal(N_("No die is unclear."))
        named = replace(throw, faces=together(throw.faces, (face,)), unclear=False, corrected=True)
        return reduce(Position._throw, (named, *self.waiting[1:]), replace(self, waiting=()))

    def _require_fits_hold(self, throw: Throw) -> None:
        """Typing again costs nothing. A throw that was seen is never lost."""
        dice = self.dice
        if throw.shot is not None or len(throw.faces) in self.typed_counts:
            return
        if len(dice.held) == dice.in_play:
            raise Illegal(N_("All the dice are held. Bring one back, or score."))
        raise Illegal(N_("Throw all the dice that are not held: %(count)s."), count=self.typed_counts[0])

    def _worked_out(self) -> Self:
        """Completes the waiting throws in turn, until one needs a question."""
        if not self.waiting or self.unclear:
            return self
        dice, throw = self.dice, self.waiting[0]
        if (aside := self.keepers.out_of_view(dice, throw)) is None:
            return self._told(Hold(together(dice.out, without(stayed_in_view(dice, throw), dice.out))))
        return self._rolled(throw, aside)._worked_out()

    def _rolled(self, throw: Throw, aside: Faces, *, skipped: int = 0) -> Self:
        """Tells the rules of this throw with these keepers. One that shows every die ends all questions."""
        now = self._released() if self.question and not aside else self
        dice, faces = now.dice, together(throw.faces, aside)
        stayed = stayed_in_view(dice, throw)
        kept: Faces | None = together(aside, stayed)
        if dice.faces and not aside:
            # A hold that was released again, or that the dice belie, says nothing. Hidden ones can't.
            is_held = self.keepers.hold_is_fresh and dice.held and (dice.hidden or among(dice.held, faces))
            kept = dice.held if is_held or throw.by_computer or throw.on_screen else None
        was_read = throw.shot is not None and not throw.corrected
        read = without(throw.faces, stayed) if was_read and (aside or not dice.faces) else ()
        watched = self.keepers.watched and throw.landing is not None and not throw.corrected
        roll = replace(throw.as_roll(), faces=faces, kept=kept, read=read, skipped=skipped, stayed=stayed)
        now = replace(now, waiting=self.waiting[1:] if aside else (), keepers=Keepers(aside, watched))
        return now._told(replace(roll, all_thrown=None if skipped else all_thrown(dice, throw, kept)))

    def _released(self) -> Self:
        return self._told(Hold(self.dice.out))

    def _hold(self, hold: Hold) -> Self:
        if (question := self.question) and question.choices is not None:
            now = self._told(hold)
            said = ranked.said_to_stay(now.dice)
            return now._answered(said) if said is not None and said in question.choices else now
        if question and len(hold.faces) >= (question.count or 0):
            return self._keep(hold.faces)
        return replace(self._told(hold), keepers=replace(self.keepers, hold_is_fresh=True))

    def _keep(self, kept: Faces) -> Self:
        if not (question := self.question):
            raise Illegal(N_("The table knows which dice were kept."))
        if question.choices is not None:
            if kept not in question.choices:
                raise Illegal(N_("Those keepers do not fit the throw."))
            return self._answered(kept)
        if kept not in self.dice.keeps:
            raise Illegal(N_("Only dice that were thrown can be held."))
        if len(kept) != question.count:
            raise Illegal(N_("Dice that were kept: %(count)s."), count=question.count)
        if not among(question.stayed, kept):
            faces = " ".join(map(str, question.stayed))
            raise Illegal(N_("These stayed on the window: %(faces)s."), faces=faces)
        return self._released()._rolled(self.waiting[0], without(kept, question.stayed))._worked_out()

    def _all_in_view(self, found: Found) -> Self:
        """The keepers were put back beside the throw, which answers the question."""
        dice, (*earlier, throw) = self.dice, self.waiting
        others = without(found.faces, throw.faces)
        if earlier or throw.unclear or together(others, stayed_in_view(dice, throw)) not in dice.keeps:
            return self._rolled(Throw(found.faces, found.shot), (), skipped=len(earlier))
        after = self._released()._rolled(throw, others)
        return replace(after, keepers=replace(after.keepers, aside=()))
