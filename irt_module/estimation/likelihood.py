"""The E-step (equations 6 to 8 and 13): posteriors, expected counts, and the gradient that they give."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from irt_module.arrays import Array, Integers
from irt_module.estimation.design import PERSONS_AT_ONCE, Block, Design
from irt_module.estimation.population import Population
from irt_module.models.base import Curves, Group
from irt_module.models.response_time import ResponseTime, TimedAnswers

_TIMED_ANSWERS_AT_ONCE = 1024
_QUANTUM = 2.0**-16


@dataclass(frozen=True)
class Posterior:
    block: Block
    weights: Array  # nodes × persons; with paces, all of one pace's nodes come before the next's
    log_likelihood: float
    timed: TimedAnswers | None


@dataclass(frozen=True)
class Expectation:
    log_likelihood: float
    persons: Array  # paces × nodes: the paper's y
    overlap: Array  # the sum of each person's posterior times itself, if weights are estimated
    counts: list[Array]  # by tabled group, categories × items × nodes: the paper's x
    gradients: list[Array]  # by group, parameters × items
    informations: list[Array]  # by group, items × parameters × parameters, were abilities known


class Likelihood:
    """The marginal likelihood of some responses. A group of timed items, if there is one, comes last."""

    def __init__(self, codes: Integers, groups: Sequence[Group], haste: Array | None = None) -> None:
        self.codes, self.groups, self.haste = codes, groups, haste
        self.timed = groups[-1] if isinstance(groups[-1].model, ResponseTime) else None
        if self.timed is None:
            self.design = Design(codes, groups, PERSONS_AT_ONCE)
        else:
            self.design = Design(codes, groups[:-1], max(1, _TIMED_ANSWERS_AT_ONCE // len(self.timed.items)))

    def curves(self, parameters: Sequence[Array], nodes: Array) -> list[Curves]:
        return [
            group.model.curves(own, nodes) for group, own in zip(self.design.groups, parameters, strict=False)
        ]

    def posteriors(self, parameters: Sequence[Array], population: Population) -> Iterator[Posterior]:
        table = self._table(self.curves(parameters, population.nodes), population)
        return self._posteriors(table.astype(np.float32), parameters, population)

    def _table(self, curves: Sequence[Curves], population: Population) -> Array:
        log_weights = np.log(population.weights[0] + 1e-300)
        return self.design.table([curve.log_probability for curve in curves], log_weights)

    def _posteriors(
        self, table: Array, parameters: Sequence[Array], population: Population
    ) -> Iterator[Posterior]:
        for block in self.design.blocks:
            joint = np.ascontiguousarray(table.T @ block.indicators.T)
            timed = None
            if self.timed is not None and self.haste is not None:
                cells = block.persons, self.timed.items
                timed = TimedAnswers.at(
                    parameters[-1], self.codes[cells], self.haste[cells], population.nodes, population.paces
                )
                log_weights = np.log(population.weights + 1e-300)
                by_pace = joint + (log_weights - log_weights[0]).astype(np.float32)[:, :, None]
                joint = by_pace.reshape(-1, joint.shape[1]) + timed.log_likelihood()
            peak = joint.max(axis=0)
            joint -= peak
            # Subnormal numbers would slow the products down many times.
            np.exp(np.maximum(joint, np.full_like(peak, -50), out=joint), out=joint)
            total = joint.sum(axis=0)
            joint *= 1 / total
            yield Posterior(block, joint, float((peak + np.log(total, dtype=float)).sum()), timed)

    def expect(
        self, parameters: Sequence[Array], population: Population, with_overlap: bool = False
    ) -> Expectation:
        curves = self.curves(parameters, population.nodes)
        table = self._table(curves, population)
        # Multiples of a power of two add up exactly in single precision. The rounding is undone below.
        rounded = np.rint(table / _QUANTUM) * _QUANTUM
        log_likelihood = 0.0
        totals = np.zeros((self.design.width, population.weights.size))
        overlap = timed_gradient = timed_information = np.zeros(())
        for posterior in self._posteriors(rounded.astype(np.float32), parameters, population):
            log_likelihood += posterior.log_likelihood
            totals += posterior.block.indicators.T @ posterior.weights.T
            if with_overlap:
                overlap = overlap + posterior.weights @ posterior.weights.T
            if posterior.timed is not None:
                scores = posterior.timed.scores(posterior.weights)
                timed_gradient = timed_gradient + scores.sum(axis=1)
                timed_information = timed_information + scores.transpose(2, 0, 1) @ scores.T
        totals = totals.reshape(-1, *population.weights.shape)
        by_ability = totals.sum(axis=1)
        log_likelihood += float(np.vdot(table - rounded, by_ability))
        counts = self.design.unstack(by_ability)
        gradients = [expected_score(*pair) for pair in zip(curves, counts, strict=True)]
        informations = [expected_information(*pair) for pair in zip(curves, counts, strict=True)]
        if self.timed is not None:
            gradients.append(timed_gradient)
            informations.append(timed_information)
        return Expectation(log_likelihood, totals[0], overlap, counts, gradients, informations)


def expected_score(curves: Curves, counts: Array) -> Array:
    """The left-hand sides of equation 11."""
    return np.asarray(np.einsum("pcjk,cjk->pj", curves.score, counts))


def expected_information(curves: Curves, counts: Array) -> Array:
    """Items × parameters × parameters, were abilities known."""
    weighted = curves.score * (np.exp(curves.log_probability) * counts.sum(axis=0))
    return np.asarray((weighted.transpose(1, 2, 0, 3) @ curves.score.transpose(1, 2, 3, 0)).sum(axis=0))


def item_information(group: Group, parameters: Array, ability: Array) -> Array:
    """Fisher's information about ability: items × abilities."""
    curves = group.model.curves(parameters, ability)
    by_logit = curves.score[1 : group.categories].sum(axis=0)
    return np.asarray(
        parameters[0, :, None] ** 2 * (np.exp(curves.log_probability) * by_logit**2).sum(axis=0)
    )
