"""The one EM loop, with quasi-Newton acceleration.

An EM step is the gradient times a positive definite matrix, so it can stand as the first guess at the inverse
Hessian in limited-memory BFGS (Jamshidian and Jennrich 1997, Journal of the Royal Statistical Society B 59).
A step that would lower the objective is shortened, so the loop only climbs.
"""

from collections import deque
from dataclasses import dataclass

import numpy as np

from irt_module.arrays import Array
from irt_module.estimation.objective import Objective, Point

MEMORY = 30
SINGLE_PRECISION_NOISE = 2e-7
RELATIVE_TOLERANCE = 4e-8
TIGHTEST, LOOSEST = 1e-5, 3e-3


@dataclass(frozen=True)
class Climb:
    point: Point
    iterations: int
    converged: bool


def climb(objective: Objective, start: Array, most_iterations: int) -> Climb:
    """Iterate until the gain still to be had, in log-likelihood units, is negligible."""
    with np.errstate(all="ignore"):  # A step too far gives NaN, and is shortened like any bad one.
        point = objective.at(start)
        history: deque[tuple[Array, Array, float]] = deque(maxlen=MEMORY)
        tolerance = min(max(RELATIVE_TOLERANCE * abs(point.value), TIGHTEST), LOOSEST)
        for iteration in range(1, most_iterations + 1):
            direction = _accelerated(point, history)
            if not _climbs_within_bounds(point, direction, objective.floor):
                history.clear()
                direction = _accelerated(point, history)
            if point.gradient @ direction / 2 < tolerance:
                return Climb(point, iteration, converged=True)
            following = _search(objective, point, direction)
            if following is None:
                if not history:
                    break
                history.clear()
                continue
            move, change = following.vector - point.vector, point.gradient - following.gradient
            if (curvature := float(move @ change)) > 0:
                history.append((move, change, curvature))
            point = following
    return Climb(point, iteration, converged=False)


def _accelerated(point: Point, history: deque[tuple[Array, Array, float]]) -> Array:
    """The two-loop recursion (Nocedal 1980, Mathematics of Computation 35) around the M-step."""
    gradient, shares = point.gradient, []
    for move, change, curvature in reversed(history):
        shares.append(move @ gradient / curvature)
        gradient = gradient - shares[-1] * change
    direction = point.step(gradient)
    for (move, change, curvature), share in zip(history, reversed(shares), strict=True):
        direction += (share - change @ direction / curvature) * move
    direction[point.is_held] = 0
    return direction


def _climbs_within_bounds(point: Point, direction: Array, floor: Array) -> bool:
    """Old steps know nothing of a bound that has since been reached."""
    promised = point.gradient @ direction
    return bool(promised > 0 and point.gradient @ np.maximum(direction, floor - point.vector) > promised / 2)


def _search(objective: Objective, point: Point, direction: Array) -> Point | None:
    length = min(1.0, max(2.0, float(np.abs(point.vector).max()) / 2) / float(np.abs(direction).max()))
    for _ in range(12):
        trial = objective.at(np.maximum(point.vector + length * direction, objective.floor))
        gain = trial.value - point.value
        if abs(gain) < SINGLE_PRECISION_NOISE * abs(point.value):  # Gradients still tell so small a change.
            gain = float((point.gradient + trial.gradient) @ (trial.vector - point.vector))
        if gain > 0 and np.isfinite(trial.gradient).all():
            return trial
        length /= 3
    return None
