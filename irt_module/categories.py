"""Marks become ordered categories, which is all that an item model sees."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from irt_module.arrays import Array, Integers, Mask, Names, item_name
from irt_module.errors import CalibrationError

MISSING = -1
ROUNDING = 0.03  # A third of a 0.56-mark question is downloaded as 0.19, which is 0.34 of it.
MOST_WHOLE_CATEGORIES = 12
MOST_FRACTION_CATEGORIES = 6
FEWEST_IN_CATEGORY = 3
_CELLS_AT_ONCE = 1 << 16


@dataclass(frozen=True)
class Scale:
    """An item's categories: the mean mark in each, and the marks at which one gives way to the next."""

    levels: tuple[float, ...]
    cuts: tuple[float, ...]

    def encode(self, marks: Array) -> Integers:
        """A mark that calibration never saw joins the nearest category."""
        return np.where(np.isnan(marks), MISSING, np.searchsorted(self.cuts, marks))


@dataclass(frozen=True)
class Categories:
    codes: Integers  # persons × items
    scales: tuple[Scale, ...]
    counts: Integers  # categories × items

    @property
    def sizes(self) -> Integers:
        return np.asarray((self.counts > 0).sum(axis=0))

    @property
    def responses(self) -> Integers:
        return np.asarray(self.counts.sum(axis=0))

    def of(self, codes: Integers) -> Categories:
        """A part of the responses, in which every category is kept, as if seen at least once."""
        return Categories(codes, self.scales, np.maximum(_count(codes, len(self.counts)), self.counts > 0))


def categorise(marks: Array, names: Names = None) -> Categories:
    """Number each item's marks 0, 1, 2… in order, leaving no category empty.

    A penalty counts as no marks, marks that differ only by rounding are one, and where marks are
    fractions a rare one joins its nearest neighbour.

    >>> found = categorise(np.array([[-0.33], [0], [0.33], [0.3333], [0.34], [1], [np.nan]]))
    >>> found.codes.ravel().tolist()
    [0, 0, 1, 1, 1, 2, -1]
    """
    codes, is_whole = _whole_numbers(marks)
    counts = _count(codes)
    sizes = (counts > 0).sum(axis=0)
    is_ready = is_whole & (codes.max(axis=0) + 1 == sizes)
    scales = [_whole_scale(size) for size in sizes.tolist()]
    if not is_ready.all():
        for item in np.flatnonzero(~is_ready).tolist():
            column = np.array(marks[:, item], dtype=float)
            if np.isinf(column).any():
                row = int(np.isinf(column).argmax()) + 1
                raise CalibrationError(
                    f"Person {row}, {item_name(item, names)}: the mark is infinite. Use a number, or NaN."
                )
            scales[item] = _scale(column[~np.isnan(column)])
            codes[:, item] = scales[item].encode(column)
        counts = _count(codes)
    return Categories(codes, tuple(scales), counts)


def top_marks(marks: Array) -> Array:
    """Each item's full mark: 1 for fractions, and otherwise the highest given."""
    return np.asarray(np.fmax(np.fmax.reduce(marks, axis=0), 1))


def encode(marks: Array, scales: Sequence[Scale]) -> Integers:
    """The categories of new marks on scales that are already known."""
    codes, is_whole = _whole_numbers(marks)
    highest = codes.max(axis=0)
    for item, scale in enumerate(scales):
        size = len(scale.levels)
        if not (is_whole[item] and highest[item] < size and scale == _whole_scale(size)):
            codes[:, item] = scale.encode(marks[:, item])
    return codes


def _whole_numbers(marks: Array) -> tuple[Integers, Mask]:
    """Marks as bytes, and the items whose marks all survive that: the usual case, and a quick one."""
    codes = np.empty(marks.shape, np.int8)
    is_whole = np.ones(marks.shape[1], bool)
    height = max(1, _CELLS_AT_ONCE // marks.shape[1])
    with np.errstate(invalid="ignore", over="ignore"):
        for top in range(0, len(marks), height):
            given, block = marks[top : top + height].astype(np.float32), codes[top : top + height]
            is_missing = np.isnan(given)
            block[:] = given
            survives = (block == given) & (block >= 0) | is_missing
            if not survives.all():
                is_whole &= survives.all(axis=0)
            block |= -is_missing.view(np.int8)
    return codes, is_whole


def _count(codes: Integers, fewest: int = 2) -> Integers:
    size = min(max(int(codes.max()) + 1, fewest), MOST_WHOLE_CATEGORIES)
    counts = np.zeros((size, codes.shape[1]), np.int64)
    height = 1 << 13  # Sums of this many ones fit the narrow type, which is several times quicker.
    for top in range(0, len(codes), height):
        for category in range(size):
            counts[category] += (codes[top : top + height] == category).view(np.uint8).sum(0, dtype=np.uint16)
    return counts


@cache
def _whole_scale(size: int) -> Scale:
    return Scale(tuple(map(float, range(size))), tuple(level + 0.5 for level in range(size - 1)))


def _scale(marks: Array) -> Scale:
    if marks.max() > 0 or marks.min() >= -1:  # Otherwise these are codes, not penalties.
        marks = np.maximum(marks, 0)
    values, counts = np.unique(marks, return_counts=True)
    is_few_whole = len(values) <= MOST_WHOLE_CATEGORIES and bool((values % 1 == 0).all())
    starts = np.arange(len(values)) if is_few_whole else _category_starts(values, counts)
    levels = np.add.reduceat(values * counts, starts) / np.add.reduceat(counts, starts)
    cuts = (values[starts[1:] - 1] + values[starts[1:]]) / 2
    return Scale(tuple(levels.tolist()), tuple(cuts.tolist()))


def _category_starts(values: Array, counts: Integers) -> Integers:
    """Where each category begins among the sorted distinct marks."""
    tolerance = ROUNDING * max(1.0, values[-1] - values[0])
    firsts = [0]
    while (following := int(np.searchsorted(values, values[firsts[-1]] + tolerance, "right"))) < len(values):
        firsts.append(following)
    starts = np.array(firsts)
    while len(starts) > 2:
        sizes = np.add.reduceat(counts, starts)
        levels = np.add.reduceat(values * counts, starts) / sizes
        # Ward's criterion: the merger that loses the least of the marks' variance.
        loss = np.diff(levels) ** 2 * sizes[1:] * sizes[:-1] / (sizes[1:] + sizes[:-1])
        if len(starts) <= MOST_FRACTION_CATEGORIES:
            is_rare = sizes < FEWEST_IN_CATEGORY
            is_rare[[0, -1]] = False
            if not is_rare.any():
                break
            loss[~(is_rare[1:] | is_rare[:-1])] = np.inf
        starts = np.delete(starts, loss.argmin() + 1)
    return starts
