"""Groups pips into every legal layout that they could form. Points are complex numbers."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vision.reader.pips import Pips

# Pips of one face match in size and contrast to within these ratios.
_SIZE_RATIO = 1.45
_CONTRAST_RATIO = 2.6
# A face's diagonal, corner pip to corner pip, in pip radii.
_DIAGONAL = (2.6, 15.0)
# How far a pip may lie from its place, in diagonals.
_SLACK = 0.09
# The side of a common die, in diagonals and in the radii of its single pip.
_SIDE_PER_DIAGONAL = 1.38
_SIDE_PER_RADIUS = 8.5
_MOST_LAYOUTS = 160


@dataclass(frozen=True)
class Layout:
    """A guess at a face: its pips, its centre, and its two edges as vectors."""

    pips: frozenset[int]
    centre: complex
    across: complex
    down: complex

    @property
    def side(self) -> float:
        return float(abs((self.across.conjugate() * self.down).imag) ** 0.5)

    def local(self, points: NDArray[np.complex128] | complex) -> NDArray[np.complex128]:
        """Points in the face's own frame, where its edges lie at plus and minus a half."""
        offset = np.asarray(points) - self.centre
        area = (self.across.conjugate() * self.down).imag
        x, y = (offset.conjugate() * self.down).imag, (self.across.conjugate() * offset).imag
        return np.asarray((x + 1j * y) / area)


def find_layouts(pips: Pips) -> list[Layout]:
    """The likeliest layouts. One that leaves out a matching pip in its midst is not among them."""
    finder = _Finder(pips)
    strength = pips.strength.tolist()
    layouts = [*finder.squares(), *finder.diagonals(), *finder.singles()]
    layouts.sort(key=lambda layout: -min(strength[pip] for pip in layout.pips) * (4 + len(layout.pips)))
    return layouts[:_MOST_LAYOUTS]


class _Finder:
    def __init__(self, pips: Pips) -> None:
        self._pips = pips
        self._at = pips.centres[:, 0].astype(np.complex128) + 1j * pips.centres[:, 1]
        sizes = pips.radii[:, None] / pips.radii
        contrasts = pips.contrasts[:, None] / pips.contrasts
        same_size = (sizes < _SIZE_RATIO) & (sizes > 1 / _SIZE_RATIO)
        self._alike = same_size & (contrasts < _CONTRAST_RATIO) & (contrasts > 1 / _CONTRAST_RATIO)
        # Row i holds the pips that a face with pip i cannot ignore. The far side of a clear die is fainter.
        self._rivals = same_size & (contrasts > 0) & (contrasts < 1.25) & (pips.roundness > 0.75)
        np.fill_diagonal(self._rivals, False)
        self._gaps = np.abs(self._at[:, None] - self._at) / ((pips.radii[:, None] + pips.radii) / 2)
        self._first, self._second = np.nonzero(
            np.triu(self._alike & (self._gaps > _DIAGONAL[0]) & (self._gaps < _DIAGONAL[1]))
        )
        self._middles = (self._at[self._first] + self._at[self._second]) / 2
        self._spans = self._at[self._second] - self._at[self._first]

    def singles(self) -> Iterator[Layout]:
        crowded = (self._rivals & (self._gaps < 3.8)).any(axis=1)
        for pip in np.flatnonzero(~crowded).tolist():
            side = complex(self._pips.radii[pip] * _SIDE_PER_RADIUS)
            yield Layout(frozenset({pip}), complex(self._at[pip]), side, side * 1j)

    def diagonals(self) -> Iterator[Layout]:
        """Twos and threes."""
        offsets = np.abs(self._at - self._middles[:, None]) / np.abs(self._spans[:, None])
        central = (offsets < _SLACK) & self._alike[self._first]
        rivals = self._rivals[self._first] & self._rivals[self._second]
        clear = ~(rivals & (offsets >= _SLACK) & (offsets < 0.54)).any(axis=1)
        for pair in np.flatnonzero(clear).tolist():
            ends = frozenset({int(self._first[pair]), int(self._second[pair])})
            across = complex(self._spans[pair]) * _SIDE_PER_DIAGONAL * (1 - 1j) / 2**0.5
            middle = complex(self._middles[pair])
            yield from self._with_centre(Layout(ends, middle, across, across * 1j), central[pair])

    def squares(self) -> Iterator[Layout]:
        """Fours, fives and sixes: two diagonals that cross in their middles."""
        for one, other in self._crossing_diagonals():
            if (self._spans[one].conjugate() * self._spans[other]).imag < 0:
                one, other = other, one
            corners = [self._first[one], self._first[other], self._second[one], self._second[other]]
            scale = _SIDE_PER_DIAGONAL / 2**0.5
            four = Layout(
                frozenset(map(int, corners)),
                complex(self._middles[one] + self._middles[other]) / 2,
                complex(self._spans[one] - self._spans[other]) * scale,
                complex(self._spans[one] + self._spans[other]) * scale,
            )
            yield from self._filled(four, self._alike[corners].sum(axis=0) >= 2)

    def _crossing_diagonals(self) -> Iterator[tuple[int, int]]:
        # The pairs come strongest first; the cut bounds the work on a spotted cloth.
        middles, spans = self._middles[:700], self._spans[:700]
        one, other = np.nonzero(np.triu(np.abs(middles[:, None] - middles) < _SLACK * np.abs(spans), 1))
        turn = spans[one] / spans[other]
        square = (np.abs(np.log(np.abs(turn))) < 0.4) & (np.abs(turn.imag) > 0.85 * np.abs(turn))
        square &= self._alike[self._first[one], self._first[other]]
        return zip(one[square].tolist(), other[square].tolist(), strict=True)

    def _filled(self, four: Layout, alike: NDArray[np.bool_]) -> Iterator[Layout]:
        # Corner pips lie at plus and minus one here.
        places = four.local(self._at) * _SIDE_PER_DIAGONAL * 2**1.5
        for axis in (1, 1j):
            sides = [np.flatnonzero(alike & (np.abs(places - end) < 0.33)) for end in (axis, -axis)]
            if all(map(len, sides)):
                six = four.pips | {int(side[0]) for side in sides}
                yield Layout(six, four.centre, four.across, four.down)
        inside = (np.abs(places.real) < 1.2) & (np.abs(places.imag) < 1.2) & (np.abs(places) >= 0.3)
        if not (inside & self._rivals[list(four.pips)].all(axis=0)).any():
            yield from self._with_centre(four, alike & (np.abs(places) < 0.3))

    def _with_centre(self, even: Layout, central: NDArray[np.bool_]) -> Iterator[Layout]:
        centre = np.flatnonzero(central)[:1].tolist()
        if centre:
            yield Layout(even.pips | set(centre), even.centre, even.across, even.down)
        if not centre or not self._rivals[list(even.pips), centre[0]].any():
            yield even
