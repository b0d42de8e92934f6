"""The evidence on an answer as numbers. Training and marking both call this."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from nlp_service.marking.evidence import Comparison, Evidence
from nlp_service.marking.prepared import PreparedKey
from nlp_service.parsing import Parse
from nlp_service.spc import Affinity

CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM", "X")
LINK_FEATURES = 3
# The score takes only this many. Given the rest, it learns the training questions and not marking.
SCORE_FEATURES = 12


@dataclass(frozen=True)
class LinkFeatures:
    """All that the mark takes from dependency links, and so from the choice of parser."""

    spc: float
    coverage: float
    opposed: float


def link_features(affinity: Affinity, coverage: Affinity) -> LinkFeatures:
    opposed = sum(match.opposite for match in affinity.matches) / max(len(affinity.matches), 1)
    return LinkFeatures(affinity.score, coverage.score, opposed)


def features(key: PreparedKey, evidence: Evidence, comparison: Comparison) -> NDArray[np.float64]:
    """The link features, the others that the score takes, and then those that only show up tricks."""
    answer, reference = evidence.text.words, comparison.reference.text.words
    asked, given = content_stems(key.question.parse), content_stems(evidence.parse)
    wanted = content_stems(comparison.reference.parse)
    anywhere = content_stems(*(part.parse for part in key.answers))
    readings = (comparison.forward, *comparison.others)
    points = [each for each in evidence.searches if each.kind == "answer"]
    entailed = sorted((expit(each.reading.odds[0]) for each in points), reverse=True)
    return np.array(
        [
            *astuple(link_features(evidence.affinity, comparison.coverage)),
            share(wanted - asked or wanted, given),
            share(given - asked, anywhere),
            changes_number(key, answer, reference),
            comparison.forward.odds[2],
            comparison.backward.odds[2],
            np.mean([each.odds[0] for each in readings]) - comparison.forward.odds[0],
            bool(points),
            np.mean(entailed) if points else 0,
            np.mean(entailed[:2]) if points else 0,
            share(wanted, given),
            share(given, anywhere),
            share(given, asked),
            share(pairwise(answer), set(pairwise(reference))),
            math.log1p(len(given - asked)),
            comparison.similarity,
            comparison.question_similarity,
            comparison.forward.odds[0],
            comparison.backward.odds[0],
        ],
        dtype=np.float64,
    )


def content_stems(*parses: Parse) -> set[str]:
    return {word.stem for parse in parses for word in parse.words if word.pos in CONTENT}


def share(wanted: Iterable[object], present: Iterable[object]) -> float:
    """How much of one set is in another.

    >>> share("ab", "bcd"), share("", "bcd")
    (0.5, 0.0)
    """
    distinct = set(wanted)
    return len(distinct.intersection(present)) / max(len(distinct), 1)


def changes_number(key: PreparedKey, answer: Sequence[str], reference: Sequence[str]) -> bool:
    """Whether the answer lacks a number of the reference, and has one that the key and question do not."""
    given, asked = _numbers(answer), _numbers(key.question.text.words)
    allowed = asked.union(*(_numbers(part.text.words) for part in key.right))
    return bool(_numbers(reference) - asked - given and given - allowed)


def _numbers(words: Sequence[str]) -> set[str]:
    numbers = (word.replace(",", ".") for word in words if word[0].isdigit())
    return {number.rstrip("0").rstrip(".") if "." in number else number for number in numbers}
