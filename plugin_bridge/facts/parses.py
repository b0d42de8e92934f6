"""Phrases as links. They are cached by text and parser version, so a new parser parses them again."""

import hashlib
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import batched

from cachetools import TTLCache
from sqlalchemy import select
from sqlalchemy.orm import Session

from plugin_bridge.facts.inserts import BATCH, insert_new
from plugin_bridge.facts.records import Phrases, StoredFact, checked_language
from plugin_bridge.facts.tables import ParseRow
from thesaurus.facts import Fact
from thesaurus.links import links_from_json, links_to_json, stems_from_json
lazy from nlp_service.parsing import Parse, load_parser, parser_version

PARSED_AT_ONCE = 128
SECONDS_PER_REQUEST = 2.0

# Told how many steps of long work are done, and of how many, before each batch of the rest.
Progress = Callable[[int, int], None]

# Decoding is most of the cost of looking over a whole subject. These hold one of 10,000 facts.
_links = lru_cache(maxsize=30_000)(links_from_json)
_stems = lru_cache(maxsize=30_000)(stems_from_json)

# An editor tries several wordings against the same answers. The size is in characters.
_recent: TTLCache[tuple[str, str], Parse] = TTLCache(
    300_000, 600, getsizeof=lambda parse: len(parse.text) + 20
)
_recent_lock = threading.Lock()


@dataclass(frozen=True, slots=True)
class PackedFact:
    """A fact with each phrase's links still as JSON, so that many can be sifted by their stems alone."""

    stored: StoredFact
    links: tuple[str, ...]

    def stems(self) -> list[tuple[str, ...]]:
        return list(map(_stems, self.links))

    def unpack(self) -> Fact:
        return Fact(self.stored.label, tuple(map(_links, self.links)))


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
    return [fact.unpack() for fact in pack_facts(session, facts, progress)]


def pack_facts(session: Session, facts: Sequence[StoredFact], progress: Progress) -> list[PackedFact]:
    links = {}
    for language in sorted({fact.language for fact in facts}):
        texts = (text for fact in facts if fact.language == language for text in fact.phrases)
        links[language] = _cached_links(session, texts, language, progress)
    return [PackedFact(fact, tuple(links[fact.language][text] for text in fact.phrases)) for fact in facts]


def parse_texts(texts: Sequence[str], language: str) -> list[Parse]:
    """Answers, keys and drafts, whose links are kept out of the database."""
    with _recent_lock:
        known = {text: _recent.get((language, text)) for text in texts}
    missing = [text for text, parse in known.items() if parse is None]
    fresh = {parse.text: parse for parse in load_parser(checked_language(language)).parse(missing)}
    with _recent_lock:
        _recent.update({(language, text): parse for text, parse in fresh.items()})
    return [known[text] or fresh[text] for text in texts]


def parse_unstored(label: str, phrases: Phrases, language: str) -> Fact:
    """A fact that is private or still being typed."""
    return Fact(label, tuple(parse.links for parse in parse_texts(phrases, language)))


def _cached_links(
    session: Session, texts: Iterable[str], language: str, progress: Progress
) -> dict[str, str]:
    version = f"{language} {parser_version(checked_language(language))}"
    keys = {text: hashlib.sha256(f"{version}\n{text}".encode()).hexdigest()[:32] for text in texts}
    links: dict[str, str] = {}
    for wanted in batched(keys.values(), BATCH, strict=False):
        query = select(ParseRow.key, ParseRow.links).where(ParseRow.key.in_(wanted))
        links.update(session.execute(query).all())
    missing = [text for text, key in keys.items() if key not in links]
    for batch in batched(missing, PARSED_AT_ONCE, strict=False):
        parser = load_parser(checked_language(language))
        progress(len(links), len(keys))
        fresh = {keys[parse.text]: links_to_json(parse.links) for parse in parser.parse(batch)}
        insert_new(session, ParseRow, [{"key": key, "links": value} for key, value in fresh.items()])
        session.commit()  # On SQLite, an open write would hold up everyone else while the parser runs.
        links |= fresh
    return {text: links[key] for text, key in keys.items()}
