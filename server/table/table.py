"""The game on the table, and what everyone is shown of it. Only the loop's thread may call it."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Any

from firmware_bridge.signals import Cue
from server.games import action_type, find_game, parse_action
from server.games.fields import Json, whole_number
from server.games.moves import Move, Undo
from server.games.refusals import N_, Illegal, Refusal
from server.store import Store, StoreError
from server.table.match import Match
from server.table.view import Change, Notice, Sound, View, cue_for, game_view
from vision.reading import Mount

log = logging.getLogger(__name__)

NOTICE_SECONDS = 8


class Table:
    """A change is on disk before anyone hears of it. One that is refused raises and changes nothing."""

    def __init__(
        self, store: Store, mount: Mount, clock: Callable[[], float], on_view: Callable[[View], None]
    ) -> None:
        self._store = store
        self.clock = clock
        self._on_view = on_view
        self._write_error: StoreError | None = None
        self._notice_until = 0.0
        self.changed_at = clock()
        self.match = self._current_match()
        self.view = View(store.next_version(), mount, game_view(self.match) if self.match else None)
        self._game_version = self.view.version

    def start(self, body: Json) -> None:
        game = find_game(body.get("kind"))
        players, rules = game.parse_players(body.get("players")), game.parse_rules(body.get("rules"))
        self._require_fresh(body)
        with self._writing():
            self._changed(Match.start(self._store, game, players, rules), "start")

    def rematch(self, body: Json) -> None:
        match = self.require_match()
        players, rules = list(match.state.rematch), asdict(match.state.rules)
        if len(players) < match.game.min_players:
            raise Illegal(N_("Too few players are left for a rematch. Start a new game."))
        self.start({**body, "kind": match.game.kind, "players": players, "rules": rules})

    def resume(self, body: Json) -> None:
        game_id = whole_number(body, "game")
        stored = self._store.game(game_id)
        if stored is None:
            raise Illegal(N_("There is no game %(id)s."), id=game_id)
        if stored.finished:
            raise Illegal(N_("That game is finished."))
        match = Match.load(stored)
        with self._writing():
            self._store.set_current(match.id)
            self._changed(match, "resume")

    def act(self, body: Json) -> None:
        action_type(body)
        move = parse_action(self.require_match().game, body)
        self._require_fresh(body)
        self.play(move)

    def play(self, move: Move, picture: bytes | None = None) -> None:
        match = self.require_match()
        latest = match.history.latest
        undone = latest.type if latest and isinstance(move, Undo) else None
        with self._writing():
            self._changed(match.commit(self._store, move, picture), move.type, undone)

    def require_match(self) -> Match:
        if self.match is None:
            raise Illegal(N_("No game is on. Start one on a screen."))
        return self.match

    def is_legal(self, action: str) -> bool:
        return self.view.game is not None and action in self.view.game["actions"]

    @property
    def storage_trouble(self) -> StoreError | None:
        return self._write_error or self._store.notice

    def announce(self, refusal: Refusal | StoreError, cue: Cue = Cue.REFUSED) -> None:
        """Tells the whole table: a press or a throw has no other way to be answered."""
        version = self._store.next_version()
        self._notice_until = self.clock() + NOTICE_SECONDS
        notice = Notice(version, refusal.message, refusal.values)
        self._publish(replace(self.view, version=version, notice=notice, cue=Sound(version, cue), pressed=()))

    def show(self, **changes: Any) -> None:
        """Changes parts of the view other than the game."""
        if any(getattr(self.view, key) != value for key, value in changes.items()):
            self._publish(replace(self.view, version=self._store.next_version(), **changes))

    def tick(self) -> None:
        if self.clock() >= self._notice_until:
            self.show(notice=None)

    def _changed(self, match: Match, change: str, undone: str | None = None) -> None:
        self.match = match
        self.changed_at = self.clock()
        self._game_version = version = self._store.next_version()
        game = game_view(match)
        name = cue_for(change, self.view.game, game)
        last, cue = Change(version, change, undone), Sound(version, name) if name else self.view.cue
        self._publish(
            replace(self.view, version=version, game=game, last=last, cue=cue, pressed=(), notice=None)
        )

    def _publish(self, view: View) -> None:
        self.view = view
        self._on_view(view)

    def _require_fresh(self, body: Json) -> None:
        """Only a change to the game makes a tap stale: not a half-pressed claim or a camera's hiccup."""
        if body.get("version") is None:
            return
        if not self._game_version <= whole_number(body, "version") <= self.view.version:
            raise Illegal(N_("The game has moved on. Look again."))

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            log.error("%s", error)
            self._write_error = error
            raise
        self._write_error = None

    def _current_match(self) -> Match | None:
        stored = self._store.current()
        try:
            return Match.load(stored) if stored else None
        except Refusal as refusal:
            log.error("%s It is kept as it is, and the table starts empty.", refusal)
            return None
