"""What EM climbs, and its M-step (equations 9 to 11), over one flat vector of parameters."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from irt_module.arrays import Array, Mask
from irt_module.estimation.likelihood import Expectation, Likelihood
from irt_module.estimation.population import Population
from irt_module.estimation.priors import Prior

WEIGHTS_PRIOR_PERSONS = 20  # Estimated weights lean on this many imagined, normally distributed persons.
WEIGHTS_RIDGE = 0.02  # Neighbouring nodes are nearly interchangeable; this steadies their weights.
LONGEST_STEP = 8.0


@dataclass(frozen=True)
class Point:
    """The objective at one vector, with the M-step from there."""

    vector: Array
    value: float
    gradient: Array
    expectation: Expectation
    inverses: list[Array]  # by group, of each item's information with its prior's
    scale_moves: Array  # how a shift and a stretch of the ability scale move the vector
    scale_variances: Array
    weights_inverse: Array
    is_held: Mask  # at the bound of zero

    def step(self, gradient: Array) -> Array:
        """One Newton step for all items at once (equation 11), and one for the weights.

        Plain EM is slowest at moving the whole scale, so that is done outright, as in parameter-expanded
        EM (Liu, Rubin and Wu 1998, Biometrika 85).
        """
        step: Array = (self.scale_variances * (self.scale_moves @ gradient)) @ self.scale_moves
        start = 0
        for inverse in self.inverses:
            items, size, _ = inverse.shape
            own = slice(start, start := start + items * size)
            step[own] += np.einsum("jpq,qj->pj", inverse, gradient[own].reshape(size, items)).ravel()
        step[start:] += self.weights_inverse @ gradient[start:]
        return step


@dataclass(frozen=True)
class Objective:
    """The log-likelihood plus the log priors.

    The vector holds each group's parameters, then the square roots of the weights that are estimated:
    those of the whole grid, or of the paces alone.
    """

    likelihood: Likelihood
    normal: Population
    shapes: Sequence[tuple[int, ...]]
    priors: Sequence[Prior] | None
    has_one_slope: bool
    has_free_abilities: bool

    @cached_property
    def floor(self) -> Array:
        """The lowest value of each element of the vector."""
        floor = np.full_like(self.pack([np.empty(shape) for shape in self.shapes]), -np.inf)
        for group, own in zip(self.likelihood.groups, self.unpack(floor)[0], strict=True):
            own[group.categories :] = 0
        return floor

    def pack(self, parameters: Sequence[Array]) -> Array:
        roots = np.sqrt(self._free(self.normal.weights))
        return np.concatenate([own.ravel() for own in (*parameters, roots)])

    def unpack(self, vector: Array) -> tuple[list[Array], Array]:
        """Views of each group's parameters, and of the weights' roots."""
        parameters, start = [], 0
        for size, items in self.shapes:
            parameters.append(vector[start : (start := start + size * items)].reshape(size, items))
        return parameters, vector[start:]

    def population(self, roots: Array) -> Population:
        if not roots.size:
            return self.normal
        weights = (roots**2 / (roots @ roots)).reshape(len(self.normal.paces), -1)
        return replace(
            self.normal, weights=weights * (1 if self.has_free_abilities else self.normal.ability_weights)
        )

    def at(self, vector: Array) -> Point:
        """Run the E-step, and prepare the M-step."""
        parameters, roots = self.unpack(vector)
        population = self.population(roots)
        expectation = self.likelihood.expect(parameters, population, with_overlap=bool(roots.size))
        value, persons = expectation.log_likelihood, len(self.likelihood.codes)
        rows = np.zeros((4, len(vector)))
        (gradients, weights_gradient), (shifts, _), (stretches, _), (holds, _) = map(self.unpack, rows)
        inverses, slope_information = [], 0.0
        for index, (group, own) in enumerate(zip(self.likelihood.groups, parameters, strict=True)):
            gradient, curvature, size = gradients[index], np.zeros_like(own), group.categories
            gradient += expectation.gradients[index]
            if self.priors is not None:
                value += self.priors[index].add_to(own, gradient, curvature)
            # Damping that shortens wild steps and vanishes at the optimum.
            curvature += np.abs(gradient[int(self.has_one_slope) : size]).max(axis=0) / LONGEST_STEP + 1e-8
            information = expectation.informations[index] + curvature.T[:, :, None] * np.eye(len(own))
            shifts[index][1:size] = own[0]
            stretches[index][0] = own[0]
            if self.has_one_slope:  # The slope then moves only with the whole scale.
                slope_information += information[:, 0, 0] @ own[0] ** 2
                information[:, 0, 0] = 1e30
            inverse = np.linalg.inv(information) if np.isfinite(value) else information
            for row in range(size, len(own)):
                holds[index][row] = _stop_at_zero(inverse, row, own[row], gradient)
            inverses.append(inverse)
        variances = np.array([1 / persons, 1 / (2 * persons)])
        if self.has_one_slope:
            variances[1] += 1 / (slope_information + 1e-12)
        weights_inverse: Array = np.empty((0, 0))
        if roots.size:
            value += self._add_weights(roots, population, expectation.persons, weights_gradient)
            weights_inverse = self._weights_inverse(roots, expectation, weights_gradient)
        is_held = rows[3] > 0
        return Point(
            vector, value, rows[0], expectation, inverses, rows[1:3], variances, weights_inverse, is_held
        )

    def _weights_inverse(self, roots: Array, expectation: Expectation, gradient: Array) -> Array:
        """Of the weights' observed information. Equation 10 has the same fixed point, but creeps to it."""
        persons = len(self.likelihood.codes)
        overlap = expectation.overlap
        if not self.has_free_abilities:
            overlap = overlap.reshape(self.normal.weights.shape * 2).sum(axis=(1, 3))
        imagined = WEIGHTS_PRIOR_PERSONS * (self.priors is not None)
        ridge = 4 * (WEIGHTS_RIDGE * persons + imagined) / (roots @ roots)
        information = 4 * overlap / np.outer(roots, roots) + np.diag(ridge + np.abs(gradient / roots))
        inverse: Array = np.linalg.inv(information)
        return inverse

    def _free(self, table: Array) -> Array:
        """Sums of a paces × nodes table that match the estimated weights."""
        if self.has_free_abilities:
            return table.ravel()
        return table.sum(axis=1) if len(table) > 1 else np.empty(0)

    def _add_weights(self, roots: Array, population: Population, persons: Array, gradient: Array) -> float:
        """The weights' log prior. Fills in their gradient, with the likelihood's part."""
        log_prior, weights, total = 0.0, population.weights, persons.sum()
        if self.priors is not None:
            imagined = WEIGHTS_PRIOR_PERSONS * self.normal.weights
            log_prior = float((imagined * np.log(weights)).sum())
            # Free weights leave the scale open, and the item priors would pull it about. Hold it standard.
            powers = np.array([population.nodes, population.nodes**2 - 1])
            moments = powers @ population.ability_weights
            pull = total * moments * [1, 0.25]
            log_prior -= pull @ moments / 2
            persons = persons + imagined - weights * (pull @ powers)
        gradient[:] = 2 * self._free(persons - persons.sum() * weights) / roots
        return log_prior


def _stop_at_zero(inverse: Array, row: int, values: Array, gradient: Array) -> Mask:
    """Stiffen `inverse` so that no Newton step takes `values` below zero. Returns those that stay there."""
    column = inverse[:, row]
    step = (column * gradient.T).sum(axis=1)
    excess = np.where(step < -values, 1 + values / step, 0)
    inverse -= (excess / column[:, row])[:, None, None] * column[:, :, None] * column[:, None, :]
    is_held: Mask = excess > 1 - 1e-6
    gradient[row, is_held] = 0
    return is_held
