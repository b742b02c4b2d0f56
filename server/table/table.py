"""The game on the table and the dice on the window. Only the loop's thread may call it."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from firmware_bridge.signals import Cue
from server.dice.entries import Found, Lost, Reading, Throw
from server.dice.resolver import Resolution, Resolver, window_after, window_after_restart
from server.games import GAMES, find_game
from server.games.fields import Faces, Json, optional_number, whole_number
from server.games.happenings import Happening, happening
from server.games.moves import Move, Rename, Undo
from server.games.players import Presence
from server.games.refusals import N_, Illegal, Message, Refusal
from server.store import Store, StoredGame, StoreError
from server.table import trouble
from server.table.actions import HURRY, TAKE_UP, action_type, parse_action
from server.table.announcements import cue_for, happenings_of, whose_turn
from server.table.match import Match
from server.table.publisher import Publisher
from server.table.secrecy import Secrecy
from server.table.view import View, game_view
from vision.tracker import Event, Watched

log = logging.getLogger(__name__)


class Table:
    """A change is on disk before anyone hears of it. One that is refused raises and changes nothing."""

    def __init__(self, store: Store, clock: Callable[[], float], on_view: Callable[[View], None]) -> None:
        self._store = store
        self.clock = clock
        self._write_error: StoreError | None = None
        self._unplayable: Refusal | None = None
        self.changed_at = clock()
        self.last_change: str | None = None
        self.last_cue: Cue | None = None
        self.hurried = False
        """The computers are not to pause until it is a person's turn."""
        stored = store.current()
        self.match = self._playable(stored) if stored else None
        self.window = window_after_restart(stored.events if stored and self.match else (), clock())
        secret_kinds = [kind for kind, game in GAMES.items() if game.secret]
        self.secrecy = Secrecy(store.data_dir, ever_hidden=store.has_game_of(secret_kinds))
        self.secrecy.follow(self.match, clock())
        self.screens = Publisher(store.next_version, clock, self._game_view, on_view)

    def start(self, body: Json, rematch_of: int | None = None, first: int = 0) -> None:
        game = find_game(body.get("kind"))
        preset = game.parse_preset(body.get("preset"))
        players, rules = game.parse_players(body.get("players")), game.parse_rules(body.get("rules"), preset)
        computers = game.parse_computers(body["players"])
        self.screens.require_fresh(body)
        with self._writing():
            match = Match.start(
                self._store,
                game,
                players,
                rules,
                computers,
                rematch_of,
                first,
                preset.key if preset else None,
            )
        self._put_on(match, "start", news=[whose_turn(match.state)])

    def last_played(self, kind: str) -> Json:
        """The `preset` and `rules` of the latest game of this kind, as a new game takes them."""
        setup = self._store.latest_setup(kind) or {}
        return {key: setup.get(key) for key in ("preset", "rules")}

    def rematch(self, body: Json) -> None:
        """The same seats without those who left, and the next of them starts."""
        match = self.require_match()
        state = match.state
        staying = [player for player in state.seating if state.players[player].presence is not Presence.LEFT]
        if len(staying) < match.game.min_players:
            raise Illegal(N_("Too few players are left for a rematch. Start a new game."))
        earlier = state.seating[: state.seating.index(match.first) + 1]
        first = sum(player in earlier for player in staying) % len(staying)
        players = [{"name": state.names[each], "computer": state.players[each].computer} for each in staying]
        same = {"kind": match.game.kind, "preset": match.preset, "rules": match.game.view(state)["rules"]}
        renamed = list(map(dict, self._store.names().of(match.id, players)))
        self.start({**body, **same, "players": renamed}, match.id, first)

    def resume(self, body: Json) -> None:
        stored = self._stored(whole_number(body, "game"))
        if stored.finished:
            raise Illegal(N_("That game is finished."))
        match = Match.load(stored)
        with self._writing():
            if stored.discarded:
                self._store.set_discarded(match.id, False)
            self._store.set_current(match.id)
        self._put_on(match, "resume", news=[whose_turn(match.state)])

    def put_away(self, game_id: int) -> None:
        """Takes that game off the table, if it is on it."""
        if self.match and self.match.id == game_id:
            with self._writing():
                self._store.set_current(None)
            self._put_on(None, "put_away")

    def reload(self) -> None:
        """Takes up the store's current game, if a merge has changed it."""
        stored = self._store.current()
        if (stored and (stored.id, len(stored.events))) != (
            self.match and (self.match.id, self.match.length)
        ):
            self._put_on(self._playable(stored) if stored else None, "resume")

    def act(self, body: Json) -> None:
        action, game_id = action_type(body), optional_number(body, "game")
        if game_id is not None and not (self.match and self.match.id == game_id):
            self._put_right(Match.load(self._stored(game_id)), body)
        elif action == HURRY:
            self.hurried = self.require_match().waits_for_computer
        elif action == TAKE_UP:
            self.screens.require_fresh(body)
            self.take_up()
        else:
            move = parse_action(self.require_match().game, body)
            self.screens.require_fresh(body)
            self.play(move)

    def throw_from_photo(self, faces: Faces, picture: bytes, body: Json, *, unclear: bool = False) -> None:
        self.screens.require_fresh(body)
        self.play(
            Throw(tuple(sorted(faces)), self.require_match().length, photo=True, unclear=unclear), picture
        )

    def take_up(self) -> None:
        actor = self.require_match().actor
        if not (actor and (throw := self.resolver.offer)):
            raise Illegal(N_("The camera sees no unused throw."))
        self.play(
            throw,
            news=[
                happening("take_up", actor.name, N_("%(name)s counts the dice that lie there as a throw."))
            ],
        )

    def play(self, move: Move, photo: bytes | None = None, news: Sequence[Happening] = ()) -> None:
        before = self.require_match()
        if isinstance(move, Undo) and not before.history.latest and before.rematch_of is not None:
            self._undo_rematch(before.id, before.rematch_of)
        else:
            self._commit(move, photo)
            self._tell_move(before, move, news)

    def see(self, sighting: Event | Watched) -> None:
        """Takes in what the camera saw, with its time on the table's clock."""
        self.secrecy.see(sighting)
        if isinstance(sighting, Watched):
            self.window = replace(self.window, watched_until=sighting.until)
            if self.match:
                self._follow(self.resolver.settle())
            return
        if self.match is None:
            self.window = window_after(self.window, sighting)
            return
        self._follow(self.resolver.approach(sighting))
        self._follow(self.resolver.see(sighting))
        self.screens.show_game()

    def lose_camera(self) -> None:
        self.window = self.window.without_camera()
        if self.match:
            self._follow(self.resolver.settle())
        self.screens.show_game()

    def require_match(self) -> Match:
        if self.match is None:
            raise Illegal(N_("No game is on. Start one on a screen, or press its number."))
        return self.match

    @property
    def resolver(self) -> Resolver:
        match = self.require_match()
        return Resolver(self.window, match.position, match.length)

    @property
    def storage_trouble(self) -> Refusal | None:
        return self._write_error or self._unplayable or self._store.notice

    def _follow(self, resolution: Resolution) -> None:
        """Logs and tells what the resolver has made of the camera's word."""
        was_settling = self.window.ended_turn
        self.window = resolution.window
        try:
            for entry in resolution.entries:
                before = self.require_match()
                self._commit(entry)
                # Hidden dice that only join their claim are no news.
                if before.position.dice.due or not (
                    before.position.dice.lacking and isinstance(entry, Found | Lost)
                ):
                    self._tell_move(before, entry)
        except Refusal as refusal:
            self.screens.announce(refusal)
            return
        if resolution.unreadable:
            position = self.require_match().position
            refusal_to_read = trouble.throw_again(
                resolution.unreadable, position.dice, hidden=position.hides_throw
            )
            self.screens.announce(refusal_to_read, Cue.THROW_AGAIN)
        elif resolution.notice:
            self.screens.announce(resolution.notice)
        elif was_settling:
            self.screens.show_game()

    def _commit(self, move: Move, photo: bytes | None = None) -> None:
        """Logs a move, and those that follow from it and from the dice on the window."""
        before, resting = self.require_match(), self.window.resting
        is_first_use = isinstance(move, Reading) and move.shot == before.length and photo is None
        with self._writing():
            self.match = before.commit(
                self._store, move, resting.picture if resting and is_first_use else photo
            )
        self.secrecy.follow(self.match, self.clock())
        if resting and is_first_use:
            self.window = replace(self.window, resting=replace(resting, shot=before.length))
        resolution = self.resolver.after(before.position, move, self.clock())
        self.window = resolution.window
        with suppress(StoreError):  # the move itself stands, and the trouble is shown
            for entry in resolution.entries:
                self._commit(entry)

    def _stored(self, game_id: int) -> StoredGame:
        if (stored := self._store.game(game_id)) is None:
            raise Illegal(N_("There is no game %(id)s."), id=game_id)
        return stored

    def _put_right(self, before: Match, body: Json) -> None:
        """Changes a game that is not on the table."""
        if not (move := parse_action(before.game, body)).puts_right:
            raise Illegal(N_("That game is not on the table. Only its entries can be changed."))
        with self._writing():
            after = before.commit(self._store, move)
        changes = [each.message for each in happenings_of(before, move, after)]
        self.screens.tell_aside([Message(N_("An earlier game was changed.")), *changes])

    def _undo_rematch(self, game_id: int, earlier_id: int) -> None:
        earlier = Match.load(self._stored(earlier_id))
        with self._writing():
            self._store.set_current(earlier_id)
        with suppress(StoreError), self._writing():
            self._store.set_discarded(game_id, True)
        self._put_on(
            earlier,
            Undo.type,
            "start",
            [happening("undo", None, N_("The rematch was taken back."), undone="start")],
        )

    def _put_on(
        self, match: Match | None, change: str, undone: str | None = None, news: Sequence[Happening] = ()
    ) -> None:
        self.match, self._unplayable, self.screens.pressed = match, None, ()
        self.window = self.window.for_new_game(self.clock())
        self.secrecy.follow(match, self.clock())
        self._tell(change, undone, Cue.TAKEN, news)

    def _tell_move(self, before: Match, move: Move, news: Sequence[Happening] = ()) -> None:
        after, latest = self.require_match(), before.history.latest
        same_question = (before.shown.correctable, before.is_over) == (after.shown.correctable, after.is_over)
        # Neither changes what a tap on its way, or a half-pressed move, was meant for.
        is_aside = isinstance(move, Rename) or (move.by_computer and same_question)
        # A hidden throw may be read between the two buttons of its claim.
        if not (is_aside or (isinstance(move, Throw) and before.position.dice.hidden and same_question)):
            self.screens.pressed = ()
        self._tell(
            Throw.type if isinstance(move, Found | Lost) else move.type,
            latest.type if latest and isinstance(move, Undo) else None,
            cue_for(before, move, after),
            [*news, *happenings_of(before, move, after)],
            is_aside=is_aside,
        )

    def _tell(
        self,
        change: str,
        undone: str | None,
        cue: Cue | None,
        news: Sequence[Happening],
        *,
        is_aside: bool = False,
    ) -> None:
        self.changed_at, self.last_change, self.last_cue = self.clock(), change, cue
        self.hurried &= change != Undo.type and self.match is not None and self.match.waits_for_computer
        self.screens.tell(change, undone, cue, news, outdates_taps=not is_aside)

    def _game_view(self) -> Json | None:
        return game_view(self.match, self.resolver) if self.match else None

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            log.error("%s", error)
            self._write_error = error
            raise
        self._write_error = None

    def _playable(self, stored: StoredGame) -> Match | None:
        try:
            return Match.load(stored)
        except Refusal as refusal:
            log.error("%s It is kept as it is, and the table starts empty.", refusal)
            self._unplayable = refusal
            return None
