"""Best play in one round between two players: one linear programme for each claim to beat, strongest first.

The player who must beat a claim throws, and claims by chance; the other doubts by chance, or believes
and must beat that claim in turn. A value is what the thrower loses on average, less what the other does.
Where 21 may be given up, that takes the place of believing it if it is cheaper.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from server.games.advice import Progress, Solution
from server.games.kocka_bas.state import Rules
from server.games.kocka_bas.values import HIGHEST, LADDER, RANK, claims_over, is_bas

_VALUES = len(LADDER)
CHANCES = np.array([(1 if is_bas(value) else 2) / 36 for value in LADDER])
"""Of each throw, by rank."""

_DOUBTS, _LOSES = _VALUES, _VALUES + 1  # the rows after those of the throws


@dataclass(frozen=True, eq=False)
class Equilibrium:
    """Reads a solution. `to_beat` is None for the opener."""

    solution: Solution

    def claims(self, to_beat: int | None, thrown: int) -> NDArray[np.float64]:
        """How often to make each claim, by rank."""
        chances: NDArray[np.float64] = self.solution[_stage(to_beat), RANK[thrown]]
        return chances

    def doubts(self, to_beat: int | None, claim: int) -> float:
        """How often to doubt this claim, which was made over `to_beat`."""
        return float(self.solution[_stage(to_beat), _DOUBTS, RANK[claim]])

    def loses(self, to_beat: int | None) -> float:
        """The chance that whoever must beat this claim loses the round."""
        return float(self.solution[_stage(to_beat), _LOSES, 0])

    def gives_up(self, loss_on_21: int) -> bool:
        """Whether the one point for giving 21 up is less than it costs on average to believe it."""
        return loss_on_21 * (2 * self.loses(HIGHEST) - 1) > 1


def solve(rules: Rules, progress: Progress = lambda _share: None) -> Solution:
    solution = np.zeros((_VALUES + 1, _LOSES + 1, _VALUES))
    lies = np.array([[not rules.is_true(claim, divmod(thrown, 10)) for claim in LADDER] for thrown in LADDER])
    stakes = np.array([rules.loss_on_21 if claim == HIGHEST else 1 for claim in LADDER])
    if_doubted = np.where(lies, stakes, -stakes)
    # Over 21 only 21 can be claimed, and that is best always doubted.
    values, loses = np.zeros(_VALUES), np.zeros(_VALUES)
    values[-1] = CHANCES @ if_doubted[:, -1]
    for done, to_beat in enumerate((*reversed(LADDER), None)):
        legal = [RANK[claim] for claim in claims_over(to_beat)]
        value, claims, doubts = _solve_stage(if_doubted[:, legal], -values[legal])
        lost = CHANCES @ (claims * (doubts * lies[:, legal] + (1 - doubts) * (1 - loses[legal]))).sum(axis=1)
        stage = solution[_stage(to_beat)]
        stage[:_VALUES, legal], stage[_DOUBTS, legal], stage[_LOSES] = claims, doubts, lost
        if to_beat:
            values[RANK[to_beat]], loses[RANK[to_beat]] = value, lost
        if to_beat == HIGHEST and rules.concede_21 and Equilibrium(solution).gives_up(rules.loss_on_21):
            values[-1] = loses[-1] = 1
        progress((done + 1) / len(solution))
    return solution


def _solve_stage(
    if_doubted: NDArray[np.int_], if_believed: NDArray[np.float64]
) -> tuple[float, NDArray[np.float64], NDArray[np.float64]]:
    """The value, the chance of each claim by throw, and the chance of doubting each claim."""
    import highspy  # only the process that solves should carry it

    programme = highspy.Highs()  # type: ignore[no-untyped-call]
    programme.silent()
    doubts = [programme.addVariable(0, 1) for _ in if_believed]
    worths = [programme.addVariable(-highspy.kHighsInf) for _ in CHANCES]
    for worth, row in zip(worths, if_doubted, strict=True):
        for doubt, doubted, believed in zip(doubts, row, if_believed, strict=True):
            programme.addConstr(worth - float(doubted - believed) * doubt <= float(believed))
    programme.maximize(
        programme.qsum(float(chance) * worth for chance, worth in zip(CHANCES, worths, strict=True))
    )
    found = programme.getSolution()
    # The thrower's side of the game is the programme's dual.
    claims = np.abs(np.array(found.row_dual)).reshape(if_doubted.shape)
    chances = np.clip(np.array(found.col_value)[: len(doubts)], 0, 1)
    return float(programme.getObjectiveValue()), claims / claims.sum(axis=1, keepdims=True), chances


def _stage(to_beat: int | None) -> int:
    return 0 if to_beat is None else RANK[to_beat] + 1
