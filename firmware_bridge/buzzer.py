"""A passive buzzer on one of the Pi's pins."""

import logging
from queue import SimpleQueue
from threading import Event, Thread

from gpiozero import Factory, TonalBuzzer
from gpiozero.tones import Tone

from firmware_bridge.signals import Cue
from firmware_bridge.tunes import REST, TUNES

log = logging.getLogger(__name__)

# A player who presses faster than the buzzer sings should not hear the past.
_LONGEST_BACKLOG = 2
_GAP_SECONDS = 0.08


class Buzzer:
    """Plays cues in order on a thread of its own, so that nobody waits for a tune."""

    def __init__(self, pin: int, factory: Factory) -> None:
        self._device = TonalBuzzer(pin, octaves=3, pin_factory=factory)
        self._cues: SimpleQueue[Cue | None] = SimpleQueue()
        self._closing = Event()
        self._thread = Thread(target=self._play_all, name="buzzer", daemon=True)
        self._thread.start()

    def play(self, cue: Cue) -> None:
        self._cues.put(cue)

    def close(self) -> None:
        self._closing.set()
        self._cues.put(None)
        self._thread.join()
        self._device.close()

    def _play_all(self) -> None:
        while cue := self._cues.get():
            if self._cues.qsize() >= _LONGEST_BACKLOG:
                continue
            try:
                self._play(cue)
            except Exception:
                log.exception("The buzzer failed")

    def _play(self, cue: Cue) -> None:
        for note in TUNES[cue]:
            self._device.play(None if note.hertz == REST else Tone(frequency=note.hertz))
            self._closing.wait(note.ms / 1000)
        self._device.stop()
        self._closing.wait(_GAP_SECONDS)
