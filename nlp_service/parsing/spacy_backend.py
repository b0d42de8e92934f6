"""spaCy's parsers. Their models come from conda-forge, which any Python can fetch."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

lazy import numpy as np
lazy import spacy
lazy import srsly
lazy from rattler import Channel
lazy from rattler.package_streaming import extract
lazy from spacy.language import Language as Pipeline
lazy from spacy.tokens import Doc, MorphAnalysis, Span
lazy from tqdm import tqdm

from nlp_service.downloads import download
from nlp_service.parsing.english_labels import to_universal
from nlp_service.parsing.trees import Node, Tree, read_features
from nlp_service.records import Language

CHANNEL = "conda-forge"

# A tag, the ending that puts it in doubt, and the other reading.
_DOUBTFUL = {
    "ADJ": ("ed", "VERB", {"Tense": "Past", "VerbForm": "Part"}),
    "PROPN": ("s", "NOUN", {"Number": "Plur"}),
}


@dataclass(frozen=True)
class Package:
    model: str
    version: str
    extension: str
    sha256: str
    unused: tuple[str, ...]


PACKAGES = {
    "en": Package(
        "en_core_web_md",
        "3.8.0",
        "conda",
        "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c",
        ("ner", "senter"),
    ),
    "ru": Package(
        "ru_core_news_lg",
        "3.4.0",
        "tar.bz2",
        "31ab08657f806f7daf0c8806482d5f2803375913dcac619b31d95c0a9acd3417",
        ("ner", "senter", "lemmatizer"),
    ),
}


class SpacyBackend:
    @staticmethod
    def model(language: Language) -> str:
        return f"{PACKAGES[language].model}-{PACKAGES[language].version}"

    @classmethod
    def fetch(cls, language: Language, folder: Path) -> None:
        package = PACKAGES[language]
        archive = folder / f"spacy-model-{cls.model(language)}-pyhd8ed1ab_0.{package.extension}"
        download(f"{Channel(CHANNEL).base_url}noarch/{archive.name}", archive, package.sha256)
        with tqdm(bar_format=f"Unpacking {package.model}…", disable=None):
            extract(archive, folder)
        archive.unlink()
        (folder / "site-packages" / package.model / cls.model(language)).rename(folder / "pipeline")

    def __init__(self, language: Language, folder: Path) -> None:
        self._language = language
        with warnings.catch_warnings():
            # The Russian model was trained for spaCy 3.4. The components that are loaded have not changed.
            warnings.filterwarnings("ignore", message=r"\[W095\]")
            unused = [*PACKAGES[language].unused, "strings", "vectors"]
            self._pipeline = spacy.load(folder / "pipeline", exclude=unused)
        _map_vectors(self._pipeline, folder / "pipeline" / "vocab")
        if language == "ru":
            _keep_hyphenated_words(self._pipeline)

    def trees(self, texts: Sequence[str]) -> list[list[Tree]]:
        documents = self._pipeline.pipe(texts, batch_size=64)
        if self._language == "en":
            documents = map(self._mend_lemmas, documents)
        return [[self._tree(sentence) for sentence in document.sents] for document in documents]

    def _mend_lemmas(self, document: Doc) -> Doc:
        """The tagger wavers over "closed" and a capital "Bulbs". Their stems must not."""
        lemmatizer: Any = self._pipeline.get_pipe("lemmatizer")
        for token in document:
            ending, pos, features = _DOUBTFUL.get(token.pos_, (None, "", {}))
            if ending and token.text.endswith(ending):
                tagged = token.pos_, token.morph
                token.pos_, token.morph = pos, MorphAnalysis(document.vocab, features)
                lemma = lemmatizer.lemmatize(token)[0]
                if lemma != token.lower_ and lemma in self._known_lemmas[token.pos_.lower()]:
                    token.lemma_ = lemma
                else:
                    token.pos_, token.morph = tagged
        return document

    @cached_property
    def _known_lemmas(self) -> dict[str, frozenset[str]]:
        lemmatizer: Any = self._pipeline.get_pipe("lemmatizer")
        return {pos: frozenset(lemmatizer.lookups.get_table("lemma_index")[pos]) for pos in ("noun", "verb")}

    def _tree(self, sentence: Span) -> Tree:
        tree = [
            Node(
                token.text,
                token.lemma_,
                token.pos_,
                read_features(str(token.morph)),
                None if token.head.i == token.i else token.head.i - sentence.start,
                "root" if token.dep_ == "ROOT" else token.dep_,
                token.idx,
                token.idx + len(token),
            )
            for token in sentence
        ]
        if self._language == "en":
            to_universal(tree)
        return tree


def _map_vectors(pipeline: Pipeline, vocabulary: Path) -> None:
    """Map the word vectors from disk: spaCy would read all 600 MB, in each process, to use a few of them."""
    vectors: Any = pipeline.vocab.vectors
    vectors.data = np.asarray(np.load(vocabulary / "vectors", mmap_mode="c"))
    vectors.key2row = srsly.read_msgpack(vocabulary / "key2row")


def _keep_hyphenated_words(pipeline: Pipeline) -> None:
    """The dictionary has северо-западный as one word. But the model knows из-за and из-под only in parts."""
    tokenizer: Any = pipeline.tokenizer
    tokenizer.token_match = re.compile(r"(?![Ии]з-)[^\W_]+(?:-[^\W\d_]+)+$").match
