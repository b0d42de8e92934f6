"""Every intent of a cross table, by Close-by-One, with a whole level of the search tree per array operation.

A node adds one attribute to its parent's intent, and is canonical if its closure adds no earlier
attribute; every intent is then reached exactly once. A node's candidates are its later siblings, less those
whose closures show that they must fail, as in FCbO.

Kuznetsov, A fast algorithm for computing all intersections of objects in a finite semi-lattice, 1993.
Outrata and Vychodil, Fast algorithm for computing fixpoints of Galois connections, 2012.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from thesaurus.bitsets import Positions, Table, Words, pack
from thesaurus.errors import TAKE_A_PART, TooLarge
from thesaurus.intersections import Intersections

WORDS_AT_ONCE = 1 << 18
# Words that the closures may look up. This stops a large, dense table long before its concepts are counted.
MAX_LOOK_UPS = 1_000_000_000


class Nodes(NamedTuple):
    """Nodes of one level. Siblings stand together, in the order of their attributes.

    A node's extent is a row of words. Its sets of attributes are columns, which are faster to test.
    ``tried`` holds each set that was closed for this level, even one that no object has.
    """

    parent: Positions
    earlier: Words
    attribute: Words
    extent: Words
    intent: Words
    canonical: Positions
    tried: Words


def intents(table: Table) -> Iterator[Words]:
    """The intents of all concepts, in batches of rows, the top concept's first.

    >>> [batch.tolist() for batch in intents(np.array([[True, False], [True, True]]))]
    [[[1]], [[3]]]
    """
    shared: Table = np.logical_and.reduce(table)
    yield pack(shared[None])
    for nodes in _search(table):
        if len(nodes.canonical):
            yield nodes.intent.take(nodes.canonical, axis=1).T
    if not table.all(axis=1).any() and not shared.all():
        yield pack(np.ones_like(shared)[None])


def premises(table: Table) -> Iterator[Words]:
    """The sets that the search closes, in batches of rows.

    The implications from these sets to their closures are complete, since they are all that the search needs
    to know to tell the intents from other sets.

    >>> [batch.tolist() for batch in premises(np.array([[True, False], [True, True]]))]
    [[[0]], [[3]], []]
    """
    yield pack(np.zeros((1, table.shape[1]), bool))
    for nodes in _search(table):
        yield nodes.tried.T


def _search(table: Table) -> Iterator[Nodes]:
    shared: Table = np.logical_and.reduce(table)
    top = pack(shared[None]).T
    # With rare attributes first, extents shrink early and few candidates fail.
    order = np.argsort(np.count_nonzero(table, axis=0), kind="stable")
    order = order[~shared[order]]
    # Sorted, like objects stand together, and an extent fills few bytes.
    table = table[np.lexsort(pack(table[:, order[::-1]]).T)]
    rows = Intersections(table)
    attribute = pack(order[:, None] == np.arange(table.shape[1])).T
    earlier = np.bitwise_or.accumulate(attribute, axis=1) ^ attribute
    root = np.zeros(len(order), np.intp)
    pending = [iter([_close(root, top, earlier, attribute, pack(table.T[order]), top | attribute, rows)])]
    look_ups = 0
    while pending:
        if (nodes := next(pending[-1], None)) is None:
            pending.pop()
            continue
        look_ups += len(nodes.intent) * 8 * int(np.count_nonzero(nodes.extent))
        look_ups += nodes.extent.shape[1] * nodes.tried.shape[1]
        if look_ups > MAX_LOOK_UPS:
            raise TooLarge(f"The context is too large and too dense to search. {TAKE_A_PART}")
        yield nodes
        if len(nodes.canonical):
            pending.append(_children(nodes, rows))


def _children(nodes: Nodes, rows: Intersections) -> Iterator[Nodes]:
    later = nodes.parent.searchsorted(nodes.parent[nodes.canonical], "right") - nodes.canonical - 1
    ends = later.cumsum()
    pairs_at_once = WORDS_AT_ONCE // (nodes.extent.shape[1] + len(nodes.intent)) + 1
    cuts = [0, *ends.searchsorted(range(pairs_at_once, ends[-1], pairs_at_once)), len(later)]
    for start, stop in pairwise(cuts):
        parents, counts = nodes.canonical[start:stop], later[start:stop]
        parent = parents.repeat(counts)
        sibling = np.arange(len(parent)) + (parents + 1 + counts - counts.cumsum()).repeat(counts)
        intent, siblings_intent = nodes.intent.take(parent, axis=1), nodes.intent.take(sibling, axis=1)
        doomed = siblings_intent & nodes.earlier.take(parent, axis=1) & ~intent
        hopeful = np.flatnonzero(~(doomed | nodes.attribute.take(sibling, axis=1) & intent).any(axis=0))
        parent, sibling = parent[hopeful], sibling[hopeful]
        yield _close(
            parent,
            nodes.intent,
            nodes.earlier.take(sibling, axis=1),
            nodes.attribute.take(sibling, axis=1),
            nodes.extent.take(parent, axis=0) & nodes.extent.take(sibling, axis=0),
            (intent | siblings_intent).take(hopeful, axis=1),
            rows,
        )


def _close(
    parent: Positions,
    parent_intents: Words,
    earlier: Words,
    attribute: Words,
    extent: Words,
    tried: Words,
    rows: Intersections,
) -> Nodes:
    """Finds each candidate's intent, and drops those whose extent is empty."""
    kept, intent = rows.of_sparse(extent)
    parent, earlier = parent[kept], earlier.take(kept, axis=1)
    canonical = np.flatnonzero(~((intent ^ parent_intents.take(parent, axis=1)) & earlier).any(axis=0))
    attribute, extent = attribute.take(kept, axis=1), extent.take(kept, axis=0)
    return Nodes(parent, earlier, attribute, extent, intent, canonical, tried)
