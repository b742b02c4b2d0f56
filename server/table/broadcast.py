"""Hands each view from the table's thread to any number of readers, and waits for none of them."""

import threading
from collections import deque
from dataclasses import dataclass

from server.table.view import View

# A screen that falls further behind than this skips ahead.
_BACKLOG = 16


@dataclass(frozen=True)
class EncodedView:
    """A view, encoded once for all who read it."""

    view: View
    json: bytes


class Broadcast:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._recent: deque[EncodedView] = deque(maxlen=_BACKLOG)
        self.closed = False

    @property
    def latest(self) -> EncodedView:
        with self._changed:
            return self._recent[-1]

    def publish(self, view: View) -> None:
        encoded = EncodedView(view, view.to_json())
        with self._changed:
            self._recent.append(encoded)
            self._changed.notify_all()

    def after(self, version: int, seconds: float) -> list[EncodedView]:
        """The views since `version`, waiting so long for the first."""
        with self._changed:
            self._changed.wait_for(lambda: self.closed or self._recent[-1].view.version > version, seconds)
            return [encoded for encoded in self._recent if encoded.view.version > version]

    def close(self) -> None:
        with self._changed:
            self.closed = True
            self._changed.notify_all()
