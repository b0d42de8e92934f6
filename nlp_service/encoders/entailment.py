"""What an entailment model makes of a premise and a hypothesis of any length."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from nlp_service.encoders.encoder import load_encoder, load_tokenizer
from nlp_service.encoders.memory import Memory, Vector
from nlp_service.encoders.store import ENTAILMENT
from nlp_service.plain_text import sentence_spans
from nlp_service.records import Language

# Just below the top, where the model has compared the texts but not yet boiled that down to three classes.
LAYERS: dict[Language, tuple[int, ...]] = {"en": (18, 20, 22), "ru": (9, 10, 11)}
# A question asks at its end. Two windows, the question and three separators fill the model's 512 tokens.
QUESTION_TOKENS = 48
WINDOW_TOKENS = 230
_START, _SEPARATOR = 1, 2
_NEUTRAL = 1


class Pair(NamedTuple):
    question: str
    premise: str
    hypothesis: str


@dataclass(frozen=True)
class Reading:
    """``logits`` are of entailment, neutrality and contradiction.

    ``states`` are the mean states of the premise's tokens and of the hypothesis's, in each of ``LAYERS``.
    """

    logits: Vector
    states: Vector

    @property
    def odds(self) -> Vector:
        """The log-odds of each class against the other two."""
        odds: Vector = self.logits - np.logaddexp(np.roll(self.logits, 1), np.roll(self.logits, 2))
        return odds


def read(pairs: Sequence[Pair], language: Language, memory: Memory) -> list[Reading]:
    """Read each pair whole.

    Long texts are read in windows. Each window of the hypothesis is judged by the window of the premise that
    has most to say about it, and the judgements are averaged.
    """
    name = f"{ENTAILMENT[language].name}{LAYERS[language]}"
    vectors = memory.recall(name, pairs, lambda missing: _compute(missing, language))
    return [Reading(vector[:3], vector[3:]) for vector in vectors]


def _compute(pairs: Sequence[Pair], language: Language) -> Iterator[Vector]:
    encoder = load_encoder(ENTAILMENT[language])
    plans = [
        (
            [_START, *_tokens(pair.question, language)[-QUESTION_TOKENS:]],
            _windows(pair.premise, language),
            _windows(pair.hypothesis, language),
        )
        for pair in pairs
    ]
    sequences = [
        [*opening, *premise, _SEPARATOR, *hypothesis, _SEPARATOR]
        for opening, premises, hypotheses in plans
        for hypothesis, premise in product(hypotheses, premises)
    ]
    passes = encoder.classify(sequences, LAYERS[language])
    for opening, premises, hypotheses in plans:
        judged = []
        for hypothesis in hypotheses:
            readings = []
            for logits, states in islice(passes, len(premises)):
                parts = states[:, len(opening) : -len(hypothesis) - 1], states[:, -len(hypothesis) - 1 :]
                means = np.stack([part.numpy().mean(1) for part in parts], 1)
                readings.append(np.append(logits.numpy(), means))
            judged.append(min(readings, key=lambda each: softmax(each[:3])[_NEUTRAL]))
        yield np.average(judged, axis=0, weights=[len(each) + 1 for each in hypotheses])


def _tokens(text: str, language: Language) -> list[int]:
    return list(load_tokenizer(ENTAILMENT[language]).encode(text, add_special_tokens=False).ids)


def _windows(text: str, language: Language) -> list[list[int]]:
    whole = _tokens(text, language)
    if len(whole) <= WINDOW_TOKENS:
        return [whole]
    even_share = len(whole) / -(-len(whole) // WINDOW_TOKENS)
    windows: list[list[int]] = [[]]
    for start, end in sentence_spans(text):
        sentence = _tokens(text[start:end], language)
        for at in range(0, len(sentence), WINDOW_TOKENS):
            piece = sentence[at : at + WINDOW_TOKENS]
            if len(windows[-1]) >= even_share or len(windows[-1]) + len(piece) > WINDOW_TOKENS:
                windows.append([])
            windows[-1] += piece
    return windows
