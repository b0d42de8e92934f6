"""What the links of shared facts show: warnings, interchangeable wordings and neighbourhoods."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from sqlalchemy.orm import Session

from plugin_bridge.facts import index, store
from plugin_bridge.facts.parses import Progress, parse_facts, parse_unstored
from plugin_bridge.facts.records import StoredFact, version_of
from plugin_bridge.facts.tables import FactRow
from plugin_bridge.facts.terms import terms
from thesaurus.conflicts import Conflict, Kind, Place, conflicts
from thesaurus.facts import Fact
from thesaurus.interchange import Interchange, interchanges
from thesaurus.neighbourhood import neighbourhood
from thesaurus.wordings import words_of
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
    for facts in _by_language(store.list_facts(session, subject, language)):
        stored = {fact.label: fact for fact in facts}
        found += [_warning(conflict, stored) for conflict in conflicts(parse_facts(session, facts, progress))]
    return found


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
    for stored in _by_language(store.list_facts(session, subject, language)):
        facts = parse_facts(session, stored, progress)
        found += islice(interchanges(facts, _stems_of(word, facts) if word.strip() else None), offset + limit)
    return sorted(found, key=lambda pair: -len(pair.facts))[offset : offset + limit]


def _stems_of(word: str, facts: Sequence[Fact]) -> set[str]:
    asked = set(terms(word))
    forms = {
        (stem, each.text, each.lemma)
        for fact in facts
        for phrase in fact.phrases
        for stem, each in words_of(phrase).items()
    }
    return {stem for stem, text, lemma in forms if asked.intersection(terms(f"{text} {lemma}"))}


def _by_language(facts: Sequence[StoredFact]) -> list[list[StoredFact]]:
    languages = sorted({fact.language for fact in facts})
    return [[fact for fact in facts if fact.language == language] for language in languages]


def _warning(conflict: Conflict, stored: Mapping[str, StoredFact]) -> FactWarning:
    def quotation(place: Place) -> Quotation:
        return Quotation(stored[place.fact].id, place.fact, stored[place.fact].phrases[place.phrase])

    return FactWarning(conflict.kind, quotation(conflict.first), quotation(conflict.second))
