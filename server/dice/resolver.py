"""Decides what the camera's reports mean for a game, by when each thing happened.

On a slow computer a report comes later than the press that followed the throw. So the dice that a turn
was ended on are settled only once the camera has caught up with that press.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from server.dice.entries import Found, Lost, Throw, roll_id
from server.dice.position import Position
from server.dice.turning import turned_at_rest, turned_keepers
from server.dice.window import EndedTurn, Landing, Window
from server.games.dice import among
from server.games.fields import Faces, Json
from server.games.moves import Hold, Move, Redo, Undo, Unread
from server.games.refusals import N_, Message, Refusal
from vision import tracker
from vision.reading import Trouble

# Dice that lay still so shortly before a press can't have been thrown again and looked at in between.
_CAUGHT_UP_SECONDS = 0.4
# The next player can't take the cup, shake it and set it down so fast.
_PASSING_SECONDS = 1.0
# Nobody lifts the cup, chooses a score and presses twice in less.
_CHOOSING_SECONDS = 1.0

_BLIND = Message(
    N_("The camera was blind for a while. If you threw meanwhile, that counts only if you say so.")
)
_BLIND_BEFORE_THROW = Message(N_("The camera was blind for a while, and may have missed a throw."))
_MAYBE_THROWN = Message(N_("The camera could not tell whether that was a throw."))
_NOT_ALL_THROWN = Message(N_("Some of those dice were not thrown. Throw them all."))


@dataclass(frozen=True)
class Resolution:
    """The window from now on, the entries for the log, and what the players must be told."""

    window: Window
    entries: tuple[Move, ...] = ()
    notice: Message | Refusal | None = None
    unreadable: Trouble | None = None


def window_after_restart(log: Iterable[Json], now: float) -> Window:
    """Whatever is found on the window is taken for the last dice that the log has from there."""
    for event in reversed(list(log)):
        if event.get("landing") is not None:
            landing = Landing(event["landing"], is_current=False)
            return Window(now, landing=landing, last_faces=tuple(event["faces"]))
    return Window(now)


def window_after(window: Window, sighting: tracker.Event) -> Window:
    """What lies there now, whatever the game."""
    if isinstance(sighting, tracker.Throw | tracker.Rest):
        return window.with_dice(sighting.faces, sighting.evidence)
    if isinstance(sighting, tracker.OneUnclear):
        return window.with_dice(sighting.throw.faces, sighting.throw.evidence)
    return replace(window, resting=None, was_blind=window.was_blind or isinstance(sighting, tracker.Blind))


@dataclass(frozen=True)
class Resolver:
    """`number` is that of the log's next entry."""

    window: Window
    position: Position[Any]
    number: int

    @property
    def wanted(self) -> tracker.Wanted:
        """What the camera is to look for. After a last throw too, since a missing die may yet turn up."""
        if self.position.state.over:
            return tracker.Wanted()
        dice = self.position.dice
        counts = range(1 if dice.keeps else dice.in_play, dice.in_play + 1)
        return tracker.Wanted(frozenset(counts), dice.in_play, self.position.hides_throw)

    @property
    def has_reading(self) -> bool:
        """Whether a turn that was ended now would get the hidden dice on the window."""
        may_end = self._is_persons_turn and not (self.position.dice.due or self.window.ended_turn)
        return may_end and self._unused_hidden() is not None

    @property
    def offer(self) -> Throw | None:
        """The dice on the window, if they are a throw that has not counted and still may."""
        position, landing, found = self.position, self.window.landing, self._found()
        dice = position.dice
        if not (found and landing and self._is_persons_turn) or self._is_bluffed or position.throws_left == 0:
            return None
        if landing.was_turned:
            fits = bool(dice.turned)
        else:
            fits = landing.was_missed if dice.faces else len(found.faces) == dice.in_play
        is_unused = fits and landing.number != position.landing
        return Throw(found.faces, found.shot, landing=landing.number, left=()) if is_unused else None

    @property
    def hides_window(self) -> bool:
        """Whether nothing may be told of the faces on the window."""
        return self.position.game.secret and self.window.may_be_secret

    def approach(self, sighting: tracker.Event) -> Resolution:
        """Comes before `see`: settles the ended turn, unless this sighting still belongs to it."""
        now = self._with(watched_until=sighting.time)
        return (
            now.settle() if self._seconds_before_turn_end(sighting.time) is None else Resolution(now.window)
        )

    def see(self, sighting: tracker.Event) -> Resolution:
        early_by = self._seconds_before_turn_end(sighting.time)
        is_current = early_by is None and sighting.time >= self.window.jumped_at
        now = replace(self, window=window_after(self.window, sighting))
        match sighting:
            case (tracker.Throw() as throw) | tracker.OneUnclear(throw=throw):
                resolution = now._landed(
                    throw, early_by, is_current=is_current, unclear=throw is not sighting
                )
                interrupted = self.window.was_blind and self.position.dice.faces
                return (
                    replace(resolution, notice=_BLIND_BEFORE_THROW)
                    if interrupted and not resolution.notice
                    else resolution
                )
            case tracker.Rest() if self._may_have_missed(sighting):
                landing = Landing(self.number, was_missed=True)
                now = now._with(landing=landing, may_be_secret=self.position.hides_throw)
                return Resolution(now.window, notice=_BLIND if now.offer else None)
            case tracker.Rest() if is_current and (held := self._turned_at(sighting)):
                return now._with(may_be_secret=self.position.hides_throw)._turned(held)
            case tracker.MaybeThrown() if is_current and not (
                self.position.waiting or self.position.dice.due
            ):
                asking = now._with(landing=Landing(self.number, was_missed=True))
                if asking.offer:
                    return Resolution(asking.window, notice=_MAYBE_THROWN)
            case tracker.ThrowAgain() if (
                is_current and self._is_persons_turn and self.position.throws_left != 0
            ):
                return Resolution(now.window, now._forgetting(), unreadable=sighting.trouble)
        return now.settle(just_set_down=is_current and isinstance(sighting, tracker.Rest))

    def after(self, before: Position[Any], move: Move, time: float) -> Resolution:
        """What follows from a move that led from `before` to this position."""
        window, dice = self.window, before.dice
        missed = window.landing if window.landing and window.landing.was_missed else None
        was_asked = missed and dice.faces and before.landing != missed.number
        is_taken_up = missed and self.position.landing == missed.number
        if was_asked and (is_taken_up or move.ends_turn):
            window = replace(window, answered_at=(before.landing, dice.faces))
        if isinstance(move, Undo | Redo):
            window = replace(window, landing=self._landing_after_jump(before)).after_undo(time)
        elif move.ends_turn and not move.by_computer:
            hidden = (dice.hidden or dice.hides_last) and not move.on_open_dice
            window = replace(
                window,
                ended_turn=EndedTurn(time, before.throws_left, hidden),
                landing=None if missed else window.landing,
                may_be_secret=window.may_be_secret or hidden,
            )
        elif isinstance(move, Throw) and move.late and self.position.dice.faces:
            window = replace(window, ended_turn=None)  # its score no longer fitted, so the turn goes on
        elif dice.due and not self.position.dice.due and not isinstance(move, Found):
            window = replace(window, landing=None)  # the cup was lifted, so what lies there is no fresh throw
        return replace(self, window=window).settle()

    def settle(self, *, just_set_down: bool = False) -> Resolution:
        """Gives the game the dice on the window, if it lacks them or is asking for them."""
        window = self.window
        if window.ended_turn:
            if not self._has_caught_up(window.ended_turn):
                return Resolution(window)
            window = replace(window, ended_turn=None)
            if self.position.dice.lacking and (found := self._unused_hidden()):
                return Resolution(window, (found,))
        found = self._awaited(just_set_down=just_set_down)
        return Resolution(window, (found,) if found else ())

    def _landing_after_jump(self, before: Position[Any]) -> Landing | None:
        """If the answer about a missed throw is taken back, the dice that lie there now are asked about."""
        window, position = self.window, self.position
        if window.answered_at == (position.landing, position.dice.faces) and not self.hides_window:
            return replace(window.landing or Landing(self.number), was_missed=True)
        is_declined = window.answered_at == (before.landing, before.dice.faces) and not position.dice.faces
        return None if is_declined else window.landing

    def _landed(
        self, seen: tracker.Throw, early_by: float | None, *, is_current: bool, unclear: bool
    ) -> Resolution:
        """Dice show new faces: a throw, unless they were turned over, or hidden dice were only handled."""
        position, dice, before = self.position, self.position.dice, self.window.landing
        again = before is not None and before.was_turned and before.is_current
        is_whole = len(seen.faces) == dice.in_play and not seen.stayed
        if self.hides_window and again:
            seen = replace(seen, left=())
        elif self.hides_window:
            if seen.stayed and not (seen.tumbled or dice.faces or dice.hidden or dice.due or early_by):
                return Resolution(self._with(landing=None).window, notice=_NOT_ALL_THROWN)
            # The dice before may be secret, so nothing that was seen of them may count or be logged.
            seen = replace(seen, stayed=(), left=(), aside=())
        # While a hidden throw waits for its keepers, a whole new one is the next player's.
        is_next_players = position.waits_hidden and is_whole
        is_secret = (position.hides_throw and not is_next_players) or early_by is not None
        landing = Landing(self.number, seen.time >= self.window.jumped_at)
        may_turn = is_current and self._is_persons_turn and not (position.waiting or unclear)
        if may_turn and (held := turned_keepers(dice, seen, again=again)):
            return self._with(may_be_secret=is_secret)._turned(held)
        if again and not any(among(dice.held, kept) and among(seen.stayed, kept) for kept in dice.keeps):
            seen = replace(
                seen, stayed=()
            )  # what was left of the turning was thrown, and fell as it had lain
        landed = self._with(landing=landing, may_be_secret=is_secret)
        return landed._thrown(seen, early_by, is_current=is_current, unclear=unclear)

    def _turned_at(self, rest: tracker.Rest) -> Faces | None:
        landing, position = self.window.landing, self.position
        is_known = not self.hides_window or (landing and landing.was_turned)
        if not (is_known and self._is_persons_turn) or position.waiting:
            return None
        return turned_at_rest(position.dice, self.window.last_faces, rest.faces)

    def _turned(self, held: Faces) -> Resolution:
        window = replace(self.window, landing=Landing(self.number, was_turned=True))
        return Resolution(window, () if held == self.position.dice.held else (Hold(held),))

    def _thrown(
        self, seen: tracker.Throw, early_by: float | None, *, is_current: bool, unclear: bool
    ) -> Resolution:
        position, dice, ended = self.position, self.position.dice, self.window.ended_turn
        throw = Throw(
            seen.faces,
            self.number,
            landing=self.number,
            stayed=seen.stayed,
            left=seen.left,
            aside=seen.aside,
            missing=seen.missing,
            unclear=unclear,
        )
        # All the dice, landing just as a score is entered, are the next player's.
        is_fresh = len(seen.faces) + unclear == dice.in_play and not seen.stayed
        is_late = early_by is not None and (early_by >= _CHOOSING_SECONDS or not is_fresh)
        if ended and ended.hidden:  # only a hidden throw that is counted is an entry by itself
            is_late = early_by is not None and ended.throws_left is not None
        if ended and is_late and ended.throws_left != 0:
            ended = replace(ended, throws_left=ended.throws_left and ended.throws_left - 1)
            return Resolution(replace(self.window, ended_turn=ended), (replace(throw, late=True),))
        lost = (Lost(),) if seen.tumbled and dice.lacking and early_by is None else ()
        settled = Resolution(self.window) if lost else self.settle(just_set_down=is_current)
        # A hidden throw from before an undo, or before the end of a turn, lies there for a turn to end on.
        if settled.entries or dice.due or not self._is_persons_turn or (self._is_bluffed and not is_current):
            return replace(settled, entries=settled.entries + lost)
        try:
            position.play(throw)
        except Refusal as refusal:
            # A throw too many is logged like any other, so that one undo takes back one throw.
            return Resolution(settled.window, (Unread(),) * (position.throws_left == 0), notice=refusal)
        return Resolution(settled.window, (throw, *lost))

    def _awaited(self, *, just_set_down: bool) -> Found | None:
        position, landing, found = self.position, self.window.landing, self._found()
        dice = position.dice
        if not found or len(found.faces) != dice.in_play:
            return None
        is_of_last_throw = landing is not None and landing.number == position.landing
        if position.waiting:  # keepers that are put back beside the throw answer the question
            may_answer = just_set_down and is_of_last_throw and not position.waits_hidden
            is_answer = may_answer and among(position.waiting[-1].faces, found.faces)
            return found if is_answer and dice.ranked is None else None
        if not (dice.due and dice.lacking) or roll_id(found.landing, self.number) in dice.sealed:
            return None
        if just_set_down:
            return found if among(dice.held, found.faces) else None
        # After an undo they may be a later turn's.
        return self._unused_hidden() if is_of_last_throw or (landing and landing.is_current) else None

    def _unused_hidden(self) -> Found | None:
        found, dice = self._found(), self.position.dice
        if not (found and dice.hidden) or found.landing is None or len(found.faces) != dice.in_play:
            return None
        roll = roll_id(found.landing, self.number)
        return None if roll == dice.spent or roll in dice.sealed else found

    def _found(self) -> Found | None:
        resting, landing = self.window.resting, self.window.landing
        if resting is None:
            return None
        shot = self.number if resting.shot is None else resting.shot
        return Found(resting.faces, shot, landing=landing.number if landing else None)

    def _forgetting(self) -> tuple[Move, ...]:
        """A throw that can't be read replaces one that was typed."""
        return (Unread(),) if self.position.play(Unread()).state is not self.position.state else ()

    def _may_have_missed(self, rest: tracker.Rest) -> bool:
        dice = self.position.dice
        if not self.window.was_blind or self._is_bluffed:
            return False
        if self.position.hides_throw:
            return True
        return not self.hides_window and rest.faces not in (self.window.last_faces, dice.faces)

    def _seconds_before_turn_end(self, time: float) -> float | None:
        """None unless what happened at this time belongs to the turn that has been ended."""
        if (ended := self.window.ended_turn) is None or time >= ended.time + self._grace(ended):
            return None
        return ended.time - time

    def _has_caught_up(self, ended: EndedTurn) -> bool:
        margin = -_CAUGHT_UP_SECONDS if self.window.resting else self._grace(ended)
        return self.window.watched_until is None or self.window.watched_until >= ended.time + margin

    def _grace(self, ended: EndedTurn) -> float:
        """Hidden dice that land on an empty window so soon after a turn has ended were thrown in it."""
        return _PASSING_SECONDS if ended.hidden and not self.window.resting else 0

    @property
    def _is_bluffed(self) -> bool:
        """Whether hidden dice may be thrown any number of times, and count only when the turn is ended."""
        dice = self.position.dice
        return dice.hidden and not dice.hides_last

    @property
    def _is_persons_turn(self) -> bool:
        """People play with the dice between games and while a computer plays. That is no throw."""
        actor = self.position.actor
        return actor is not None and not actor.computer

    def _with(self, **changes: Any) -> Self:
        return replace(self, window=replace(self.window, **changes))
