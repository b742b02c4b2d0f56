"""The lines that pass between the table and the Pico, as docs/serial.md describes them."""

from binascii import crc32

from firmware_bridge.signals import Key, Press

VERSION = 1
SEATS = 12
MAX_LINE_BYTES = 200

BUTTONS: dict[str, Press] = {key.value: Press(key) for key in Key} | {
    f"s{seat}": Press(Key.DOUBT, seat) for seat in range(SEATS)
}


def encode(*words: object) -> bytes:
    body = " ".join(map(str, words)).encode("ascii")
    return b"$%s*%08x\n" % (body, crc32(body))


class LineParser:
    """Takes bytes in any portions and gives back the words of each intact line."""

    def __init__(self) -> None:
        self.garbled = 0
        self._unfinished = b""

    def feed(self, data: bytes) -> list[list[str]]:
        *lines, rest = (self._unfinished + data).split(b"\n")
        self._unfinished = rest[-MAX_LINE_BYTES:]
        messages = []
        for line in lines:
            # Starting at the last $ saves a whole line that follows noise or half a line.
            _, start, frame = line[-MAX_LINE_BYTES:].rstrip(b"\r").rpartition(b"$")
            body, _, checksum = frame.rpartition(b"*")
            if start and body.isascii() and checksum == b"%08x" % crc32(body):
                messages.append(body.decode("ascii").split(" "))
            elif line.strip():
                self.garbled += 1
        return messages
