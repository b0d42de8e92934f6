"""How well automatic marks agree with a teacher's."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nlp_service.marker import Marker
from nlp_service.records import CLOSE, CORRECT_FROM, FactPhrases, Key, Mark, TeacherMark


@dataclass(frozen=True)
class Agreement:
    """Shares run from 0 to 1. A figure that the marks do not define is ``None``."""

    count: int
    pearson: float | None
    rmse: float | None
    #: Automatic less teacher's: above 0, the marker is the more lenient.
    mean_difference: float | None
    #: Share within 0.2 of the teacher's score.
    within: float | None
    #: Share with the teacher's verdict of right or not.
    same_verdict: float | None
    #: Cohen's kappa with quadratic weights.
    kappa: float | None
    #: Share not sent to review, and the agreement among those.
    automatic: float | None
    automatic_within: float | None
    automatic_same_verdict: float | None
    #: Of the answers that the teacher gave half or less, the share given 0.8 or more without review.
    overmarked: float | None


def agreement(teacher_scores: Sequence[float], marks: Sequence[Mark]) -> Agreement:
    """Compare marks with the teacher's scores for the same answers.

    >>> agreement([], []).pearson is None
    True
    """
    return score_agreement(teacher_scores, [mark.score for mark in marks], [mark.review for mark in marks])


def score_agreement(
    teacher_scores: Sequence[float], scores: Sequence[float], reviews: Sequence[bool]
) -> Agreement:
    """:func:`agreement` from bare scores, and whether each went to review.

    Quadratic kappa is twice the covariance over the expected squared gap of independent markers
    (Cohen, Weighted kappa, Psychological Bulletin 70, 1968).

    >>> found = score_agreement([1, 0.5, 0], [0.9, 0.9, 0], [False, True, False])
    >>> round(found.within, 2), found.automatic_within, found.overmarked
    (0.67, 1.0, 0.0)
    """
    teacher, given = np.asarray(teacher_scores, float), np.asarray(scores, float)
    automatic = ~np.asarray(reviews, bool)
    gap = given - teacher
    close = np.abs(gap) <= CLOSE
    same = (teacher >= CORRECT_FROM) == (given >= CORRECT_FROM)
    pearson = kappa = None
    if len(gap) and np.ptp(teacher) and np.ptp(given):
        pearson = float(np.corrcoef(teacher, given)[0, 1])
        expected = teacher.var() + given.var() + gap.mean() ** 2
        kappa = float(2 * pearson * teacher.std() * given.std() / expected)
    return Agreement(
        count=len(gap),
        pearson=pearson,
        rmse=float(np.sqrt(np.mean(gap**2))) if len(gap) else None,
        mean_difference=_mean(gap),
        within=_mean(close),
        same_verdict=_mean(same),
        kappa=kappa,
        automatic=_mean(automatic),
        automatic_within=_mean(close[automatic]),
        automatic_same_verdict=_mean(same[automatic]),
        overmarked=_mean((automatic & (given >= 0.8))[teacher <= 0.5]),
    )


def replay(
    marker: Marker,
    key: Key,
    marked: Sequence[TeacherMark],
    facts: Sequence[FactPhrases] = (),
    taught: int = 10,
) -> list[tuple[int, Mark]]:
    """Mark past answers as if the teacher had marked only the ``taught`` that the marker asks for.

    Gives the position in ``marked`` and the mark of each of the others.

    >>> from nlp_service import Reference, open_marker
    >>> replay(open_marker(), Key("What is 2 + 2?", (Reference("Four."),)), [])
    []
    """
    answers = [each.answer for each in marked]
    chosen = marker.worth_marking(key, answers, facts=facts, count=taught) if taught else []
    rest = sorted(set(range(len(marked))) - set(chosen))
    marks = marker.mark(key, [answers[at] for at in rest], [marked[at] for at in chosen], facts)
    return list(zip(rest, marks, strict=True))


def _mean(values: NDArray[np.float64] | NDArray[np.bool_]) -> float | None:
    return float(values.mean()) if len(values) else None
