import numpy as np
import pytest

from server.records.fairness import ENOUGH_TO_TRUST, fairness


def share_suspected(chances):
    samples = np.random.default_rng(0).multinomial(ENOUGH_TO_TRUST, chances, size=3000).tolist()
    return np.mean([fairness(counts)["verdict"] == "suspect" for counts in samples])


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ([0] * 6, "too_few"),
        ([0, 0, 0, 0, 0, 10], "too_few"),
        ([50] * 6, "too_few"),
        ([0, 0, 0, 0, 0, 60], "suspect"),
        ([55, 65, 58, 62, 60, 60], "fair"),
    ],
)
def test_verdicts(counts, verdict):
    assert fairness(counts)["verdict"] == verdict


def test_the_p_value_agrees_with_the_tables():
    # Chi-squared is 11.07, the 5% point for five degrees of freedom.
    assert fairness([1072, 928, 1019, 982, 1004, 995])["p_value"] == pytest.approx(0.05, abs=0.001)


def test_fair_dice_are_rarely_suspected_and_loaded_ones_usually():
    assert share_suspected([1 / 6] * 6) == pytest.approx(0.01, abs=0.005)
    assert share_suspected([0.15] * 5 + [0.25]) > 0.75
