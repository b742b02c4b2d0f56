"""A game on the table, kept in step with its log on disk."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from server.dice.entries import Throw
from server.dice.position import Position
from server.games import GAMES
from server.games.dice import Shown
from server.games.fields import Json
from server.games.game import Game
from server.games.moves import Correct, EditRound, Move, Redo, Undo
from server.games.players import Actor
from server.games.refusals import N_, Illegal, Refusal
from server.store import Store, StoredGame
from server.table.history import History

# More than any evening's game. Past it, memory stays flat because the log alone keeps the past.
REMEMBERED_MOVES = 1000


@dataclass(frozen=True)
class Match:
    id: int
    history: History[Any]
    rematch_of: int | None = None
    first: int = 0
    """The player who began it."""
    preset: str | None = None

    @staticmethod
    def start(
        store: Store,
        game: Game[Any],
        players: tuple[str, ...],
        rules: Json,
        computers: Sequence[str | None] = (),
        rematch_of: int | None = None,
        first: int = 0,
        preset: str | None = None,
    ) -> "Match":
        setup: dict[str, Any] = {"players": list(players), "rules": dict(rules)}
        if any(computers):
            setup["computers"] = list(computers)
        if preset:
            setup["preset"] = preset
        if rematch_of is not None:
            setup |= {"rematch_of": rematch_of, "first": first}
        return Match.load(store.start_game(game.kind, setup))

    @staticmethod
    def load(stored: StoredGame) -> "Match":
        """Raises a `Refusal` for a log that is not one of a game that we know."""
        setup = stored.setup
        if stored.is_from_paper:
            raise Illegal(N_("Game %(id)s is a result from paper, and has no moves."), id=stored.id)
        try:
            history = History.replay(
                GAMES[stored.kind],
                setup["players"],
                setup["rules"],
                stored.events,
                setup.get("computers", ()),
                setup.get("first", 0),
            )
            history.game.view(history.state)
        except Exception as error:  # a damaged record can be wrong in any way
            raise Illegal(N_("The record of game %(id)s cannot be replayed."), id=stored.id) from error
        return Match(stored.id, history, setup.get("rematch_of"), setup.get("first", 0), setup.get("preset"))

    @property
    def game(self) -> Game[Any]:
        return self.history.game

    @property
    def state(self) -> Any:
        return self.history.state

    @property
    def position(self) -> Position[Any]:
        return self.history.position

    @property
    def length(self) -> int:
        """How many events the log holds, which is also the number of the next."""
        return self.history.length

    @property
    def shown(self) -> Shown:
        return self.game.shown(self.state)

    @property
    def wants_throw(self) -> bool:
        """Whether a person may type or photograph dice now."""
        may_retake = (unclear := self.position.unclear) and unclear.photo
        return not (
            self.is_over or self.waits_for_computer or (self.position.throws_left == 0 and not may_retake)
        )

    @property
    def is_over(self) -> bool:
        return bool(self.state.over)

    @property
    def actor(self) -> Actor | None:
        return self.position.actor

    @property
    def waits_for_computer(self) -> bool:
        return bool((actor := self.actor) and actor.computer)

    def commit(self, store: Store, move: Move, picture: bytes | None = None) -> "Match":
        """The match after a move that is legal and safely on disk."""
        history = self._play(store, move)
        store.append(self.id, [move.to_log()], finished=history.state.over, picture=picture)
        return replace(self, history=history if history.length % REMEMBERED_MOVES else history.without_past())

    def _play(self, store: Store, move: Move) -> History[Any]:
        try:
            return self.history.play(move)
        except Refusal:
            looks_back = isinstance(move, Undo | Redo | Correct | EditRound) or (
                isinstance(move, Throw) and move.late
            )
            if not (stored := looks_back and self.length >= REMEMBERED_MOVES and store.game(self.id)):
                raise
        return Match.load(stored).history.play(move)
