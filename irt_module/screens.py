"""Tests on a fit with free slopes that spare `auto` the fit of a model which plainly cannot win.

They use the information of known abilities, which is not exact, so the bars are set by simulation.
"""

import numpy as np

from irt_module.arrays import Array
from irt_module.estimation.estimate import Estimate
from irt_module.estimation.likelihood import expected_information, expected_score
from irt_module.models.three_parameter import ThreeParameter

COMMON_BAR = 1.0  # z of one c for all items
OWN_BAR = 0.2  # log-likelihood units an item, from a c for each
SLOPES_BAR = 2.0, 30.0  # log-likelihood units for each item, and in all


def may_share_a_slope(sloped: Estimate) -> bool:
    """Wald's test of equal slopes."""
    slopes = np.concatenate([own[0] for own in sloped.parameters])
    precision = 1 / np.concatenate([inverse[:, 0, 0] for inverse in sloped.point.inverses])
    loss = precision @ (slopes - np.average(slopes, weights=precision)) ** 2 / 2
    is_measured = sloped.converged and len(slopes) > 5  # Among fewer, one slope can run away.
    return not (is_measured and loss > SLOPES_BAR[0] * len(slopes) + SLOPES_BAR[1])


def may_be_guessed(sloped: Estimate, chance: Array) -> bool:
    """Rao's score tests of c = 0, on the right-or-wrong items whose `chance` of a blind guess is above 0."""
    can_be_guessed = chance[sloped.objective.likelihood.groups[-1].items] > 0
    own = sloped.parameters[-1][:, can_be_guessed]
    counts = sloped.point.expectation.counts[-1][:, can_be_guessed]
    curves = ThreeParameter().curves(np.vstack([own, np.zeros_like(own[0])]), sloped.population.nodes)
    inverse = np.linalg.inv(expected_information(curves, counts) + 1e-6 * np.eye(3))[:, 2]
    step, precision = (inverse * expected_score(curves, counts).T).sum(axis=1), 1 / inverse[:, 2]
    common = step @ precision / np.sqrt(precision.sum())
    gain = np.mean(np.maximum(step, 0) ** 2 * precision) / 2
    return not (sloped.converged and common < COMMON_BAR and gain < OWN_BAR)
