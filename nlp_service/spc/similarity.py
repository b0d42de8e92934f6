"""Formula 6: how alike two objects are that match by condition 2, 3 or 4."""

from collections.abc import Set
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from math import log2

import networkx as nx

from thesaurus.context import Context


@dataclass(frozen=True)
class Overlap:
    """The three sizes in formula 6 and Table 3: |B^C|, |B1 - B^C| and |B2 - B^C|."""

    common: int = 0
    key_only: int = 0
    answer_only: int = 0

    @classmethod
    def of(cls, common: Set[str], in_key: Set[str], in_answer: Set[str]) -> Overlap:
        return cls(len(common), len(in_key - common), len(in_answer - common))


def similarity(overlap: Overlap, steps: int) -> float:
    """Formula 6, for two words that are ``steps`` substitutions apart.

    Two bare terms have no heads, so nothing tells them apart and their share is 1.

    >>> similarity(Overlap(common=6, key_only=3, answer_only=3), steps=1)
    0.5
    >>> round(similarity(Overlap(common=3), steps=2), 3)
    0.737
    """
    d_c, path_c = lattice_depths(steps)
    total = overlap.key_only + overlap.answer_only + overlap.common
    return -log2(1 - d_c / path_c) * (overlap.common / total if total else 1)


@cache
def lattice_depths(steps: int) -> tuple[int, int]:
    """D_c and path_C in the paper's hypothetical lattice Re^XE of the two words and those between them.

    Each run of neighbouring words shares an attribute; the whole run shares B^C, and one more object stands
    for the rest of the language. D_c counts the concepts from the top down to the words' least common
    superconcept, and path_C those on the shortest chain through it from the top to the bottom.

    >>> lattice_depths(1), lattice_depths(2), lattice_depths(3)
    ((2, 4), (2, 5), (2, 6))
    """
    runs = [range(first, end) for first, end in combinations(range(steps + 2), 2)]
    words = {f"word {word}": [str(run) for run in runs if word in run] for word in range(steps + 1)}
    context = Context.from_mapping({**words, "any other word": []})
    lattice = context.lattice()
    bottom, common, top = context.concept([]), context.concept(words), context.concept(context.objects)
    d_c = len(nx.shortest_path(lattice, common, top))
    return d_c, d_c + len(nx.shortest_path(lattice, bottom, common)) - 1
