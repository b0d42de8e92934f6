"""Sentence embeddings, whose dot product says how alike two texts are."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from nlp_service.encoders.encoder import load_encoder, load_tokenizer
from nlp_service.encoders.memory import Memory, Vector
from nlp_service.encoders.store import SIMILARITY
from nlp_service.records import Language

WINDOW_TOKENS = 126


def embed(texts: Sequence[str], language: Language, memory: Memory) -> dict[str, Vector]:
    """A unit vector for each text: the mean state of all its tokens, however many there are."""
    vectors = memory.recall(SIMILARITY[language].name, texts, lambda missing: _compute(missing, language))
    return dict(zip(texts, vectors, strict=True))


def _compute(texts: Sequence[str], language: Language) -> Iterator[Vector]:
    encoder, tokenizer = load_encoder(SIMILARITY[language]), load_tokenizer(SIMILARITY[language])
    windows = []
    for text in texts:
        first, *tokens, last = tokenizer.encode(text).ids
        starts = range(0, len(tokens) or 1, WINDOW_TOKENS)
        windows.append([[first, *tokens[at : at + WINDOW_TOKENS], last] for at in starts])
    passes = encoder.top_states([window for each in windows for window in each])
    for each in windows:
        total = np.concatenate([states.numpy() for states in islice(passes, len(each))]).sum(0)
        yield total / np.linalg.norm(total)
