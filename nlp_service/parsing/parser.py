"""Parsing a batch of texts, whichever library does the work."""

import logging
import threading
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Protocol

import regex

from nlp_service.parsing.cleaning import Passage, passages
from nlp_service.parsing.records import Parse, Sentence
from nlp_service.parsing.sentences import flat_tree, read_tree
from nlp_service.parsing.trees import Tree
from nlp_service.records import Language

logger = logging.getLogger(__name__)

_BATCH = 256
_SENTENCE_START = regex.compile(r"(?<=[.!?] )(?=\S)")


class Backend(Protocol):
    def trees(self, texts: Sequence[str]) -> list[list[Tree]]:
        """For each text, a Universal Dependencies tree for each of its sentences."""


class Parser:
    """A loaded parser for one language. Threads may share it.

    ``version`` names the library, its model and the rules that make links. Equal versions give equal links.
    """

    def __init__(self, backend: Backend, language: Language, version: str) -> None:
        self.language = language
        self.version = version
        self._backend = backend
        self._lock = threading.Lock()

    def parse(self, texts: Iterable[str]) -> list[Parse]:
        """Parse plain texts. What one gives never depends on the others.

        >>> from nlp_service.parsing import load_parser
        >>> [parse] = load_parser("en").parse(["The ice was melted by the sun."])
        >>> [(link.dependent.stem, link.role, link.head.stem) for link in parse.links]
        [('ice', 'object', 'melt'), ('sun', 'subject', 'melt')]
        """
        texts = list(texts)
        parts = [
            (text, passage) for text in dict.fromkeys(texts) for passage in passages(text, self.language)
        ]
        sentences: dict[str, list[Sentence]] = {text: [] for text in texts}
        for start in range(0, len(parts), _BATCH):
            batch = parts[start : start + _BATCH]
            for (text, _), found in zip(batch, self._parse(batch), strict=True):
                sentences[text] += found
        return [Parse(text, self.language, tuple(sentences[text])) for text in texts]

    def _parse(self, parts: Sequence[tuple[str, Passage]]) -> list[list[Sentence]]:
        try:
            with self._lock:
                forests = self._backend.trees([passage.text for _, passage in parts])
            return [
                [read_tree(tree, passage, text, self.language) for tree in trees]
                for (text, passage), trees in zip(parts, forests, strict=True)
            ]
        except MemoryError:
            raise
        except Exception as error:
            # A parser may fail in any way. Halve the batch until the sentence at fault is alone.
            if len(parts) > 1:
                middle = len(parts) // 2
                return self._parse(parts[:middle]) + self._parse(parts[middle:])
            [(text, passage)] = parts
            if len(pieces := list(_split(passage))) > 1:
                return [[sentence for piece in pieces for sentence in self._parse([(text, piece)])[0]]]
            logger.warning("%s could not parse a sentence (%s).", self.version, type(error).__name__)
            return [[read_tree(flat_tree(passage.text), passage, text, self.language, parsed=False)]]


def _split(passage: Passage) -> Iterator[Passage]:
    starts = [found.start() for found in _SENTENCE_START.finditer(passage.text)]
    for start, end in pairwise([0, *starts, len(passage.text) + 1]):
        yield Passage(passage.text[start : end - 1], passage.places[start:end])
