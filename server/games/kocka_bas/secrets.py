"""Which hidden dice were believed and which were shown. No undo takes that back."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import zip_longest

from server.games.moves import Roll

_BLOCK = 4096


@dataclass(frozen=True, slots=True)
class NumberSet:
    """Numbers as bits, in blocks that later sets share: every state of a long game has its own set."""

    blocks: tuple[int, ...] = field(default=(), repr=False)

    def __contains__(self, number: object) -> bool:
        block, bit = divmod(number, _BLOCK) if isinstance(number, int) else (len(self.blocks), 0)
        return block < len(self.blocks) and bool(self.blocks[block] >> bit & 1)

    def __or__(self, other: "NumberSet") -> "NumberSet":
        pairs = zip_longest(self.blocks, other.blocks, fillvalue=0)
        return NumberSet(tuple(own | more if more & ~own else own for own, more in pairs))

    def with_rolls(self, rolls: Iterable[Roll | None]) -> "NumberSet":
        return reduce(NumberSet.with_number, (roll.id for roll in rolls if roll), self)

    def with_number(self, number: int) -> "NumberSet":
        block, bit = divmod(number, _BLOCK)
        return self | NumberSet((0,) * block + (1 << bit,))


@dataclass(frozen=True, slots=True)
class Secrets:
    """Rolls by their `id`, and claims by their `number`."""

    believed: NumberSet = NumberSet()
    shown: NumberSet = NumberSet()
    shown_claims: NumberSet = NumberSet()

    def __or__(self, other: "Secrets") -> "Secrets":
        return Secrets(
            self.believed | other.believed, self.shown | other.shown, self.shown_claims | other.shown_claims
        )

    def after_belief(self, rolls: Iterable[Roll | None]) -> "Secrets":
        return replace(self, believed=self.believed.with_rolls(rolls))

    def after_reveal(self, claim: int, roll: Roll | None) -> "Secrets":
        return Secrets(self.believed, self.shown.with_rolls([roll]), self.shown_claims.with_number(claim))

    def after_recap(self) -> "Secrets":
        return replace(self, shown=self.shown | self.believed)

    def were_shown(self, claim: int, roll: Roll | None) -> bool:
        return claim in self.shown_claims or (roll is not None and roll.id in self.shown)
