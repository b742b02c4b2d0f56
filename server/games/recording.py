"""What each kind of game tells the records."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from server.games.advice import Solution
from server.games.fields import Json
from server.games.game import S
from server.games.moves import Move, Roll
from server.games.refusals import N_

_COSTLIEST_NAMED = 3
# A smaller cost would be shown as 0.0.
_WORTH_NAMING = 0.05


@dataclass(frozen=True, slots=True)
class Step(Generic[S]):
    """A move that counts, between the states around it."""

    before: S
    move: Move
    after: S


@dataclass(frozen=True)
class Course(Generic[S]):
    """How a game got to its `state`, with no move that was undone, and corrected ones as they should be."""

    state: S
    steps: Sequence[Step[S]]


@dataclass(frozen=True)
class Account:
    """All that may be known of one game. Players are in seat order."""

    scored_in: str
    players: Sequence[Json]
    """Each with `name`, `score`, `place`, and figures that are the game's own."""
    faces: list[int]
    """The dice that may be counted towards fairness."""
    play: Json
    """The course of the game, for the export."""


@dataclass(frozen=True)
class Scoring:
    """How totals that were written on paper rank their players."""

    unit: str = "points"
    label: str = N_("Points")
    lowest_wins: bool = False
    one_loser: bool = False
    """Everyone but the worst wins."""
    last_one_wins: bool = False
    """A whole game leaves all but the winner with 0, by which a sheet shows that it is scored this way."""


@dataclass(frozen=True)
class Recorder:
    account: Callable[[Course[Any]], Account]
    recap: Callable[[Course[Any]], Json]
    """What a game's own page adds to its account."""
    add_to_standing: Callable[[dict[str, Any], Json], None]
    """Updates a player's row in the standings with their `figures` in one more finished game."""
    columns: tuple[str, ...]
    """The players' own figures, as columns of a spreadsheet."""
    cells: Callable[[Json], Json] = field(default=lambda entry: entry)
    """A player's entry, with a key for each of those columns that it fills."""
    review: Callable[[Course[Any], Solution], Json] | None = None
    """For a game with a result: the keys of the recap that its solution adds or replaces."""
    disclosed: Callable[[Sequence[Any], Sequence[Roll]], set[int]] | None = None
    """Given every state that a game was in, and its hidden rolls: the `number`s of those shown."""
    scorings: tuple[Scoring, ...] = (Scoring(),)
    figures: Callable[[Json], Json] = field(default=lambda entry: entry)
    """What the standings need of a player's entry. That of every game is kept in memory."""
    paper_figures: Callable[[Json], Json | None] = field(default=lambda _entry: None)
    """The same, if a result from paper tells them. It has a `score`, and perhaps some of `columns`."""
    cost_of_choices: Callable[[Json, int], float | None] | None = None
    """Given what `review` returned and a seat: the points that its choices cost, if any was judged."""


def places(merits: Sequence[Any]) -> list[int]:
    """1 for the highest; equals share a place."""
    return [1 + sum(other > merit for other in merits) for merit in merits]


def choice_figures(choices: Sequence[Json]) -> Json:
    """A player's figures in a review, from the choices that were judged. Each of those has its `cost`."""
    costliest = sorted(choices, key=lambda choice: -choice["cost"])[:_COSTLIEST_NAMED]
    return {
        "choices": 0.0 - sum(choice["cost"] for choice in choices),
        "costliest": [choice for choice in costliest if choice["cost"] >= _WORTH_NAMING],
        "judged": len(choices),
    }


def points_lost(reviewed: Json, seat: int) -> float | None:
    """The `cost_of_choices` of a review whose players have `choice_figures`."""
    player = reviewed["review"]["players"][seat]
    return abs(player["choices"]) if player["judged"] else None


def _plain_account(course: Course[Any]) -> Account:
    state = course.state
    won = [int(player in state.winners) for player in state.seating]
    rows = zip([state.names[player] for player in state.seating], won, places(won), strict=True)
    return Account(
        "points", [{"name": name, "score": score, "place": place} for name, score, place in rows], [], {}
    )


PLAIN = Recorder(_plain_account, lambda _course: {}, lambda _row, _entry: None, ())
"""For a game that declares none: its players, with a point for each winner."""
