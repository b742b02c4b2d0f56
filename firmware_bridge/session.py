"""The table's side of the conversation with the Pico. No port and no thread: bytes in, bytes out."""

import secrets
from collections import deque
from collections.abc import Callable

from firmware_bridge.held import HeldButtons
from firmware_bridge.protocol import BUTTONS, VERSION, LineParser, encode
from firmware_bridge.signals import Health, Press

HEARTBEAT_SECONDS = 0.5
SILENCE_SECONDS = 2.0
# One garbled line is normal when a cable goes in. This many, this close together, are a bad cable.
_NOISY_LINES = 3
_NOISY_SECONDS = 10.0


class Session:
    """Shakes hands until the Pico answers, and again whenever it falls silent or reboots."""

    def __init__(self, on_press: Callable[[Press], None], clock: Callable[[], float]) -> None:
        self.held = HeldButtons(clock)
        self.lit_seat: int | None = None
        self.other_version: str | None = None
        self._on_press = on_press
        self._clock = clock
        self._parser = LineParser()
        self._garbled_at: deque[float] = deque(maxlen=_NOISY_LINES)
        self._ever_connected = False
        self.restart()

    def restart(self) -> None:
        """Takes a new token, which turns everything the Pico has said so far into history."""
        self.connected = False
        self.token = secrets.token_hex(4)
        self.held.only(set())
        self._last_press = 0
        self._heard_at = self._clock()
        self._said, self._said_at = b"", self._clock()

    @property
    def health(self) -> Health:
        if not self.connected:
            return Health.LOST if self._ever_connected else Health.ABSENT
        if self.held.stuck:
            return Health.STUCK
        noisy = len(self._garbled_at) == _NOISY_LINES and self._clock() - self._garbled_at[0] < _NOISY_SECONDS
        return Health.NOISY if noisy else Health.READY

    def exchange(self, received: bytes) -> bytes:
        """Takes what the Pico sent, possibly nothing, and returns what to send it now."""
        # Checked first, so that presses which waited out a stall on our side are dropped too.
        if self._clock() - self._heard_at > SILENCE_SECONDS:
            self.restart()
        garbled = self._parser.garbled
        for words in self._parser.feed(received):
            self._hear(words)
        if self.connected:
            self._garbled_at.extend([self._clock()] * (self._parser.garbled - garbled))
        return self._speak()

    def _hear(self, words: list[str]) -> None:
        match words:
            case ["welcome", self.token, version, *_]:
                self.connected = version == str(VERSION)
                self.other_version = None if self.connected else version
                self._ever_connected |= self.connected
            case ["unknown", self.token] if self.connected:
                self.restart()
            case ["press", self.token, number, button] if self.connected and number.isdigit():
                # Strictly in order: the Pico repeats what we have not acknowledged.
                if int(number) == self._last_press + 1:
                    self._last_press += 1
                    if button in BUTTONS:
                        self._on_press(BUTTONS[button])
            case ["held", self.token, *buttons] if self.connected:
                self.held.only({BUTTONS[button] for button in buttons if button in BUTTONS})
            case _:
                return
        self._heard_at = self._clock()

    def _speak(self) -> bytes:
        if self.connected:
            line = encode(
                "state", self.token, self._last_press, "-" if self.lit_seat is None else self.lit_seat
            )
        else:
            line = encode("hello", self.token, VERSION)
        if line == self._said and self._clock() - self._said_at < HEARTBEAT_SECONDS:
            return b""
        self._said, self._said_at = line, self._clock()
        return line
