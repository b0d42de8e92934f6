"""Line diagrams: what is written at each concept, and where it stands."""

from dataclasses import dataclass, field
from statistics import fmean

import networkx as nx

from thesaurus.concepts import Concept

SWEEPS = 6


@dataclass(frozen=True)
class OwnLabels:
    objects: list[str] = field(default_factory=list)
    attributes: list[str] = field(default_factory=list)


def own_labels(lattice: nx.DiGraph[Concept]) -> dict[Concept, OwnLabels]:
    """The reduced labelling: each object at its lowest concept, each attribute at its highest.

    Ganter and Wille, Formal Concept Analysis, 1999, section 1.2.

    >>> from thesaurus import Context
    >>> lattice = Context.from_mapping({"frog": ["walks", "swims"], "dog": ["walks"]}).lattice()
    >>> [(own.objects, own.attributes) for own in own_labels(lattice).values()]
    [(['dog'], ['walks']), (['frog'], ['swims'])]
    """
    labels = {concept: OwnLabels() for concept in lattice}
    context = next(iter(lattice)).context
    by_intent = {concept.intent_bits: own for concept, own in labels.items()}
    by_extent = {concept.extent_bits: own for concept, own in labels.items()}
    for name, row in zip(context.objects, context.rows, strict=True):
        by_intent[row].objects.append(name)
    for name, column in zip(context.attributes, context.columns, strict=True):
        by_extent[column].attributes.append(name)
    return labels


def layers(lattice: nx.DiGraph[Concept]) -> list[list[Concept]]:
    """The concepts in rows from the top, each near its neighbours' mean place so that few lines cross.

    Sugiyama, Tagawa and Toda, Methods for visual understanding of hierarchical system structures, 1981.

    >>> from thesaurus import Context
    >>> [len(row) for row in layers(Context.from_mapping({"dog": ["walks"], "bream": ["swims"]}).lattice())]
    [1, 2, 1]
    """
    rows = [list(row) for row in nx.topological_generations(lattice)][::-1]
    place = {concept: (index + 0.5) / len(row) for row in rows for index, concept in enumerate(row)}
    for sweep in range(SWEEPS):
        neighbours, order = (lattice.pred, rows[-2::-1]) if sweep % 2 else (lattice.succ, rows[1:])
        for row in order:
            row.sort(key=lambda concept: fmean(place[other] for other in neighbours[concept]))
            place.update({concept: (index + 0.5) / len(row) for index, concept in enumerate(row)})
    return rows
