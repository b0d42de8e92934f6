"""Formal contexts and their concepts.

Ganter and Wille, Formal Concept Analysis: Mathematical Foundations, 1999, chapters 1 and 2.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
lazy import networkx as nx

from thesaurus import close_by_one
from thesaurus.basis import canonical_basis
from thesaurus.bitsets import Table, chosen, intersection, labelled, members, pack, to_integers, to_table
from thesaurus.concepts import Concept, Concepts
from thesaurus.covers import covering_pairs
from thesaurus.errors import TAKE_A_PART, ThesaurusError, TooLarge

MAX_SIDE = 200_000
MAX_CELLS = 25_000_000
MAX_CONCEPTS = 1_000_000
MAX_LATTICE = 100_000
MAX_IMPLICATIONS = 50_000
# The covers try each attribute at each concept, so a large table is allowed fewer concepts.
MAX_COVER_TESTS = 50_000_000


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
        height, width = len(self.objects), len(self.attributes)
        if height * width > MAX_CELLS or max(height, width) > MAX_SIDE:
            raise TooLarge(
                f"The context has {height:,} objects and {width:,} attributes. "
                f"It may have {MAX_SIDE:,} of each, and {MAX_CELLS:,} cells. {TAKE_A_PART}"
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

    def concepts(self, limit: int = MAX_CONCEPTS) -> Concepts:
        """Every pair (A, B) with A′ = B and B′ = A (definition 20). More than `limit` raise `TooLarge`.

        >>> print(*Context.from_mapping({"frog": ["walks", "swims"], "dog": ["walks"]}).concepts())
        Concept(extent=['dog', 'frog'], intent=['walks']) Concept(extent=['frog'], intent=['swims', 'walks'])
        """
        table = self.table().T if self.is_wide else self.table()
        batches, count = [], 0
        for batch in close_by_one.intents(table):
            batches.append(batch)
            if (count := count + len(batch)) > limit:
                raise TooLarge(f"The lattice has more than {limit:,} concepts. {TAKE_A_PART}")
        return Concepts(self, table, np.concatenate(batches))

    def lattice(self, limit: int = MAX_LATTICE) -> nx.DiGraph[Concept]:
        """The concepts, with an edge from each to every superconcept that covers it (definition 21).

        >>> lattice = Context.from_mapping({"frog": ["walks", "swims"], "dog": ["walks"]}).lattice()
        >>> [(sorted(lower.extent), sorted(upper.extent)) for lower, upper in lattice.edges]
        [(['frog'], ['dog', 'frog'])]
        """
        shorter_side = min(len(self.objects), len(self.attributes))
        concepts = list(self.concepts(min(limit, MAX_COVER_TESTS // (shorter_side + 1))))
        extents = [concept.extent_bits for concept in concepts]
        intents = [concept.intent_bits for concept in concepts]
        if self.is_wide:
            pairs = ((lower, upper) for upper, lower in covering_pairs(intents, extents, self.rows))
        else:
            pairs = ((lower, upper) for lower, upper in covering_pairs(extents, intents, self.columns))
        lattice: nx.DiGraph[Concept] = nx.DiGraph()
        lattice.add_nodes_from(concepts)
        lattice.add_edges_from((concepts[lower], concepts[upper]) for lower, upper in pairs)
        return lattice

    def implications(self, *, supported: bool = False, limit: int = MAX_IMPLICATIONS) -> list[Implication]:
        """The Duquenne–Guigues basis: the fewest implications from which all that hold follow (theorem 8).

        `supported` keeps those whose premise some object has. More than `limit` raise `TooLarge`.

        >>> context = Context.from_mapping({"frog": ["walks", "swims"], "dog": ["walks"], "reed": []})
        >>> context.implications()
        [Implication(premise=frozenset({'swims'}), conclusion=frozenset({'walks'}), support=1)]
        """
        premises, closures, supports = canonical_basis(self.table(), supported=supported, limit=limit)
        sides = (map(frozenset, labelled(self.attributes, side)) for side in (premises, closures & ~premises))
        return list(map(Implication, *sides, supports, strict=True))

    @property
    def is_wide(self) -> bool:
        """The algorithms are faster with few attributes, so a wide context is read on its side."""
        return len(self.attributes) > len(self.objects)


@dataclass(frozen=True)
class Implication:
    """Each of the `support` objects that have the premise has the conclusion too."""

    premise: frozenset[str]
    conclusion: frozenset[str]
    support: int


def _positions(labels: Sequence[str], wanted: Iterable[str]) -> Iterator[int]:
    for label in wanted:
        try:
            yield labels.index(label)
        except ValueError:
            raise ThesaurusError(f'The context has no "{label}".') from None
