"""What the model makes of an answer, before the teacher's marks are considered."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, softmax

from nlp_service.encoders.entailment import Reading
from nlp_service.marking.evidence import Comparison, Evidence, Search
from nlp_service.marking.features import SCORE_FEATURES, changes_number, features
from nlp_service.marking.guards import is_reference
from nlp_service.marking.halves import may_be_half_right, shares_a_term
from nlp_service.marking.model import Array, Model, Scaling
from nlp_service.marking.prepared import TERM_WORDS, PreparedKey
from nlp_service.records import CLOSE, CORRECT_FROM, Finding, Strictness

# Added to the log-odds of the score, of being correct and of each point being found.
LENIENCY: dict[Strictness, float] = {"lenient": 0.8, "standard": 0.0, "strict": -0.8}
# The weight of plain entailment beside the probes, and the similarity of a sentence about something else.
POINT_ENTAILMENT = 0.5
UNRELATED_BELOW = 0.15
# A reference longer than this may hold more than the teacher asks for, even if it is not split into points.
WORDY_REFERENCE_WORDS = 30
# Below this chance, the teacher checks that the answer does state the misconception.
SURELY_MISTAKEN = 0.8
# The first probes learned from real answers alone, and only they reach the score.
SCORE_PROBES = 3
# Fixed draws, so that the chances worked out from them never vary.
_DRAWS = np.random.default_rng(0).random((400, 50))


@dataclass(frozen=True)
class Estimate:
    """``correct`` is the chance that the answer is right, ``contradicts`` that a wrong one is contradictory.

    ``findings`` has one entry for each of the evidence's searches. ``certainty`` is given when the score is a
    count of key points: the chance that the count is near enough. ``half_right`` says that one part of a
    whole reference may be there, and ``disputed`` that a misconception is doubtful or is not all there is.
    """

    score: float
    correct: float
    contradicts: float
    profile: Array
    embedding: Array
    findings: tuple[Finding, ...] = ()
    certainty: float | None = None
    long_reference: bool = False
    wordy_reference: bool = False
    half_right: bool = False
    disputed: bool = False


def estimate(model: Model, key: PreparedKey, evidence: Evidence) -> Estimate:
    """The better of the answer's standing against a whole right answer and against the key points."""
    leniency = LENIENCY[key.key.strictness]
    searches = evidence.searches
    chances = [_chance_found(model, key, evidence, each, leniency) for each in searches]
    findings = tuple(_finding(each, chance) for each, chance in zip(searches, chances, strict=True))
    readings = [evidence.comparison.forward] if evidence.comparison else [each.reading for each in searches]
    profile = np.mean([model.scaling.profile(each) for each in readings], axis=0)

    standings: list[tuple[float, float, float, float | None]] = []
    if evidence.comparison:
        standings.append((*_against_whole(model, key, evidence, evidence.comparison, leniency), None))
    if points := [at for at, each in enumerate(searches) if each.kind == "point"]:
        weights = np.array([searches[at].weight for at in points])
        found = np.array([chances[at] for at in points])
        score, correct, certainty = _against_points(
            found, weights / weights.max(), key.key.needed or len(points)
        )
        standings.append(
            (score, correct, float(any(findings[at] == "contradicted" for at in points)), certainty)
        )
    score, correct, contradicts, sure = max(standings, key=lambda standing: standing[0])

    mistaken = max(
        (chance for each, chance in zip(searches, chances, strict=True) if each.kind == "wrong"), default=0
    )
    disputed = False
    if mistaken >= 0.5 and not is_reference(key, evidence.text):
        has_a_point = any(findings[at] == "found" for at in points)
        also_right = has_a_point or correct >= 0.5 or shares_a_term(key, evidence)
        disputed = also_right or mistaken < SURELY_MISTAKEN
        score, correct, contradicts, sure = 0.0, min(correct, 1 - mistaken), 1.0, None
    whole = evidence.comparison.reference if evidence.comparison and sure is None else None
    return Estimate(
        score,
        correct,
        contradicts,
        profile,
        evidence.embedding.astype(float),
        findings,
        sure,
        long_reference=whole is not None and bool(whole.points),
        wordy_reference=whole is not None and len(whole.text.words) > WORDY_REFERENCE_WORDS,
        half_right=whole is not None and may_be_half_right(key, whole, evidence),
        disputed=disputed,
    )


def both_profiles(scaling: Scaling, comparison: Comparison) -> Array:
    return np.append(scaling.profile(comparison.forward), scaling.profile(comparison.backward, backward=True))


def whole_chances(outputs: Array, tricks: Array, leniency: float = 0.0) -> tuple[float, float, float]:
    """The score, the chance of being correct, and of contradicting if not, from the two networks' outputs."""
    score, correct, contradictory, neither = outputs
    honest, empty, denial = softmax(tricks)
    # Squared, so that a slight suspicion costs an honest answer next to nothing.
    trick = (1 - honest) ** 2
    contradicts = (1 - trick) * expit(contradictory - neither) + trick * denial / (empty + denial)
    correct = expit(correct - np.logaddexp(contradictory, neither) + leniency)
    return float((1 - trick) * expit(score + leniency)), float((1 - trick) * correct), float(contradicts)


def whole_inputs(numbers: Array, probed: Array) -> Array:
    return np.concatenate([numbers[..., :SCORE_FEATURES], probed[..., :SCORE_PROBES]], axis=-1)


def point_inputs(probed: Array, reading: Reading) -> Array:
    return np.append(probed, reading.odds)


def _against_whole(
    model: Model, key: PreparedKey, evidence: Evidence, comparison: Comparison, leniency: float
) -> tuple[float, float, float]:
    if is_reference(key, evidence.text):
        return 1.0, 1.0, 0.0
    probed = both_profiles(model.scaling, comparison) @ model.probes
    numbers = features(key, evidence, comparison)
    score, correct, contradicts = whole_chances(
        model.whole(whole_inputs(numbers, probed)), model.tricks(np.append(numbers, probed)), leniency
    )
    reference = comparison.reference
    if not reference.points and changes_number(key, evidence.text.words, reference.text.words):
        correct = min(correct, 0.45)
    return score, correct, contradicts


def _chance_found(
    model: Model, key: PreparedKey, evidence: Evidence, search: Search, leniency: float
) -> float:
    entailed = float(search.reading.odds[0])
    if search.kind == "wrong":
        # The probes know what right answers look like, so a misconception is left to plain entailment.
        # It must be plainer where the answer also gives the right one.
        right_too = evidence.comparison.forward.odds[0] if evidence.comparison else 0
        found = expit(entailed - np.clip(right_too, 0, 2.5))
    else:
        probed = model.scaling.profile(search.reading) @ model.point_probes
        right, *wrong = model.point(point_inputs(probed, search.reading))
        # For the same reason a plausible answer that makes another point can please them: both have a say.
        found = expit(right - np.logaddexp(*wrong) + POINT_ENTAILMENT * entailed + leniency)
    if search.coverage and len(search.point.words) <= TERM_WORDS:
        matches = search.coverage.matches
        if matches and all(each.value for each in matches) and not any(each.opposite for each in matches):
            found = max(found, 0.95 * (1 - expit(search.reading.odds[2])))
    # A point that is common knowledge can seem to follow from the question alone.
    unrelated = search.similarity < UNRELATED_BELOW and not (search.coverage and search.coverage.score)
    if unrelated or changes_number(key, evidence.text.words, search.point.words):
        found = min(found, 0.45)
    return float(found)


def _finding(search: Search, found: float) -> Finding:
    if found >= 0.5:
        return "found"
    # Naming one item of a list does not contradict another, whatever an entailment model thinks.
    matches = search.coverage.matches if search.coverage else ()
    addressed = search.similarity > 0.6 or any(each.value for each in matches)
    return (
        "contradicted" if search.reading.odds[2] > 1 and addressed and search.kind != "wrong" else "missing"
    )


def _against_points(chances: Array, weights: Array, needed: int) -> tuple[float, float, float]:
    score = float(points_score(chances >= 0.5, weights, needed))
    possible = points_score(_DRAWS[:, : len(chances)] < chances, weights, needed)
    correct = float(np.mean(possible >= CORRECT_FROM))
    correct = max(correct, 0.5) if score >= CORRECT_FROM else min(correct, 0.49)
    return score, correct, float(np.mean(np.abs(possible - score) <= CLOSE))


def points_score(found: NDArray[np.bool_], weights: Sequence[float] | Array, needed: int) -> Array:
    """The weight found, as a share of itself plus the average weight of each point still needed.

    >>> float(points_score(np.array([True, False, False]), [2, 1, 1], needed=3))
    0.5
    >>> float(points_score(np.array([True, False, True]), [2, 1, 1], needed=2))
    1.0
    """
    count, earned = found.sum(-1), (found * weights).sum(-1)
    average_missing = (np.sum(weights) - earned) / np.maximum(len(weights) - count, 1)
    score: Array = earned / (earned + np.maximum(needed - count, 0) * average_missing)
    return score
