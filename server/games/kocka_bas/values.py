"""The 21 values that two dice can have."""

from collections.abc import Sequence

LADDER = (31, 32, 41, 42, 43, 51, 52, 53, 54, 61, 62, 63, 64, 65, 11, 22, 33, 44, 55, 66, 21)
HIGHEST = LADDER[-1]
RANK = {value: rank for rank, value in enumerate(LADDER)}


def value_of(faces: Sequence[int]) -> int:
    """The higher die as tens, the lower as units."""
    return 10 * max(faces) + min(faces)


def is_bas(value: int) -> bool:
    return value % 11 == 0


def claims_over(value: int | None) -> tuple[int, ...]:
    """What may be claimed after `value`: anything stronger, and 21 over 21."""
    if value is None:
        return LADDER
    return LADDER[RANK[value] + 1 :] or (HIGHEST,)


def chance_to_beat(value: int | None) -> float:
    """How likely a fresh throw is to be a legal claim after `value`."""
    return sum(1 if is_bas(claim) else 2 for claim in claims_over(value)) / 36
