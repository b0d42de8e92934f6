"""Responses as an indicator matrix, which makes both halves of the E-step matrix products."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
lazy from scipy.sparse import csr_array

from irt_module.arrays import Array, Integers
from irt_module.models.base import Group

SPARSE_BELOW = 0.1  # The share of cells filled at which sparse products overtake dense ones.
PERSONS_AT_ONCE = 2048  # Their posteriors stay in the processor's cache.


@dataclass(frozen=True)
class Block:
    persons: slice
    indicators: Any  # persons × columns, dense or sparse


class Design:
    """A column for each category of each item, after a column of ones.

    Where everyone met every item, the lowest category is what the others leave, and gets no column.
    """

    def __init__(self, codes: Integers, groups: Sequence[Group], height: int = PERSONS_AT_ONCE) -> None:
        self.groups = groups
        filled = np.count_nonzero(codes >= 0) / codes.size
        self._first = int(filled == 1)
        widths = [(group.categories - self._first) * len(group.items) for group in groups]
        edges = np.cumsum([1, *widths]).tolist()
        self._columns = [slice(start, stop) for start, stop in pairwise(edges)]
        self.width: int = edges[-1]
        is_sparse = filled < SPARSE_BELOW and codes.size > 100_000 and bool(groups)
        build = self._sparse if is_sparse else self._dense
        self.blocks = [
            Block(slice(top, top + height), build(codes[top : top + height]))
            for top in range(0, len(codes), height)
        ]

    def table(self, values: Sequence[Array], constant: Array) -> Array:
        """A table whose product with the indicators adds up `constant` and each response's value.

        Each group's values are categories × items × anything.
        """
        table = np.empty((self.width, len(constant)))
        for columns, value in zip(self._columns, values, strict=True):
            if self._first:
                constant = constant + value[0].sum(axis=0)
                value = value[1:] - value[0]
            table[columns] = value.reshape(-1, len(constant))
        table[0] = constant
        return table

    def unstack(self, totals: Array) -> list[Array]:
        """Sums over the persons of each column, as categories × items × anything for each group."""
        unstacked = []
        for group, columns in zip(self.groups, self._columns, strict=True):
            sums = totals[columns].reshape(-1, len(group.items), totals.shape[1])
            if self._first:
                sums = np.concatenate([(totals[0] - sums.sum(axis=0))[None], sums])
            unstacked.append(sums)
        return unstacked

    def _dense(self, codes: Integers) -> Array:
        indicators = np.empty((len(codes), self.width), np.float32)
        indicators[:, 0] = 1
        for group, columns in zip(self.groups, self._columns, strict=True):
            size = len(group.items)
            own = codes if size == codes.shape[1] else codes.take(group.items, axis=1)
            for category, left in enumerate(range(columns.start, columns.stop, size), self._first):
                indicators[:, left : left + size] = own == category
        return indicators

    def _sparse(self, codes: Integers) -> Any:
        left, stride = np.zeros((2, codes.shape[1] + 1), np.int32)
        for group, columns in zip(self.groups, self._columns, strict=True):
            left[group.items] = columns.start + np.arange(len(group.items))
            stride[group.items] = len(group.items)
        padded = np.hstack([codes, np.zeros((len(codes), 1), np.int8)])
        is_used = stride > 0
        is_used[-1] = True
        cells = np.flatnonzero((padded >= 0) & is_used).astype(np.int32)
        items = cells % padded.shape[1]
        rows = np.searchsorted(cells, np.arange(len(codes) + 1) * padded.shape[1]).astype(np.int32)
        indices = left.take(items) + stride.take(items) * padded.take(cells)
        return csr_array((np.ones(len(cells), np.float32), indices, rows), shape=(len(codes), self.width))
