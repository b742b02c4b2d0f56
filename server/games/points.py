"""All that simple games share, in which people take turns with open dice and the highest total wins.

Such a game is a subclass of `PointsState`, given to `points_game`. docs/architecture.md shows a whole one.
"""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from functools import partial
from itertools import groupby
from types import SimpleNamespace
from typing import Any, Self

from server.games.dice import Dice, Shown
from server.games.fields import Json
from server.games.game import Game, Keys, best, game_over
from server.games.happenings import Happening, open_throw, total_changed
from server.games.moves import COMMON_MOVES, Finish, Move, Rename, Roll, Undo, Unread
from server.games.players import Player, Seated
from server.games.recording import Account, Course, Recorder, Step, places
from server.games.refusals import N_, Illegal, Malformed
from server.games.views import player_view


@dataclass(frozen=True, slots=True)
class Scorer(Player):
    total: int = 0


@dataclass(frozen=True)
class PointsState(Seated[Scorer]):
    """The fields that a subclass adds are shown to everyone. `rules` has each house rule as an attribute."""

    turns_played: int = 0
    roll: Roll | None = None
    """The last throw."""
    thrower: int = 0

    def actions(self) -> list[str]:
        """Which of `throw` and the game's own moves are legal now."""
        raise NotImplementedError

    def after(self, move: Move) -> Self:
        """The state after one of those. A throw comes as a `Roll`."""
        raise NotImplementedError

    @property
    def round(self) -> int:
        return (self.turns_played - self.over) // len(self.players) + 1 if self.turns_played else 1

    def end_turn(self, points: int) -> Self:
        """Adds the points to the player's total, and passes the dice on."""
        scored = self.with_player(self.turn, total=self.players[self.turn].total + points)
        return replace(scored, turn=(self.turn + 1) % len(self.players), turns_played=self.turns_played + 1)

    def finished(self) -> Self:
        """The highest total wins. If nothing was scored, nobody does."""
        totals = {index: player.total for index, player in enumerate(self.players)}
        return replace(self, over=True, winners=best(totals) if any(totals.values()) else ())


def points_game(
    state_class: type[PointsState],
    *,
    kind: str,
    title: str,
    dice: int,
    moves: tuple[type[Move], ...] = (),
    **declared: Any,
) -> Game[PointsState]:
    """A game of so many `dice`. The panel's `ok` is the first of its `moves`. The rest is as for `Game`."""

    def start(names: tuple[str, ...], rules: Json) -> PointsState:
        return state_class(SimpleNamespace(**rules), tuple(map(Scorer, names)), tuple(range(len(names))))

    def press(_state: PointsState, keys: Keys) -> Move:
        if keys[-1] != "ok" or not moves:
            raise Illegal(N_("That button does nothing in this game."))
        return moves[0].parse({})

    game = Game(
        kind=kind,
        title=title,
        start=start,
        play=partial(_play, dice),
        dice=lambda _state: Dice(dice),
        view=_view,
        moves=(*COMMON_MOVES, *moves),
        shown=lambda state: Shown(state.roll, (state.thrower, state.roll.faces) if state.roll else None),
        press=press,
        happenings=_happenings,
        events=("throw", "total"),
        recorder=Recorder(_account, lambda course: {"turns": _turns(course)}, lambda _row, _entry: None, ()),
    )
    return replace(game, **declared)


def _play(dice: int, state: PointsState, move: Move) -> PointsState:
    if isinstance(move, Rename):
        return state.renamed(move)
    if state.over:
        raise game_over()
    if isinstance(move, Finish):
        return state.finished()
    if isinstance(move, Unread):
        return state
    if ("throw" if isinstance(move, Roll) else move.type) not in state.actions():
        raise Illegal(N_("That move cannot be made now."))
    if isinstance(move, Roll):
        if len(move.faces) != dice:
            raise Malformed(N_("The number of dice in a throw must be %(number)s."), number=dice)
        state = replace(state, roll=move, thrower=state.turn)
    return state.after(move)


def _view(state: PointsState) -> Json:
    own = fields(state)[len(fields(PointsState)) :]
    playing = [] if state.over else [*state.actions(), "finish"]
    return {
        "rules": dict(vars(state.rules)),
        "players": [
            {**player_view(state, index), "total": each.total} for index, each in enumerate(state.players)
        ],
        "turn": None if state.over else state.turn,
        "winners": state.winners,
        "actions": [*playing, *(["correct"] if state.roll else []), "rename"],
        "round": state.round,
        "dice": state.roll.faces if state.roll else (),
        **{each.name: getattr(state, each.name) for each in own},
    }


def _happenings(before: PointsState, move: Move, after: PointsState) -> Iterator[Happening]:
    if (roll := after.roll) and roll != before.roll and not isinstance(move, Undo):
        yield open_throw(after.names[after.thrower], roll.faces)
    for then, now in zip(before.players, after.players, strict=True):
        if now.total != then.total:
            yield total_changed(now.name, then.total, now.total)


def _account(course: Course[PointsState]) -> Account:
    players = course.state.players
    ranks = places([player.total for player in players])
    rows = [
        {"name": each.name, "score": each.total, "place": place}
        for each, place in zip(players, ranks, strict=True)
    ]
    read = [face for step in course.steps if (roll := _thrown(step)) for face in roll.read]
    return Account("points", rows, read, {"turns": _turns(course)})


def _turns(course: Course[PointsState]) -> list[Json]:
    """Those that have ended, in the order of play."""
    turns: list[Json] = []
    for _, group in groupby(course.steps, lambda step: step.before.turns_played):
        steps = list(group)
        before, after, seat = steps[0].before, steps[-1].after, steps[0].before.turn
        if after.turns_played > before.turns_played:
            throws = [{"dice": roll.faces} for step in steps if (roll := _thrown(step))]
            points = after.players[seat].total - before.players[seat].total
            turns.append({"round": before.round, "seat": seat, "throws": throws, "points": points})
    return turns


def _thrown(step: Step[PointsState]) -> Roll | None:
    return step.after.roll if step.after.roll != step.before.roll else None
