"""A game on the table, kept in step with its log on disk."""

from dataclasses import dataclass
from typing import Any

from server.games import replay
from server.games.fields import Json
from server.games.game import Game
from server.games.history import History
from server.games.moves import Correct, Move, Undo
from server.games.refusals import N_, Illegal, Refusal
from server.store import Store, StoredGame

# More than any evening's game. Past it, memory stays flat because the log alone keeps the past.
REMEMBERED_MOVES = 1000


@dataclass(frozen=True)
class Match:
    id: int
    history: History[Any]
    length: int
    """How many events the log holds, which is also the number of the next."""

    @staticmethod
    def start(store: Store, game: Game[Any], players: tuple[str, ...], rules: Json) -> "Match":
        return Match.load(store.start_game(game.kind, {"players": list(players), "rules": dict(rules)}))

    @staticmethod
    def load(stored: StoredGame) -> "Match":
        try:
            history = replay(stored.kind, stored.setup["players"], stored.setup["rules"], stored.events)
        except (Refusal, LookupError, TypeError) as error:
            raise Illegal(N_("The record of game %(id)s cannot be replayed."), id=stored.id) from error
        return Match(stored.id, history, len(stored.events))

    @property
    def game(self) -> Game[Any]:
        return self.history.game

    @property
    def state(self) -> Any:
        return self.history.state

    def commit(self, store: Store, move: Move, picture: bytes | None = None) -> "Match":
        """The match after a move that is legal and safely on disk."""
        history = self._play(store, move)
        store.append(self.id, [move.to_log()], finished=bool(history.state.winners), picture=picture)
        length = self.length + 1
        return Match(self.id, history if length % REMEMBERED_MOVES else history.without_past(), length)

    def _play(self, store: Store, move: Move) -> History[Any]:
        try:
            return self.history.play(move)
        except Illegal:
            may_be_forgotten = self.length >= REMEMBERED_MOVES and isinstance(move, Undo | Correct)
            if not (stored := may_be_forgotten and store.game(self.id)):
                raise
        return Match.load(stored).history.play(move)
