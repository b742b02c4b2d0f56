"""Gives the rules a roll for each throw in the log, or keeps the throw waiting and asks what was kept.

How the keepers are worked out depends on the game, and is left to `keepers.py` and `ranked.py`.
Stored games are replayed through all three, so they must go on giving the same answers to the same throws.
"""

from abc import ABC, abstractmethod
from collections.abc import Container
from dataclasses import dataclass, replace
from functools import reduce
from typing import Generic, Self

from server.dice.entries import Found, Keep, Lost, NameDie, Reading, Throw
from server.games.dice import Dice, among, together, without
from server.games.fields import Faces
from server.games.game import Game, S
from server.games.moves import Correct, Hold, Move, Uncover
from server.games.players import Actor
from server.games.refusals import N_, Illegal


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


@dataclass(frozen=True)
class Position(ABC, Generic[S]):
    """A game's state, and what is known of its dice that the rules have not been told."""

    game: Game[S]
    state: S
    waiting: tuple[Throw, ...] = ()
    """Throws that count, but whose keepers or one die are not known. The first is being asked about."""
    landing: int | None = None
    """Of the last throw on the window that counts."""
    watched: bool = True
    """The camera read every throw of this turn as it stands, so its word on the keepers can be taken."""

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
        return self._question(self.waiting[0]) if self.waiting and not self.unclear else None

    @property
    @abstractmethod
    def typed_counts(self) -> list[int]:
        """How many faces a typed throw may have."""

    @abstractmethod
    def _question(self, throw: Throw) -> Question:
        """What must be asked about the keepers of this waiting throw."""

    @abstractmethod
    def _take(self, throw: Throw) -> Self:
        """Tells the rules of a throw whose dice are all clear, or lets it wait."""

    @abstractmethod
    def _hold(self, hold: Hold) -> Self:
        """Tells the rules of a hold, which may answer the question."""

    @abstractmethod
    def _keep(self, question: Question, kept: Faces) -> Self:
        """Takes the answer to the question, or refuses it."""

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
            case Keep(faces) if question := self.question:
                return self._keep(question, faces)
            case Keep():
                raise Illegal(N_("The table knows which dice were kept."))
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
        if dice.due and isinstance(move, Throw | Correct):
            return Throw(faces)
        # A computer's dice are never misread, so a correction reaches past them.
        is_open_throw = (
            isinstance(move, Throw)
            and not move.by_computer
            and (move.number in uncovered or not self.hides(move))
        )
        if isinstance(move, Reading) and (dice.due or is_open_throw):
            return move.corrected_to(faces)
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
        return type(self)(self.game, state, landing=self.landing)

    def _throw(self, throw: Throw) -> Self:
        now = self if throw.landing is None else replace(self, landing=throw.landing)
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
        return now._take(throw)

    def _retakes_photo(self, throw: Throw) -> bool:
        """Whether this is another try at the dice of an unclear photo, rather than the next throw."""
        last = self.waiting[-1] if self.waiting else None
        if not (last and last.unclear and last.photo) or throw.landing is not None:
            return False
        return len(without(last.faces, throw.faces)) <= throw.unclear

    def _name(self, face: int) -> Self:
        if not (throw := self.unclear):
            raise Illegal(N_("No die is unclear."))
        named = throw.corrected_to(together(throw.faces, (face,)))
        return reduce(Position._throw, (named, *self.waiting[1:]), replace(self, waiting=()))

    def _require_fits_hold(self, throw: Throw) -> None:
        """Typing again costs nothing. A throw that was seen is never lost."""
        dice = self.dice
        if throw.shot is not None or len(throw.faces) in self.typed_counts:
            return
        if len(dice.held) == dice.in_play:
            raise Illegal(N_("All the dice are held. Bring one back, or score."))
        raise Illegal(N_("Throw all the dice that are not held: %(count)s."), count=self.typed_counts[0])

    def _rolled(self, throw: Throw, aside: Faces, kept: Faces | None, *, skipped: int = 0) -> Self:
        """Tells the rules of this throw. Of the dice `kept` for it, those `aside` were not in view."""
        stayed = stayed_in_view(self.dice, throw)
        was_read = throw.shot is not None and not throw.corrected
        roll = replace(
            throw.as_roll(),
            faces=together(throw.faces, aside),
            kept=kept,
            read=without(throw.faces, stayed if aside else ()) if was_read and (aside or kept == ()) else (),
            skipped=skipped,
            stayed=stayed,
            all_thrown=None if skipped else _all_thrown(self.dice, throw, kept),
        )
        return replace(
            self, watched=self.watched and throw.landing is not None and not throw.corrected
        )._told(roll)

    def _all_in_view(self, found: Found) -> Self:
        """All the dice lie on the window during a question. That answers it only in some games."""
        raise Illegal(N_("The table is not waiting for any dice."))


def stayed_in_view(dice: Dice, throw: Throw) -> Faces:
    """The keepers that the camera saw lying through this throw, if they fit the dice before it."""
    return throw.stayed if any(among(throw.stayed, lying) for lying in (dice.faces, *dice.turned)) else ()


def _all_thrown(dice: Dice, throw: Throw, kept: Faces | None) -> bool | None:
    """Whether no die was kept for this throw: by the camera, then by what is known of the keepers."""
    if len(throw.faces) < dice.in_play or stayed_in_view(dice, throw):
        return False
    if not throw.corrected and among(dice.faces, throw.left or ()):
        return True
    if kept is not None:
        return not kept
    return None if throw.shot is not None or throw.corrected or throw.as_they_lie else True
