"""The computer at Kocka-Bas. At a larger table it plays each neighbour as it would a single opponent."""

from random import Random

from server.games.advice import Shake, Solution
from server.games.fields import Faces, Json
from server.games.kocka_bas.advice import answers, last_claims, may_give_up_and_stay_in
from server.games.kocka_bas.equilibrium import Equilibrium
from server.games.kocka_bas.moves import Believe, Claim, Concede, Doubt
from server.games.kocka_bas.rules import DICE
from server.games.kocka_bas.values import LADDER, chance_to_beat, claims_over, is_bas, value_of
from server.games.moves import Move

# The share of its good throws on which a casual player bluffs for the fun of it.
_NEEDLESS_BLUFFS = 0.2


def choose(view: Json, dice: Faces | None, level: str, solution: Solution, chance: Random) -> Move | Shake:
    best = Equilibrium(solution) if level == "perfect" else None
    _, claim = last_claims(view)
    if claim and "doubt" in view["actions"]:
        shares = answers(view, best) if best else _casual_answers(view, claim)
        return chance.choices(list(shares), list(shares.values()))[0]
    if dice is None:
        return Shake(DICE)
    thrown = value_of(dice)
    if best:
        return Claim(chance.choices(LADDER, list(best.claims(claim, thrown)))[0])
    tells_truth = thrown in claims_over(claim) and chance.random() >= _NEEDLESS_BLUFFS
    return Claim(thrown if tells_truth else _showy_bluff(claim, chance))


def _casual_answers(view: Json, claim: int) -> dict[Move, float]:
    """People doubt on a whim or by how big a claim sounds, not by what its maker had to beat."""
    doubts = 0.3 + 0.15 * (1 - chance_to_beat(claim))
    gives_up = may_give_up_and_stay_in(view) and view["rules"]["loss_on_21"] > 1
    return {Doubt(): doubts, Concede() if gives_up else Believe(): 1 - doubts}


def _showy_bluff(to_beat: int | None, chance: Random) -> int:
    """One of the next few claims, or now and then a double, which is half as likely to be true."""
    legal = claims_over(to_beat)
    doubles = [claim for claim in legal if is_bas(claim)]
    return chance.choice(doubles if doubles and chance.random() < 0.3 else legal[:3])
