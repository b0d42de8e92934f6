"""SKOS, in Turtle or RDF/XML. A concept is a fact: its labels and its definition mean the same.

W3C, SKOS Simple Knowledge Organization System Reference, 2009, sections 5 to 7.
"""

import re
from collections.abc import Mapping, Sequence
from typing import Literal, Self
from urllib.parse import quote, unquote

import rdflib
from lxml import etree
from rdflib.namespace import RDF, SKOS

from thesaurus.errors import ThesaurusError, TooLarge
from thesaurus.formats.encoding import decode
from thesaurus.formats.labels import first_sentence, numbered, one_line
from thesaurus.formats.limits import refuse_many_facts, refuse_many_tags

Syntax = Literal["turtle", "xml"]

WORDINGS = (SKOS.prefLabel, SKOS.altLabel, SKOS.hiddenLabel, SKOS.definition)
MAX_STATEMENTS = 500_000
# rdflib takes quadratic time over one text, and no phrase is nearly so long.
TEXT_READ = 20_000
# What a relative name such as <water> is relative to.
BASE = "file:///"


class _Wordings(rdflib.Graph):
    """Keeps only what facts are made of: most of a published vocabulary is relations."""

    _kept = frozenset({*WORDINGS, SKOS.notation, RDF.type})
    _read = 0

    def add(self, triple: tuple[rdflib.Node, rdflib.Node, rdflib.Node]) -> Self:
        self._read += 1
        if self._read > MAX_STATEMENTS:
            raise TooLarge(f"the SKOS is over the limit of {MAX_STATEMENTS:,} statements. Split it.")
        return super().add(triple) if triple[1] in self._kept else self


def read_skos(data: bytes, syntax: Syntax, languages: Sequence[str]) -> dict[str, list[str]]:
    """For each concept and language, the labels and the definition's first sentence, under the notation.

    >>> read_skos(b'''@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
    ...     <urn:x:cpu> a skos:Concept; skos:prefLabel "CPU"@en, "UC"@fr; skos:altLabel "processor"@en .
    ... ''', "turtle", ["en"])
    {'cpu': ['CPU', 'processor']}
    """
    try:
        text = _plain_xml(data) if syntax == "xml" else decode(data)
        graph = _Wordings("SimpleMemory").parse(data=text, format=syntax, publicID=BASE)
    except TooLarge:
        raise
    except Exception as error:  # rdflib's parsers have no common error.
        cause = " ".join(str(error).split()).replace(" of <>", "").partition(" at ^ in")[0][:120]
        raise ThesaurusError(f"the SKOS cannot be read ({cause}). Save it as Turtle or RDF/XML.") from None
    schemes = {*graph.subjects(RDF.type, SKOS.ConceptScheme), *graph.subjects(RDF.type, SKOS.Collection)}
    concepts = {concept for wording in WORDINGS for concept in graph.subjects(wording)} - schemes
    refuse_many_facts(len(concepts))
    facts = sorted(
        (_name(graph, concept) or phrases[0], phrases)
        for concept in concepts
        for phrases in _phrases_by_language(graph, concept, languages)
    )
    if concepts and not facts:
        raise ThesaurusError(f"no concept has a label in {' or '.join(languages)}.")
    return dict(zip(numbered(name for name, _ in facts), (phrases for _, phrases in facts), strict=True))


def write_skos(facts: Mapping[str, Sequence[str]], title: str, syntax: Syntax, language: str) -> bytes:
    """A concept scheme with a concept per fact, whose first phrase is the preferred label.

    >>> read_skos(write_skos({"7": ["CPU", "processor"]}, "Hardware", "xml", "en"), "xml", ["en"])
    {'7': ['CPU', 'processor']}
    """
    graph = rdflib.Graph(store="SimpleMemory")
    scheme = rdflib.URIRef(f"urn:quizmetry:{language}:{quote(title, safe='')}")
    graph.add((scheme, RDF.type, SKOS.ConceptScheme))
    graph.add((scheme, SKOS.prefLabel, rdflib.Literal(one_line(title))))
    for name, phrases in facts.items():
        concept = rdflib.URIRef(f"{scheme}:{quote(name, safe='')}")
        graph.add((concept, RDF.type, SKOS.Concept))
        graph.add((concept, SKOS.inScheme, scheme))
        graph.add((concept, SKOS.notation, rdflib.Literal(one_line(name))))
        for position, phrase in enumerate(phrases):
            label = SKOS.altLabel if position else SKOS.prefLabel
            graph.add((concept, label, rdflib.Literal(one_line(phrase), lang=language)))
    return graph.serialize(format=syntax, encoding="utf-8")


def _plain_xml(data: bytes) -> str:
    """Ontology editors write entities. Unlike rdflib, lxml bounds what they swell to, and the nesting too."""
    refuse_many_tags(data)
    root = etree.fromstring(data.lstrip())
    for element in root.iter("*"):
        if element.text and len(element.text) > TEXT_READ:
            element.text = element.text[:TEXT_READ]
    return etree.tostring(root, encoding=str)


def _name(graph: rdflib.Graph, concept: rdflib.Node) -> str:
    if notations := sorted(map(str, graph.objects(concept, SKOS.notation))):
        return notations[0]
    return unquote(re.split("[#/:]", concept)[-1]) if isinstance(concept, rdflib.URIRef) else ""


def _phrases_by_language(
    graph: rdflib.Graph, concept: rdflib.Node, languages: Sequence[str]
) -> list[list[str]]:
    """A label without a language, such as a formula, joins those of each language."""
    labels = [
        (
            (value.language or "").lower().split("-")[0],
            first_sentence(value) if wording == SKOS.definition else str(value),
        )
        for wording in WORDINGS
        for value in sorted(graph.objects(concept, wording), key=str)
        if isinstance(value, rdflib.Literal) and value.strip()
    ]
    tags = {tag for tag, text in labels if text}
    present = tags.intersection(languages) or tags.intersection([""])
    return [[text for tag, text in labels if text and tag in (language, "")] for language in present]
