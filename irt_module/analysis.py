"""The whole item analysis of one quiz."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from irt_module.arrays import Array, Mask, Names, as_numbers
from irt_module.calibration import calibrate
from irt_module.categories import top_marks
from irt_module.diagnostics.classical import ClassicalItem, ClassicalTest, classical_statistics
from irt_module.diagnostics.curves import (
    ABILITIES,
    Curve,
    Information,
    expected_marks,
    item_curve,
    quiz_information,
)
from irt_module.diagnostics.findings import Finding, findings
from irt_module.diagnostics.item_fit import ItemFit
from irt_module.diagnostics.options import OptionReport, Options
from irt_module.diagnostics.person_fit import UNUSUAL_BELOW, person_fit
from irt_module.diagnostics.records import item_records
from irt_module.errors import CalibrationError
from irt_module.fit import Abilities, Fit
from irt_module.items import Item


@dataclass(frozen=True)
class ItemReport:
    """`flags` are the parameters' own, then the codes of the findings about this item."""

    parameters: Item
    flags: tuple[str, ...]
    presented: int
    unanswered: int
    unmarked: int
    classical: ClassicalItem
    fit: ItemFit
    curve: Curve | None
    options: tuple[OptionReport, ...]


@dataclass(frozen=True)
class Persons(Abilities):
    """`fit` is lz*, and NaN for a person with too few responses to have a pattern."""

    fit: Array
    unusual: Mask


@dataclass(frozen=True)
class ItemAnalysis:
    """Under the time model, `plain_fit` is the 3PL, and the curves and fit statistics are its."""

    fit: Fit
    plain_fit: Fit | None
    items: tuple[ItemReport, ...]
    persons: Persons
    findings: tuple[Finding, ...]
    reliability: float
    information: Information
    classical: ClassicalTest


def analyse(
    responses: ArrayLike,
    model: str = "auto",
    *,
    priors: str = "auto",
    abilities: str = "normal",
    times: ArrayLike | None = None,
    guessing: ArrayLike | None = None,
    unanswered: ArrayLike | None = None,
    unmarked: ArrayLike | None = None,
    options: Sequence[Options | None] | None = None,
    max_marks: ArrayLike | None = None,
    slots: ArrayLike | None = None,
    names: Names = None,
) -> ItemAnalysis:
    """Calibrate a quiz, score its persons, test the fit of both, and say what to fix.

    The arguments are those of `calibrate` and `classical_statistics`, with each item's chosen `options`.
    NaN means not presented. A response flagged `unanswered` earns nothing, though a wholly blank attempt
    is kept out of calibration. One flagged `unmarked` is missing, and keeps its attempt out of the
    classical indices, as in Moodle. Reliability is the share of the abilities' variance that is not error.

    >>> from irt_module import simulate
    >>> responses = simulate(200, 12).responses
    >>> responses[:, 3] = 1 - responses[:, 3]
    >>> first = analyse(responses).findings[0]
    >>> first.code, first.item
    ('miskeyed', 3)

    Baker and Kim (2004), Item Response Theory: Parameter Estimation Techniques.
    """
    marks = as_numbers(responses, "responses")
    is_blank, is_unmarked = (_mask(flags, marks.shape) for flags in (unanswered, unmarked))
    if is_blank.any() or is_unmarked.any():
        marks = np.where(is_unmarked, np.nan, np.where(is_blank, 0, marks))
    is_marked = ~np.isnan(marks)
    took_part = np.asarray((is_marked & ~is_blank).any(axis=1))
    tried = marks if took_part.all() else np.where(took_part[:, None], marks, np.nan)

    def calibrated(name: str) -> Fit:
        return calibrate(
            tried, name, priors=priors, abilities=abilities, times=times, guessing=guessing, names=names
        )

    fit = calibrated(model)
    plain = calibrated("3pl") if fit.model == "time" else fit
    tops = top_marks(marks)
    # Before the likelihood is built, since each holds a copy of all the responses.
    classical = _classical(marks, ~np.asarray(is_unmarked.any(axis=1)), tops, max_marks, slots)

    likelihood = plain.measure.likelihood(marks, None)
    scores = plain.measure.abilities(likelihood)
    lz = person_fit(plain.measure, likelihood, scores.ability)
    if plain is not fit:
        scores = fit.score(marks, times)
    spread = float(scores.ability[took_part].var())
    reliability = spread / (spread + float(np.mean(scores.se[took_part] ** 2)))

    if tried is not marks:
        likelihood = plain.measure.likelihood(tried, None)
    records = item_records(plain, likelihood, tried, tops, guessing, options, names)
    found = findings(fit, records, reliability)

    expected = expected_marks(plain.measure, ABILITIES)
    counts = np.array([flags.sum(axis=0) for flags in (is_marked | is_unmarked, is_blank, is_unmarked)]).T
    items = []
    for item, record in enumerate(records):
        parameters, (presented, blank, waiting) = fit.items[item], counts[item].tolist()
        curve = None
        if item in expected:
            curve = item_curve(expected[item] / tops[item], record.rest_ability, record.shares)
        items.append(
            ItemReport(
                parameters,
                parameters.flags + tuple(finding.code for finding in found if finding.item == item),
                presented,
                blank,
                waiting,
                classical.items[item],
                record.fit,
                curve,
                () if record.choices is None else record.choices.reports,
            )
        )
    return ItemAnalysis(
        fit,
        None if plain is fit else plain,
        tuple(items),
        Persons(scores.ability, scores.se, scores.responses, lz, lz < UNUSUAL_BELOW),
        found,
        reliability,
        quiz_information(plain, int(took_part.sum())),
        classical,
    )


def _mask(flags: ArrayLike | None, shape: tuple[int, ...]) -> Mask:
    if flags is not None and np.shape(flags) != shape:
        raise CalibrationError(f"Flags of the shape {np.shape(flags)} do not match the responses' {shape}.")
    return np.zeros(shape, bool) if flags is None else np.asarray(flags, bool)


def _classical(
    marks: Array, is_graded: Mask, tops: Array, max_marks: ArrayLike | None, slots: ArrayLike | None
) -> ClassicalTest:
    if not is_graded.any():
        return ClassicalTest(0, (ClassicalItem(0),) * marks.shape[1])
    graded = slice(None) if is_graded.all() else is_graded
    return classical_statistics(
        marks[graded] if (tops == 1).all() else marks[graded] / tops,
        tops if max_marks is None else max_marks,
        None if slots is None else as_numbers(slots, "slots", marks.shape)[graded],
    )
