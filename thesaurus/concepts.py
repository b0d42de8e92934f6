"""A concept, and a compact sequence of all the concepts of a context."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat
from typing import overload

from thesaurus.bitsets import Table, Words, chosen, labelled, to_integers, unpack
from thesaurus.intersections import Intersections
lazy from thesaurus.context import Context

CELLS_AT_ONCE = 1 << 18


@dataclass(frozen=True, slots=True)
class Concept:
    """Some objects (the extent) and all that they share (the intent), which no other object has in full.

    >>> from thesaurus import Context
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


class Concepts(Sequence[Concept]):
    """Concepts kept as their shorter side, a few words each; the other side is derived when they are read.

    `table` is the context's, on its side if it is wide, and `words` are that table's intents.
    """

    def __init__(self, context: Context, table: Table, words: Words) -> None:
        self._context, self._table, self._words = context, table, words

    def __len__(self) -> int:
        return len(self._words)

    def __iter__(self) -> Iterator[Concept]:
        for batch in self._batches():
            yield from self[batch]

    @overload
    def __getitem__(self, index: int) -> Concept: ...
    @overload
    def __getitem__(self, index: slice) -> list[Concept]: ...
    def __getitem__(self, index: int | slice) -> Concept | list[Concept]:
        sides = self._sides(self._words[index if isinstance(index, slice) else [index]])
        concepts = list(map(Concept, repeat(self._context), *map(to_integers, sides)))
        return concepts if isinstance(index, slice) else concepts[0]

    def labels(self) -> Iterator[tuple[tuple[str, ...], tuple[str, ...]]]:
        """Each extent and intent as labels in the context's order, several times faster than one by one.

        >>> from thesaurus import Context
        >>> list(Context.from_mapping({"frog": ["walks", "swims"], "dog": ["walks"]}).concepts().labels())
        [(('frog', 'dog'), ('walks',)), (('frog',), ('walks', 'swims'))]
        """
        objects, attributes = self._context.objects, self._context.attributes
        for batch in self._batches():
            extents, intents = self._sides(self._words[batch])
            yield from zip(
                labelled(objects, unpack(extents, len(objects))),
                labelled(attributes, unpack(intents, len(attributes))),
                strict=True,
            )

    def _batches(self) -> Iterator[slice]:
        step = CELLS_AT_ONCE // (len(self._table) + 1) + 64
        return (slice(start, start + step) for start in range(0, len(self), step))

    def _sides(self, words: Words) -> tuple[Words, Words]:
        derived = self._columns.of(words)
        return (words, derived) if self._context.is_wide else (derived, words)

    @cached_property
    def _columns(self) -> Intersections:
        return Intersections(self._table.T)
