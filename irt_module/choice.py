"""What `auto` does: the simplest model that predicts as well as any that the data can bear."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from irt_module.categories import MISSING
from irt_module.estimation.estimate import Estimate, Task, estimate
from irt_module.estimation.likelihood import Likelihood
from irt_module.sampling import sample_persons
from irt_module.screens import may_be_guessed, may_share_a_slope

RESPONSES_FOR_GUESSING = 300
RESPONSES_FOR_TIMES = 200
RESPONSES_TO_CHOOSE_BY = 10_000
RESPONSES_IN_TIMES_TRIAL = 60_000
HELD_OUT_SHARE = 0.25
CLEAR_GAIN = 2.0  # log-likelihood units; less is chance, and the simpler model stays

_TEXTS = {
    "partial_credit": "{items} items give partial credit, so each of their steps has its own threshold.",
    "too_few_for_slopes": "So few items cannot each have a discrimination of their own.",
    "equal_slopes": "With {responses} responses an item, one discrimination for all predicts as well.",
    "slopes_differ": "The items clearly differ in discrimination.",
    "no_choice_items": "No item can be guessed.",
    "too_few_for_guessing": "Guessing takes {needed} responses an item to measure; there are {responses}.",
    "guessing_helps": "Allowing for guessing fits clearly better.",
    "guessing_does_not_help": "Allowing for guessing fits no better.",
    "too_few_for_times": "Times take {needed} responses an item to model; there are {responses}.",
    "times_help": "Times predict held-out responses better.",
    "times_do_not_help": "Times do not predict held-out responses better, so they are not used.",
}


@dataclass(frozen=True)
class Reason:
    code: str
    evidence: Mapping[str, float]


@dataclass(frozen=True)
class Choice:
    model: str
    reasons: tuple[Reason, ...]

    @property
    def text(self) -> str:
        return " ".join(_TEXTS[reason.code].format_map(reason.evidence) for reason in self.reasons)


def choose(task: Task) -> tuple[Estimate, Choice]:
    categories = task.categories
    chosen = sample_persons(
        len(categories.codes), categories.responses[categories.sizes > 1], RESPONSES_TO_CHOOSE_BY
    )
    if chosen is None:
        return _compare(task)
    haste = None if task.haste is None else task.haste[chosen]
    _, choice = _compare(replace(task, categories=categories.of(categories.codes[chosen]), haste=haste))
    return estimate(task, choice.model), choice


def _compare(task: Task) -> tuple[Estimate, Choice]:
    sizes = task.categories.sizes
    responses = int(np.median(task.categories.responses[sizes > 1]))
    reasons = []
    if partial := int((sizes > 2).sum()):
        reasons.append(Reason("partial_credit", {"items": partial}))
    if (items := int((sizes > 1).sum())) < 3:
        reasons.append(Reason("too_few_for_slopes", {"responses": items, "needed": 3}))
        return estimate(task, "rasch"), Choice("rasch", tuple(reasons))

    best = sloped = estimate(task, "2pl" if (sizes == 2).any() else "gpcm")
    if not may_share_a_slope(sloped):
        reasons.append(Reason("slopes_differ", {}))
    elif (gain := _gain(sloped, rasch := estimate(task, "rasch"))) > CLEAR_GAIN:
        reasons.append(Reason("slopes_differ", {"gain": gain}))
    else:
        best = rasch
        reasons.append(Reason("equal_slopes", {"responses": responses, "gain": gain}))

    if not ((sizes == 2) & (task.chance > 0)).any():
        reasons.append(Reason("no_choice_items", {}))
    elif responses < RESPONSES_FOR_GUESSING:
        reasons.append(
            Reason("too_few_for_guessing", {"responses": responses, "needed": RESPONSES_FOR_GUESSING})
        )
    elif not may_be_guessed(sloped, task.chance):
        reasons.append(Reason("guessing_does_not_help", {}))
    elif (gain := _gain(guessing := estimate(task, "3pl"), best)) > CLEAR_GAIN:
        best = guessing
        reasons.append(Reason("guessing_helps", {"gain": gain}))
    else:
        reasons.append(Reason("guessing_does_not_help", {"gain": gain}))

    if task.haste is not None and (sizes == 2).any():
        if responses < RESPONSES_FOR_TIMES:
            reasons.append(
                Reason("too_few_for_times", {"responses": responses, "needed": RESPONSES_FOR_TIMES})
            )
        else:
            gain, held_out = _held_out_gain(task, best.model)
            if helps := gain > CLEAR_GAIN and (timed := estimate(task, "time")).converged:
                best = timed
            reasons.append(Reason("times_help" if helps else "times_do_not_help", {"gain": gain / held_out}))
    return best, Choice(best.model, tuple(reasons))


def _gain(richer: Estimate, simpler: Estimate) -> float:
    return _merit(richer) - _merit(simpler) if richer.converged else 0.0


def _merit(fitted: Estimate) -> float:
    """Akaike's estimate of the log-likelihood of new data, with each parameter as free as its prior."""
    point = fitted.point
    pairs = zip(point.inverses, point.expectation.informations, strict=True)
    freedom = sum(float((inverse * information).sum()) for inverse, information in pairs)
    return point.expectation.log_likelihood - freedom - fitted.objective.has_one_slope


def _held_out_gain(task: Task, plain: str) -> tuple[float, int]:
    """How much likelier the time model makes responses that neither model saw, and how many those are."""
    assert task.haste is not None
    random = np.random.default_rng(0)
    persons = len(task.haste)
    wanted = max(
        RESPONSES_IN_TIMES_TRIAL * persons // task.categories.responses.sum(), 2 * RESPONSES_FOR_TIMES
    )
    chosen = random.permutation(persons)[:wanted]
    codes, haste = task.categories.codes[chosen], task.haste[chosen]
    is_held_out = (random.random(codes.shape) < HELD_OUT_SHARE) & (codes != MISSING)
    seen = task.categories.of(np.where(is_held_out, MISSING, codes))
    trial = replace(task, categories=seen, haste=haste, has_priors=True)

    def predicted(model: str) -> float:
        fitted = estimate(trial, model)
        whole = Likelihood(codes, fitted.objective.likelihood.groups, haste)
        everything = whole.expect(fitted.parameters, fitted.population)
        return everything.log_likelihood - fitted.point.expectation.log_likelihood

    return predicted("time") - predicted(plain), int(is_held_out.sum())
