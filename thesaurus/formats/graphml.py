"""Lattices as GraphML, for yEd, Gephi and the like."""

import io
import json

import networkx as nx

from thesaurus.concepts import Concept
from thesaurus.diagram import own_labels
from thesaurus.formats.labels import one_line


def write_graphml(lattice: nx.DiGraph[Concept]) -> bytes:
    """Each concept with its own objects and attributes as JSON lists, and an edge to each that covers it.

    >>> from thesaurus import Context
    >>> data = write_graphml(Context.from_mapping({"frog": ["swims"]}).lattice())
    >>> nx.parse_graphml(data).nodes["0"]["attributes"]
    '["swims"]'
    """
    numbers = {concept: number for number, concept in enumerate(lattice)}
    graph: nx.DiGraph[int] = nx.DiGraph()
    for concept, own in own_labels(lattice).items():
        objects, attributes = list(map(one_line, own.objects)), list(map(one_line, own.attributes))
        graph.add_node(
            numbers[concept],
            label=", ".join(objects + attributes),
            objects=json.dumps(objects, ensure_ascii=False),
            attributes=json.dumps(attributes, ensure_ascii=False),
            extent_size=concept.extent_bits.bit_count(),
            intent_size=concept.intent_bits.bit_count(),
        )
    graph.add_edges_from((numbers[lower], numbers[upper]) for lower, upper in lattice.edges)
    data = io.BytesIO()
    nx.write_graphml(graph, data, named_key_ids=True)
    return data.getvalue()
