"""Puts the public view together from all that the table tells it, and numbers each change."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from firmware_bridge.signals import Cue
from server.games.fields import Json, whole_number
from server.games.game import Keys
from server.games.happenings import Happening
from server.games.refusals import N_, Illegal, Message, Refusal
from server.table.view import Change, Notice, Sound, View
from vision.reading import Mount

NOTICE_SECONDS = 8


class Publisher:
    """The view is output only: nothing reads it back from here."""

    def __init__(
        self,
        next_version: Callable[[], int],
        clock: Callable[[], float],
        game_view: Callable[[], Json | None],
        on_view: Callable[[View], None],
    ) -> None:
        self._next_version = next_version
        self._clock = clock
        self._game_view = game_view
        self._on_view = on_view
        self._notice_until = 0.0
        self._view = View(0, Mount.BELOW)
        self.pressed: Keys = ()
        """Panel buttons pressed so far towards one move."""

    @property
    def version(self) -> int:
        return self._view.version

    def begin(self, mount: Mount) -> None:
        version = self._next_version()
        self._publish(version, None, mount=mount, situation=version, game=self._game_view())

    def show(self, *, sound: Cue | None = None, **changes: Any) -> None:
        """Changes the view without a move."""
        if sound or any(getattr(self._view, key) != value for key, value in changes.items()):
            self._publish(self._next_version(), sound, **changes)

    def show_game(self) -> None:
        self.show(game=self._game_view())

    def half_press(self, keys: Keys) -> None:
        self.pressed = keys
        self.show(pressed=keys)

    def announce(self, what: Refusal | Message, cue: Cue = Cue.REFUSED) -> None:
        """Tells the whole table: a press or a throw has no other way to be answered."""
        self._notice_until, self.pressed = self._clock() + NOTICE_SECONDS, ()
        version = self._next_version()
        notice = Notice(version, what.message, what.values)
        self._publish(version, cue, notice=notice, pressed=(), game=self._game_view())

    def tell(
        self,
        change: str,
        undone: str | None,
        cue: Cue | None,
        happenings: Sequence[Happening],
        *,
        outdates_taps: bool,
    ) -> None:
        """Tells of a change to the game."""
        version = self._next_version()
        self._publish(
            version,
            cue,
            situation=version if outdates_taps else self._view.situation,
            game=self._game_view(),
            last=Change(version, change, undone),
            news=tuple(Notice(version, each.message.message, each.message.values) for each in happenings),
            happened=tuple(
                {"id": version, "name": each.name, "player": each.player, **each.details}
                for each in happenings
            ),
            notice=None,
            pressed=self.pressed,
        )

    def tell_aside(self, news: Sequence[Message]) -> None:
        """Tells of a change to a game that is not on the table."""
        version = self._next_version()
        notices = tuple(Notice(version, each.message, each.values) for each in news)
        self._publish(version, None, news=notices, happened=())

    def require_fresh(self, body: Json) -> None:
        """Only a change of the situation makes a tap stale: not a half-pressed claim or a camera's hiccup."""
        if body.get("version") is None:
            return
        if not self._view.situation <= whole_number(body, "version") <= self.version:
            raise Illegal(N_("The game has moved on. Look again."))

    def tick(self) -> None:
        if self._clock() >= self._notice_until:
            self.show(notice=None)

    def _publish(self, version: int, cue: Cue | None, **changes: Any) -> None:
        sound = Sound(version, cue) if cue else self._view.cue
        self._view = replace(self._view, version=version, cue=sound, **changes)
        self._on_view(self._view)
