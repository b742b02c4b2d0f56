"""The fold from a game's log to its state, one move at a time.

Undo, redo and correction are entries in the log like any other. Here they take effect: what is left is
the line of moves that count.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from server.dice.entries import Throw
from server.dice.keepers import UnrankedPosition
from server.dice.position import Position
from server.dice.ranked import RankedPosition
from server.games.fields import Faces, Json
from server.games.game import Game, S
from server.games.moves import Correct, EditRound, Move, Redo, Undo, Void
from server.games.recording import Course, Step
from server.games.refusals import N_, Illegal, Refusal
from server.table.actions import entry_class


@dataclass(frozen=True, slots=True, eq=False)
class Link(Generic[S]):
    """An entry that counts, between the positions around it."""

    before: Position[S]
    move: Move
    after: Position[S]
    earlier: "Link[S] | None" = field(repr=False)
    computer_dice: Mapping[int, int] = field(repr=False)
    """How many dice each computer player has thrown so far."""


@dataclass(frozen=True, slots=True, eq=False)
class History(Generic[S]):
    """A game so far. Histories share their past, so a move costs the same however long the game is."""

    position: Position[S]
    last: Link[S] | None = None
    latest: Move | None = None
    """What an undo would take back: a person's last move, or a correction."""
    undone: "History[S] | None" = field(default=None, repr=False)
    """Where that undo leads."""
    redone: "History[S] | None" = field(default=None, repr=False)
    """Where a redo leads, until another move is made."""
    length: int = 0
    """How many entries the log has."""
    restarted: bool = False
    """Its last entry was a correction after which the later play no longer fitted."""
    computer_dice: Mapping[int, int] = field(default_factory=dict, repr=False)
    drawn: Mapping[int, Faces] = field(default_factory=dict, repr=False)
    """Every die that each computer player was ever given, in order. Undo takes none of them back."""

    @staticmethod
    def replay(
        game: Game[S],
        players: Iterable[str],
        rules: Json,
        log: Iterable[Json] = (),
        computers: Sequence[str | None] = (),
        first: int = 0,
    ) -> "History[S]":
        state = game.seat(tuple(players), rules, computers, first)
        position = UnrankedPosition if game.dice(state).ranked is None else RankedPosition
        history = History(position(game, state))
        for event in log:
            history = history.play(entry_class(game, event["type"]).from_log(event))
        return history

    def play(self, move: Move) -> "History[S]":
        """The history after `move`. Raises a `Refusal`."""
        move = replace(move, number=self.length)
        if isinstance(move, Undo):
            if self.undone is None:
                raise Illegal(N_("There is nothing to undo."))
            return replace(self._restored(self.undone), redone=self)
        if isinstance(move, Redo):
            if self.redone is None:
                raise Illegal(N_("There is nothing to redo."))
            return self._restored(self.redone)
        if isinstance(move, Correct):
            last, restarted = self._corrected(move)
        elif isinstance(move, EditRound):
            last, restarted = self._edited(move)
        elif isinstance(move, Throw) and move.late:
            last, restarted = self._with_late(move)
        else:
            last, restarted = self._next(move), False
        # Undo goes back to a person's last move, past whatever followed from it.
        follows = move.automatic or move.by_computer
        latest, undone = (
            (self.latest, self.undone) if follows else (move, replace(self, drawn={}, redone=None))
        )
        return History(
            last.after,
            last,
            latest,
            undone,
            self.redone if move.automatic else None,
            self.length + 1,
            restarted,
            last.computer_dice,
            self._drawn_after(last) if move.by_computer else self.drawn,
        )

    def without_past(self) -> "History[S]":
        """The same game, holding on to nothing that an undo or a correction would need."""
        return replace(self, last=None, undone=None)

    @property
    def game(self) -> Game[S]:
        return self.position.game

    @property
    def state(self) -> S:
        return self.position.state

    def course(self) -> Course[S]:
        steps, link = [], self.last
        while link:
            steps.append(Step(link.before.state, link.move, link.after.state))
            link = link.earlier
        return Course(self.state, steps[::-1])

    def undone_dice(self, player: int) -> Faces:
        """The dice that a computer player threw in moves that were taken back. It gets them again."""
        return self.drawn.get(player, ())[self.computer_dice.get(player, 0) :]

    def _restored(self, other: "History[S]") -> "History[S]":
        position = other.position.remembering(self.position)
        return replace(other, position=position, length=self.length + 1, restarted=False, drawn=self.drawn)

    def _next(self, move: Move) -> Link[S]:
        return self._step(self.position, move, self.last, self.computer_dice)

    def _after(self, step: Link[S], move: Move) -> Link[S]:
        return self._step(step.after.remembering(self.position), move, step, step.computer_dice)

    def _step(
        self, position: Position[S], move: Move, earlier: Link[S] | None, thrown: Mapping[int, int]
    ) -> Link[S]:
        if move.personal and (actor := position.actor):
            if bool(actor.computer) != move.by_computer:
                raise Illegal(N_("Wait for %(name)s to play."), name=actor.name)
            if move.by_computer and isinstance(move, Throw):
                thrown = {**thrown, actor.player: thrown.get(actor.player, 0) + len(move.faces)}
        return Link(position, move, position.play(move), earlier, thrown)

    def _drawn_after(self, step: Link[S]) -> Mapping[int, Faces]:
        actor = step.before.actor
        if actor is None or not isinstance(step.move, Throw):
            return self.drawn
        new = step.move.faces[len(self.undone_dice(actor.player)) :]
        return {**self.drawn, actor.player: self.drawn.get(actor.player, ()) + new}

    def _corrected(self, correction: Correct) -> tuple[Link[S], bool]:
        uncovered = self.game.shown(self.state).uncovered
        player = None if correction.seat is None else self.state.player_at(correction.seat)

        def amend(position: Position[S], move: Move) -> Move | None:
            if player is not None and not (position.actor and position.actor.player == player):
                return None
            amended = position.amend(move, correction.faces, uncovered)
            return amended and replace(amended, v=move.v, number=move.number)

        if awaited := amend(self.position, correction):
            return self._next(awaited), False
        steps = self._back_to(lambda step: amend(step.before, step.move))
        if not steps or not (amended := amend(steps[0].before, steps[0].move)):
            raise Illegal(N_("No dice have been shown yet, so there is nothing to correct."))
        first, *later = steps
        step = self._step(first.before, amended, first.earlier, first.computer_dice)
        return self._replayed(step, later, may_change_hands=correction.v == 1)

    def _edited(self, edit: EditRound) -> tuple[Link[S], bool]:
        """Ends that round anew. Every later move must count as it did, unless the game now ends sooner."""
        steps = self._back_to(lambda step: step.move.writes_round and _round(step.before) == edit.round)
        if not steps:
            raise Illegal(N_("No loser was written down for round %(round)s."), round=edit.round)
        first, *later = steps
        before = first.before.state

        def seat_then(seat: int) -> int:
            if (player := self.state.player_at(seat)) not in before.seating:
                raise Illegal(N_("%(name)s had not joined yet."), name=self.state.names[player])
            return before.seating.index(player)

        if move := edit.instead(before, seat_then):
            move = replace(move, number=first.move.number)
            last = self._step(first.before, move, first.earlier, first.computer_dice)
        else:
            # It stands in the line as a void round, which takes along whatever was entered in it.
            void = Void(number=first.move.number)
            last = replace(first, move=void, after=first.before)
            with suppress(Refusal):
                last = replace(last, after=first.before.play(void))
        shift, was_cut = _round(last.after) - _round(first.after), False
        for old in later:
            if last.after.state.over:
                was_cut |= old.move.personal or old.move.writes_round
                last = self._again(last, old.move)
            else:
                last = self._as_before(last, old, shift)
        return replace(last, after=last.after.remembering(self.position)), was_cut

    def _as_before(self, last: Link[S], old: Link[S], shift: int) -> Link[S]:
        """Makes the move of `old` again, by the same player and in the same round but for `shift`."""
        if old.earlier and (old.earlier.move.writes_round or isinstance(old.earlier.move, Void)):
            # Whoever opened the next round did so, whoever had lost.
            opened = last.after.state.opened_by(old.before.state.turn)
            last = replace(last, after=replace(last.after, state=opened))
        if not old.move.personal or last.after.actor == old.before.actor:
            step = self._again(last, old.move)
            counts = step is not last or isinstance(old.move, Void)
            is_end = step.after.state.over or old.after.state.over
            if counts and (is_end or _round(step.after) == _round(old.after) + shift):
                return step
        message = N_(
            "Then round %(round)s could not have gone as it was entered. Change that one first, or undo it."
        )
        raise Illegal(message, round=_round(old.before))

    def _with_late(self, throw: Throw) -> tuple[Link[S], bool]:
        later = self._back_to(lambda step: step.move.ends_turn)
        if not later:
            raise Illegal(N_("That throw was read too late."))
        ending = later[0]
        return self._replayed(self._step(ending.before, throw, ending.earlier, ending.computer_dice), later)

    def _back_to(self, is_wanted: Callable[[Link[S]], object]) -> list[Link[S]]:
        """The latest step that is wanted and those after it; empty if there is none."""
        steps = []
        step = self.last
        while step:
            steps.append(step)
            if is_wanted(step):
                return steps[::-1]
            step = step.earlier
        return []

    def _replayed(
        self, start: Link[S], later: list[Link[S]], *, may_change_hands: bool = False
    ) -> tuple[Link[S], bool]:
        """Plays `later` again after `start`. If a move would change hands, all personal moves go."""
        last, restart = start, False
        for old in later:
            actor = last.after.actor
            if old.move.personal and actor and actor != old.before.actor and not may_change_hands:
                restart = True
                break
            last = self._again(last, old.move)
        if restart:
            last = start
            for old in later:
                if not (old.move.personal or old.move.automatic):
                    last = self._again(last, old.move)
        return replace(last, after=last.after.remembering(self.position)), restart

    def _again(self, last: Link[S], move: Move) -> Link[S]:
        # With the right dice the game may have ended, or a held die may not be there.
        with suppress(Refusal):
            return self._after(last, move)
        return last


def _round(position: Position[Any]) -> int:
    """A game whose rounds can be edited counts them in its state."""
    return int(position.state.round)
