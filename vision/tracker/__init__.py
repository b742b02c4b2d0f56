"""Frames in; throws, and what lies on the plate, out. `docs/cameras.md` says what counts as a throw."""

from vision.tracker.outcomes import (
    Blind,
    Cleared,
    Disturbed,
    Event,
    MaybeThrown,
    OneUnclear,
    Rest,
    Throw,
    ThrowAgain,
    Wanted,
    Watched,
)
from vision.tracker.sighting import Sighting
from vision.tracker.tracker import Tracker

__all__ = [
    "Blind",
    "Cleared",
    "Disturbed",
    "Event",
    "MaybeThrown",
    "OneUnclear",
    "Rest",
    "Sighting",
    "Throw",
    "ThrowAgain",
    "Tracker",
    "Wanted",
    "Watched",
]
