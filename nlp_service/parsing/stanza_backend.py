"""Stanza's parsers, whose trees are Universal Dependencies already."""

from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

lazy import stanza

from nlp_service.downloads import not_downloaded
from nlp_service.parsing.trees import Node, Tree, read_features
from nlp_service.records import Language
lazy from nlp_service.parsing.checkpoints import modernise

# Without character language models, which cost several times the rest on a CPU.
PACKAGE = "default_fast"
PROCESSORS = "tokenize,pos,lemma,depparse"


class StanzaBackend:
    @staticmethod
    def model(language: Language) -> str:
        # Each minor release of Stanza has its own models.
        return f"{language}-{version('stanza').rpartition('.')[0]}"

    @classmethod
    def fetch(cls, language: Language, folder: Path) -> None:
        try:
            stanza.download(language, str(folder), package=PACKAGE, processors=PROCESSORS)
            for checkpoint in folder.rglob("*.pt"):
                modernise(checkpoint)
            # A model that does not load must fail now, while spaCy can still take its place.
            cls(language, folder)
        except Exception as error:  # from two HTTP clients, a JSON reader, a checksum or PyTorch
            raise not_downloaded(f"stanza-{cls.model(language)}", error) from error

    def __init__(self, language: Language, folder: Path) -> None:
        self._pipeline = stanza.Pipeline(
            language,
            str(folder),
            package=PACKAGE,
            processors=PROCESSORS,
            download_method=None,
            use_gpu=False,
            logging_level="ERROR",
        )

    def trees(self, texts: Sequence[str]) -> list[list[Tree]]:
        # The tokenizer reads its padding, so only a text on its own is always split the same way.
        documents = [self._pipeline(text, processors="tokenize") for text in texts]
        documents = self._pipeline(documents, processors="pos,lemma,depparse")
        return [[sentence_tree(sentence) for sentence in document.sentences] for document in documents]


def sentence_tree(sentence: Any) -> Tree:
    """A Stanza sentence as a tree. A word of a contraction may have only its token's span."""
    return [
        Node(
            word.text,
            word.lemma or "",
            word.upos,
            read_features(word.feats),
            word.head - 1 if word.head else None,
            word.deprel,
            word.parent.start_char if word.start_char is None else word.start_char,
            word.parent.end_char if word.end_char is None else word.end_char,
        )
        for word in sentence.words
    ]
