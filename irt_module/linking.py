"""Two quizzes on one scale, such as an entry and an exit test, and each student's gain."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
lazy from scipy.optimize import least_squares

from irt_module.arrays import Array, Integers, as_numbers
from irt_module.calibration import calibrate
from irt_module.diagnostics.curves import expected_marks
from irt_module.errors import CalibrationError
from irt_module.fit import Abilities, Fit
from irt_module.items import Item

Pairs = Sequence[tuple[int, int]]

FEWEST_ANCHORS = 2
FEWEST_SHARED_PERSONS = 5
DRIFT_BEYOND = 3.0  # standard errors
SMALLEST_DRIFT = 0.05  # of the item's mark
SPREAD_PRIOR = 0.3  # The standard deviation of the log of the ratio of the two groups' spreads.
_NODES = np.linspace(-4, 4, 33)
_WEIGHTS = np.exp(-(_NODES**2) / 2) / np.exp(-(_NODES**2) / 2).sum()


@dataclass(frozen=True)
class Link:
    """Ability on the entry scale is `slope` × ability on the exit scale + `intercept`.

    `entry`, `exit` and `exit_items` are on the entry scale. `gain` has a value for each shared person.
    `mean_gain` is theirs or, if there are none, the whole group's. The method "persons" cannot tell a
    class that grew from a quiz that was easier: `mean_gain` is then None, and gains are relative.
    """

    method: str
    entry_fit: Fit
    exit_fit: Fit
    slope: float
    intercept: float
    anchors: tuple[tuple[int, int], ...]
    drifted: tuple[tuple[int, int], ...]
    entry: Abilities
    exit: Abilities
    exit_items: tuple[Item, ...]
    gain: Array
    gain_se: Array
    mean_gain: float | None
    mean_gain_se: float | None


def link(
    entry: ArrayLike,
    exit: ArrayLike,
    *,
    shared_items: Pairs = (),
    shared_persons: Pairs = (),
    model: str = "auto",
    priors: str = "auto",
) -> Link:
    """Put `exit` on the scale of `entry`. Each shared item or person is a pair of positions, one in each.

    With shared items, the scale is the one that brings their curves closest; items that changed between
    the quizzes are left out. Otherwise the shared persons are given the same mean and spread in both.

    >>> from irt_module import simulate
    >>> before = simulate(1000, 20)
    >>> after = simulate(1000, 20, ability=before.ability + 0.5)
    >>> result = link(before.responses, after.responses, shared_items=[(j, j) for j in range(8)])
    >>> abs(result.mean_gain - 0.5) < 0.1
    True

    Haebara (1980), Japanese Psychological Research 22.
    """
    tables = as_numbers(entry, "entry responses"), as_numbers(exit, "exit responses")
    persons = _checked(shared_persons, [len(table) for table in tables], "person")
    items = _checked(shared_items, [table.shape[1] for table in tables], "item")
    first, second = (calibrate(table, model, priors=priors) for table in tables)
    before, after = first.score(tables[0]), second.score(tables[1])
    usable = [(i, j) for i, j in items.tolist() if first.items[i].model and second.items[j].model]
    has_both = (before.responses[persons[:, 0]] > 0) & (after.responses[persons[:, 1]] > 0)
    earlier, later = persons[has_both].T

    anchors: list[tuple[int, int]] = []
    if len(usable) >= FEWEST_ANCHORS:
        anchors = _steady(first, second, usable)
        slope, intercept = _haebara(first, second, anchors)
        # The jackknife over anchors: how much the link owes to which items were shared.
        others = [_haebara(first, second, anchors[:k] + anchors[k + 1 :])[1] for k in range(len(anchors))]
        link_variance = float(np.var(others) * (len(anchors) - 1))
    elif len(earlier) >= FEWEST_SHARED_PERSONS:
        slope = _true_spread(before, earlier) / _true_spread(after, later)
        intercept = float(before.ability[earlier].mean() - slope * after.ability[later].mean())
        link_variance = 0.0
    else:
        raise CalibrationError(
            f"The quizzes share {len(usable)} items on which marks differ and {len(earlier)} students. "
            f"One scale needs {FEWEST_ANCHORS} such items or {FEWEST_SHARED_PERSONS} students."
        )

    after = Abilities(slope * after.ability + intercept, slope * after.se, after.responses)
    gain = np.where(has_both, after.ability[persons[:, 1]] - before.ability[persons[:, 0]], np.nan)
    gain_se = np.sqrt(before.se[persons[:, 0]] ** 2 + after.se[persons[:, 1]] ** 2 + link_variance)
    mean_gain = mean_gain_se = None
    if anchors and len(earlier) > 1:
        mean_gain = float(gain[has_both].mean())
        mean_gain_se = float(np.sqrt(link_variance + gain[has_both].var(ddof=1) / len(earlier)))
    elif anchors:
        mean_gain = intercept
        mean_gain_se = float(np.sqrt(link_variance + 1 / len(tables[0]) + slope**2 / len(tables[1])))
    return Link(
        method="items" if anchors else "persons",
        entry_fit=first,
        exit_fit=second,
        slope=slope,
        intercept=intercept,
        anchors=tuple(anchors),
        drifted=tuple(pair for pair in usable if anchors and pair not in anchors),
        entry=before,
        exit=after,
        exit_items=tuple(item.rescaled(slope, intercept) for item in second.items),
        gain=gain,
        gain_se=gain_se,
        mean_gain=mean_gain,
        mean_gain_se=mean_gain_se,
    )


def _checked(pairs: Pairs, sizes: list[int], what: str) -> Integers:
    positions = np.array(pairs, dtype=int).reshape(-1, 2)
    if ((positions < 0) | (positions >= sizes)).any():
        raise CalibrationError(
            f"A shared {what} lies outside the responses, which have {sizes[0]} and {sizes[1]}."
        )
    return positions


def _true_spread(scores: Abilities, persons: Integers) -> float:
    return float(np.sqrt(scores.ability[persons].var() + np.mean(scores.se[persons] ** 2)))


def _curves(fit: Fit, items: Sequence[int], ability: Array) -> Array:
    marks = expected_marks(fit.measure, ability)
    return np.array([marks[item] for item in items])


def _gaps(first: Fit, second: Fit, anchors: Pairs, slope: float, intercept: float) -> tuple[Array, Array]:
    """Between each anchor's two curves where both groups stand, as shares of its mark, and their errors."""
    left, right = zip(*anchors, strict=True)
    tops = np.array([max(first.items[i].levels[-1], second.items[j].levels[-1]) for i, j in anchors])[:, None]
    ability = _NODES + intercept / 2
    earlier = _curves(first, left, ability) / tops
    later = _curves(second, right, (ability - intercept) / slope) / tops
    facility = ((earlier + later) @ _WEIGHTS / 2).clip(0.05, 0.95)
    scarcity = np.array([1 / first.items[i].responses + 1 / second.items[j].responses for i, j in anchors])
    return earlier - later, np.sqrt(facility * (1 - facility) * scarcity)


def _haebara(first: Fit, second: Fit, anchors: Pairs, is_robust: bool = False) -> tuple[float, float]:
    errors = _gaps(first, second, anchors, 1, 0)[1][:, None]

    def residuals(guess: Array) -> Array:
        gaps = _gaps(first, second, anchors, np.exp(guess[0]), guess[1])[0]
        return np.append(gaps / errors * np.sqrt(_WEIGHTS), [guess[0] / SPREAD_PRIOR, guess[1] / 10])

    log_slope, intercept = least_squares(
        residuals, np.zeros(2), loss="soft_l1" if is_robust else "linear", f_scale=0.3
    ).x
    return float(np.exp(log_slope)), float(intercept)


def _steady(first: Fit, second: Fit, shared: Pairs) -> list[tuple[int, int]]:
    """The shared items, less those that stand apart from a link which they cannot sway."""
    gaps, errors = _gaps(first, second, shared, *_haebara(first, second, shared, is_robust=True))
    drift = np.abs(gaps @ _WEIGHTS)
    is_steady = (drift < DRIFT_BEYOND * errors) | (drift < SMALLEST_DRIFT)
    if is_steady.sum() < max(FEWEST_ANCHORS, len(shared) / 2):  # No majority says which ones moved.
        return list(shared)
    return [pair for pair, steady in zip(shared, is_steady, strict=True) if steady]
