"""A key, made ready once for all its answers."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from cachetools import LRUCache

from nlp_service.errors import NlpError
from nlp_service.key_points import split_points
from nlp_service.language import key_language, language_of
from nlp_service.marking.spelling import Speller
from nlp_service.marking.texts import Text, read_text
from nlp_service.parsing import Parse, load_parser, resolve_pronouns
from nlp_service.records import FactPhrases, Key, Language
from nlp_service.snapshots import snapshot_hash
from thesaurus.facts import Fact, Thesaurus
from thesaurus.links import Phrase

# A right answer longer than this is also explained point by point.
LONG_REFERENCE_WORDS = 40
# A point this short is a term, which the answer either names or does not.
TERM_WORDS = 3

_PARSED: LRUCache[tuple[Language, str], Phrase] = LRUCache(100_000)


@dataclass(frozen=True, eq=False)
class Part:
    """A reference, or one point of a long one."""

    text: Text
    parse: Parse
    weight: float = 1.0
    points: tuple[Text, ...] = ()


@dataclass(frozen=True, eq=False)
class PreparedKey:
    key: Key
    language: Language
    question: Part
    answers: tuple[Part, ...]
    points: tuple[Part, ...]
    wrong: tuple[Part, ...]
    speller: Speller

    @property
    def right(self) -> tuple[Part, ...]:
        return self.answers + self.points

    def read(self, answer: str) -> Text:
        return read_text(answer, self.language, self.speller.mend)


@lru_cache(maxsize=256)
def prepare_key(key: Key) -> PreparedKey:
    language = key_language(key)
    parser = load_parser(language)
    question, *texts = (
        read_text(each, language) for each in (key.question, *(r.text for r in key.references))
    )
    asked, *parses = parser.parse([each.normal for each in (question, *texts)])
    parts: dict[str, list[Part]] = {"answer": [], "point": [], "wrong": []}
    for reference, text, parse in zip(key.references, texts, parses, strict=True):
        if not text.words:
            raise NlpError(
                f'The reference "{text.plain[:40]}" has no words or numbers. Write it out in words.'
            )
        is_long = reference.kind == "answer" and len(text.words) > LONG_REFERENCE_WORDS
        points = [read_text(each, language) for each in split_points(reference.text)] if is_long else []
        parts[reference.kind].append(
            Part(text, resolve_pronouns(parse, asked), reference.weight, tuple(points) if points[1:] else ())
        )
    speller = Speller((word for text in (question, *texts) for word in text.words), language)
    answers, key_points, wrong = (tuple(each) for each in parts.values())
    return PreparedKey(key, language, Part(question, asked), answers, key_points, wrong, speller)


@dataclass(frozen=True, eq=False)
class PreparedThesaurus:
    name: str
    facts: Mapping[str, Fact]
    index: Thesaurus


@lru_cache(maxsize=4)
def prepare_thesaurus(snapshot: tuple[FactPhrases, ...], language: Language) -> PreparedThesaurus:
    """The facts as links. Latin terms serve Russian answers too, but Russian phrases no English ones."""
    chosen = [
        fact
        for fact in sorted(snapshot, key=lambda each: each.id)
        if language == "ru" or any(language_of([phrase]) == "en" for phrase in fact.phrases)
    ]
    links = _links({phrase for fact in chosen for phrase in fact.phrases}, language)
    facts = {fact.id: Fact(fact.id, tuple(links[each] for each in sorted(fact.phrases))) for fact in chosen}
    return PreparedThesaurus(snapshot_hash(snapshot), facts, Thesaurus(facts.values()))


def _links(phrases: set[str], language: Language) -> dict[str, Phrase]:
    """Editing one fact makes a new snapshot, whose other phrases need not be parsed again."""
    links = {phrase: _PARSED[language, phrase] for phrase in phrases if (language, phrase) in _PARSED}
    new = sorted(phrases - links.keys())
    parses = load_parser(language).parse([read_text(phrase, language).normal for phrase in new])
    for phrase, parse in zip(new, parses, strict=True):
        links[phrase] = _PARSED[language, phrase] = parse.links
    return links
