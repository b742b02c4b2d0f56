"""The Pico's program, in MicroPython: seat buttons and lights, and optionally the panel.

docs/serial.md describes the lines it speaks.
"""

import select
import sys
from binascii import crc32
from time import sleep_ms, sleep_us, ticks_add, ticks_diff, ticks_ms  # type: ignore[attr-defined]

import machine
import micropython
from machine import PWM, Pin

VERSION = "1"

# A seat's button and light share one pin, or 12 seats and a panel would need more than the Pico has.
SEAT_PINS = (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11)
KEY_PINS = {"1": 12, "2": 13, "3": 14, "4": 15, "5": 16, "6": 17, "ok": 18, "doubt": 19, "undo": 20}
BUZZER_PIN = 21

SCAN_MS = 2
BOUNCE_MS = 20
# A released pin rises through the weak pull-up; this is enough for about 10 m of cable.
RISE_US = 200
RESEND_MS = 100
SILENCE_MS = 2000
MAX_LINE_BYTES = 200
MAX_WAITING_PRESSES = 16
MAX_WAITING_NOTES = 12
GAP_BETWEEN_TUNES = (0, 80)


class Button:
    """A switch to ground. The pin is never driven high, so a press can't short it."""

    def __init__(self, name: str, pin: int) -> None:
        self.name = name
        self.lit = False
        self._pin = Pin(pin, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1)
        sleep_us(RISE_US)
        self.down = self._closed = not self._pin.value()
        self._since = ticks_ms()

    def changed(self, now: int) -> bool:
        """Reads the switch, for which the light goes out too briefly to see."""
        self._pin.value(1)
        if self.lit:
            sleep_us(RISE_US)
        closed = not self._pin.value()
        self._pin.value(not self.lit)
        if closed != self._closed:
            self._closed, self._since = closed, now
        elif closed != self.down and ticks_diff(now, self._since) >= BOUNCE_MS:
            self.down = closed
            return True
        return False


class Buzzer:
    def __init__(self, pin: int) -> None:
        self._pwm = PWM(Pin(pin))
        self._pwm.duty_u16(0)
        self._notes: list[tuple[int, ...]] = []
        self._until: int | None = None

    def play(self, notes: list[tuple[int, ...]]) -> None:
        if len(self._notes) < MAX_WAITING_NOTES:
            self._notes += notes
            self._notes.append(GAP_BETWEEN_TUNES)

    def tick(self, now: int) -> None:
        if self._until is not None and ticks_diff(now, self._until) < 0:
            return
        self._until = None
        if self._notes:
            hertz, ms = self._notes.pop(0)
            if hertz:
                self._pwm.freq(hertz)
            self._pwm.duty_u16(32768 if hertz else 0)
            self._until = ticks_add(now, ms)


class Wire:
    """Checksummed lines over the USB serial port."""

    def __init__(self) -> None:
        self._poll = select.poll()
        self._poll.register(sys.stdin, select.POLLIN)
        self._line = b""

    def send(self, words: list[str]) -> None:
        body = " ".join(words)
        sys.stdout.write(f"${body}*{crc32(body.encode()):08x}\n")

    def receive(self) -> list[str] | None:
        for _ in range(MAX_LINE_BYTES):
            if not self._poll.poll(0):
                break
            # One byte at a time, because a longer read blocks until it is filled.
            byte = sys.stdin.buffer.read(1)
            if byte == b"$":
                self._line = b""
            elif byte in (b"\r", b"\n"):
                body, checksum, self._line = self._line[:-9], self._line[-9:], b""
                if body and checksum == f"*{crc32(body):08x}".encode():
                    return body.decode().split(" ")
            elif len(self._line) < MAX_LINE_BYTES:
                self._line += byte
        return None


class Board:
    def __init__(self) -> None:
        self._seats = [Button(f"s{seat}", pin) for seat, pin in enumerate(SEAT_PINS)]
        self._buttons = self._seats + [Button(name, pin) for name, pin in KEY_PINS.items()]
        self._buzzer = Buzzer(BUZZER_PIN)
        self._wire = Wire()
        self._heard_at = self._sent_at = ticks_ms()
        self._begin("")

    def run(self) -> None:
        """Returns when the table says `quit`."""
        while True:
            now = ticks_ms()
            if self._token and ticks_diff(now, self._heard_at) > SILENCE_MS:
                self._begin("")
            words = self._wire.receive()
            if words == ["quit"]:
                return
            if words and len(words) > 1:
                self._hear(words[0], words[1], words[2:], now)
            self._scan(now)
            self._buzzer.tick(now)
            sleep_ms(SCAN_MS)

    def _begin(self, token: str) -> None:
        self._token = token
        self._presses = 0
        self._waiting: list[tuple[int, str]] = []
        self._light("-")

    def _light(self, seat: str) -> None:
        for button in self._seats:
            button.lit = button.name == "s" + seat

    def _hear(self, verb: str, token: str, rest: list[str], now: int) -> None:
        if verb == "hello":
            if token != self._token:
                self._begin(token)
            self._wire.send(["welcome", token, VERSION])
        elif token != self._token:
            self._wire.send(["unknown", token])
            return
        elif verb == "state":
            self._waiting = [press for press in self._waiting if press[0] > int(rest[0])]
            self._light(rest[1])
            self._send_held()
        elif verb == "play":
            self._buzzer.play([tuple(int(part) for part in note.split(":")) for note in rest])
        self._heard_at = now

    def _scan(self, now: int) -> None:
        changed = [button for button in self._buttons if button.changed(now)]
        if not self._token:
            return
        if changed:
            self._send_held()
        for button in changed:
            if button.down and len(self._waiting) < MAX_WAITING_PRESSES:
                self._presses += 1
                self._waiting.append((self._presses, button.name))
        if self._waiting and (changed or ticks_diff(now, self._sent_at) >= RESEND_MS):
            self._sent_at = now
            for number, name in self._waiting:
                self._wire.send(["press", self._token, str(number), name])

    def _send_held(self) -> None:
        self._wire.send(["held", self._token] + [button.name for button in self._buttons if button.down])


def main() -> None:
    # Otherwise a stray byte 3 would be Ctrl-C and end the program.
    micropython.kbd_intr(-1)
    try:
        Board().run()
    except Exception as error:
        sys.print_exception(error)  # type: ignore[attr-defined]
        # The pause lets `dicetable flash` in even if the program can't start.
        micropython.kbd_intr(3)
        sleep_ms(2000)
        machine.reset()
    micropython.kbd_intr(3)


if __name__ == "__main__":
    main()
