"""Best play in Kocka-Bas, for hints and the computer. It is worked out from the public view alone.

So a hint can't say what to claim on the dice in the cup. It says that for every throw that may be there.
"""

from server.games.advice import Advisor, Solution
from server.games.fields import Json
from server.games.game import game_over
from server.games.kocka_bas.equilibrium import Equilibrium, solve
from server.games.kocka_bas.moves import Believe, Claim, Concede, Doubt
from server.games.kocka_bas.state import Rules
from server.games.kocka_bas.values import LADDER
from server.games.kocka_bas.view import view as public_view
from server.games.moves import Move
from server.games.refusals import N_, Illegal

# Less than this is the linear programme's rounding.
_LEAST_SHARE = 1e-6


def last_claims(view: Json) -> tuple[int | None, int | None]:
    """The claim to beat, after the one that it had to beat."""
    *_, before, claim = (None, None, *(each["value"] for each in view["claims"]))
    return before, claim


def may_give_up_and_stay_in(view: Json) -> bool:
    return "concede" in view["actions"] and (
        view["rules"]["scoring"] == "faults" or view["players"][view["turn"]]["lives"] > 1
    )


def answers(view: Json, best: Equilibrium) -> dict[Move, float]:
    """How often to give each answer to the claim; none if no claim is waiting for one."""
    before, claim = last_claims(view)
    if claim is None or "doubt" not in view["actions"]:
        return {}
    doubts = best.doubts(before, claim)
    if "concede" in view["actions"] and best.gives_up(view["rules"]["loss_on_21"]):
        # A last life is better risked than given away.
        return {Doubt(): doubts, Concede(): 1 - doubts} if may_give_up_and_stay_in(view) else {Doubt(): 1}
    return {Doubt(): doubts, Believe(): 1 - doubts}


def hint(view: Json, solution: Solution) -> Json:
    """Raises a `Refusal` while nobody has a choice to make."""
    if view["turn"] is None:
        raise game_over()
    if "claim" not in view["actions"]:
        raise Illegal(N_("First show the table the dice under the cup, or enter the two faces."))
    best, (_, to_beat) = Equilibrium(solution), last_claims(view)
    claims: dict[int, dict[Move, float]] = {
        thrown: dict(zip(map(Claim, LADDER), best.claims(to_beat, thrown), strict=True)) for thrown in LADDER
    }
    return {
        "seat": view["turn"],
        "to_beat": to_beat,
        "loses": best.loses(to_beat),
        "answers": _options(answers(view, best)),
        "throws": [{"value": thrown, "options": _options(shares)} for thrown, shares in claims.items()],
    }


def _options(shares: dict[Move, float]) -> list[Json]:
    """The moves as the API takes them, the most frequent first."""
    return [
        {
            "move": {"type": move.type} | ({"value": move.value} if isinstance(move, Claim) else {}),
            "share": round(float(share), 6),
        }
        for move, share in sorted(shares.items(), key=lambda each: -each[1])
        if share >= _LEAST_SHARE
    ]


def _problem(rules: Rules) -> str:
    """Who opens next, and in which direction, changes nothing within a round between two."""
    return f"kocka-bas-{rules.truth}-{rules.loss_on_21}{'-concede' * rules.concede_21}"


def _worth(_rules: Rules, solution: Solution) -> tuple[Json, str]:
    loses = Equilibrium(solution).loses(None)
    return {"opener_loses": loses}, f"With best play between two, the opener loses {loses:.4%} of the rounds."


ADVISOR = Advisor(_problem, solve, _worth, hint=lambda state, solution: hint(public_view(state), solution))
