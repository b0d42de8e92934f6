"""Dependency links: what a parser finds in a phrase, and what facts and ``spc`` are built from."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Literal, NamedTuple

type Role = Literal["subject", "object", "modifier", "fragment"]


@dataclass(frozen=True, slots=True)
class Word:
    """One content word of a text; ``start`` and ``end`` index that text's characters.

    ``inflection`` is what follows the stem. It is ``None`` in English, where a link's role does its work.
    ``pos`` is a Universal Dependencies part of speech.
    """

    text: str
    lemma: str
    stem: str
    inflection: str | None
    pos: str
    start: int
    end: int


class Position(NamedTuple):
    """A place under a head word that different words may fill. A fragment's ``head`` is empty."""

    head: str
    role: Role
    preposition: str


class Use(NamedTuple):
    """A stem in a position: a link without its inflections, negation and place in a text."""

    stem: str
    position: Position


NOWHERE = Position("", "fragment", "")


@dataclass(frozen=True, slots=True)
class Link:
    """A word and the word it depends on. The main word of a fragment ("a closed path") has no head.

    Roles follow the meaning, so the subject of a passive is an ``object``.
    ``negated`` is true when either word is denied ("does not light", "no gap").
    """

    dependent: Word
    head: Word | None
    role: Role
    preposition: str = ""
    negated: bool = False

    @property
    def use(self) -> Use:
        position = Position(self.head.stem, self.role, self.preposition) if self.head else NOWHERE
        return Use(self.dependent.stem, position)


type Phrase = tuple[Link, ...]

_WORD_FIELDS = [field.name for field in fields(Word)]
_row = attrgetter(*_WORD_FIELDS)


def links_to_json(links: Iterable[Link]) -> str:
    """Write links for a cache. The layout belongs to the parser's version, so key the cache by that.

    >>> links_to_json([Link(Word("Rain", "rain", "rain", None, "NOUN", 0, 4), None, "fragment")])
    '[[["Rain", "rain", "rain", null, "NOUN", 0, 4], null, "fragment", "", false]]'
    """
    rows = [
        (_row(link.dependent), link.head and _row(link.head), link.role, link.preposition, link.negated)
        for link in links
    ]
    return json.dumps(rows, ensure_ascii=False)


def links_from_json(text: str) -> Phrase:
    """Read what :func:`links_to_json` wrote.

    >>> text = '[[["Rain", "rain", "rain", null, "NOUN", 0, 4], null, "fragment", "", false]]'
    >>> [link] = links_from_json(text)
    >>> link.dependent.text, link.role
    ('Rain', 'fragment')
    """
    return tuple(
        Link(Word(*dependent), Word(*head) if head else None, *rest)
        for dependent, head, *rest in json.loads(text)
    )


def stems_from_json(text: str) -> tuple[str, ...]:
    """The distinct stems of those links, sorted. Much faster than reading the links.

    >>> stems_from_json('[[["Rain", "rain", "rain", null, "NOUN", 0, 4], null, "fragment", "", false]]')
    ('rain',)
    """
    stem = _WORD_FIELDS.index("stem")
    return tuple(sorted({word[stem] for link in json.loads(text) for word in link[:2] if word}))
