"""Item parameters as they are reported: on the paper's metric, with standard errors and flags."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from irt_module.arrays import Array
from irt_module.categories import Scale
from irt_module.models.base import D, Group

FLATTEST = 0.1  # Below this discrimination, difficulty is a quotient of two near-zeros.
FARTHEST = 6.0
STEEPEST = 10.0
ON_THE_BOUND = 1e-3


@dataclass(frozen=True)
class Item:
    """One item's parameters with D = 1.7, on an ability scale of mean 0 and standard deviation 1.

    `a` is discrimination, `b` difficulty, `c` guessing, and `d` the time model's seconds of preparation.
    A partial-credit item has a threshold for each step between its `levels`, and `b` is their mean.
    What could not be estimated is None, and `flags` says why.
    """

    model: str | None
    responses: int
    levels: tuple[float, ...]
    flags: tuple[str, ...] = ()
    a: float | None = None
    b: float | None = None
    c: float | None = None
    d: float | None = None
    se_a: float | None = None
    se_b: float | None = None
    se_c: float | None = None
    se_d: float | None = None
    thresholds: tuple[float, ...] = ()
    covariance: Array | None = field(default=None, repr=False, compare=False)
    """Of the slope (D·a) and each step's intercept (−D·a·threshold)."""

    def rescaled(self, slope: float, intercept: float) -> Item:
        """The same item where ability θ is called `slope` × θ + `intercept`."""

        def times(value: float | None, factor: float) -> float | None:
            return None if value is None else value * factor

        return replace(
            self,
            a=times(self.a, 1 / slope),
            b=None if self.b is None else slope * self.b + intercept,
            d=times(self.d, slope),
            se_a=times(self.se_a, 1 / slope),
            se_b=times(self.se_b, slope),
            se_d=times(self.se_d, slope),
            thresholds=tuple(slope * threshold + intercept for threshold in self.thresholds),
            covariance=None,
        )


def constant_item(scale: Scale, responses: int) -> Item:
    """An item that tells no two persons apart, and so has no parameters."""
    if not responses:
        return Item(None, 0, (), ("no_responses",))
    level = scale.levels[0]
    flag = "all_wrong" if level <= 0 else "all_right" if level >= 0.97 else "no_variation"
    return Item(None, responses, scale.levels, (flag,))


def describe(
    blank: Item,
    group: Group,
    parameters: list[float],
    covariance: Array | None,
    usual_time: float,
    has_priors: bool,
) -> Item:
    """Fill in `blank` from its logit-scale parameters; standard errors follow by the delta method."""
    size = group.categories
    slope, intercepts, own = parameters[0], parameters[1:size], parameters[size:]
    a = slope / D
    thresholds = tuple([-intercept / (slope or 1e-300) for intercept in intercepts])
    b = sum(thresholds) / len(thresholds)
    c = own[0] if own else 0.0
    d = own[1] * usual_time if len(own) > 1 else None
    is_flat = abs(a) < FLATTEST or abs(b) > FARTHEST
    flags = ("flat",) * is_flat + ("negative_slope",) * (a < 0) + ("unbounded",) * (abs(a) > STEEPEST)

    se_a = se_b = se_c = se_d = None
    if covariance is not None and not math.isnan(covariance[0, 0]):
        rows = covariance.tolist()
        by_parameter = [b] + [1 / len(intercepts)] * len(intercepts)
        variance = sum(
            x * y * rows[p][q] for p, x in enumerate(by_parameter) for q, y in enumerate(by_parameter)
        )
        se_a, se_b = math.sqrt(rows[0][0]) / D, math.sqrt(variance) / abs(slope or 1e-300)
        if c > ON_THE_BOUND:
            se_c = math.sqrt(rows[size][size])
        if d is not None and own[1] > ON_THE_BOUND:
            se_d = usual_time * math.sqrt(rows[-1][-1])
        covariance = np.array(covariance[:size, :size])
    else:
        covariance = None

    head = blank.model, blank.responses, blank.levels, flags
    if is_flat and has_priors:  # Without priors the caller wants the maximum itself, however wild.
        return Item(*head, a, None, c, d, se_a, None, se_c, se_d, (), covariance)
    return Item(*head, a, b, c, d, se_a, se_b, se_c, se_d, thresholds, covariance)
