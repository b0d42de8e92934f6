import re
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.special import expit, logsumexp

from irt_module import MODELS, CalibrationError, analyse, calibrate, simulate
from irt_module.models.graded import Graded
from irt_module.models.partial_credit import PartialCredit
from irt_module.models.three_parameter import ThreeParameter
from irt_module.models.two_parameter import TwoParameter


def column(fit, name):
    return np.array([getattr(item, name) for item in fit.items], dtype=float)


def equation_3(responses, fit, ability=None, weights=None):
    """The marginal log-likelihood, straight from the reported parameters."""
    a, b, c = (column(fit, name)[:, None] for name in "abc")
    right = c + (1 - c) * expit(1.7 * a * ((fit.nodes if ability is None else ability) - b))
    given = responses[:, :, None]
    by_node = np.log(np.where(given == 1, right, np.where(given == 0, 1 - right, 1)) + 1e-300).sum(axis=1)
    return logsumexp(by_node, b=fit.weights if weights is None else weights, axis=1).sum()


@pytest.mark.parametrize(
    ("model", "parameters"),
    [
        (TwoParameter(), [1.3, -0.4]),
        (ThreeParameter(), [1.3, -0.4, 0.25]),
        (PartialCredit(), [0.8, 1.0, -1.5, 0.2]),
        (Graded(), [1.3, 1.0, 0.2, -1.5]),
    ],
)
def test_a_models_chances_add_up_and_its_scores_are_their_derivatives(model, parameters):
    point, ability = np.array(parameters)[:, None], np.linspace(-6, 6, 7)
    curves = model.curves(point, ability)
    assert np.exp(curves.log_probability).sum(axis=0) == pytest.approx(1)
    for score, nudge in zip(curves.score, 1e-6 * np.eye(len(point))[:, :, None], strict=True):
        change = model.curves(point + nudge, ability).log_probability - curves.log_probability
        assert score == pytest.approx(change / 1e-6, abs=1e-4)


@pytest.mark.parametrize(
    ("model", "settings"),
    [("2pl", {}), ("3pl", {"guessing": 0.2}), ("gpcm", {"categories": 4}), ("2pl", {"items_each": 10})],
)
def test_true_parameters_lie_within_the_standard_errors(model, settings):
    quiz = simulate(4000, 40, **settings)
    fit = calibrate(quiz.responses, model)
    for name in "ab":
        z = (column(fit, name) - getattr(quiz, name)) / column(fit, f"se_{name}")
        assert 0.6 < np.sqrt(np.mean(z**2)) < 1.4


@pytest.mark.parametrize("abilities", ["normal", "estimated"])
@pytest.mark.parametrize("priors", ["auto", "none"])
@pytest.mark.parametrize("items_each", [None, 12])
def test_the_log_likelihood_is_that_of_the_reported_parameters(abilities, priors, items_each):
    responses = simulate(800, 20, guessing=0.2, items_each=items_each).responses
    fit = calibrate(responses, "3pl", priors=priors, abilities=abilities)
    assert fit.log_likelihood == pytest.approx(equation_3(responses, fit), abs=0.01)


def test_random_draws_from_a_large_bank_are_calibrated():
    quiz = simulate(3000, 200, items_each=15)
    fit = calibrate(quiz.responses, "2pl", priors="none", standard_errors=False)
    assert fit.log_likelihood == pytest.approx(equation_3(quiz.responses, fit), abs=0.01)
    assert np.corrcoef(column(calibrate(quiz.responses), "b"), quiz.b)[0, 1] > 0.95
    assert len(fit.groups) == 1


def test_estimated_weights_find_two_kinds_of_student():
    random = np.random.default_rng(1)
    ability = random.choice([-0.95, 0.95], 3000) + random.normal(0, 0.3, 3000)
    responses = simulate(3000, 40, ability=ability).responses
    fit = calibrate(responses, "2pl", abilities="estimated")
    assert fit.weights[np.abs(fit.nodes) < 0.4].sum() < 0.1  # A normal distribution has 0.31 there.
    assert (fit.weights @ fit.nodes, fit.weights @ fit.nodes**2) == pytest.approx((0, 1))
    assert fit.log_likelihood > calibrate(responses, "2pl").log_likelihood + 100


def test_the_time_model_recovers_the_seconds_of_preparation():
    quiz = simulate(964, 44, guessing=0.2, timed=True)
    fit = calibrate(quiz.responses, "time", times=quiz.times)
    assert fit.converged
    assert np.corrcoef(column(fit, "d"), quiz.d)[0, 1] > 0.7
    assert np.mean(column(fit, "d")) == pytest.approx(quiz.d.mean(), rel=0.2)
    hurried, unhurried = (fit.score(quiz.responses[:1], np.full((1, 44), t)).ability for t in (20, 200))
    assert hurried > unhurried  # The same answers in less time.


def test_the_time_models_likelihood_is_equation_12():
    quiz = simulate(300, 10, guessing=0.2, timed=True, items_each=8)
    fit = calibrate(quiz.responses, "time", times=quiz.times, abilities="estimated")
    grid = fit.measure.population
    delay = (column(fit, "d") / quiz.times)[:, :, None]
    lowered = np.tile(grid.nodes, len(grid.paces)) - grid.paces.repeat(len(grid.nodes)) * delay
    assert grid.mean_pace == pytest.approx(1)
    assert fit.log_likelihood == pytest.approx(
        equation_3(quiz.responses, fit, lowered, grid.weights.ravel()), abs=0.01
    )


def test_unknown_and_zero_times_do_no_harm():
    quiz = simulate(300, 10, timed=True)
    quiz.times[::7], quiz.times[::9], quiz.times[:, 0] = 0, np.nan, np.nan
    fit = calibrate(quiz.responses, "time", times=quiz.times)
    assert fit.converged
    assert fit.items[0].d == 0
    assert np.isfinite(fit.score(quiz.responses, quiz.times).ability).all()


@pytest.mark.parametrize(
    ("model", "expected"),
    [("rasch", "rasch pcm"), ("3pl", "3pl gpcm"), ("grm", "2pl grm"), ("time", "time gpcm")],
)
def test_right_or_wrong_and_partial_credit_items_share_one_fit(model, expected):
    binary = simulate(600, 8, timed=True)
    graded = simulate(600, 4, categories=4, ability=binary.ability, seed=1)
    responses = np.hstack([binary.responses, graded.responses / 3])
    fit = calibrate(responses, model, times=np.hstack([binary.times, binary.times[:, :4]]))
    assert fit.converged
    assert [fit.items[0].model, fit.items[-1].model] == expected.split()
    assert len(fit.items[-1].thresholds) == 3
    assert np.corrcoef(fit.score(responses).ability, binary.ability)[0, 1] > 0.85


def test_a_typed_answer_gets_no_guessing_parameter():
    fit = calibrate(simulate(500, 4, guessing=0.2).responses, "3pl", guessing=[0, 0.25, 0.5, np.nan])
    assert [item.model for item in fit.items] == ["2pl", "3pl", "3pl", "3pl"]
    assert fit.items[0].c == 0 < fit.items[1].c < fit.items[2].c


def test_moodles_fractions_give_the_fit_of_their_categories():
    codes = np.hstack([simulate(200, 5).responses, simulate(200, 3, categories=4).responses])
    fractions = codes / codes.max(axis=0)
    fractions[::2] = (fractions[::2] * 0.56).round(2) / 0.56
    fractions[::3, :5] = np.where(codes[::3, :5] == 0, -1 / 3, 1)
    assert calibrate(fractions).log_likelihood == pytest.approx(calibrate(codes).log_likelihood)


def test_unseen_categories_do_no_harm():
    codes = simulate(200, 5, categories=3).responses
    fit = calibrate(2 * codes + 1)
    assert fit.log_likelihood == pytest.approx(calibrate(codes).log_likelihood)
    unseen, nearest = fit.score([[0, 9, 3.2, 4.5, 1], [1, 5, 3, 5, 1]]).ability
    assert unseen == nearest


def test_essay_marks_become_a_few_categories():
    quiz = simulate(200, 6)
    essay = expit(quiz.ability + np.random.default_rng(1).normal(size=200))
    item = calibrate(np.column_stack([quiz.responses, essay])).items[-1]
    assert 3 <= len(item.levels) <= 6
    assert item.a > 0.2


def test_classes_of_25_never_fail_or_give_absurd_values():
    for seed in range(200):
        fit = calibrate(simulate(25, 20, guessing=0.25 * (seed % 2), seed=seed).responses)
        assert fit.converged
        for item in fit.items:
            assert item.flags if item.b is None else abs(item.a) <= 4 and abs(item.b) <= 6 and item.se_b > 0


def test_the_priors_let_a_negative_slope_show_in_a_class_of_50():
    shown = 0
    for seed in range(30):
        responses = simulate(50, 20, median_a=1, seed=seed).responses
        responses[:, 0] = 1 - responses[:, 0]
        shown += "negative_slope" in calibrate(responses).items[0].flags
    assert shown >= 24


def test_a_flat_item_is_flagged_and_not_placed():
    responses = simulate(2000, 10).responses
    responses[:, 0] = np.random.default_rng(1).random(2000) < 0.7
    item = calibrate(responses).items[0]
    assert (item.b, item.se_b, item.flags[0]) == (None, None, "flat")
    assert abs(item.a) < 0.1


def test_constant_and_empty_items_are_named_and_change_nothing():
    responses = simulate(60, 6).responses
    fit = calibrate(np.hstack([np.tile([1, 0, 0.5, np.nan], (60, 1)), responses]))
    assert [item.flags for item in fit.items[:4]] == [
        ("all_right",),
        ("all_wrong",),
        ("no_variation",),
        ("no_responses",),
    ]
    assert column(fit, "b")[4:] == pytest.approx(column(calibrate(responses), "b"), abs=0.01)


def test_perfect_empty_and_hopeless_students_get_finite_abilities():
    responses = simulate(60, 6).responses
    responses[:3] = [[1], [np.nan], [0]]
    scores = calibrate(responses).score(responses)
    assert 4 > scores.ability[0] > 0 > scores.ability[2] > -4
    assert (scores.ability[1], scores.se[1], scores.responses[1]) == pytest.approx((0, 1, 0), abs=1e-4)


def test_two_items_are_calibrated_by_default():
    fit = calibrate(simulate(200, 2).responses)
    assert (fit.model, fit.converged) == ("rasch", True)


def test_a_design_that_does_not_connect_is_named():
    responses = simulate(100, 7).responses
    responses[:50, :3] = responses[50:, 3:] = np.nan
    assert calibrate(responses).groups == ((3, 4, 5, 6), (0, 1, 2))


def test_a_fit_cut_short_says_so():
    assert not calibrate(simulate(500, 10).responses, "3pl", max_iterations=2).converged


def test_a_slope_that_runs_away_is_not_called_converged():
    responses = simulate(100, 6).responses
    responses[:, 1] = responses[:, 0]
    fit = calibrate(responses, "2pl", priors="none")
    assert not fit.converged
    assert "unbounded" in fit.items[0].flags


@pytest.mark.parametrize(
    ("responses", "settings", "cause"),
    [
        ([[1, 0, 1]], {}, "only one student"),
        ([[1, 1], [1, 0]], {}, "differ on 1 of the 2 items"),
        ([[np.nan] * 2] * 2, {}, "differ on 0"),
        ([1, 0], {}, "a row per person"),
        ([[]], {}, "a row per person"),
        ([[1, 0], [1]], {}, "rows of one length"),
        ([["yes", "no"]], {}, "must be numbers"),
        ([[1, 0], [0, np.inf]], {"names": ["a", "b"]}, 'Person 2, item "b"'),
        (np.eye(2), {"model": "2pl", "priors": "none"}, "Two items cannot"),
        (np.eye(3), {"model": "4pl"}, "Use one of"),
        (np.eye(3), {"model": "time"}, "needs the seconds"),
        (np.eye(3), {"times": np.ones((2, 3))}, "shape"),
        (np.eye(3), {"times": -np.eye(3)}, "Person 1, item 1: -1 is not a time"),
        (np.eye(3), {"guessing": [0, 25, 0]}, "below 1"),
    ],
)
def test_bad_input_gets_its_cause(responses, settings, cause):
    with pytest.raises(CalibrationError, match=cause):
        calibrate(responses, **settings)


@pytest.mark.filterwarnings("error")
@settings(max_examples=150)
@given(
    arrays(
        float,
        st.tuples(st.integers(1, 24), st.integers(1, 6)),
        elements=st.sampled_from([0, 1, 0.5, -0.5, np.nan]),
    ),
    st.sampled_from(MODELS),
    st.sampled_from(["auto", "none"]),
    st.sampled_from(["normal", "estimated"]),
)
def test_any_table_gives_a_sound_result_or_a_message(responses, model, priors, abilities):
    times = np.random.default_rng(0).lognormal(3, 1, responses.shape)
    try:
        result = analyse(responses, model, priors=priors, abilities=abilities, times=times)
    except CalibrationError:
        return
    assert np.isfinite([result.fit.log_likelihood, result.reliability]).all()
    assert np.isfinite([result.persons.ability, result.persons.se]).all()
    assert not re.search(r"\b(nan|inf)\b", repr((result.items, result.findings, result.classical)))
    assert result.fit.converged or priors == "none"


def test_importing_the_library_loads_nothing_heavy():
    script = "import sys, irt_module; print(*{'pandas', 'scipy', 'torch'} & set(sys.modules))"
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
        == "\n"
    )


def test_a_large_banks_errors_are_near_the_joint_ones(monkeypatch):
    responses = simulate(1500, 100, items_each=30).responses
    joint = calibrate(responses, "2pl")
    monkeypatch.setattr("irt_module.estimation.covariance.MOST_JOINT_PARAMETERS", 10)
    for apart, item in zip(calibrate(responses, "2pl").items, joint.items, strict=True):
        assert (apart.se_a, apart.se_b) == pytest.approx((item.se_a, item.se_b), rel=0.25)
