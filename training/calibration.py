"""Fitting how a teacher's marks spread to other answers, the confidence, and the thresholds for review."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from scipy.optimize import minimize
from scipy.special import expit
from torch.nn import functional

from nlp_service.marking.decision import WELL_TAUGHT, confidence_inputs, final_score
from nlp_service.marking.estimate import Estimate
from nlp_service.marking.model import Array, Network
from nlp_service.marking.teaching import Layout, Lesson, covariance, noise, targets
from nlp_service.records import CLOSE, CORRECT_FROM
from training.corpus import Sample
from training.networks import fit_network

Estimated = Sequence[tuple[Sample, Estimate]]

# Marks given without review must agree with the teacher 90% of the time on every set; this leaves a margin.
AGREEMENT = 0.91
LOWEST_THRESHOLD = 0.7
ANSWERS_FOR_KERNEL = 24
KERNEL_START = np.array([0.005, 0.02, 0.01, 0.005, 0.01, 0.5, 0.4, 0.01, 0.2])


def agrees(sample: Sample, score: float) -> bool:
    """Within 0.2 of the teacher on Mohler, and the same verdict of right or not elsewhere."""
    if sample.question.source == "mohler" or sample.made:
        return abs(score - sample.example.score) <= CLOSE
    return (score >= CORRECT_FROM) == (sample.example.score >= CORRECT_FROM)


def fit_kernels(estimated: Estimated) -> Array:
    """Maximise the marginal likelihood: of graded marks for the score, and of all marks for being correct."""
    questions = [each for each in _by_question(estimated) if len(each) >= 12]
    graded = [each for each in questions if each[0][0].question.source in ("mohler", "saf")]
    return np.array([_fit_kernel(graded, 0), _fit_kernel(questions[::2], 1)])


def _fit_kernel(questions: Sequence[Estimated], process: int) -> Array:
    by_size = defaultdict(list)
    for question in questions:
        taken = question[: ANSWERS_FOR_KERNEL if len(question) >= ANSWERS_FOR_KERNEL else 12]
        layout = Layout.of([estimate for _, estimate in taken])
        residuals = targets([sample.example.score for sample, _ in taken]) - layout.priors
        by_size[len(taken)].append(
            (layout.priors[:, process], layout.distances(layout), residuals[:, process])
        )
    batches = [[np.array(part, dtype=float) for part in zip(*each, strict=True)] for each in by_size.values()]
    start = np.log(KERNEL_START)

    def surprise(logs: Array) -> float:
        kernel, total = np.exp(logs), 0.5 * np.sum((logs - start) ** 2)
        for priors, distances, residuals in batches:
            matrices = covariance(kernel, priors, priors, distances.swapaxes(0, 1))
            matrices += noise(kernel, priors)[:, :, None] * np.eye(priors.shape[1])
            solved = np.linalg.solve(matrices, residuals[..., None])[..., 0]
            total += np.linalg.slogdet(matrices)[1].sum() + np.sum(solved * residuals)
        return float(total)

    bounds = [(each - 4, each + 4) for each in start]
    kernel: Array = np.exp(
        minimize(surprise, start, method="L-BFGS-B", bounds=bounds, options={"maxiter": 15}).x
    )
    return kernel


def fit_confidence(estimated: Estimated, kernels: Array) -> tuple[Network, Array]:
    """Mark each question as if its teacher had marked none, a few and ten, and learn when the mark agrees."""
    # The Russian model is scaled to Russian sets, so Mohler's lenient scale says nothing of its confidence.
    estimated = [
        each for each in estimated if (each[0].key.language, each[0].question.source) != ("ru", "mohler")
    ]
    rows = [row for lesson, rest in _lessons(estimated, kernels) for row in _outcomes(lesson, rest)]
    inputs, agreed, sources, marks = (np.array(column) for column in zip(*rows, strict=True))
    counts = dict(zip(*np.unique(sources, return_counts=True), strict=True))
    weights = torch.tensor([counts[each] ** -0.5 for each in sources], dtype=torch.float32)
    truth = torch.tensor(agreed, dtype=torch.float32)
    network = fit_network(
        inputs,
        1,
        lambda outputs: functional.binary_cross_entropy_with_logits(
            outputs[:, 0], truth, weights / weights.mean()
        ),
        hidden=8,
        decay=3e-4,
    )
    confidence = expit(network(inputs)[:, 0])
    # Untaught marks against long references go to review whatever the threshold.
    stages = (marks == 0) & (sources != "saf"), marks >= WELL_TAUGHT
    return network, np.array([_threshold(confidence[rows], agreed[rows], sources[rows]) for rows in stages])


def _lessons(estimated: Estimated, kernels: Array) -> Iterator[tuple[Lesson, Estimated]]:
    untaught = Lesson(kernels, [], [])
    yield untaught, estimated
    chance = random.Random(0)
    for question in _by_question(estimated):
        estimates = [estimate for _, estimate in question]
        if len(question) > 10:
            order = untaught.most_informative(estimates, [1] * len(estimates), 10)
            for chosen in (order[: chance.randint(1, 4)], order):
                scores = [question[at][0].example.score for at in chosen]
                rest = [each for at, each in enumerate(question) if at not in chosen]
                yield (
                    Lesson(kernels, [estimates[at] for at in chosen], scores),
                    rest[: 20 if chosen is order else 5],
                )


def _outcomes(lesson: Lesson, estimated: Estimated) -> Iterator[tuple[Array, bool, str, int]]:
    for sample, estimate in estimated:
        taught = lesson.apply(estimate)
        score = final_score(estimate, taught)
        source = "synthetic" if sample.made else sample.question.source
        yield (
            confidence_inputs(estimate, taught, score, lesson),
            agrees(sample, score),
            source,
            len(lesson.scores),
        )


def _threshold(confidence: Array, agreed: Array, sources: Array) -> float:
    """The lowest confidence above which every set agrees often enough. A handful of marks says nothing."""
    for threshold in np.arange(LOWEST_THRESHOLD, 0.97, 0.005):
        kept = [
            agreed[(sources == each) & (confidence >= threshold)] for each in set(sources) - {"synthetic"}
        ]
        if all(len(each) < 40 or each.mean() >= AGREEMENT for each in kept):
            break
    return float(threshold)


def _by_question(estimated: Estimated) -> list[Estimated]:
    grouped = defaultdict(list)
    for sample, estimate in estimated:
        if not sample.made:
            grouped[sample.question.source, sample.question.id].append((sample, estimate))
    return list(grouped.values())
