"""The estimates' covariance, from the observed information by Louis's identity.

Louis (1982), Journal of the Royal Statistical Society B 44: the information had abilities been known, less
the posterior variance of each person's score. That score is smooth in ability, so its variance is taken from
its first few coefficients in the posterior's own orthonormal polynomials, each a matrix product.
"""

from collections.abc import Iterator

import numpy as np

from irt_module.arrays import Array, Integers
from irt_module.estimation.estimate import Estimate
from irt_module.estimation.likelihood import Expectation, Likelihood, expected_score
from irt_module.sampling import sample_persons

RESPONSES_TO_MEASURE_BY = 25_000  # an item; standard errors from so many are good to a per cent or so
MOST_JOINT_PARAMETERS = 3000  # Their joint information takes memory by the square and time by the cube.
_NUDGE = 1e-6


def item_covariances(estimate: Estimate, responses: Integers) -> list[Array]:
    """By group, items × parameters × parameters. NaN where the estimate is no strict maximum."""
    objective, point = estimate.objective, estimate.point
    total = sum(own.size for own in estimate.parameters)
    places = [own.T.astype(int) for own in objective.unpack(np.arange(total, dtype=float))[0]]
    if objective.likelihood.timed is not None or total > MOST_JOINT_PARAMETERS:
        # Each item's own information, and the uncertainty of the scale that they all share.
        moves = [point.scale_moves[:, place] for place in places]
        return [
            inverse + np.einsum("m,mjp,mjq->jpq", point.scale_variances, move, move)
            for inverse, move in zip(point.inverses, moves, strict=True)
        ]

    likelihood, expectation = objective.likelihood, point.expectation
    if (sample := sample_persons(len(likelihood.codes), responses, RESPONSES_TO_MEASURE_BY)) is not None:
        likelihood = Likelihood(likelihood.codes[sample], likelihood.groups)
        expectation = likelihood.expect(estimate.parameters, estimate.population)
    information = -_missing_information(estimate, likelihood, total)
    for place, block in zip(places, _complete_information(estimate, expectation), strict=True):
        information[place[:, :, None], place[:, None, :]] += block
    information *= len(objective.likelihood.codes) / len(likelihood.codes)
    curvature = np.zeros_like(point.vector)
    for prior, own, bends in zip(
        objective.priors or (), estimate.parameters, objective.unpack(curvature)[0], strict=False
    ):
        prior.add_to(own, np.zeros_like(own), bends)
    # A parameter on its bound is not free, and the others' errors are given it.
    information += np.diag((curvature + 1e12 * point.is_held)[:total])
    if objective.has_one_slope:
        slopes = np.concatenate([place[:, 0] for place in places])
        information[slopes[0]] = information[slopes].sum(axis=0)
        information[:, slopes[0]] = information[:, slopes].sum(axis=1)
        information[slopes[1:]] = information[:, slopes[1:]] = 0
        information[slopes[1:], slopes[1:]] = 1
        for place in places:
            place[:, 0] = slopes[0]
    try:
        np.linalg.cholesky(information)
        covariance = np.linalg.inv(information)
    except np.linalg.LinAlgError:
        covariance = np.full_like(information, np.nan)
    return [covariance[place[:, :, None], place[:, None, :]] for place in places]


def _complete_information(estimate: Estimate, expectation: Expectation) -> Iterator[Array]:
    """Differences of the gradient at fixed counts, which spare each model its second derivatives."""
    objective = estimate.objective
    for index, (group, own) in enumerate(zip(objective.likelihood.groups, estimate.parameters, strict=True)):
        nudged = [own + _NUDGE * unit[:, None] for unit in np.eye(len(own))]
        gradients = [
            expected_score(group.model.curves(other, objective.normal.nodes), expectation.counts[index])
            for other in nudged
        ]
        block = (expectation.gradients[index] - np.array(gradients)).T / _NUDGE
        yield (block + block.transpose(0, 2, 1)) / 2


def _missing_information(estimate: Estimate, likelihood: Likelihood, total: int) -> Array:
    parameters, population = estimate.parameters, estimate.population
    curves = likelihood.curves(parameters, population.nodes)
    tables = [
        curve.score.transpose(1, 3, 0, 2)
        .reshape(group.categories, len(population.nodes), -1)
        .astype(np.float32)
        for group, curve in zip(likelihood.groups, curves, strict=True)
    ]
    length = np.count_nonzero(likelihood.codes >= 0) / len(likelihood.codes)
    degree = 5 if length < 15 else 3 if length < 40 else 2  # The longer the test, the narrower the posterior.
    missing = np.zeros((total, total))
    for posterior in likelihood.posteriors(parameters, population):
        codes = likelihood.codes[posterior.block.persons]
        weights = _polynomials(posterior.weights, population.nodes.astype(np.float32), degree)
        coefficients = []
        for group, table in zip(likelihood.groups, tables, strict=True):
            own = np.tile(codes.take(group.items, axis=1), table.shape[2] // len(group.items))
            chosen = np.zeros((degree, *own.shape), np.float32)
            for category, scores in enumerate(table):
                product = weights @ scores
                product *= (own == category).astype(np.float32)
                chosen += product
            coefficients.append(chosen)
        stacked = np.concatenate(coefficients, axis=2).reshape(-1, total)
        missing += stacked.T @ stacked
    return missing


def _polynomials(posterior: Array, nodes: Array, degree: int) -> Array:
    """Each posterior times its orthonormal polynomials (Stieltjes): degrees × persons × nodes."""
    previous, current, norm = np.zeros_like(posterior), np.ones_like(posterior), np.float32(0)
    weighted = [posterior]
    for _ in range(degree):
        centre = nodes @ (weighted[-1] * current)
        previous, current = current, (nodes[:, None] - centre) * current - norm * previous
        product = posterior * current
        norm = np.sqrt((product * current).sum(axis=0) + 1e-10)
        current /= norm
        weighted.append(product / norm)
    return np.array(weighted[1:]).transpose(0, 2, 1)
