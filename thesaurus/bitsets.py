"""Sets as bits: Python integers for one set, rows of 64-bit words for many at once."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, pairwise

import numpy as np
from numpy.typing import NDArray

Words = NDArray[np.uint64]
Table = NDArray[np.bool_]
Positions = NDArray[np.intp]

# With fewer than one bit in this many set, it is faster to visit the bits than the labels.
SPARSE = 20
DIGITS = bytes.maketrans(b"01", b"\0\1")


def members(bits: int) -> Iterator[int]:
    """The positions of the set bits, lowest first.

    >>> list(members(0b1101))
    [0, 2, 3]
    """
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def intersection(sets: Sequence[int], indices: Iterable[int], size: int) -> int:
    """What the sets at these indices have in common; all `size` elements when there are none.

    >>> bin(intersection([0b011, 0b110], [0, 1], size=3))
    '0b10'
    """
    common = (1 << size) - 1
    for index in indices:
        common &= sets[index]
    return common


def chosen(labels: Sequence[str], bits: int) -> frozenset[str]:
    """The labels at the positions of the set bits.

    >>> chosen(["frog", "dog"], 0b10)
    frozenset({'dog'})
    """
    if bits.bit_count() * SPARSE < len(labels):
        return frozenset(map(labels.__getitem__, members(bits)))
    return frozenset(compress(labels, bin(bits)[:1:-1].encode().translate(DIGITS)))


def labelled(labels: Sequence[str], table: Table) -> list[tuple[str, ...]]:
    """For each row of a Boolean table, the labels of its true columns.

    >>> labelled(["frog", "dog"], np.array([[False, True], [False, False]]))
    [('dog',), ()]
    """
    filled, width = np.flatnonzero(table), max(1, table.shape[1])
    names = tuple(np.array(labels, object).take(filled % width).tolist())
    cuts = filled.searchsorted(np.arange(len(table) + 1) * width).tolist()
    return [names[start:stop] for start, stop in pairwise(cuts)]


def pack(table: Table) -> Words:
    """Each row of a Boolean table as words.

    >>> pack(np.array([[True, False, True]])).tolist()
    [[5]]
    """
    padded = np.zeros((len(table), max(1, -(-table.shape[1] // 64)) * 64), bool)
    padded[:, : table.shape[1]] = table
    return np.packbits(padded, axis=1, bitorder="little").view("<u8")


def unpack(words: Words, size: int) -> Table:
    """The inverse of `pack`, for rows of `size` elements.

    >>> unpack(np.array([[5]], np.uint64), 3).tolist()
    [[True, False, True]]
    """
    octets = np.ascontiguousarray(words).view(np.uint8)
    return np.unpackbits(octets, axis=1, count=size, bitorder="little").view(bool)


def to_integers(words: Words) -> list[int]:
    """Each row of words as one integer.

    >>> to_integers(np.array([[5, 0]], np.uint64))
    [5]
    """
    rows = np.ascontiguousarray(words).view(f"V{words.shape[1] * 8}").ravel().tolist()
    return [int.from_bytes(row, "little") for row in rows]


def to_table(sets: Sequence[int], size: int) -> Table:
    """Integers as the rows of a Boolean table with `size` columns.

    >>> to_table([5], 3).tolist()
    [[True, False, True]]
    """
    width = size // 64 + 1
    octets = b"".join(bits.to_bytes(8 * width, "little") for bits in sets)
    return unpack(np.frombuffer(octets, "<u8").reshape(len(sets), width), size)
