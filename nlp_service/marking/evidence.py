"""All the model work on a question's answers. None of it depends on the teacher's marks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from nlp_service.encoders.entailment import Pair, Reading, read
from nlp_service.encoders.memory import Memory, Vector
from nlp_service.encoders.similarity import embed
from nlp_service.marking.prepared import Part, PreparedKey
from nlp_service.marking.texts import Text
from nlp_service.parsing import Parse, load_parser, resolve_pronouns
from nlp_service.records import Kind
from nlp_service.spc import Affinity, spc
from thesaurus.facts import Thesaurus

# Of many right answers, only those most like the student's are read closely.
REFERENCES_READ = 2
# A point is sought in the sentences most like it, up to about this many words.
PASSAGE_WORDS = 40


@dataclass(frozen=True)
class Comparison:
    """The answer beside the right answer that it comes closest to."""

    reference: Part
    #: Does the answer give the reference, and does the reference give the answer?
    forward: Reading
    backward: Reading
    others: tuple[Reading, ...]
    similarity: float
    question_similarity: float
    coverage: Affinity
    sentence: int


@dataclass(frozen=True)
class Search:
    """One point or misconception, sought in the answer. ``sentence`` is the one most like it."""

    point: Text
    kind: Kind
    weight: float
    reading: Reading
    similarity: float
    coverage: Affinity | None
    sentence: int


@dataclass(frozen=True)
class Evidence:
    text: Text
    parse: Parse
    embedding: Vector
    affinity: Affinity
    comparison: Comparison | None
    searches: tuple[Search, ...]


def gather(key: PreparedKey, texts: Sequence[Text], thesaurus: Thesaurus, memory: Memory) -> list[Evidence]:
    """The evidence on each answer. Every answer must have words."""
    return _Gatherer(key, texts, thesaurus, memory).evidence()


class _Sought(NamedTuple):
    point: Text
    kind: Kind
    part: Part | None
    #: The answer's sentences, those most like the point first.
    order: list[int]


class _Gatherer:
    def __init__(self, key: PreparedKey, texts: Sequence[Text], thesaurus: Thesaurus, memory: Memory) -> None:
        self.key, self.texts, self.thesaurus, self.memory = key, texts, thesaurus, memory
        self.question = key.question.text.whole
        parts = [key.question, *key.right, *key.wrong]
        wanted = [each.whole for part in parts for each in (part.text, *part.points)]
        wanted += [each for text in texts for each in (text.whole, *text.sentences)]
        self.vectors = embed(wanted, key.language, memory)
        parses = load_parser(key.language).parse([text.normal for text in texts])
        self.parses = [resolve_pronouns(parse, key.question.parse) for parse in parses]

    def evidence(self) -> list[Evidence]:
        comparisons = self._compare() if self.key.answers else [None] * len(self.texts)
        right = [part.parse.links for part in self.key.right]
        return [
            Evidence(
                text,
                parse,
                self.vectors[text.whole],
                spc(parse.links, right, self.thesaurus),
                comparison,
                searches,
            )
            for text, parse, comparison, searches in zip(
                self.texts, self.parses, comparisons, self._search(comparisons), strict=True
            )
        ]

    def _compare(self) -> Sequence[Comparison | None]:
        nearest = [self._nearest_references(text) for text in self.texts]
        pairs = [
            Pair(self.question, text.whole, part.text.whole)
            for text, parts in zip(self.texts, nearest, strict=True)
            for part in parts
        ]
        readings = iter(self._read(pairs))
        ranked = [
            sorted(zip(parts, islice(readings, len(parts)), strict=True), key=lambda each: -each[1].odds[0])
            for parts in nearest
        ]
        backwards = self._read(
            [
                Pair("", each[0][0].text.whole, text.whole)
                for text, each in zip(self.texts, ranked, strict=True)
            ]
        )
        return [
            Comparison(
                best,
                forward,
                backward,
                tuple(reading for _, reading in others),
                self._similarity(text.whole, best.text.whole),
                self._similarity(text.whole, self.question) if self.question else 0.0,
                spc(best.parse.links, [parse.links], self.thesaurus),
                self._likest_sentences(text, best.text)[0],
            )
            for text, parse, ((best, forward), *others), backward in zip(
                self.texts, self.parses, ranked, backwards, strict=True
            )
        ]

    def _search(self, comparisons: Sequence[Comparison | None]) -> list[tuple[Search, ...]]:
        """Each answer's searches. They are read in one batch, since the model is slow on a few tokens."""
        sought = [self._sought(*each) for each in zip(self.texts, comparisons, strict=True)]
        pairs = [
            Pair(self.question, _passage(text, each.order), each.point.whole)
            for text, points in zip(self.texts, sought, strict=True)
            for each in points
        ]
        readings = iter(self._read(pairs))
        return [
            tuple(
                Search(
                    point,
                    kind,
                    part.weight if part else 1.0,
                    next(readings),
                    self._similarity(text.sentences[order[0]], point.whole),
                    spc(part.parse.links, [parse.links], self.thesaurus) if part else None,
                    order[0],
                )
                for point, kind, part, order in points
            )
            for text, parse, points in zip(self.texts, self.parses, sought, strict=True)
        ]

    def _sought(self, text: Text, comparison: Comparison | None) -> list[_Sought]:
        sought: list[tuple[Text, Kind, Part | None]] = []
        if comparison:
            sought += [(point, "answer", None) for point in comparison.reference.points]
        sought += [(part.text, "point", part) for part in self.key.points]
        sought += [(part.text, "wrong", part) for part in self.key.wrong]
        return [
            _Sought(point, kind, part, self._likest_sentences(text, point)) for point, kind, part in sought
        ]

    def _nearest_references(self, text: Text) -> list[Part]:
        likeness = self._likeness(text)
        return sorted(self.key.answers, key=lambda part: -likeness(part.text.whole))[:REFERENCES_READ]

    def _likest_sentences(self, text: Text, point: Text) -> list[int]:
        likeness = self._likeness(point)
        return sorted(range(len(text.sentences)), key=lambda at: -likeness(text.sentences[at]))

    def _likeness(self, text: Text) -> Callable[[str], float]:
        return lambda other: self._similarity(text.whole, other)

    def _similarity(self, one: str, other: str) -> float:
        return float(self.vectors[one] @ self.vectors[other])

    def _read(self, pairs: Sequence[Pair]) -> list[Reading]:
        return read(pairs, self.key.language, self.memory)


def _passage(text: Text, order: Sequence[int]) -> str:
    chosen, words = list[int](), 0
    for at in order:
        words += len(text.sentences[at].split())
        if chosen and words > PASSAGE_WORDS:
            break
        chosen.append(at)
    return " ".join(text.sentences[at] for at in sorted(chosen))
