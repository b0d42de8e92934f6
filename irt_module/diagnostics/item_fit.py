"""Whether an item's responses follow its curve: infit, outfit and S-X²."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from irt_module.arrays import Array, Integers
from irt_module.diagnostics.tails import chi_square_above
from irt_module.estimation.likelihood import Likelihood
from irt_module.fit import Fit

FEWEST_ON_A_FORM = 20
MOST_ITEMS_ON_A_FORM = 600  # The work grows faster than the square.
FEWEST_EXPECTED = 1.0


@dataclass(frozen=True)
class ItemFit:
    """Mean squares are near 1 for an item that fits. A small `p` speaks against the fit."""

    infit: float | None = None
    outfit: float | None = None
    s_x2: float | None = None
    df: int | None = None
    p: float | None = None


def item_fits(fit: Fit, likelihood: Likelihood) -> list[ItemFit]:
    measure = fit.measure
    counts = likelihood.expect(measure.parameters, measure.population).counts
    curves = likelihood.curves(measure.parameters, measure.population.nodes)
    chances, squares, parameters = {}, {}, {}
    for group, own, curve, count in zip(measure.groups, measure.parameters, curves, counts, strict=True):
        chance = np.exp(curve.log_probability)
        for place, (item, pair) in enumerate(zip(group.items, _mean_squares(chance, count), strict=True)):
            chances[item], squares[item] = chance[:, place], pair
            parameters[item] = len(own) - (fit.model == "rasch")

    calibrated = np.array(sorted(chances))
    statistic, cells = np.zeros(len(fit.items)), np.zeros(len(fit.items), int)
    for form, codes in _forms(likelihood.codes[:, calibrated]):
        items = calibrated[form]
        tables = _sum_score_tables(
            codes, [chances[item] for item in items], measure.population.ability_weights
        )
        for item, (observed, expected) in zip(items, tables, strict=True):
            statistic[item] += ((observed - expected) ** 2 / expected).sum()
            cells[item] += expected.size - len(expected)

    fits = [ItemFit()] * len(fit.items)
    for item in calibrated:
        infit, outfit = squares[item]
        df, value = int(cells[item]) - parameters[item], float(statistic[item])
        fits[item] = (
            ItemFit(infit, outfit, value, df, chi_square_above(value, df))
            if df > 0
            else ItemFit(infit, outfit)
        )
    return fits


def _mean_squares(chance: Array, counts: Array) -> list[list[float]]:
    """Infit and outfit (Wright and Masters 1982), averaged over each person's posterior."""
    scores = np.arange(len(chance))[:, None, None]
    squares = (scores - (scores * chance).sum(axis=0)) ** 2
    variance = (chance * squares).sum(axis=0) + 1e-6
    residuals, persons = (counts * squares).sum(axis=0), counts.sum(axis=0)
    infit = residuals.sum(axis=1) / (persons * variance).sum(axis=1)
    outfit = (residuals / variance).sum(axis=1) / persons.sum(axis=1)
    return np.column_stack([infit, outfit]).tolist()  # type: ignore[no-any-return]


def _forms(codes: Integers) -> Iterator[tuple[Integers, Integers]]:
    """Sets of items, each with the responses of persons who met them all: sum scores need that.

    These are the booklets, or else the items that nearly everyone met.
    """
    is_met = codes >= 0
    packed = np.ascontiguousarray(np.packbits(is_met, axis=1))
    _, firsts, booklet, sizes = np.unique(
        packed.view(f"V{packed.shape[1]}").ravel(), return_index=True, return_inverse=True, return_counts=True
    )
    common = np.flatnonzero(sizes >= FEWEST_ON_A_FORM)
    if 2 * sizes[common].sum() >= len(codes):
        forms = [(is_met[firsts[index]], booklet == index) for index in common]
    else:
        core = is_met.mean(axis=0) >= 0.9
        forms = [(core, is_met[:, core].all(axis=1))]
    for items, persons in forms:
        if 2 < items.sum() <= MOST_ITEMS_ON_A_FORM and persons.sum() >= FEWEST_ON_A_FORM:
            yield np.flatnonzero(items), codes[persons][:, items]


def _sum_score_tables(
    codes: Integers, chances: Sequence[Array], weights: Array
) -> Iterator[tuple[Array, Array]]:
    """For each item, observed and expected counts of its categories among persons of like sum score.

    Orlando and Thissen (2000), Applied Psychological Measurement 24; Kang and Chen (2008), Journal of
    Educational Measurement 45.
    """
    totals = codes.sum(axis=1)
    highest = sum(len(chance) - 1 for chance in chances)
    for own, chance, others in zip(codes.T, chances, _without_each(weights[None], chances), strict=True):
        size = len(chance)
        observed = np.bincount(totals * size + own, minlength=(highest + 1) * size).reshape(-1, size)
        joint = np.full(observed.shape, 1e-300)
        for category, column in enumerate((others @ chance.T).T):
            joint[category : category + len(column), category] += column
        expected = joint / joint.sum(axis=1, keepdims=True) * observed.sum(axis=1, keepdims=True)
        # The lowest and highest sum scores settle every response, and so test nothing.
        yield _pooled(observed[1:-1], expected[1:-1])


def _without_each(scores: Array, chances: Sequence[Array]) -> Iterator[Array]:
    """For each item, the joint chances of the other items' sum and the node (Lord and Wingersky 1984)."""
    if len(chances) == 1:
        yield scores
        return
    half = len(chances) // 2
    for kept, added in ((chances[:half], chances[half:]), (chances[half:], chances[:half])):
        summed = scores
        for chance in added:
            longer = np.empty((len(summed) + len(chance) - 1, summed.shape[1]))
            np.multiply(summed, chance[0], out=longer[: len(summed)])
            longer[len(summed) :] = 0
            for category, row in enumerate(chance[1:], 1):
                longer[category : category + len(summed)] += summed * row
            summed = longer
        yield from _without_each(summed, kept)


def _pooled(observed: Integers, expected: Array) -> tuple[Array, Array]:
    """Join neighbouring sum scores until every cell expects enough."""
    running = np.vstack([np.zeros(expected.shape[1]), expected.cumsum(axis=0)])
    reach = np.max(
        [np.searchsorted(column, column + FEWEST_EXPECTED) for column in running.T], axis=0
    ).tolist()
    starts, start = [], 0
    while reach[start] < len(running):
        starts.append(start)
        start = reach[start]
    indices = np.array(starts, dtype=int)
    return np.add.reduceat(observed, indices).astype(float), np.add.reduceat(expected, indices)
