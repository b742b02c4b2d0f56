"""Makes the computer players' moves, at a pace that people can follow."""

import logging
from dataclasses import replace
from random import Random

from firmware_bridge.signals import Cue
from server.coach import Solutions
from server.dice.entries import Throw
from server.games.advice import Shake, Solution
from server.games.moves import Move
from server.games.players import Actor
from server.games.refusals import Refusal
from server.table.match import Match
from server.table.table import Table
from server.table.view import actors_view

log = logging.getLogger(__name__)

MOVE_SECONDS = 1.2
# To take in a reveal, or to undo once more.
LONG_PAUSE_SECONDS = 3.5
_TO_TAKE_IN = ("undo", "redo", "correct", "edit")


class Computers:
    """`chance` throws their dice."""

    def __init__(self, table: Table, solutions: Solutions, chance: Random) -> None:
        self._table = table
        self._solutions = solutions
        self._chance = chance
        self._salt = chance.getrandbits(128)
        self._failed_at: float | None = None

    def tick(self) -> None:
        table = self._table
        if (match := table.match) is None or not any(player.computer for player in match.state.players):
            return
        solution = None if match.is_over else self._solutions.get(match.game, match.state.rules)
        if not ((actor := match.actor) and actor.computer and self._is_due()) or match.game.lacks_people(
            match.state
        ):
            return
        try:
            if move := self._choose(match, actor, solution):
                table.play(replace(move, by_computer=True))
        except Refusal as refusal:
            self._failed_at = table.clock()
            table.screens.announce(refusal)
        except Exception:  # people can still void the round, undo or finish
            self._failed_at = table.clock()
            log.exception("A computer player could not move")

    def _is_due(self) -> bool:
        table = self._table
        needs_time = table.last_cue is Cue.LIFE_LOST or table.last_change in _TO_TAKE_IN
        due = table.changed_at + (0 if table.hurried else LONG_PAUSE_SECONDS if needs_time else MOVE_SECONDS)
        if self._failed_at is not None:
            due = max(due, self._failed_at + 10 * MOVE_SECONDS)
        return table.clock() >= due

    def _choose(self, match: Match, actor: Actor, solution: Solution | None) -> Move | None:
        choose, view = match.game.computer, actors_view(match)
        if solution is None or choose is None or actor.computer is None:
            return None
        # The same situation gets the same answer, so that undo is no way to ask for another.
        # Its dice tell a claim from the doubt that follows, or the one would give the other away.
        thrown = sum(match.history.computer_dice.values())
        luck = Random(f"{self._salt} {match.id} {view['round']} {actor.player} {thrown} {actor.dice}")
        choice = choose(view, actor.dice, actor.computer, solution, luck)
        if not isinstance(choice, Shake):
            return choice
        again = match.history.undone_dice(actor.player)[: choice.count]
        return Throw(again + tuple(self._chance.randint(1, 6) for _ in range(choice.count - len(again))))
