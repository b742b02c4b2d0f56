"""What passes between the table and its buttons, buzzer and lights."""

from dataclasses import dataclass
from enum import StrEnum


class Key(StrEnum):
    """The panel's nine buttons."""

    ONE = "1"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    OK = "ok"
    DOUBT = "doubt"
    UNDO = "undo"


@dataclass(frozen=True)
class Press:
    """A button going down: on the panel, or the doubt button at `seat`."""

    key: Key
    seat: int | None = None


class Cue(StrEnum):
    """What the buzzer can say."""

    READ = "read"
    THROW_AGAIN = "throw_again"
    TAKEN = "taken"
    REFUSED = "refused"
    LIFE_LOST = "life_lost"
    WIN = "win"


class Health(StrEnum):
    """How a device is doing."""

    READY = "ready"
    ABSENT = "absent"
    LOST = "lost"
    NOISY = "noisy"
    STUCK = "stuck"
    FAILED = "failed"


@dataclass(frozen=True)
class Status:
    panel: Health
    seats: Health


class DeviceError(Exception):
    """A device is there but can't be used. The message says what to do."""
