"""What each choice in Farkle is worth: for hints, and for the computer's own play."""

from dataclasses import dataclass
from random import Random
from typing import Any

from server.games.advice import HINTS, Advisor, Shake, Solution
from server.games.farkle.moves import Bank
from server.games.farkle.rules import require_dice
from server.games.farkle.scoring import DICE, STEP, dice_left, farkle_chance, ways
from server.games.farkle.solver import FIRST, REACHING, ROWS, USUAL, solve
from server.games.farkle.state import Rules, State
from server.games.fields import Faces, Json
from server.games.moves import Hold, Move

# A casual player misjudges each choice by about this share, and likes to keep every die that scores.
_CASUAL_ERROR = 0.15
_CASUAL_GREED = 0.5


@dataclass(frozen=True)
class Option:
    """Banking, or setting dice aside and throwing the rest."""

    move: Bank | Hold
    points: int
    """What the turn then holds."""
    expected: float
    """What it brings on average, with best play."""
    chance: float | None = None
    """In the last round: the best chance that it passes the leader."""

    @property
    def action(self) -> dict[str, Any]:
        """The move as the API takes it."""
        faces = {"faces": list(self.move.faces)} if isinstance(self.move, Hold) else {}
        return {"type": self.move.type, **faces}


@dataclass(frozen=True, eq=False)
class SolvedTurn:
    """A turn that must hold `least` to be banked, and in the last round `to_pass` to pass the leader."""

    rules: Rules
    solution: Solution
    least: int
    to_pass: int | None = None

    def expected(self, points: int = 0, count: int = DICE) -> float:
        """The turn's average, if so many dice are thrown with these points set aside."""
        table = self.solution[USUAL if self.least == self.rules.minimum else FIRST]
        row = min(points // STEP, ROWS - 1)
        beyond = (points - row * STEP) * (1 - farkle_chance(self.rules.scoring, count))
        return float(table[row, count]) + beyond

    def options(self, aside_points: int, dice: Faces) -> list[Option]:
        """Every choice after a throw, best first. Among equals, banking comes before throwing."""
        found, keeps = [], ways(self.rules.scoring, dice)
        if (most := aside_points + keeps[0].points) >= self.least:
            found.append(Option(Bank(), most, most, self.to_pass and float(most >= self.to_pass)))
        for way in keeps:
            points, count = aside_points + way.points, dice_left(len(dice), len(way.faces))
            found.append(
                Option(Hold(way.faces), points, self.expected(points, count), self._chance(points, count))
            )
        return sorted(found, key=lambda each: (-(each.chance or 0), -round(each.expected, 9)))

    def _chance(self, points: int, count: int) -> float | None:
        if self.to_pass is None:
            return None
        # Whoever throws must score once more, however much is set aside already.
        needed = max(1, -((points - self.to_pass) // STEP))
        return float(self.solution[REACHING, min(needed, ROWS - 1), count])


def hint(state: State, solution: Solution) -> Json:
    """The best moves now. Raises a `Refusal`."""
    require_dice(state)
    solved = SolvedTurn(state.rules, solution, state.least, state.to_pass)
    options = solved.options(state.aside_points, state.dice)
    return {
        "seat": state.seating.index(state.turn),
        "dice": state.dice,
        "throws": len(state.attempts),
        "expected": options[0].expected,
        "options": [
            {"move": each.action, "expected": each.expected, "chance": each.chance}
            for each in options[:HINTS]
        ],
    }


def choose(view: Json, _dice: Faces | None, level: str, solution: Solution, chance: Random) -> Move | Shake:
    """The computer's next move: it marks what it keeps, for all to see, before it throws the rest."""
    dice, held = tuple(view["dice"]), view["held"]
    if held or not dice:
        return Shake(dice_left(len(dice), len(held)))
    solved = SolvedTurn(Rules(**view["rules"]), solution, view["least"], view["to_pass"])
    options = solved.options(view["aside_points"], dice)

    def casual_worth(option: Option) -> float:
        worth = option.expected + _CASUAL_GREED * option.points if option.chance is None else option.chance
        return worth * chance.gauss(1, _CASUAL_ERROR)

    is_sure = level == "perfect" or options[0].chance == 1
    return (options[0] if is_sure else max(options, key=casual_worth)).move


def _worth(rules: Rules, solution: Solution) -> tuple[Json, str]:
    usual, first = (SolvedTurn(rules, solution, rules.least(total)).expected() for total in (STEP, 0))
    sentence = f"With best play, a turn brings {usual:.4f} points on average"
    opening = f", and {first:.4f} while {rules.least(0)} are needed to get on the board" * (first != usual)
    figures = {"expected": usual, "first_turn": first, "farkle": farkle_chance(rules.scoring, DICE)}
    return figures, f"{sentence}{opening}."


ADVISOR = Advisor(
    problem=lambda rules: f"farkle-{rules.scoring}-{rules.least(0)}-{rules.minimum}",
    solve=solve,
    worth=_worth,
    hint=hint,
)
