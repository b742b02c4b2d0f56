"""Groups pips into every legal layout that they could form. Points are complex numbers."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vision.reader.pips import Pips
from vision.reader.square import Square

# Pips of one face match in size and contrast to within these ratios.
_SIZE_RATIO = 1.45
_CONTRAST_RATIO = 2.6
# A face's diagonal, corner pip to corner pip, in pip radii.
_DIAGONAL = (2.6, 15.0)
# How far a pip may lie from its place, in diagonals.
_SLACK = 0.09
# The sine of the angle between a face's diagonals. Some sixes are a third narrower than they are tall.
_LEAST_CROSSING = 0.7
# The log of the ratio of their lengths, which is 0.44 from 50 degrees.
_MOST_UNEQUAL = 0.55
# The side of a common die, in diagonals; and in the radii of a plain single pip and of a big one.
_SIDE_PER_DIAGONAL = 1.45
_SIDES_PER_RADIUS = (10.5, 4.3)
# In pixels. A smaller face cannot show six separate pips.
_SMALLEST_SIDE = 11
# In radii. A one has no neighbour this close.
_ROOM_FOR_ONE = 3.8
# A spot with less than this share of its strength is no neighbour: it may be a gap between dice.
_WEAK = 0.6
# These bound the work on a spotted cloth. The strongest come first.
_MOST_DIAGONALS = 700
_MOST_LAYOUTS = 1200


class Layout(NamedTuple):
    """A guess at a face: which pips it has, and the square that they suggest."""

    pips: frozenset[int]
    square: Square


class _Guesses(NamedTuple):
    """Layouts of one number of pips, as parallel arrays."""

    pips: NDArray[np.intp]
    centres: NDArray[np.complex64]
    edges: NDArray[np.complex64]

    def where(self, which: NDArray[np.bool_]) -> "_Guesses":
        return _Guesses(self.pips[which], self.centres[which], self.edges[which])

    def plus(self, *places: NDArray[np.bool_]) -> "_Guesses":
        """With one more pip at each place. A place has a row for each layout, of the pips that lie there."""
        pips = np.column_stack([self.pips, *(place.argmax(axis=1) for place in places)])
        return self._replace(pips=pips).where(np.all([place.any(axis=1) for place in places], axis=0))


def find_layouts(pips: Pips) -> list[Layout]:
    """The likeliest layouts. One that leaves out a matching pip in its midst is not among them."""
    if not len(pips):
        return []
    finder = _Finder(pips)
    kinds = [*finder.squares(), *finder.diagonals(), *finder.singles()]
    merit = np.concatenate(
        [pips.strength[kind.pips].min(axis=1) * (4 + kind.pips.shape[1]) for kind in kinds]
    )
    rows = [row for kind in kinds for row in zip(*(column.tolist() for column in kind), strict=True)]
    best = (rows[at] for at in np.argsort(-merit, kind="stable")[:_MOST_LAYOUTS].tolist())
    return [
        Layout(frozenset(members), Square(centre, edge))
        for members, centre, edge in best
        if abs(edge) > _SMALLEST_SIDE
    ]


class _Finder:
    def __init__(self, pips: Pips) -> None:
        self._pips = pips
        self._at = pips.places
        sizes = pips.radii[:, None] / pips.radii
        contrasts = pips.contrast_ratios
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

    def singles(self) -> Iterator[_Guesses]:
        strong = self._pips.strength > _WEAK * self._pips.strength[:, None]
        lone = np.flatnonzero(~(self._rivals & strong & (self._gaps < _ROOM_FOR_ONE)).any(axis=1))
        for side in _SIDES_PER_RADIUS:
            yield _Guesses(
                lone[:, None], self._at[lone], (self._pips.radii[lone] * side).astype(np.complex64)
            )

    def diagonals(self) -> Iterator[_Guesses]:
        """Twos and threes."""
        offsets = np.abs(self._at - self._middles[:, None]) / np.abs(self._spans[:, None])
        central = (offsets < _SLACK) & self._alike[self._first]
        rivals = self._rivals[self._first] & self._rivals[self._second]
        clear = ~(rivals & (offsets >= _SLACK) & (offsets < 0.54)).any(axis=1)
        edges = self._spans * (_SIDE_PER_DIAGONAL * (1 - 1j) / 2**0.5)
        twos = _Guesses(np.column_stack([self._first, self._second]), self._middles, edges)
        return self._with_centres(twos.where(clear), central[clear])

    def squares(self) -> Iterator[_Guesses]:
        """Fours, fives and sixes: two diagonals that cross in their middles."""
        one, other = self._crossing_diagonals()
        corners = np.column_stack(
            [self._first[one], self._first[other], self._second[one], self._second[other]]
        )
        across, down = (
            (self._spans[one] - self._spans[other]) / 4,
            (self._spans[one] + self._spans[other]) / 4,
        )
        centres = (self._middles[one] + self._middles[other]) / 2
        edges = np.asarray((across - down * 1j) * (_SIDE_PER_DIAGONAL * 2**0.5), np.complex64)
        fours = _Guesses(corners, centres, edges)
        # In this frame the corner pips lie at plus and minus one, whatever the perspective.
        offsets, across, down = self._at - centres[:, None], across[:, None], down[:, None]
        places = (offsets.conjugate() * down).imag + 1j * (across.conjugate() * offsets).imag
        places /= (across.conjugate() * down).imag
        alike = self._alike[corners].sum(axis=1) >= 2
        for axis in (1, 1j):
            yield fours.plus(*(alike & (np.abs(places - end) < 0.33) for end in (axis, -axis)))
        central = np.abs(places) < 0.3
        inside = (np.abs(places.real) < 1.2) & (np.abs(places.imag) < 1.2) & ~central
        clear = ~(inside & self._rivals[corners].all(axis=1)).any(axis=1)
        yield from self._with_centres(fours.where(clear), (alike & central)[clear])

    def _crossing_diagonals(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Each pair in the order that turns clockwise in the picture."""
        middles, spans = self._middles[:_MOST_DIAGONALS], self._spans[:_MOST_DIAGONALS]
        near = np.abs(middles[:, None] - middles) < _SLACK * np.abs(spans)
        one, other = np.divmod(np.flatnonzero(near), max(len(middles), 1))
        turn = spans[one] / spans[other]
        square = (one < other) & (np.abs(np.log(np.abs(turn))) < _MOST_UNEQUAL)
        square &= np.abs(turn.imag) > _LEAST_CROSSING * np.abs(turn)
        square &= self._alike[self._first[one], self._first[other]]
        return np.where(turn.imag > 0, other, one)[square], np.where(turn.imag > 0, one, other)[square]

    def _with_centres(self, even: _Guesses, central: NDArray[np.bool_]) -> Iterator[_Guesses]:
        yield even.plus(central)
        rivalled = self._rivals[even.pips, central.argmax(axis=1)[:, None]].any(axis=1)
        yield even.where(~(central.any(axis=1) & rivalled))
