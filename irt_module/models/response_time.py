"""The paper's response-time model (equation 12): haste lowers ability by pace × d / t.

The fourth parameter is d as a share of the item's usual time, and `haste` is the usual time over the time
taken. Chances differ from person to person, so they cannot be tabled as other models' are.
"""

from dataclasses import dataclass

import numpy as np

from irt_module.arrays import Array, Integers
from irt_module.models.three_parameter import ThreeParameter

PACES = np.array([0.25, 1.0, 1.75])


class ResponseTime(ThreeParameter):
    """Its `curves` are those of an unhurried answer."""

    name = "time"

    def start(self, correlation: Array, shares: Array, chance: Array) -> Array:
        slope, intercept, g = super().start(correlation, shares, chance)
        delay = np.full_like(slope, 0.1)
        return np.array([slope, intercept + slope * delay, g, delay])

    def add_own_prior(self, own: Array, chance: Array, gradient: Array, curvature: Array) -> float:
        """That of d is half-normal, with the usual time as its scale."""
        delay = own[1]
        gradient[1] -= delay
        curvature[1] += 1
        return super().add_own_prior(own, chance, gradient, curvature) - float(delay @ delay) / 2


@dataclass(frozen=True)
class TimedAnswers:
    """Some persons' answers to timed items, at every node of the grid of pace by ability."""

    parameters: Array
    codes: Integers  # persons × items
    haste: Array  # persons × items
    moments: Array  # nodes × (1, ability, pace)
    knowing: Array  # persons × items × nodes: the odds of a right answer, less those of guessing
    odds: Array
    wrong: Array  # the chance of a wrong answer

    @classmethod
    def at(cls, parameters: Array, codes: Integers, haste: Array, nodes: Array, paces: Array) -> TimedAnswers:
        slope, intercept, g, delay = parameters
        abilities = np.tile(nodes, len(paces))
        knowing = _odds(-(slope * delay * haste)[:, :, None] * paces).repeat(len(nodes), axis=2)
        knowing *= _odds(slope[:, None] * abilities + intercept[:, None])
        odds = knowing + g.astype(np.float32)[:, None]
        moments = np.stack([np.ones_like(abilities), abilities, paces.repeat(len(nodes))], axis=1)
        return cls(parameters, codes, haste, moments.astype(np.float32), knowing, odds, 1 / (1 + odds))

    def log_likelihood(self) -> Array:
        """Nodes × persons (the products of equation 13)."""
        is_right, is_met = (flags[:, None].astype(np.float32) for flags in (self.codes == 1, self.codes >= 0))
        return np.asarray(is_right @ np.log(self.odds) + is_met @ np.log(self.wrong))[:, 0].T

    def scores(self, posterior: Array) -> Array:
        """Each person's share of the gradient: parameters × persons × items."""
        slope, _, _, delay = self.parameters
        weights = posterior.T[:, :, None] * self.moments
        by_odds = (self.codes == 1).astype(np.float32)[:, :, None] / self.odds
        by_odds -= self.wrong
        by_guessing = (by_odds @ weights)[:, :, 0]
        by_odds *= self.knowing
        by_logit, by_ability, by_pace = (by_odds @ weights).transpose(2, 0, 1)
        by_delay = -by_pace * self.haste
        scores = np.array([by_ability + delay * by_delay, by_logit, by_guessing, slope * by_delay])
        return np.asarray(scores * (self.codes >= 0))


def _odds(logit: Array) -> Array:
    return np.exp(logit.clip(-25, 25).astype(np.float32))  # Products of two stay within single precision.
