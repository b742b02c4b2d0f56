"""The computer at Schocken.

The perfect one looks through every way in which the rest of its turn can go, and plays for the best balance
of chips in this round. That is not exact: it does not look beyond the round, and it guesses how the others
will play.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import product
from math import prod
from random import Random
from typing import Any

import numpy as np

from server.games.advice import Shake, Solution
from server.games.dice import together
from server.games.fields import Faces, Json
from server.games.moves import Hold, Move
from server.games.schocken.moves import Stand
from server.games.schocken.throws import DICE, Kind, Rules, Value, keeps, value_of

# What a lost round costs, about, before any good throw is in sight.
_USUAL_STAKE = 2.5
# A casual player likes any throw from this one up, whatever the others have.
_GOOD_ENOUGH = Value(Kind.HOUSE_NUMBER, 621, 1)


def choose(view: Json, _dice: Faces | None, level: str, _solution: Solution, _chance: Random) -> Move | Shake:
    if not (hand := view["hand"]):
        return Shake(DICE)
    rules, faces, out = Rules(**view["rules"]), tuple(hand["faces"]), tuple(hand["out"])
    if level == "perfect":
        kept = _best_keepers(rules, view, faces, out)
    elif _value(hand) < _GOOD_ENOUGH:
        kept = max(sorted(keeps(rules, faces, out)), key=lambda some: (some.count(1), -len(some)))
    else:
        kept = None
    if kept is None:
        return Stand()
    return Shake(DICE - len(kept)) if kept == tuple(view["held"]) else Hold(kept)


def _best_keepers(rules: Rules, view: Json, faces: Faces, out: Faces) -> Faces | None:
    """None to stand."""
    payoff, throws = cache(_payoff(rules, view)), view["throws"]
    throwing = _search(rules, payoff, view["limit"], max)
    kept = max(sorted(keeps(rules, faces, out)), key=lambda some: throwing(some, throws + 1))
    return kept if throwing(kept, throws + 1) > payoff(_value(view["hand"]), throws) else None


def _payoff(rules: Rules, view: Json) -> Callable[[Value, int], float]:
    """The chips that a final throw passes on, less those that it takes, on average."""
    earlier, own = view["hands"], view["players"][view["turn"]]["chips"]
    others = sum(player["status"] == "playing" for player in view["players"]) - 1
    known = [hand["value"]["chips"] for hand in earlier if hand["value"]]
    stake = max(known if len(known) == others else [_USUAL_STAKE, *known])

    def payoff(value: Value, throws: int) -> float:
        later = _chances_to_beat(rules, view["limit"] if earlier else throws)[_ladder(rules).index(value)]
        beaten_by = [_chance_better(rules, hand, value, throws) for hand in earlier]
        beaten_by += [float(later)] * (others - len(earlier))
        # Chips from the stock burden one of the others. Its own it is rid of.
        gain = value.chips / others if view["stock"] else min(value.chips, own + 1)
        return prod(1 - each for each in beaten_by) * gain - prod(beaten_by) * stake

    return payoff


def _chance_better(rules: Rules, hand: Json, value: Value, throws: int) -> float:
    """That an earlier hand beats this throw. Of a dark one, only the dice that were put out are known."""
    values = [_value(hand)] if hand["value"] else _dark_values(rules, tuple(hand["out"]))
    worse = bisect_left if hand["throws"] <= throws else bisect_right
    return 1 - worse(values, value) / len(values)


def _search(
    rules: Rules, payoff: Callable[[Value, int], Any], limit: int, greater: Callable[[Any, Any], Any]
) -> Callable[[Faces, int], Any]:
    """The average payoff of making a throw with some dice out, and playing on for the most.

    A payoff may be an array, whose entries are each played for by themselves.
    """

    @cache
    def throwing(out: Faces, throw: int) -> Any:
        return sum(chance * lying(faces, out, throw) for faces, chance in _outcomes(out))

    def lying(faces: Faces, out: Faces, throw: int) -> Any:
        best = payoff(value_of(rules, faces, at_once=not out), throw)
        for kept in keeps(rules, faces, out) if throw < limit else ():
            best = greater(best, throwing(kept, throw + 1))
        return best

    return throwing


@cache
def _chances_to_beat(rules: Rules, limit: int) -> Any:
    """For each value on the ladder: that someone who plays only to beat it does so within so many throws."""
    ladder = _ladder(rules)
    beats = {value: np.arange(len(ladder)) < rung for rung, value in enumerate(ladder)}
    return _search(rules, lambda value, _throw: beats[value], limit, np.maximum)((), 1)


@cache
def _ladder(rules: Rules) -> list[Value]:
    every = product(_outcomes(()), (False, True))
    return sorted({value_of(rules, faces, at_once=at_once) for (faces, _), at_once in every})


@cache
def _dark_values(rules: Rules, out: Faces) -> list[Value]:
    throws = product(range(1, 7), repeat=DICE - len(out))
    return sorted(value_of(rules, together(out, thrown), at_once=not out) for thrown in throws)


@cache
def _outcomes(out: Faces) -> list[tuple[Faces, float]]:
    counts = Counter(together(out, thrown) for thrown in product(range(1, 7), repeat=DICE - len(out)))
    return [(faces, count / counts.total()) for faces, count in counts.items()]


def _value(hand: Json) -> Value:
    value = hand["value"]
    return Value(Kind[value["kind"].upper()], value["number"], value["chips"])
