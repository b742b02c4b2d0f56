"""What each cue sounds like. They differ in rhythm as well as in pitch."""

from typing import NamedTuple

from firmware_bridge.signals import Cue


class Note(NamedTuple):
    hertz: int
    ms: int


REST = 0

TUNES: dict[Cue, tuple[Note, ...]] = {
    Cue.READ: (Note(1760, 60),),
    Cue.THROW_AGAIN: (Note(880, 70), Note(REST, 60), Note(880, 70), Note(REST, 60), Note(880, 70)),
    Cue.TAKEN: (Note(1319, 60), Note(1976, 90)),
    Cue.REFUSED: (Note(330, 350),),
    Cue.LIFE_LOST: (Note(784, 180), Note(659, 180), Note(523, 420)),
    Cue.WIN: (Note(1047, 120), Note(1319, 120), Note(1568, 120), Note(REST, 60), Note(2093, 500)),
}
