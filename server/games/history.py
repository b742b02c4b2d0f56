"""The fold from a game's log to its state, one move at a time.

Undo and correction are entries in the log like any other. Here they take effect: what is left is
the line of moves that count.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Generic

from server.games.fields import Json
from server.games.game import Game, S
from server.games.moves import Correct, Move, Undo
from server.games.refusals import N_, Illegal, Refusal


@dataclass(frozen=True, slots=True, eq=False)
class Step(Generic[S]):
    """A move that counts, between the states around it."""

    before: S
    move: Move
    after: S
    earlier: "Step[S] | None" = field(repr=False)


@dataclass(frozen=True, slots=True, eq=False)
class History(Generic[S]):
    """A game so far. Histories share their past, so a move costs the same however long the game is."""

    game: Game[S]
    state: S
    last: Step[S] | None = None
    latest: Move | None = None
    """What an undo would take back: the last move, or a correction."""
    undone: "History[S] | None" = field(default=None, repr=False)
    """Where that undo leads."""

    @staticmethod
    def replay(game: Game[S], players: Iterable[str], rules: Json, log: Iterable[Json] = ()) -> "History[S]":
        history = History(game, game.start(tuple(players), rules))
        for event in log:
            history = history.play(game.move_class(event["type"]).from_log(event))
        return history

    def play(self, move: Move) -> "History[S]":
        """The history after `move`. Raises a `Refusal`."""
        if isinstance(move, Undo):
            if self.undone is None:
                raise Illegal(N_("There is nothing to undo."))
            return self.undone
        last = self._corrected(move) if isinstance(move, Correct) else self._next(move)
        return History(self.game, last.after, last, move, self)

    def without_past(self) -> "History[S]":
        """The same game, holding on to nothing that an undo or a correction would need."""
        return History(self.game, self.state, latest=self.latest)

    def steps(self) -> list[Step[S]]:
        """The moves that count, oldest first: none undone, and corrected ones with their right faces."""
        found = []
        step = self.last
        while step:
            found.append(step)
            step = step.earlier
        return found[::-1]

    def _next(self, move: Move) -> Step[S]:
        return self._step(self.state, move, self.last)

    def _step(self, state: S, move: Move, earlier: Step[S] | None) -> Step[S]:
        return Step(state, move, self.game.play(state, move), earlier)

    def _corrected(self, correction: Correct) -> Step[S]:
        faces = correction.faces
        if awaited := self.game.amend(self.state, correction, faces):
            return self._next(awaited)
        later: list[Move] = []
        step = self.last
        while step and not (amended := self.game.amend(step.before, step.move, faces)):
            later.append(step.move)
            step = step.earlier
        if step is None or amended is None:
            raise Illegal(N_("No dice have been shown yet, so there is nothing to correct."))
        step = self._step(step.before, amended, step.earlier)
        for move in reversed(later):
            # With the right dice the game may have ended, or a held die may not be there.
            with suppress(Refusal):
                step = self._step(step.after, move, step)
        return step
