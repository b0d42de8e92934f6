"""Dependency links: what a parser finds in a phrase, and what facts and ``spc`` are built from."""

import json
from collections.abc import Iterable
from dataclasses import astuple, dataclass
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


def links_to_json(links: Iterable[Link]) -> str:
    """Write links for a cache. The layout belongs to the parser's version, so key the cache by that.

    >>> links_to_json([Link(Word("Rain", "rain", "rain", None, "NOUN", 0, 4), None, "fragment")])
    '[[["Rain", "rain", "rain", null, "NOUN", 0, 4], null, "fragment", "", false]]'
    """
    return json.dumps([astuple(link) for link in links], ensure_ascii=False)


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
