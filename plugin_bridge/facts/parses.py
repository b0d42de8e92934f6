"""Phrases as links. They are cached by text and parser version, so a new parser parses them again."""

import hashlib
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from sqlalchemy import select
from sqlalchemy.orm import Session

from nlp_service.parsing import load_parser, parser_version
from plugin_bridge.facts.inserts import BATCH, insert_new
from plugin_bridge.facts.records import Phrases, StoredFact, checked_language
from plugin_bridge.facts.tables import ParseRow
from thesaurus.facts import Fact
from thesaurus.links import links_from_json, links_to_json

PARSED_AT_ONCE = 128
SECONDS_PER_REQUEST = 2.0

# Told how many steps of long work are done, and of how many, before each batch of the rest.
Progress = Callable[[int, int], None]


# Decoding is most of the cost of looking over a whole subject. This holds one of 10,000 facts.
_decoded = lru_cache(maxsize=30_000)(links_from_json)


@dataclass
class Unfinished(Exception):
    """Long work has stopped for now. What it did is stored, so asking again carries on."""

    done: int
    total: int


def to_the_end(_done: int, _total: int) -> None:
    """Lets the work run however long it takes."""


def for_a_moment() -> Progress:
    """Lets the work take one batch, and more for as long as a web request may."""
    started: list[float] = []

    def progress(done: int, total: int) -> None:
        if not started:
            started.append(time.monotonic())
        elif time.monotonic() - started[0] > SECONDS_PER_REQUEST:
            raise Unfinished(done, total)

    return progress


def parse_facts(session: Session, facts: Sequence[StoredFact], progress: Progress = to_the_end) -> list[Fact]:
    """The facts as links, named by their labels. Commits the cache, so call it between changes."""
    parsed: dict[tuple[str, str], Fact] = {}
    for language in {fact.language for fact in facts}:
        phrases = {fact.label: fact.phrases for fact in facts if fact.language == language}
        parsed |= {(language, fact.id): fact for fact in parse_phrases(session, phrases, language, progress)}
    return [parsed[fact.language, fact.label] for fact in facts]


def parse_phrases(
    session: Session, facts: Mapping[str, Phrases], language: str, progress: Progress = to_the_end
) -> list[Fact]:
    cached = _cached_links(
        session, (text for phrases in facts.values() for text in phrases), language, progress
    )
    return [
        Fact(label, tuple(_decoded(cached[text]) for text in phrases)) for label, phrases in facts.items()
    ]


@lru_cache(maxsize=1000)
def parse_unstored(label: str, phrases: Phrases, language: str) -> Fact:
    """A fact that is private or still being typed, whose links are kept out of the database."""
    return Fact(label, tuple(parse.links for parse in load_parser(checked_language(language)).parse(phrases)))


def _cached_links(
    session: Session, texts: Iterable[str], language: str, progress: Progress
) -> dict[str, str]:
    version = f"{language} {parser_version(checked_language(language))}"
    keys = {text: hashlib.sha256(f"{version}\n{text}".encode()).hexdigest()[:32] for text in texts}
    wanted = list(keys.values())
    links: dict[str, str] = {}
    for start in range(0, len(wanted), BATCH):
        query = select(ParseRow.key, ParseRow.links).where(ParseRow.key.in_(wanted[start : start + BATCH]))
        links.update(session.execute(query).all())
    missing = [text for text, key in keys.items() if key not in links]
    for start in range(0, len(missing), PARSED_AT_ONCE):
        parser = load_parser(checked_language(language))
        progress(len(links), len(keys))
        parses = parser.parse(missing[start : start + PARSED_AT_ONCE])
        fresh = {keys[parse.text]: links_to_json(parse.links) for parse in parses}
        insert_new(session, ParseRow, [{"key": key, "links": value} for key, value in fresh.items()])
        session.commit()  # On SQLite, an open write would hold up everyone else while the parser runs.
        links |= fresh
    return {text: links[key] for text, key in keys.items()}
