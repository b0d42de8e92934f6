"""Many intersections at once, from a table of what each choice among eight sets has in common.

Arlazarov, Dinic, Kronrod and Faradzev, On economical construction of the transitive closure, 1970.
"""

from functools import cached_property

import numpy as np

from thesaurus.bitsets import Positions, Table, Words, pack


class Intersections:
    """The rows of a table as sets. A choice is a row of words, with a bit for each set.

    >>> sets = Intersections(np.array([[True, True, False], [False, True, True]]))
    >>> choices = np.array([[0b11], [0b00]], np.uint64)
    >>> sets.of(choices).tolist()
    [[2], [7]]
    >>> [found.tolist() for found in sets.of_sparse(choices)]
    [[0], [[2]]]
    """

    def __init__(self, table: Table) -> None:
        self._everything = pack(np.ones((1, table.shape[1]), bool))
        self._sets = pack(table)

    def of(self, choices: Words) -> Words:
        """For each choice, a row of what its sets share."""
        shared = self._everything.repeat(len(choices), axis=0)
        octets = np.ascontiguousarray(choices).view(np.uint8)
        for by_byte, chosen in zip(self._by_group, octets.T, strict=False):
            shared &= by_byte.take(chosen, axis=0)
        return shared

    def of_sparse(self, choices: Words) -> tuple[Positions, Words]:
        """Which choices are not empty, and a column for each. Faster when most of their bytes are zero."""
        width = choices.shape[1] * 8
        octets = choices.view(np.uint8).ravel()
        filled = np.flatnonzero(octets != 0)
        choice = filled // width
        first = np.ones(len(choice), bool)
        np.not_equal(choice[1:], choice[:-1], out=first[1:])
        starts = np.flatnonzero(first)
        entries = (filled - choice * width) * 256 + octets[filled]
        shared = [np.bitwise_and.reduceat(word.take(entries), starts) for word in self._by_word]
        return choice[starts], np.array(shared)

    @cached_property
    def _by_group(self) -> Words:
        return np.ascontiguousarray(self._tabulate().transpose(1, 0, 2))

    @cached_property
    def _by_word(self) -> Words:
        return np.ascontiguousarray(self._tabulate().T).reshape(self._sets.shape[1], -1)

    def _tabulate(self) -> Words:
        """For each value of a byte and each group of eight sets, the words of what the chosen ones share."""
        count, width = self._sets.shape
        groups = np.zeros((count // 8 + 1, 8, width), np.uint64)
        groups.reshape(-1, width)[:count] = self._sets
        shared = np.empty((256, len(groups), width), np.uint64)
        shared[0] = self._everything
        for bit in range(8):
            np.bitwise_and(shared[: 1 << bit], groups[:, bit], out=shared[1 << bit : 2 << bit])
        return shared
