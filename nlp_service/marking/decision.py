"""The score that is given, and how likely the teacher is to agree with it."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from nlp_service.marking.estimate import Estimate
from nlp_service.marking.model import Array, Model
from nlp_service.marking.teaching import Lesson, Taught
from nlp_service.records import CORRECT_FROM, PARTIAL_FROM

# From this many of the teacher's marks on, the second of the model's review thresholds holds.
WELL_TAUGHT = 5
# An expected score never quite reaches either end of the scale, but a plainly right or wrong answer should.
FULL_FROM, NOTHING_BELOW = 0.93, 0.12
CONTRADICTS_FROM = 0.45
UNTAUGHT_CONFIDENCE = 0.6
# A count of key points is exact, so the teacher's marks must move it further than this to replace it.
COUNT_STANDS_WITHIN = 0.1
# As many as Moodle keeps of a fraction.
SHARE_PLACES = 7


@dataclass(frozen=True)
class Decision:
    score: float
    contradicts: bool
    confidence: float
    unsure: bool


@dataclass(frozen=True)
class _Standard:
    """What the teacher's marks show of their scale. Fewer than ``WELL_TAUGHT`` show nothing."""

    is_known: bool = False
    credits_wrong_answers: bool = False
    is_all_or_nothing: bool = False

    @classmethod
    def of(cls, scores: Array) -> _Standard:
        if len(scores) < WELL_TAUGHT:
            return cls()
        lowest_credit = float(scores[scores > 0].min(initial=1))
        return cls(True, lowest_credit < PARTIAL_FROM, lowest_credit >= CORRECT_FROM and 0 in scores)

    @property
    def nothing_below(self) -> float:
        """The model learned from a course that gives wrong answers a little. Most teachers give nothing."""
        if self.credits_wrong_answers:
            return 0.0
        return PARTIAL_FROM if self.is_all_or_nothing else PARTIAL_FROM / 2


def decide(model: Model, estimate: Estimate, lesson: Lesson) -> Decision:
    taught = lesson.apply(estimate)
    score = final_score(estimate, taught)
    confidence = float(expit(model.confidence(confidence_inputs(estimate, taught, score, lesson))[0]))
    standard = _Standard.of(lesson.scores)
    if estimate.certainty is not None and score == round(estimate.score, SHARE_PLACES):
        confidence, for_the_teacher = estimate.certainty, False
    else:
        score = score if score >= standard.nothing_below else 0.0
        for_the_teacher = estimate.disputed or _needs_the_teachers_standard(estimate, score, standard)
    confidence = round(min(confidence, UNTAUGHT_CONFIDENCE) if for_the_teacher else confidence, 3)
    unsure = bool(for_the_teacher or confidence < model.review_below[int(standard.is_known)])
    return Decision(score, estimate.contradicts >= CONTRADICTS_FROM, confidence, unsure)


def _needs_the_teachers_standard(estimate: Estimate, score: float, standard: _Standard) -> bool:
    """A whole reference does not say which of its parts are needed, nor what a part is worth."""
    if estimate.score == 1:
        return False
    unexplained = estimate.half_right or (score > 0 and not standard.credits_wrong_answers)
    if score < PARTIAL_FROM and unexplained and not standard.is_all_or_nothing:
        return True
    falls_short = score < CORRECT_FROM and (estimate.wordy_reference or score >= PARTIAL_FROM)
    return not standard.is_known and (estimate.long_reference or falls_short)


def final_score(estimate: Estimate, taught: Taught) -> float:
    """The expected score, moved into the band of the likeliest verdict."""
    counted = estimate.certainty is not None
    same_verdict = (taught.correct >= 0.5) == (estimate.correct >= 0.5)
    if counted and same_verdict and abs(taught.score - estimate.score) <= COUNT_STANDS_WITHIN:
        return round(estimate.score, SHARE_PLACES)
    refuted = estimate.contradicts >= CONTRADICTS_FROM and taught.score - estimate.score < 0.1
    if taught.correct >= 0.5:
        score = 1.0 if taught.score >= FULL_FROM and not counted else max(taught.score, CORRECT_FROM)
    elif refuted and not counted and not estimate.long_reference:
        score = min(taught.score, PARTIAL_FROM - 0.01)
    else:
        score = min(taught.score, CORRECT_FROM - 0.01)
    return round(score, 2) if counted or score >= NOTHING_BELOW else 0.0


def confidence_inputs(estimate: Estimate, taught: Taught, score: float, lesson: Lesson) -> Array:
    is_correct = score >= CORRECT_FROM
    side = 1 if is_correct else -1
    marks = len(lesson.scores)
    return np.array(
        [
            is_correct,
            score,
            taught.score,
            abs(score - taught.score),
            side * logit(np.clip(taught.correct, 0.02, 0.98)),
            side * logit(np.clip(estimate.correct, 0.005, 0.995)),
            side * logit(np.clip(taught.score, 0.02, 0.98)),
            estimate.contradicts,
            taught.doubt,
            math.log1p(min(marks, 10)),
            # How the teacher has marked so far, drawn towards nothing while the marks are few.
            side * (lesson.scores - 0.5).sum() / (marks + 2),
            np.sum((lesson.scores > 0) & (lesson.scores < 1)) * (1 - score) / (marks + 2),
            *(np.abs(lesson.residuals).sum(0) / (marks + 2)),
        ]
    )
