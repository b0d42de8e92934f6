"""What the links of shared facts show: warnings, interchangeable wordings and neighbourhoods."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import islice

from sqlalchemy.orm import Session

from plugin_bridge.facts import index, store
from plugin_bridge.facts.parses import PackedFact, Progress, pack_facts, parse_facts, parse_unstored
from plugin_bridge.facts.records import LANGUAGES, StoredFact, version_of
from plugin_bridge.facts.tables import FactRow
from plugin_bridge.facts.terms import terms
from thesaurus.conflicts import GRAVEST_FIRST, Conflict, Kind, Place, conflicts
from thesaurus.facts import Fact
from thesaurus.interchange import Interchange, interchanges
from thesaurus.neighbourhood import neighbourhood
from thesaurus.wordings import alternatives, words_of
lazy from plugin_bridge.facts.search import search

NEIGHBOURS_READ = 20


@dataclass(frozen=True)
class Quotation:
    fact_id: int
    label: str
    phrase: str


@dataclass(frozen=True)
class FactWarning:
    kind: Kind
    first: Quotation
    second: Quotation


@dataclass(frozen=True)
class Surroundings:
    """A fact's links and warnings, and its neighbourhood, which begins with the fact itself."""

    parsed: Fact
    warnings: list[FactWarning]
    neighbourhood: list[Fact]
    neighbours: list[StoredFact]


def surroundings(session: Session, fact: StoredFact) -> Surroundings:
    """Neighbours come from every subject, since a course may choose any of them together."""
    scope = [*store.scope(session, None, fact.language), FactRow.id != fact.id]
    nearest = index.nearest(session, scope, " ".join(fact.phrases), NEIGHBOURS_READ)
    others = [other for other in nearest if other.label != fact.label]  # A new fact's name may be taken.
    is_saved = version_of(fact.phrases) == fact.version
    parsed = (
        parse_facts(session, [fact])[0]
        if is_saved
        else parse_unstored(fact.label, fact.phrases, fact.language)
    )
    near = [parsed, *parse_facts(session, others)]
    stored = {each.label: each for each in [*others, fact]}
    own = [_warning(found, stored) for found in conflicts(near) if found.first.fact == fact.label]
    drawn = neighbourhood(near)
    return Surroundings(parsed, own, drawn, [stored[each.id] for each in drawn[1:]])


def around_word(session: Session, word: str, subject: str | None, language: str | None) -> list[StoredFact]:
    hits = [hit.fact for hit in search(session, word, subject, language)[:NEIGHBOURS_READ]]
    facts = {fact.label: fact for fact in hits if fact.language == hits[0].language}
    return [facts[fact.id] for fact in neighbourhood(parse_facts(session, list(facts.values())))]


def warnings(
    session: Session, subject: str | None, language: str | None, progress: Progress
) -> list[FactWarning]:
    found = []
    for _language, packed in _by_language(session, subject, language, progress):
        # Only phrases with the same words can conflict.
        uses = Counter(stems for fact in packed for stems in fact.stems())
        alike = [fact for fact in packed if any(uses[stems] > 1 for stems in fact.stems())]
        stored = {fact.stored.label: fact.stored for fact in alike}
        found += [_warning(conflict, stored) for conflict in conflicts(fact.unpack() for fact in alike)]
    return sorted(found, key=lambda warning: GRAVEST_FIRST.index(warning.kind))


def interchangeable(
    session: Session,
    subject: str | None,
    language: str | None,
    word: str,
    progress: Progress,
    offset: int,
    limit: int,
) -> list[Interchange]:
    """The best attested pairs of wordings; only those that hold the word, if one is given."""
    found: list[Interchange] = []
    for code, packed in _by_language(session, subject, language, progress):
        wanted = _stems_of(session, word, store.scope(session, subject, code)) if word.strip() else None
        facts = [fact.unpack() for fact in packed] if wanted is None else _bearing_on(wanted, packed)
        found += islice(interchanges(facts, wanted), offset + limit)
    return sorted(found, key=lambda pair: -len(pair.facts))[offset : offset + limit]


def _stems_of(session: Session, text: str, scope: index.Scope) -> set[str]:
    """The parser's stems for these words, as the facts have them. A word may be such a stem itself."""
    asked = set(terms(text))
    return {*text.lower().split()} | {
        stem
        for fact in parse_facts(session, index.nearest(session, scope, text, NEIGHBOURS_READ))
        for phrase in fact.phrases
        for stem, word in words_of(phrase).items()
        if asked.intersection(terms(word.text))
    }


def _bearing_on(stems: Set[str], packed: Sequence[PackedFact]) -> list[Fact]:
    """The facts that have these stems, or a word of a wording that alternates with one."""

    def having(wanted: Set[str]) -> list[Fact]:
        return [fact.unpack() for fact in packed if not all(map(wanted.isdisjoint, fact.stems()))]

    pairs = (one.stems | other.stems for fact in having(stems) for one, other in alternatives(fact))
    return having({stem for both in pairs if both & stems for stem in both})


def _by_language(
    session: Session, subject: str | None, language: str | None, progress: Progress
) -> Iterator[tuple[str, list[PackedFact]]]:
    for code in [language] if language else LANGUAGES:
        yield code, pack_facts(session, store.list_facts(session, subject, code), progress)


def _warning(conflict: Conflict, stored: Mapping[str, StoredFact]) -> FactWarning:
    def quotation(place: Place) -> Quotation:
        return Quotation(stored[place.fact].id, place.fact, stored[place.fact].phrases[place.phrase])

    return FactWarning(conflict.kind, quotation(conflict.first), quotation(conflict.second))
