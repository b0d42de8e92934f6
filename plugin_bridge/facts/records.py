"""What the store hands out, and the rules for what it takes in."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from nlp_service.records import Language
from plugin_bridge.errors import UserError
from plugin_bridge.translation import gettext as _

LANGUAGES: tuple[Language, ...] = ("en", "ru")
MAX_PHRASES = 50
MAX_PHRASE_LENGTH = 1000
MAX_NAME_LENGTH = 200
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")

Phrases = tuple[str, ...]


@dataclass(frozen=True)
class Subject:
    name: str
    language: str
    facts: int


@dataclass(frozen=True)
class StoredFact:
    id: int
    subject: str
    language: str
    name: str
    phrases: Phrases
    version: str

    @property
    def label(self) -> str:
        """How marks and drawings name the fact."""
        return f"{self.subject}/{self.name}"


def version_of(phrases: Sequence[str]) -> str:
    return hashlib.sha256(json.dumps(phrases).encode()).hexdigest()[:32] if phrases else ""


def tidy(text: str) -> str:
    return " ".join(UNPRINTABLE.sub(" ", unicodedata.normalize("NFC", text)).split())


def distinct_phrases(phrases: Iterable[str]) -> Phrases:
    return tuple(dict.fromkeys(filter(None, map(tidy, phrases))))


def checked_phrases(phrases: Iterable[str]) -> Phrases:
    distinct = distinct_phrases(phrases)
    if not distinct:
        raise UserError(_("A fact needs at least one phrase."))
    if len(distinct) > MAX_PHRASES:
        raise UserError(_("A fact may have %(most)d phrases at most. Split it.") % {"most": MAX_PHRASES})
    if len(longest := max(distinct, key=len)) > MAX_PHRASE_LENGTH:
        raise UserError(
            _("The phrase “%(start)s…” is longer than %(most)d characters. Shorten it.")
            % {"start": longest[:30], "most": MAX_PHRASE_LENGTH}
        )
    return distinct


def checked_name(name: str) -> str:
    if not 0 < len(tidied := tidy(name)) <= MAX_NAME_LENGTH:
        raise UserError(_("A fact's name needs 1 to %(most)d characters.") % {"most": MAX_NAME_LENGTH})
    return tidied


def checked_subject(name: str) -> str:
    if not 0 < len(tidied := tidy(name)) <= MAX_NAME_LENGTH or "/" in tidied:
        raise UserError(
            _("A subject's name needs 1 to %(most)d characters, and no slash.") % {"most": MAX_NAME_LENGTH}
        )
    return tidied


def checked_language(language: str) -> Language:
    if language not in LANGUAGES:
        raise UserError(_("The language must be en or ru."))
    return language
