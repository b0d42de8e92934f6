"""How probable it is that an item's key is wrong.

Each option in turn is supposed to be the right one. Its chance then follows equation 1, with parameters
averaged over what is usual for sound items, and the wrong options share what is left. Bayes' rule weighs
these suppositions. Ability comes from the other items, and the item's own fit and prior play no part.
"""

from functools import cache
from math import lgamma

import numpy as np

from irt_module.arrays import Array, Integers
from irt_module.models.base import D, log_sigmoid

MISKEY_RATE = 0.1  # before any response is seen
FLAT_RATE = 0.03  # Some rightly keyed items have nothing to do with ability.
EVENNESS = 3.0  # The Dirichlet prior on how wrong answers spread over the distractors.
_ABILITIES = np.linspace(-3, 3, 25)
_log_gamma = np.vectorize(lgamma)


def key_probabilities(chosen: Integers, key: int, count: int, rest_ability: Array) -> Array:
    """For each option, the probability that it is the right one."""
    picks = _by_ability(chosen, count, rest_ability)
    right, log_prior = _sound_items(count)
    evidence = _log_sum(picks @ np.log(right) + (picks.sum(axis=0) - picks) @ np.log1p(-right) + log_prior)
    totals = picks.sum(axis=1)
    spread = _log_gamma(totals + EVENNESS)
    evidence += spread.sum() - spread - _log_gamma(totals.sum() - totals + (count - 1) * EVENNESS)
    evidence += np.log(np.where(np.arange(count) == key, 1 - MISKEY_RATE, MISKEY_RATE / (count - 1)))
    return np.asarray(np.exp(evidence - _log_sum(evidence)))


def miskey_probability(is_right: Integers, count: int, rest_ability: Array) -> float:
    """The same from right and wrong alone: is what earns the mark one of `count` − 1 distractors?"""
    wrongs, rights = _by_ability(is_right, 2, rest_ability)
    right, log_prior = _sound_items(count)
    sound = _log_sum(rights @ np.log(right) + wrongs @ np.log1p(-right) + log_prior)
    log_hit, log_miss, log_share_prior = _distractors(count)
    miskeyed = _log_sum(rights @ log_hit + wrongs @ log_miss + log_share_prior)
    return float(np.exp(log_sigmoid(miskeyed - sound + np.log(MISKEY_RATE / (1 - MISKEY_RATE)))))


def _log_sum(logs: Array) -> Array:
    peak = logs.max(axis=-1)
    return np.asarray(peak + np.log(np.exp(logs - peak[..., None]).sum(axis=-1)))


def _by_ability(chosen: Integers, count: int, ability: Array) -> Integers:
    nearest = np.searchsorted((_ABILITIES[1:] + _ABILITIES[:-1]) / 2, ability)
    cells = chosen.astype(int) * len(_ABILITIES) + nearest
    return np.bincount(cells, minlength=count * len(_ABILITIES)).reshape(count, -1)


@cache
def _sound_items(count: int) -> tuple[Array, Array]:
    """Chances of a right answer (abilities × items) for a grid of sound items, and each one's log prior."""
    slopes = np.geomspace(0.12, 2, 9)
    density = (1 + (np.log(slopes / 0.6) / 0.45) ** 2 / 4) ** -2.5
    slopes, density = np.append(slopes, 0), np.append((1 - FLAT_RATE) * density / density.sum(), FLAT_RATE)
    grid = np.meshgrid(np.arange(len(slopes)), np.linspace(-3.5, 3.5, 29), np.array([0, 0.5, 1]) / count)
    position, difficulty, c = (axis.ravel() for axis in grid)
    slope = position.astype(np.intp)
    # Difficulty is in logits rather than abilities, so that a flat item may be of any facility.
    right = c + (1 - c) / (1 + np.exp(1.3 * difficulty - D * slopes[slope] * _ABILITIES[:, None]))
    log_prior = np.log(density[slope]) - (difficulty + 0.1) ** 2 / 2.4
    return right, log_prior - _log_sum(log_prior)


@cache
def _distractors(count: int) -> tuple[Array, Array, Array]:
    """Log chances of choosing a distractor and of not, and the log prior, over sound items and its share."""
    right, log_prior = _sound_items(count)
    shares = np.ones(1) if count == 2 else np.linspace(0.1, 0.9, 5)
    density = shares ** (EVENNESS - 1) * (1 if count == 2 else (1 - shares) ** ((count - 2) * EVENNESS - 1))
    hit = ((1 - right)[:, :, None] * shares).reshape(len(right), -1)
    return np.log(hit), np.log1p(-hit), (log_prior[:, None] + np.log(density / density.sum())).ravel()
