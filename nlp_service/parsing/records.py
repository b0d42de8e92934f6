"""What parsing a text gives. Every span indexes the text as it was passed in."""

from collections.abc import Mapping
from dataclasses import dataclass

from nlp_service.records import Language
from thesaurus.links import Phrase, Word


@dataclass(frozen=True)
class Token:
    """Any token, function words and punctuation too, with its Universal Dependencies analysis."""

    word: Word
    features: Mapping[str, str]
    relation: str


@dataclass(frozen=True)
class Sentence:
    """One sentence. If it broke the parser, ``parsed`` is false and each of its words is a fragment."""

    start: int
    end: int
    tokens: tuple[Token, ...]
    links: Phrase
    parsed: bool = True


@dataclass(frozen=True)
class Parse:
    text: str
    language: Language
    sentences: tuple[Sentence, ...]

    @property
    def words(self) -> tuple[Word, ...]:
        """Every token's word, in order."""
        return tuple(token.word for sentence in self.sentences for token in sentence.tokens)

    @property
    def links(self) -> Phrase:
        return tuple(link for sentence in self.sentences for link in sentence.links)
