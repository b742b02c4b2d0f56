"""One unbroken run of frames, as a machine of four states.

DOZING    -> FOLLOWING  the picture changes
FOLLOWING -> DOZING     all lies as it was read
FOLLOWING -> SETTLING   dice seem to have stopped, and are read
SETTLING  -> FOLLOWING  they move again
SETTLING  -> DOZING     the readings agree, and the dice are judged
any       -> BLIND      the lens is covered, or the light goes out
BLIND     -> SETTLING   something shows again, and is read
"""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from functools import partial

from vision.frames import Frame
from vision.reading import Mount, Picture
from vision.tracker.agreement import AGREEING_READINGS, REST_SECONDS, Agreement
from vision.tracker.change import Change, compare
from vision.tracker.classifier import ThrowClassifier, Verdict
from vision.tracker.motion import Mask, differs, is_bare, may_be_dice, moving
from vision.tracker.outcomes import (
    Event,
    Rest,
    Wanted,
    evidence,
)
from vision.tracker.overhead import read_from_above
from vision.tracker.reporter import Reporter
from vision.tracker.resting import SHARP
from vision.tracker.scheduler import ReadScheduler
from vision.tracker.sighting import Sighting
from vision.tracker.underneath import read_from_below
from vision.tracker.viewer import Viewer
from vision.tracker.visibility import is_blank, is_covered, shows_whole_window

_LOOK_SECONDS = 0.06  # between looks at a still table, or readings of dice at rest: every other frame
_RETRY_SECONDS = 0.09  # between readings of a picture that can't be read
_PATIENCE_SECONDS = 0.7  # for a cocked die to drop, or a hand to leave, before "throw again"
_LAST_TRY_SECONDS = 0.5  # after which unclear dice are read once more, though nothing seems to have changed
_STUBBORN_SECONDS = 1.0  # of agreement, after which dice have landed, whatever else moves or has changed
_LINGERING_SECONDS = 0.3  # for which a hand stays where it has let the dice go
_BRIEF_SECONDS = 0.19  # in one place, after which dice have landed even if they are taken before a verdict
_RECENT_LULLS = 3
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
        self._stirred_at = self._framed_at = first.time
        self._was_calm = True
        self._all_landed = False  # from above: all lay still with no hand in view, whatever has come since
        self._keeps_up = True  # the last reading cost no frame
        self._die_side: float | None = None
        self._unclear: Picture | None = None  # the last picture judged, if it could not be read
        self._unjudged: tuple[Change, Verdict] | None = None  # thrown dice, while a better look is waited for
        self._weighed: Sighting | None = None  # the last that was considered for that
        self._lulls: deque[Callable[[], Picture]] = deque([partial(viewer.picture, first)], _RECENT_LULLS)
        self._reporter = Reporter()
        self.has_seen = not is_blank(first.thumbnail)
        """Something has shown since the start, or since the last `Blind`."""
        self.known_until = first.time
        """Every event from before this time has been reported."""

    def fits(self, frame: Frame) -> bool:
        """Whether the frame is of this run's size. One that would be skipped is not even decoded."""
        return self._skips(frame) or frame.thumbnail.shape == self.latest.view.shape

    def look(self, frame: Frame, wanted: Wanted) -> list[Event]:
        """What this frame shows to have happened."""
        if self._framed_at == self.latest.time:
            self._keeps_up = frame.time - self._framed_at < _LOOK_SECONDS
        self._framed_at = frame.time
        if not self._skips(frame):
            self._step(frame, wanted)
        judged_until = self._entered_at if self._state is State.SETTLING else frame.time
        self.known_until = max(self.known_until, judged_until)
        return self._reporter.take_events()

    def _skips(self, frame: Frame) -> bool:
        return self._state is State.DOZING and frame.time - self._looked_at < _LOOK_SECONDS

    def _step(self, frame: Frame, wanted: Wanted) -> None:
        earlier, before = self._thumbnail, self._looked_at
        self._thumbnail, self._looked_at = self._viewer.thumbnail(frame), frame.time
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
        if self._unjudged and self._were_taken(self._unjudged[0], frame):
            self._report(*self._unjudged)
            return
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
        self._dozed_on, self._unjudged = thumbnail, None
        self._agreement.clear()
        self._enter(State.DOZING)

    def _wakes(self) -> bool:
        """Whether the picture has changed. While all the dice lie untouched, nothing in the room matters."""
        watched = self.latest.around_dice(0.4) if self._is_full() else None
        return differs(self._dozed_on, self._thumbnail, watched)

    def _go_blind(self) -> None:
        if self.has_seen:
            self._reporter.go_blind(self.known_until)
        self.has_seen = False
        self._unclear = self._unjudged = None
        self._classifier.lose_sight(self._thumbnail)
        self._agreement.clear()
        self._enter(State.BLIND)

    def _follow(self, frame: Frame, motion: Mask | None) -> None:
        """Takes in the frame, in any state that is awake."""
        classifier = self._classifier
        classifier.note(self._thumbnail, frame.time, calm=motion is None)
        if motion is None and not self._was_calm:
            self._lulls.append(partial(self._viewer.picture, frame))  # decoded only if it is ever needed
            if cloth := classifier.resting.cloth:
                cloth.note_lull(self._thumbnail)
        self._was_calm = motion is None
        if motion is not None:
            if self._state is State.SETTLING and not self._shows_same_dice(frame):
                self._enter(State.FOLLOWING)
            if self._state is not State.SETTLING or may_be_dice(motion, self.latest, classifier.resting.side):
                self._stirred_at = frame.time
        if classifier.resting.is_disturbed:
            self._reporter.disturb(self.known_until)
        if classifier.resting.is_empty:
            classifier.note_no_dice(frame.thumbnail)
            self._clear_if_gone(frame)

    def _clear_if_gone(self, frame: Frame) -> None:
        """Reports `Cleared` if the dice's places are in plain view, and the reader finds them empty."""
        below, dice = self._viewer.mount is Mount.BELOW, self._reporter.uncleared
        if dice is None or frame.time - self._stirred_at < _EMPTY_SECONDS:
            return
        if shows_whole_window(frame.thumbnail, dice.view) if below else is_bare(dice, self._thumbnail):
            if self.latest.time <= self._stirred_at:
                self._read(frame)
            if not self.latest.reading.dice and not dice.shows_any_in(self.latest.picture):
                self._reporter.clear(self.known_until)

    def _while_following(self, frame: Frame, motion: Mask | None, before: float) -> None:
        now, resting, calm = frame.time, self._classifier.resting, frame.time - self._stirred_at
        above = self._viewer.mount is Mount.ABOVE
        if motion is None and (
            (self._reporter.is_standing and resting.is_as_read)
            or (above and self._unclear is not None and moving(self._unclear, self._thumbnail) is None)
        ):
            self._doze(self._thumbnail)
            return
        landed = 0.0
        if motion is not None and len(resting.lying) != max(self._wanted.counts, default=None):
            landed = self._scheduler.seconds_landed(now, self._thumbnail, self.latest, resting)
        still = calm if motion is None else landed
        # The dice may be gone after a slow reading, so their rest is waited for before it.
        waits = above and not self._keeps_up and (motion is None or landed > 0)
        if (not waits or still > (_LINGERING_SECONDS if landed else REST_SECONDS)) and (
            landed or self._scheduler.is_due(now, self.latest, resting, motion, calm)
        ):
            self._begin_settling(frame)
            if waits or landed:
                self._agreement.add(now - min(still, _PATIENCE_SECONDS), self.latest.reading)
            frames_are_scarce = motion is None and now - before >= _LOOK_SECONDS
            if waits or frames_are_scarce:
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
        is_stale = not seen.reading.sure and self._keeps_up and frame.time - seen.time >= _LAST_TRY_SECONDS
        if not ((has_time or is_stale) and seen.reading.dice):
            if seen.reading.sure or above:
                is_same = (self._stirred_at <= seen.time or self._is_full()) and (
                    not seen.reading.sure or self._shows_same_dice(frame)
                )
            else:
                is_same = not differs(seen.thumbnail, self._thumbnail)
            if is_same:
                return True
        if above and not self._keeps_up:  # a slow reading waits until the dice have lain for a while
            self._enter(State.FOLLOWING)
            return False
        if frame.time - seen.time < (_LOOK_SECONDS if seen.reading.sure else _RETRY_SECONDS):
            return False
        self._read(frame)
        return True

    def _read(self, frame: Frame) -> None:
        viewer, counts, resting = self._viewer, self._wanted.counts, self._classifier.resting
        if resting.cloth:
            self.latest = read_from_above(viewer, frame, counts, resting.cloth, resting, self._die_side)
        else:
            self.latest = read_from_below(
                viewer,
                frame,
                counts,
                resting,
                self._die_side,
                lulls=self._lulls,
                thumbnails=self._classifier.thumbnails,
                calm=self._was_calm,
            )

    def _shows_same_dice(self, frame: Frame) -> bool:
        seen, picture = self.latest, self._viewer.picture
        dice = seen.reading.dice if seen.reading.sure or self._viewer.mount is Mount.ABOVE else ()
        return bool(dice) and all(seen.shows_in(picture(frame), die) for die in dice)

    def _rest_seconds(self) -> float:
        """For how long all must be still. From above, a hand that lingers may be hiding or shading a die."""
        cloth = self._classifier.resting.cloth
        return _LINGERING_SECONDS if cloth and cloth.has_hand(self._thumbnail) else REST_SECONDS

    def _has_settled(self) -> bool:
        reading, calm = self.latest.reading, self._looked_at - self._stirred_at
        agreed = self._agreement.add(self._looked_at, reading)
        if not reading.sure:
            return calm >= _PATIENCE_SECONDS
        # With fewer dice than there may be, another may be rolling, under a hand, or overlooked.
        none_lost = len(reading.dice) >= self._agreement.most_dice_since(self._stirred_at)
        if (cloth := self._classifier.resting.cloth) and calm >= _LOOK_SECONDS and not self._all_landed:
            self._all_landed = not cloth.has_hand(self._thumbnail)
        complete = self._is_full() or (none_lost and (self._all_landed or calm >= self._rest_seconds()))
        if agreed < REST_SECONDS:
            return False
        return agreed >= _STUBBORN_SECONDS or (complete and not self._classifier.is_held(self.latest))

    def _has_lain_briefly(self) -> bool:
        """Whether a new reading shows landed dice, and no fewer than before a hand came for them."""
        least = len(self._unjudged[0].rest.reading.dice) if self._unjudged else 1
        return (
            self.latest is not self._weighed
            and len(self.latest.reading.dice) >= least
            and self._agreement.seconds_in_place() >= _BRIEF_SECONDS
            and not self._classifier.is_held(self.latest)
        )

    def _judge_if_settled(self) -> None:
        """Reports dice that have settled, and remembers thrown ones that may be picked up before they do."""
        seen, classifier, has_settled = self.latest, self._classifier, self._has_settled()
        if not (has_settled or self._has_lain_briefly()):
            return
        self._weighed, thumbnails = seen, tuple(classifier.thumbnails)
        if self._unjudged:
            earlier, _ = self._unjudged
            if all(seen.shows_in(earlier.rest.picture, die) for die in seen.reading.dice):
                thumbnails = earlier.thumbnails  # they still reach back to the landing
        change = compare(classifier.resting, seen, self._entered_at, thumbnails)
        verdict = classifier.judge(change, self._wanted)
        if has_settled:
            was_thrown = self._unjudged is not None and self._unjudged[1] is not Verdict.MAYBE_THROWN
            is_still_unclear = was_thrown and not seen.reading.sure and bool(seen.reading.dice)
            self._report(change, Verdict.BAD_THROW if is_still_unclear else verdict)
        elif verdict is not Verdict.NO_THROW:
            self._unjudged = change, verdict

    def _were_taken(self, change: Change, frame: Frame) -> bool:
        """Whether the dice that came have been picked up. Those that were only knocked on still show pips."""
        rest, resting = change.rest, self._classifier.resting
        came = [die for die in rest.reading.dice if die not in change.stayed]
        if any(rest.shows_in(self._viewer.picture(frame), die) for die in came):
            return False
        is_hidden = resting.cloth and resting.cloth.frames_hidden(rest, came, [self._thumbnail])
        return bool(is_hidden) or not resting.new_spots(SHARP).any()

    def _report(self, change: Change, verdict: Verdict) -> None:
        self.latest = seen = change.rest
        reading, time = seen.reading, max(change.time, self.known_until)
        outcome: Event | None = self._classifier.conclude(replace(change, time=time), verdict, self._wanted)
        if outcome is None and reading.sure and (change.arrived or not self._reporter.is_standing):
            outcome = Rest(reading.faces, evidence(seen.picture, reading, self._viewer.mount), time)
        self._reporter.rest(seen, outcome, time)
        self._unclear = None if reading.sure else seen.thumbnail
        if reading.sure:
            self._die_side = self._classifier.resting.side
        self._doze(seen.thumbnail)

    def _is_full(self) -> bool:
        reading = self.latest.reading
        return reading.sure and len(reading.faces) == max(self._wanted.counts, default=None)
