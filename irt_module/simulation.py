"""Simulated quizzes whose true parameters are known."""

from dataclasses import dataclass

import numpy as np

from irt_module.arrays import Array


@dataclass(frozen=True)
class Simulation:
    responses: Array
    ability: Array
    a: Array
    b: Array
    c: Array
    d: Array | None = None
    times: Array | None = None


def simulate(
    persons: int,
    items: int,
    *,
    median_a: float = 0.7,
    guessing: float = 0.0,
    categories: int = 2,
    items_each: int | None = None,
    timed: bool = False,
    ability: Array | None = None,
    seed: int = 0,
) -> Simulation:
    """Draw responses from equation 1, from equation 12 if `timed`, or from the GPCM with more `categories`.

    Ability and difficulty are standard normal, and discrimination is log-normal with σ = 0.3. Times lie
    around a minute, and d between 5 and 60 seconds. With `items_each`, a person meets that many at random.

    >>> simulate(100, 10, items_each=4).responses.shape
    (100, 10)

    Bock and Aitkin (1981), Psychometrika 46; Muraki (1992), Applied Psychological Measurement 16.
    """
    random = np.random.default_rng(seed)
    a, b, c = median_a * random.lognormal(0, 0.3, items), random.normal(size=items), np.full(items, guessing)
    ability = random.normal(size=persons) if ability is None else ability
    effective, d, times = ability[:, None], None, None
    if timed:
        d, times = random.uniform(5, 60, items), 60 * random.lognormal(0, 0.5, (persons, items))
        effective = effective - random.gamma(9, 1 / 9, (persons, 1)) * d / times
        b = b - d / 60
    steps = np.linspace(-1, 1, categories + 1)[1:-1] * 1.5
    odds: list[Array] = [np.ones((persons, items))]
    for step in steps:
        odds.append(odds[-1] * np.exp(1.7 * a * (effective - b - step)))
    below = np.cumsum(odds, axis=0)
    responses = (random.random((persons, items)) * below[-1] > below[:-1]).sum(axis=0).astype(float)
    if guessing:
        responses[random.random(responses.shape) < c] = categories - 1
    if items_each is not None:
        is_hidden = np.broadcast_to(np.arange(items) >= items_each, responses.shape)
        responses[random.permuted(is_hidden, axis=1)] = np.nan
    return Simulation(responses, ability, a, b, c, d, times)
