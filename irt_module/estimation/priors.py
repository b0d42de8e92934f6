"""Priors that keep a small class's estimates sensible and still let a bad item show.

Items borrow strength from one another: the priors are centred on the quiz's own rough estimates.
The slope's prior is Student's t, whose heavy tails give way when the responses speak for a negative slope.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from irt_module.arrays import Array, Integers
from irt_module.models.base import Group

USUAL_SLOPE = 1.2
SLOPE_SPREAD = 0.33  # as a share of the quiz's typical slope
SLOPE_FREEDOM = 4
USUAL_INTERCEPT_SPREAD = 1.2


@dataclass(frozen=True)
class Prior:
    group: Group
    slope: float
    slope_spread: float
    intercept: Array  # steps × 1
    intercept_spread: float

    def add_to(self, parameters: Array, gradient: Array, curvature: Array) -> float:
        """The log density. Adds its gradient and a positive curvature, both parameters × items."""
        size = self.group.categories
        distance = parameters[0] - self.slope
        widened = SLOPE_FREEDOM * self.slope_spread**2 + distance**2
        precision = (SLOPE_FREEDOM + 1) / widened
        gradient[0] -= precision * distance
        curvature[0] += precision
        density = -(SLOPE_FREEDOM + 1) / 2 * np.log(widened).sum()

        distance = parameters[1:size] - self.intercept
        gradient[1:size] -= distance / self.intercept_spread**2
        curvature[1:size] += 1 / self.intercept_spread**2
        density -= (distance**2).sum() / (2 * self.intercept_spread**2)

        own = self.group.model.add_own_prior(
            parameters[size:], self.group.chance, gradient[size:], curvature[size:]
        )
        return float(density + own)


def empirical_priors(groups: Sequence[Group], rough: Sequence[Array], responses: Integers) -> list[Prior]:
    """A prior for each group, between what is usual for quizzes and this one's `rough` parameters."""
    units = [group.model.typical_slope(group.categories) for group in groups]
    slopes = np.concatenate([own[0] / unit for own, unit in zip(rough, units, strict=True)])
    trust = responses.sum() / (responses.sum() + 250)
    slope = max(trust * float(np.median(slopes)) + (1 - trust) * USUAL_SLOPE, USUAL_SLOPE / 2)
    priors = []
    for group, own, unit in zip(groups, rough, units, strict=True):
        steps = own[1 : group.categories]
        centre = steps.sum(axis=1, keepdims=True) / (len(group.items) + 2)
        noise = 3 * group.categories / responses[group.items]
        variance = (((steps - centre) ** 2 - noise).sum() + 5 * USUAL_INTERCEPT_SPREAD**2) / (steps.size + 5)
        # The steps of one item move together, so between them they get the weight of one.
        spread = np.sqrt(len(steps) * max(float(variance), (USUAL_INTERCEPT_SPREAD / 2) ** 2))
        priors.append(
            Prior(group, slope * unit, SLOPE_SPREAD * max(slope, USUAL_SLOPE) * unit, centre, spread)
        )
    return priors
