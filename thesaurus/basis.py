"""The canonical basis of a context's implications, with all premises of one size in each array operation.

Close-by-One gives a complete set of implications. Each pseudo-intent is one of their premises, saturated with
the implications of smaller pseudo-intents, so those are found first.

Guigues and Duquenne, Familles minimales d'implications informatives, 1986.
Kriegel and Borchmann, NextClosures: parallel computation of the canonical base, 2015.
"""

import numpy as np

from thesaurus import close_by_one
from thesaurus.bitsets import Positions, Table, Words, pack, unpack
from thesaurus.errors import TAKE_A_PART, TooLarge
from thesaurus.intersections import Intersections

WORDS_AT_ONCE = 1 << 16
# The premises that are tried, times the attributes.
MAX_PREMISE_CELLS = 100_000_000


def canonical_basis(table: Table, *, supported: bool, limit: int) -> tuple[Table, Table, list[int]]:
    """At most `limit` pseudo-intents, the smallest first, with their closures and supports.

    `supported` keeps those that some object has.

    >>> premises, closures, supports = canonical_basis(np.array([[True, False]]), supported=True, limit=9)
    >>> premises.tolist(), closures.tolist(), supports
    ([[False, False]], [[True, False]], [1])
    """
    waiting, close, width = _premises(table), _Closure(table), table.shape[1]
    found, rules = waiting[:0], None
    while len(waiting):
        sizes = np.bitwise_count(waiting).sum(axis=1)
        smallest = sizes == sizes.min()
        sets = waiting[smallest]
        closures, supports = close(sets)
        sets = sets[(closures != sets).any(axis=1) & (supports >= supported)]
        grown = rules.apply(sets) if rules else sets
        is_saturated = (grown == sets).all(axis=1)
        waiting = np.concatenate([waiting[~smallest], grown[~is_saturated]])
        if is_saturated.any():
            found = np.concatenate([found, np.unique(sets[is_saturated], axis=0)])
            if len(found) > limit:
                raise TooLarge(f"The basis has more than {limit:,} implications. {TAKE_A_PART}")
            rules = _Rules(unpack(found, width), unpack(close(found)[0], width))
    closures, supports = close(found)
    return unpack(found, width), unpack(closures, width), supports.tolist()


def _premises(table: Table) -> Words:
    most = MAX_PREMISE_CELLS // max(table.shape[1], 64)
    batches, count = [], table.shape[1]  # Each attribute is one, so a very wide table is refused unread.
    for batch in close_by_one.premises(table):
        batches.append(batch)
        if (count := count + len(batch)) > most:
            raise TooLarge(f"The implications need more than {most:,} steps. {TAKE_A_PART}")
    return np.concatenate(batches)


class _Closure:
    def __init__(self, table: Table) -> None:
        self._all = pack(np.ones((1, table.shape[1]), bool))
        self._rows, self._columns = Intersections(table), Intersections(table.T)
        self._at_once = WORDS_AT_ONCE * 64 // (len(table) + 1) + 1

    def __call__(self, sets: Words) -> tuple[Words, Positions]:
        """Each set's closure, and how many objects have it."""
        closures, supports = self._all.repeat(len(sets), axis=0), np.zeros(len(sets), np.intp)
        for start in range(0, len(sets), self._at_once):
            extents = self._columns.of(sets[start : start + self._at_once])
            held, intents = self._rows.of_sparse(extents)
            closures[start + held] = intents.T
            supports[start : start + len(extents)] = np.bitwise_count(extents).sum(axis=1)
        return closures, supports


class _Rules:
    """Implications, indexed by attribute so that a few operations on words test them all (Wild, 1995)."""

    def __init__(self, premises: Table, conclusions: Table) -> None:
        self._all = pack(np.ones((1, premises.shape[1]), bool))
        self._not_needing = Intersections(~premises.T)
        self._not_concluded = Intersections(~conclusions)
        self._at_once = WORDS_AT_ONCE * 64 // len(premises) + 1

    def apply(self, sets: Words) -> Words:
        """Each set, with the conclusions of the premises that it holds."""
        lacking = sets ^ self._all
        for start in range(0, len(sets), self._at_once):
            some = lacking[start : start + self._at_once]
            growing, left = self._not_concluded.of_sparse(self._not_needing.of(some))
            some[growing] &= left.T
        return lacking ^ self._all
