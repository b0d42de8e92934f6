"""Formal contexts and their concepts.

Ganter and Wille, Formal Concept Analysis: Mathematical Foundations, 1999, chapters 1 and 2.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat
from typing import overload

import numpy as np
lazy import networkx as nx

from thesaurus import close_by_one
from thesaurus.basis import canonical_basis
from thesaurus.bitsets import (
    Table,
    Words,
    chosen,
    intersection,
    intersections_by_byte,
    members,
    pack,
    to_integers,
    to_table,
)
from thesaurus.covers import covering_pairs
from thesaurus.errors import ThesaurusError, TooLarge

MAX_CELLS = 25_000_000
MAX_CONCEPTS = 1_000_000
MAX_LATTICE = 100_000
# Covers and the basis try each attribute at each step, so a wide context is allowed fewer steps.
MAX_WORK = 50_000_000
READ_AT_ONCE = 2048
ADVICE = "Take a part of it, such as the neighbourhood of one fact or word."


@dataclass(frozen=True)
class Context:
    """Objects, attributes, and which object has which: bit m of `rows[g]` says that g has m.

    >>> animals = Context.from_mapping({"frog": ["swims", "walks"], "dog": ["walks"], "bream": ["swims"]})
    >>> sorted(animals.extent(["swims"]))
    ['bream', 'frog']
    """

    objects: tuple[str, ...]
    attributes: tuple[str, ...]
    rows: tuple[int, ...] = field(repr=False)

    def __post_init__(self) -> None:
        for kind, labels in (("objects", self.objects), ("attributes", self.attributes)):
            if len(set(labels)) < len(labels):
                raise ThesaurusError(f'Two {kind} are named "{Counter(labels).most_common(1)[0][0]}".')
        if len(self.rows) != len(self.objects) or any(row >> len(self.attributes) for row in self.rows):
            raise ThesaurusError("A context needs one row per object, with one bit per attribute.")

    @classmethod
    def from_mapping(cls, attributes_of: Mapping[str, Iterable[str]]) -> Context:
        """The context in which each key has the attributes listed for it, in the order first seen.

        >>> Context.from_mapping({"frog": ["walks", "swims"], "dog": ["walks"]})
        Context(objects=('frog', 'dog'), attributes=('walks', 'swims'))
        """
        positions: dict[str, int] = {}
        rows = []
        for attributes in attributes_of.values():
            row = 0
            for attribute in sorted(attributes) if isinstance(attributes, Set) else attributes:
                row |= 1 << positions.setdefault(attribute, len(positions))
            rows.append(row)
        return cls(tuple(attributes_of), tuple(positions), tuple(rows))

    @cached_property
    def columns(self) -> tuple[int, ...]:
        """For each attribute, its objects as bits."""
        return tuple(to_integers(pack(self.table().T)))

    def table(self) -> Table:
        """The cross table, with a row per object.

        >>> Context.from_mapping({"frog": ["walks", "swims"], "dog": ["walks"]}).table().tolist()
        [[True, True], [True, False]]
        """
        if len(self.objects) * len(self.attributes) > MAX_CELLS:
            raise TooLarge(
                f"The context has {len(self.objects):,} objects and {len(self.attributes):,} attributes, "
                f"more than {MAX_CELLS:,} cells. {ADVICE}"
            )
        return to_table(self.rows, len(self.attributes))

    def intent(self, objects: Iterable[str]) -> frozenset[str]:
        """A′: the attributes that all these objects have (definition 19).

        >>> Context.from_mapping({"frog": ["walks", "swims"], "dog": ["walks"]}).intent(["frog", "dog"])
        frozenset({'walks'})
        """
        bits = intersection(self.rows, _positions(self.objects, objects), len(self.attributes))
        return chosen(self.attributes, bits)

    def extent(self, attributes: Iterable[str]) -> frozenset[str]:
        """B′: the objects that have all these attributes (definition 19).

        >>> Context.from_mapping({"frog": ["walks", "swims"], "dog": ["walks"]}).extent(["swims"])
        frozenset({'frog'})
        """
        bits = intersection(self.columns, _positions(self.attributes, attributes), len(self.objects))
        return chosen(self.objects, bits)

    def concept(self, objects: Iterable[str]) -> Concept:
        """(A″, A′): the least concept that holds these objects.

        >>> Context.from_mapping({"frog": ["walks", "swims"], "dog": ["walks"]}).concept(["dog"])
        Concept(extent=['dog', 'frog'], intent=['walks'])
        """
        intent = intersection(self.rows, _positions(self.objects, objects), len(self.attributes))
        return Concept(self, intersection(self.columns, members(intent), len(self.objects)), intent)

    def object_concept(self, name: str) -> Concept:
        """γg: the least concept that holds this object.

        >>> Context.from_mapping({"frog": ["walks", "swims"], "dog": ["walks"]}).object_concept("frog")
        Concept(extent=['frog'], intent=['swims', 'walks'])
        """
        return self.concept([name])

    def concepts(self, limit: int = MAX_CONCEPTS) -> Sequence[Concept]:
        """Every pair (A, B) with A′ = B and B′ = A (definition 20). More than `limit` raise `TooLarge`.

        >>> print(*Context.from_mapping({"frog": ["walks", "swims"], "dog": ["walks"]}).concepts())
        Concept(extent=['dog', 'frog'], intent=['walks']) Concept(extent=['frog'], intent=['swims', 'walks'])
        """
        batches, count = [], 0
        for batch in close_by_one.intents(self._tall_table()):
            batches.append(batch)
            if (count := count + len(batch)) > limit:
                raise TooLarge(f"The lattice has more than {limit:,} concepts. {ADVICE}")
        return _Concepts(self, np.concatenate(batches))

    def lattice(self, limit: int = MAX_LATTICE) -> nx.DiGraph[Concept]:
        """The concepts, with an edge from each to every superconcept that covers it (definition 21).

        >>> lattice = Context.from_mapping({"frog": ["walks", "swims"], "dog": ["walks"]}).lattice()
        >>> [(sorted(lower.extent), sorted(upper.extent)) for lower, upper in lattice.edges]
        [(['frog'], ['dog', 'frog'])]
        """
        concepts = list(self._within_reach(limit))
        extents = [concept.extent_bits for concept in concepts]
        intents = [concept.intent_bits for concept in concepts]
        if self._is_wide:
            pairs = ((lower, upper) for upper, lower in covering_pairs(intents, extents, self.rows))
        else:
            pairs = ((lower, upper) for lower, upper in covering_pairs(extents, intents, self.columns))
        lattice: nx.DiGraph[Concept] = nx.DiGraph()
        lattice.add_nodes_from(concepts)
        lattice.add_edges_from((concepts[lower], concepts[upper]) for lower, upper in pairs)
        return lattice

    def implications(self, *, supported: bool = False, limit: int = MAX_LATTICE) -> list[Implication]:
        """The Duquenne–Guigues basis: the fewest implications from which all that hold follow (theorem 8).

        `supported` keeps those whose premise some object has. More than `limit` concepts raise `TooLarge`.

        >>> context = Context.from_mapping({"frog": ["walks", "swims"], "dog": ["walks"], "reed": []})
        >>> context.implications()
        [Implication(premise=frozenset({'swims'}), conclusion=frozenset({'walks'}), support=1)]
        """
        self._within_reach(limit)  # The search passes through every concept, and this refuses far sooner.
        steps = MAX_WORK // (len(self.attributes) + 1)
        return [
            Implication(
                chosen(self.attributes, premise),
                chosen(self.attributes, closure ^ premise),
                extent.bit_count(),
            )
            for premise, closure, extent in canonical_basis(
                self.rows, self.columns, supported=supported, limit=steps
            )
        ]

    @property
    def _is_wide(self) -> bool:
        """The algorithms are faster with few attributes, so a wide context is read on its side."""
        return len(self.attributes) > len(self.objects)

    def _tall_table(self) -> Table:
        return self.table().T if self._is_wide else self.table()

    def _within_reach(self, limit: int) -> Sequence[Concept]:
        return self.concepts(min(limit, MAX_WORK // (min(len(self.objects), len(self.attributes)) + 1)))


@dataclass(frozen=True, slots=True)
class Concept:
    """Some objects (the extent) and all that they share (the intent), which no other object has in full.

    >>> extent, intent = Context.from_mapping({"dog": ["walks"]}).concept(["dog"])
    >>> extent, intent
    (frozenset({'dog'}), frozenset({'walks'}))
    """

    context: Context = field(hash=False)
    extent_bits: int = field(hash=False)
    intent_bits: int

    @property
    def extent(self) -> frozenset[str]:
        return chosen(self.context.objects, self.extent_bits)

    @property
    def intent(self) -> frozenset[str]:
        return chosen(self.context.attributes, self.intent_bits)

    def __iter__(self) -> Iterator[frozenset[str]]:
        return iter((self.extent, self.intent))

    def __repr__(self) -> str:
        return f"Concept(extent={sorted(self.extent)}, intent={sorted(self.intent)})"


@dataclass(frozen=True)
class Implication:
    """Each of the `support` objects that have the premise has the conclusion too."""

    premise: frozenset[str]
    conclusion: frozenset[str]
    support: int


class _Concepts(Sequence[Concept]):
    """Concepts kept as their shorter side, a few words each; the other side is derived when they are read."""

    def __init__(self, context: Context, words: Words) -> None:
        self._context, self._words = context, words

    def __len__(self) -> int:
        return len(self._words)

    def __iter__(self) -> Iterator[Concept]:
        for start in range(0, len(self), READ_AT_ONCE):
            yield from self[start : start + READ_AT_ONCE]

    @overload
    def __getitem__(self, index: int) -> Concept: ...
    @overload
    def __getitem__(self, index: slice) -> list[Concept]: ...
    def __getitem__(self, index: int | slice) -> Concept | list[Concept]:
        words = np.ascontiguousarray(self._words[index if isinstance(index, slice) else [index]])
        everything, by_byte = self._derivation
        derived = everything.repeat(len(words), axis=0)
        for table, octets in zip(by_byte, words.view(np.uint8).T, strict=False):
            derived &= table[octets]
        sides = to_integers(derived), to_integers(words)
        concepts = list(
            map(Concept, repeat(self._context), *(sides[::-1] if self._context._is_wide else sides))
        )
        return concepts if isinstance(index, slice) else concepts[0]

    @cached_property
    def _derivation(self) -> tuple[Words, Words]:
        """The whole of the longer side, and what each byte of the shorter side leaves of it."""
        table = self._context._tall_table()
        by_byte = intersections_by_byte(pack(table.T)).T
        return pack(np.ones((1, len(table)), bool)), np.ascontiguousarray(by_byte).reshape(
            -1, 256, by_byte.shape[1]
        )


def _positions(labels: Sequence[str], wanted: Iterable[str]) -> Iterator[int]:
    for label in wanted:
        try:
            yield labels.index(label)
        except ValueError:
            raise ThesaurusError(f'The context has no "{label}".') from None
