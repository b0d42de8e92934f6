"""Facts from files and into files. Only shared facts are ever written."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

lazy from sqlalchemy.orm import Session

from plugin_bridge.errors import UserError
from plugin_bridge.facts.formats import CONTEXT_FORMATS
from plugin_bridge.facts.records import (
    LANGUAGES,
    Phrases,
    StoredFact,
    checked_language,
    checked_name,
    checked_phrases,
    tidy,
)
from plugin_bridge.files import Source, Upload, read_table, table_bytes
from plugin_bridge.files.sources import load, refuse_over
from plugin_bridge.translation import gettext as _
from thesaurus.errors import ThesaurusError, TooLarge
from thesaurus.formats.limits import MAX_FACTS
lazy from plugin_bridge.facts import store, study
lazy from plugin_bridge.facts.parses import Progress, parse_facts
lazy from thesaurus import Context
lazy from thesaurus.facts import Thesaurus
lazy from thesaurus.formats import cxt, glossary, graphml, svg
lazy from thesaurus.formats.skos import read_skos, write_skos
lazy from thesaurus.neighbourhood import word_context

COLUMNS = ("fact_id", "phrase")
TABLE_SUFFIXES = {".csv", ".tsv", ".xlsx", ".ods"}
MAX_FILE_MB = 20
MAX_ROWS = 200_000
MAX_FACTS_IN_CONTEXT = 1000


@dataclass(frozen=True)
class Selection:
    """A subject, or the neighbourhood of a fact or a word."""

    subject: str | None = None
    language: str | None = None
    fact_id: int | None = None
    word: str | None = None


def read_facts(source: Source, language: str | None = None) -> dict[str, Phrases]:
    """The facts of a table, a Moodle glossary or SKOS, by name. `language` chooses among SKOS labels."""
    file = load(source)
    refuse_over(MAX_FILE_MB, len(file.data), file.name)
    try:
        facts = _entries(file, [checked_language(language)] if language else LANGUAGES)
    except ThesaurusError as error:
        raise UserError(f"{file.name}: {error}") from None
    if not 0 < len(facts) <= MAX_FACTS:
        raise UserError(
            _("%(file)s holds %(count)d facts. A file needs 1 to %(most)d.")
            % {"file": file.name, "count": len(facts), "most": MAX_FACTS}
        )
    checked: dict[str, Phrases] = {}
    for name, phrases in facts.items():
        try:
            key = checked_name(name)
            checked[key] = checked_phrases([*checked.get(key, ()), *phrases])
        except UserError as error:
            raise UserError(f"{file.name}, “{tidy(name)[:40]}”: {error}") from None
    return checked


def export(session: Session, format: str, progress: Progress, selection: Selection) -> bytes:
    """The selection as facts, as a context or as a lattice."""
    facts = _selected(session, selection)
    if not facts:
        raise UserError(_("No fact matches what you chose to export."))
    if len({fact.language for fact in facts}) > 1:
        raise UserError(_("The subject has facts in both languages. Choose one."))
    if format not in CONTEXT_FORMATS:
        return _facts_file(facts, format)
    if len(facts) > MAX_FACTS_IN_CONTEXT:
        raise UserError(
            _("A context holds %(most)d facts at most. Export the neighbourhood of a fact or a word.")
            % {"most": MAX_FACTS_IN_CONTEXT}
        )
    parsed = parse_facts(session, facts, progress)
    # Inflections would bury a drawing, so it shows the words alone.
    return context_file(word_context(parsed) if format == "svg" else Thesaurus(parsed).context(), format)


def context_file(context: Context, format: str) -> bytes:
    if format == "svg":
        return svg.write_svg(context.lattice(svg.MAX_DRAWN))
    return cxt.write_context(context) if format == "cxt" else graphml.write_graphml(context.lattice())


def _selected(session: Session, selection: Selection) -> list[StoredFact]:
    if selection.fact_id is not None:
        fact = store.get_fact(session, selection.fact_id)
        return [fact, *study.surroundings(session, fact).neighbours] if fact.phrases else []
    if selection.word:
        return study.around_word(session, selection.word, selection.subject, selection.language)
    if selection.subject:
        return store.list_facts(session, selection.subject, selection.language)
    raise UserError(_("Choose a subject, a fact or a word to export."))


def _entries(file: Upload, languages: Sequence[str]) -> dict[str, list[str]]:
    suffix = PurePath(file.name).suffix.lower()
    # Without its zeros, UTF-16 reads as ASCII. A table's phrases may quote any markup.
    start = b"" if suffix in TABLE_SUFFIXES else file.data[:4096].replace(b"\0", b"")
    if b"<GLOSSARY" in start:
        return glossary.read_glossary(file.data)
    is_rdf = suffix in {".rdf", ".owl"} or re.search(rb"<(\w+:)?RDF\b", start)
    if is_rdf or suffix in {".ttl", ".nt"} or re.search(rb"@prefix\s", start):
        return read_skos(file.data, "xml" if is_rdf else "turtle", languages)
    if suffix == ".xml":
        return glossary.read_glossary(file.data)
    return _table_entries(file)


def _table_entries(file: Upload) -> dict[str, list[str]]:
    facts: dict[str, list[str]] = {}
    for row in read_table(file, COLUMNS).rows():
        facts.setdefault(row.filled("fact_id"), []).append(row.filled("phrase"))
        if row.number > MAX_ROWS:
            raise TooLarge(f"the table is over the limit of {MAX_ROWS:,} rows. Split it.")
    # "CO" and "Co" may be two facts, but a lone phrase under one of them is more likely a slip.
    spellings: dict[str, str] = {}
    for name, phrases in facts.items():
        other = spellings.setdefault(unicodedata.normalize("NFKC", name).casefold().rstrip("."), name)
        if other != name and 1 in (len(phrases), len(facts[other])):
            raise UserError(
                _("%(file)s has the ids “%(one)s” and “%(other)s”. Spell them alike, or rename one.")
                % {"file": file.name, "one": tidy(other)[:40], "other": tidy(name)[:40]}
            )
    return facts


def _facts_file(facts: Sequence[StoredFact], format: str) -> bytes:
    subjects = list(dict.fromkeys(fact.subject for fact in facts))
    named = {fact.label if len(subjects) > 1 else fact.name: fact.phrases for fact in facts}
    if format == "xml":
        return glossary.write_glossary(named, subjects[0])
    if format in {"ttl", "rdf"}:
        return write_skos(named, subjects[0], "turtle" if format == "ttl" else "xml", facts[0].language)
    return table_bytes(
        COLUMNS, ((name, phrase) for name, phrases in named.items() for phrase in phrases), format
    )
