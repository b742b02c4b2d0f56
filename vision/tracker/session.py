"""One unbroken run of frames, as a machine of four states.

DOZING    -> FOLLOWING  the picture changes
FOLLOWING -> DOZING     all lies as it was read
FOLLOWING -> SETTLING   dice seem to have stopped, and are read
SETTLING  -> FOLLOWING  they move again
SETTLING  -> DOZING     the readings agree, and the dice are judged
any       -> BLIND      the lens is covered, or the light goes out
BLIND     -> SETTLING   something shows again, and is read
"""

from enum import Enum, auto
from functools import partial

from vision.frames import Frame
from vision.reading import Mount, Picture
from vision.tracker.classifier import ThrowClassifier
from vision.tracker.motion import Mask, differs, is_bare, may_be_dice, moving
from vision.tracker.outcomes import (
    Blind,
    Cleared,
    Disturbed,
    Event,
    OneUnclear,
    Rest,
    Throw,
    Wanted,
    evidence,
)
from vision.tracker.overhead import read_from_above
from vision.tracker.rest import AGREEING_READINGS, REST_SECONDS, Agreement
from vision.tracker.scheduler import ReadScheduler
from vision.tracker.sighting import Sighting
from vision.tracker.viewer import Viewer
from vision.tracker.visibility import is_blank, is_covered, shows_whole_window

_LOOK_SECONDS = 0.06  # between looks at a still table, or readings of dice at rest: every other frame
_RETRY_SECONDS = 0.09  # between readings of a picture that can't be read
_PATIENCE_SECONDS = 0.7  # for a cocked die to drop, or a hand to leave, before "throw again"
_STUBBORN_SECONDS = 1.0  # of agreement, after which dice have landed, whatever else moves or has changed
_EMPTY_SECONDS = 0.3  # of calm before an empty table is read: the pause within a throw is not worth it


class State(Enum):
    DOZING = auto()
    FOLLOWING = auto()
    SETTLING = auto()
    BLIND = auto()


class Session:
    """Turns frames into events. Whatever its first frame shows was lying there already."""

    def __init__(self, viewer: Viewer, first: Frame, wanted: Wanted) -> None:
        self._viewer, self._wanted = viewer, wanted
        self.latest = viewer.read(first, wanted.counts, None)
        self._classifier = ThrowClassifier(self.latest, viewer.mount)
        self._scheduler = ReadScheduler(viewer.mount)
        self._agreement = Agreement()
        self._agreement.add(first.time, self.latest.reading)
        self._state, self._entered_at = State.SETTLING, first.time
        self._thumbnail, self._looked_at = self.latest.thumbnail, first.time
        self._dozed_on = self._thumbnail
        self._stirred_at = first.time
        self._was_calm = True
        self._all_landed = False  # from above: all lay still with no hand in view, whatever has come since
        self._keeps_up = True  # the last reading cost no frame
        self._die_side: float | None = None
        self._is_standing = False  # the last report of dice still holds
        self._uncleared: Sighting | None = None  # dice that are not known to be gone
        self._unclear: Picture | None = None  # the last picture judged, if it could not be read
        self._events: list[Event] = []
        self.has_seen = not is_blank(first.thumbnail)
        """Something has shown since the start, or since the last `Blind`."""
        self.known_until = first.time
        """Every event from before this time has been reported."""

    def fits(self, frame: Frame) -> bool:
        """Whether the frame is of this run's size. One that would be skipped is not even decoded."""
        return self._skips(frame) or frame.thumbnail.shape == self.latest.view.shape

    def look(self, frame: Frame, wanted: Wanted) -> list[Event]:
        """What this frame shows to have happened."""
        if not self._skips(frame):
            self._step(frame, wanted)
        judged_until = self._entered_at if self._state is State.SETTLING else frame.time
        self.known_until = max(self.known_until, judged_until)
        events, self._events = self._events, []
        return events

    def _skips(self, frame: Frame) -> bool:
        return self._state is State.DOZING and frame.time - self._looked_at < _LOOK_SECONDS

    def _step(self, frame: Frame, wanted: Wanted) -> None:
        earlier, before = self._thumbnail, self._looked_at
        self._thumbnail, self._looked_at = self._viewer.thumbnail(frame), frame.time
        if before == self.latest.time:
            self._keeps_up = frame.time - before < _LOOK_SECONDS
        if wanted.counts != self._wanted.counts:  # a throw that was refused stays so, whatever is wanted now
            self._classifier.drop_refusal()
        self._wanted = wanted
        if self._state is State.DOZING:
            if not self._wakes():
                return
            self._classifier.note(earlier, before, calm=True)
            self._enter(State.FOLLOWING)
        resting = self._classifier.resting
        sees_dice = resting.cloth and resting.lying  # which spares the search for any outline
        if not sees_dice and is_covered(frame.thumbnail, resting.rest.view, self._viewer.mount):
            self._go_blind()
            return

        self.has_seen = self.has_seen or not is_blank(frame.thumbnail)
        motion = moving(earlier, self._thumbnail)
        self._follow(frame, motion)
        match self._state:
            case State.BLIND:
                self._begin_settling(frame)
            case State.FOLLOWING:
                self._while_following(frame, motion, before)
            case State.SETTLING if self._looks_again(frame):
                self._judge_if_settled()

    def _enter(self, state: State) -> None:
        self._state, self._entered_at, self._all_landed = state, self._looked_at, False

    def _doze(self, thumbnail: Picture) -> None:
        self._dozed_on = thumbnail
        self._agreement.clear()
        self._enter(State.DOZING)

    def _wakes(self) -> bool:
        """Whether the picture has changed. While all the dice lie untouched, nothing in the room matters."""
        watched = self.latest.around_dice(0.4) if self._is_full() else None
        return differs(self._dozed_on, self._thumbnail, watched)

    def _go_blind(self) -> None:
        if self.has_seen:
            self._events.append(Blind(self.known_until))
        self.has_seen, self._is_standing, self._uncleared = False, False, None
        self._unclear = None
        self._classifier.lose_sight(self._thumbnail)
        self._agreement.clear()
        self._enter(State.BLIND)

    def _follow(self, frame: Frame, motion: Mask | None) -> None:
        """Takes in the frame, in any state that is awake."""
        classifier = self._classifier
        classifier.note(self._thumbnail, frame.time, calm=motion is None)
        if motion is None and not self._was_calm:
            classifier.note_lull(lambda: self._viewer.picture(frame))
        self._was_calm = motion is None
        if motion is not None:
            if self._state is State.SETTLING and not self._shows_same_dice(frame):
                self._enter(State.FOLLOWING)
            if self._state is not State.SETTLING or may_be_dice(motion, self.latest, classifier.resting.side):
                self._stirred_at = frame.time
        if classifier.resting.is_disturbed:
            self._withdraw_report(self.known_until)
        if classifier.resting.is_empty:
            classifier.note_no_dice(frame.thumbnail)
            self._clear_if_gone(frame)

    def _clear_if_gone(self, frame: Frame) -> None:
        """Reports `Cleared` if the dice's places are in plain view, and the reader finds them empty."""
        below, dice = self._viewer.mount is Mount.BELOW, self._uncleared
        if dice is None or frame.time - self._stirred_at < _EMPTY_SECONDS:
            return
        if shows_whole_window(frame.thumbnail, dice.view) if below else is_bare(dice, self._thumbnail):
            if self.latest.time <= self._stirred_at:
                self._read(frame)
            if not self.latest.reading.dice and not dice.shows_any_in(self.latest.picture):
                self._uncleared = None
                self._events.append(Cleared(self.known_until))

    def _while_following(self, frame: Frame, motion: Mask | None, before: float) -> None:
        now, resting, calm = frame.time, self._classifier.resting, frame.time - self._stirred_at
        above = self._viewer.mount is Mount.ABOVE
        # The dice may be gone after a slow reading, so their rest is waited for before it.
        waits = above and motion is None and not self._keeps_up
        if motion is None and (
            (self._is_standing and resting.is_as_read)
            or (above and self._unclear is not None and moving(self._unclear, self._thumbnail) is None)
        ):
            self._doze(self._thumbnail)
        elif (calm > REST_SECONDS or not waits) and self._scheduler.is_due(
            now, self.latest, resting, motion, calm
        ):
            self._begin_settling(frame)
            if waits:
                self._agreement.add(now - min(calm, _PATIENCE_SECONDS), self.latest.reading)
            if waits or (
                motion is None and now - before >= _LOOK_SECONDS
            ):  # frames are scarce, so both count
                self._agreement.add(before, self.latest.reading)
            self._judge_if_settled()

    def _begin_settling(self, frame: Frame) -> None:
        self._read(frame)
        self._enter(State.SETTLING)

    def _looks_again(self, frame: Frame) -> bool:
        """Whether this frame gives a second opinion: by a reading, or by having the same pixels."""
        seen, above = self.latest, self._viewer.mount is Mount.ABOVE
        # From above a reading costs several times as much.
        readings = AGREEING_READINGS if not above else 1 if seen.reading.sure else 2
        has_time = self._keeps_up and self._agreement.readings_since(self._entered_at) < readings
        if not (has_time and seen.reading.dice):
            if seen.reading.sure or above:
                is_same = self._stirred_at <= seen.time and (
                    not seen.reading.sure or self._shows_same_dice(frame)
                )
            else:
                is_same = not differs(seen.thumbnail, self._thumbnail)
            if is_same:
                return True
        if frame.time - seen.time < (_LOOK_SECONDS if seen.reading.sure else _RETRY_SECONDS):
            return False
        self._read(frame)
        return True

    def _read(self, frame: Frame) -> None:
        counts, resting = self._wanted.counts, self._classifier.resting
        if resting.cloth:
            self.latest = read_from_above(self._viewer, frame, counts, resting.cloth, resting, self._die_side)
            return
        read = partial(self._viewer.read, frame, counts, self._die_side)
        seen = read()
        self.latest = self._classifier.without_bystanders(seen, self._wanted, read)
        if self._was_calm:
            resting.note_reading(seen)

    def _shows_same_dice(self, frame: Frame) -> bool:
        seen, picture = self.latest, self._viewer.picture
        dice = seen.reading.dice if seen.reading.sure or self._viewer.mount is Mount.ABOVE else ()
        return bool(dice) and all(seen.shows_in(picture(frame), die) for die in dice)

    def _has_settled(self) -> bool:
        reading, calm = self.latest.reading, self._looked_at - self._stirred_at
        agreed = self._agreement.add(self._looked_at, reading)
        if not reading.sure:
            return calm >= _PATIENCE_SECONDS
        # With fewer dice than there may be, another may be rolling, under a hand, or overlooked.
        none_lost = len(reading.dice) >= self._agreement.most_dice_since(self._stirred_at)
        if (cloth := self._classifier.resting.cloth) and calm >= _LOOK_SECONDS and not self._all_landed:
            self._all_landed = not cloth.has_hand(self._thumbnail)
        complete = self._is_full() or ((calm >= REST_SECONDS or self._all_landed) and none_lost)
        if agreed < REST_SECONDS:
            return False
        return agreed >= _STUBBORN_SECONDS or (complete and not self._classifier.is_held(self.latest))

    def _judge_if_settled(self) -> None:
        if not self._has_settled():
            return
        seen, reading, time = self.latest, self.latest.reading, max(self._entered_at, self.known_until)
        change = self._classifier.compare(seen, time)
        outcome: Event | None = self._classifier.judge(change, self._wanted)
        if outcome is None and reading.sure and (change.arrived or not self._is_standing):
            outcome = Rest(reading.faces, evidence(seen.picture, reading, self._viewer.mount), time)
        if outcome or not reading.sure:
            self._withdraw_report(time)
        self._events += [outcome] if outcome else []
        self._is_standing, self._unclear = reading.sure, None if reading.sure else seen.thumbnail
        if reading.sure:
            self._die_side = self._classifier.resting.side
        # Dice that are missing from a rest may only be hidden.
        least = (
            1
            if isinstance(outcome, Throw | OneUnclear) or not self._uncleared
            else len(self._uncleared.reading.dice)
        )
        if len(reading.dice) >= least:
            self._uncleared = seen
        self._doze(seen.thumbnail)

    def _withdraw_report(self, time: float) -> None:
        if self._is_standing:
            self._is_standing = False
            self._events.append(Disturbed(time))

    def _is_full(self) -> bool:
        reading = self.latest.reading
        return reading.sure and len(reading.faces) == max(self._wanted.counts, default=None)
