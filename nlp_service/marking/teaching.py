"""Learning from a teacher's marks on one question.

Two Gaussian processes model how far the teacher departs from the model: one in the score, one in whether an
answer is correct. Their kernel has a level and a slope, which learn the teacher's strictness, and terms that
carry a correction to answers that say the same. Rasmussen and Williams, Gaussian Processes for Machine
Learning, 2006, chapter 2.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nlp_service.marking.estimate import Estimate
from nlp_service.marking.model import Array
from nlp_service.records import CORRECT_FROM


@dataclass(frozen=True)
class Taught:
    """An estimate after the teacher's marks. ``doubt`` is the deviation left in the score."""

    score: float
    correct: float
    doubt: float


@dataclass(frozen=True)
class Layout:
    """Answers as the kernel sees them, a row each. ``priors``: the score and the chance of being correct."""

    priors: Array
    profiles: Array
    embeddings: Array

    @classmethod
    def of(cls, estimates: Sequence[Estimate]) -> Layout:
        return cls(
            np.array([(each.score, each.correct) for each in estimates]),
            np.array([each.profile / np.linalg.norm(each.profile) for each in estimates]),
            np.array([each.embedding for each in estimates]),
        )

    def distances(self, other: Layout) -> Array:
        return 1 - np.stack([self.profiles @ other.profiles.T, self.embeddings @ other.embeddings.T])


def covariance(kernel: Array, priors: Array, other_priors: Array, distances: Array) -> Array:
    """The covariance of the teacher's departures between two sets of answers, without noise."""
    level, slope, reading, wording, both, reading_reach, wording_reach, _, _ = kernel
    alike_reading = np.exp(-distances[0] / reading_reach)
    alike_wording = np.exp(-distances[1] / wording_reach)
    local = reading * alike_reading + wording * alike_wording + both * alike_reading * alike_wording
    room = _room(kernel, priors)[..., :, None] * _room(kernel, other_priors)[..., None, :]
    tilt = (priors - 0.7)[..., :, None] * (other_priors - 0.7)[..., None, :]
    total: Array = room * (level + local) + slope * tilt
    return total


def noise(kernel: Array, priors: Array) -> Array:
    variance: Array = kernel[7] * _room(kernel, priors) ** 2
    return variance


def targets(scores: Sequence[float]) -> Array:
    """What the two processes observe of each mark."""
    return np.array([(score, score >= CORRECT_FROM) for score in scores], dtype=float).reshape(-1, 2)


class Lesson:
    """What a teacher's marks say about the other answers to the question."""

    def __init__(self, kernels: Array, estimates: Sequence[Estimate], scores: Sequence[float]) -> None:
        self.kernels, self.scores = kernels, np.array(scores)
        self._marked = Layout.of(estimates) if estimates else None
        self.residuals = np.zeros((0, 2))
        if marked := self._marked:
            self.residuals = targets(scores) - marked.priors
            distances = marked.distances(marked)
            self._inverses = [
                np.linalg.inv(covariance(kernel, priors, priors, distances) + np.diag(noise(kernel, priors)))
                for kernel, priors in zip(kernels, marked.priors.T, strict=True)
            ]

    def apply(self, estimate: Estimate) -> Taught:
        one = Layout.of([estimate])
        (score, variance), (correct, _) = (self._posterior(one, process) for process in range(2))
        return Taught(float(score[0]), float(correct[0]), float(np.sqrt(variance[0, 0])))

    def most_informative(self, estimates: Sequence[Estimate], copies: Sequence[int], count: int) -> list[int]:
        """Choose, one by one, the answer whose mark would remove most variance from all the others.

        ``copies`` is how many students gave each answer.
        """
        pool = Layout.of(estimates)
        _, left = self._posterior(pool, 0)
        noises = noise(self.kernels[0], pool.priors[:, 0])
        chosen: list[int] = []
        for _ in range(min(count, len(estimates))):
            gains = np.asarray(copies) @ left**2 / (np.diag(left) + noises)
            gains[chosen] = -np.inf
            best = int(np.argmax(gains))
            chosen.append(best)
            left = left - np.outer(left[best], left[best]) / (left[best, best] + noises[best])
        return chosen

    def _posterior(self, answers: Layout, process: int) -> tuple[Array, Array]:
        kernel, priors = self.kernels[process], answers.priors[:, process]
        own = covariance(kernel, priors, priors, answers.distances(answers))
        if not self._marked:
            return priors, own
        shared = covariance(kernel, priors, self._marked.priors[:, process], answers.distances(self._marked))
        weights = shared @ self._inverses[process]
        return np.clip(priors + weights @ self.residuals[:, process], 0, 1), own - weights @ shared.T


def _room(kernel: Array, priors: Array) -> Array:
    """A teacher departs most from marks in the middle of the scale."""
    room: Array = np.sqrt(kernel[8] + 4 * priors * (1 - priors))
    return room
