"""Hands a quiz to ``irt_module`` as arrays, and gives the results their names."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

import irt_module
from plugin_bridge.analysis.records import Analysis, Evidence, Finding, ItemAnalysis, Option, figure
from plugin_bridge.quiz import Item, Quiz, State

ABILITY_BANDS = np.linspace(-4, 4, 33)


@dataclass(frozen=True)
class Scores:
    """An entry for every attempt, later ones included. Ability is NaN where nothing has been marked."""

    ability: NDArray[np.float64]
    se: NDArray[np.float64]
    fit: NDArray[np.float64]
    unusual: NDArray[np.bool_]


def analyse(quiz: Quiz, model: str = "auto") -> Analysis:
    """Calibrates the items on each student's first attempt."""
    return _named(quiz, _calibrate(quiz, quiz.first_attempts(), model, "auto", "normal"))


def analyse_and_score(
    quiz: Quiz, model: str = "auto", priors: str = "auto", abilities: str = "normal"
) -> tuple[Analysis, Scores]:
    first = quiz.first_attempts()
    result = _calibrate(quiz, first, model, priors, abilities)
    ability, se, fit = np.full((3, len(quiz.attempts)), np.nan)
    unusual, answered = np.zeros((2, len(quiz.attempts)), bool)
    persons = result.persons
    ability[first], se[first], answered[first] = persons.ability, persons.se, persons.responses > 0
    fit[first], unusual[first] = persons.fit, persons.unusual
    if (later := np.delete(np.arange(len(quiz.attempts)), first)).size:
        times = take(quiz.seconds, later) if quiz.seconds is not None and result.fit.model == "time" else None
        scored = result.fit.score(quiz.fractions[later], times=times)
        ability[later], se[later], answered[later] = scored.ability, scored.se, scored.responses > 0
    ability[~answered] = se[~answered] = np.nan
    return _named(quiz, result), Scores(ability, se, fit, unusual)


def take[Scalar: np.generic](matrix: NDArray[Scalar], rows: NDArray[np.intp]) -> NDArray[Scalar]:
    """The rows, without a copy when they are all of them."""
    return matrix if len(rows) == len(matrix) else matrix[rows]


def guessing_chances(quiz: Quiz) -> NDArray[np.float64]:
    return np.array(list(map(_guessing, quiz.items)))


def _guessing(item: Item) -> float:
    if item.question_type == "truefalse":
        return 0.5
    if item.question_type == "multichoice" and item.options:
        return 1 / len(item.options)
    return 0 if item.question_type in ("essay", "shortanswer", "numerical", "calculated") else np.nan


def _calibrate(
    quiz: Quiz, rows: NDArray[np.intp], model: str, priors: str, abilities: str
) -> irt_module.ItemAnalysis:
    states = take(quiz.states, rows)
    unanswered, unmarked = states == State.UNANSWERED.value, states == State.NOT_MARKED.value
    options = [
        irt_module.Options(quiz.choices[rows, column], item.right_option, len(item.options))
        if quiz.choices is not None and item.right_option is not None
        else None
        for column, item in enumerate(quiz.items)
    ]
    return irt_module.analyse(
        take(quiz.fractions, rows),
        model,
        priors=priors,
        abilities=abilities,
        times=None if quiz.seconds is None else take(quiz.seconds, rows),
        guessing=guessing_chances(quiz),
        unanswered=unanswered if unanswered.any() else None,
        unmarked=unmarked if unmarked.any() else None,
        options=options,
        max_marks=[item.max_mark for item in quiz.items],
        slots=None if quiz.slots is None else take(quiz.slots, rows),
        names=[item.name or item.id for item in quiz.items],
    )


def _named(quiz: Quiz, result: irt_module.ItemAnalysis) -> Analysis:
    fit, persons = result.fit, result.persons
    findings: dict[int | None, list[Finding]] = {position: [] for position in (None, *range(len(quiz.items)))}
    for finding in result.findings:
        findings[finding.item].append(Finding(finding.code, _evidence(finding.evidence)))
    counts, _ = np.histogram(persons.ability[persons.responses > 0].clip(-4, 4), ABILITY_BANDS)
    middles = (ABILITY_BANDS[1:] + ABILITY_BANDS[:-1]) / 2
    return Analysis(
        name=quiz.name,
        model=fit.model,
        converged=bool(fit.converged),
        iterations=int(fit.iterations),
        log_likelihood=float(fit.log_likelihood),
        reliability=figure(result.reliability),
        persons=int(counts.sum()),
        later_attempts=len(quiz.attempts) - len(persons.ability),
        unusual_persons=int(persons.unusual.sum()),
        fully_marked=int(result.classical.attempts),
        mean_score=figure(result.classical.mean),
        internal_consistency=figure(result.classical.internal_consistency),
        reasons=tuple(
            Finding(reason.code, _evidence(reason.evidence))
            for reason in (fit.choice.reasons if fit.choice else ())
        ),
        findings=tuple(findings[None]),
        items=tuple(
            _item(
                item,
                report,
                result.plain_fit.items[position] if result.plain_fit else None,
                findings[position],
            )
            for position, (item, report) in enumerate(zip(quiz.items, result.items, strict=True))
        ),
        ability_counts=_rows(middles, counts),
        information=_rows(result.information.ability, result.information.information),
    )


def _item(
    item: Item, report: irt_module.ItemReport, plain: irt_module.Item | None, findings: list[Finding]
) -> ItemAnalysis:
    parameters, classical, curve = report.parameters, report.classical, report.curve
    return ItemAnalysis(
        id=item.id,
        name=item.name or item.id,
        text=item.text,
        id_number=item.id_number,
        model=parameters.model,
        a=figure(parameters.a),
        b=figure(parameters.b),
        c=figure(parameters.c),
        d=figure(parameters.d),
        se_a=figure(parameters.se_a),
        se_b=figure(parameters.se_b),
        se_c=figure(parameters.se_c),
        se_d=figure(parameters.se_d),
        steps=tuple(round(float(step), 6) for step in parameters.thresholds),
        levels=tuple(round(float(level), 6) for level in parameters.levels),
        without_time=(figure(plain.a), figure(plain.b), figure(plain.c)) if plain else None,
        responses=int(parameters.responses),
        unanswered=int(report.unanswered),
        unmarked=int(report.unmarked),
        facility=figure(classical.facility),
        standard_deviation=figure(classical.standard_deviation),
        intended_weight=figure(classical.intended_weight),
        effective_weight=figure(classical.effective_weight),
        discrimination_index=figure(classical.discrimination_index),
        discriminative_efficiency=figure(classical.discriminative_efficiency),
        infit=figure(report.fit.infit),
        outfit=figure(report.fit.outfit),
        s_x2=figure(report.fit.s_x2),
        s_x2_p=figure(report.fit.p),
        flags=tuple(report.flags),
        findings=tuple(findings),
        options=tuple(
            Option(
                item.options[option.option],
                option.option == item.right_option,
                figure(option.share),
                figure(option.strong_share),
                figure(option.weak_share),
            )
            for option in report.options
        ),
        curve=_rows(curve.ability, curve.expected) if curve else (),
        observed=_rows(curve.observed_ability, curve.observed, curve.observed_count.astype(int))
        if curve
        else (),
    )


def _rows(*columns: NDArray[Any]) -> tuple[Any, ...]:
    return tuple(zip(*(np.round(column, 4).tolist() for column in columns), strict=True))


def _evidence(evidence: Mapping[str, Any]) -> Evidence:
    plain = {name: np.asarray(value).tolist() for name, value in evidence.items()}
    return {
        name: tuple(value)
        if isinstance(value, list)
        else figure(value)
        if isinstance(value, float)
        else value
        for name, value in plain.items()
    }
