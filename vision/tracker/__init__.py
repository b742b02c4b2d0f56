"""Frames in, throws out. `docs/cameras.md` says what counts as a throw."""

from vision.tracker.outcomes import Throw, ThrowAgain
from vision.tracker.sighting import Sighting
from vision.tracker.tracker import Tracker

__all__ = ["Sighting", "Throw", "ThrowAgain", "Tracker"]
