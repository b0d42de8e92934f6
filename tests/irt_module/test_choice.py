import numpy as np
import pytest

from irt_module import calibrate, simulate


def picked(responses, **settings):
    fit = calibrate(responses, standard_errors=False, **settings)
    assert fit.choice.text.endswith(".")
    return fit.model, {reason.code for reason in fit.choice.reasons}


def test_equal_slopes_get_the_rasch_model():
    random = np.random.default_rng(0)
    responses = random.normal(size=(1000, 1)) + random.logistic(size=(1000, 20)) > random.normal(size=20)
    assert picked(responses) == ("rasch", {"equal_slopes", "guessing_does_not_help"})


@pytest.mark.parametrize(
    ("persons", "simulated", "settings", "model", "reason"),
    [
        (964, {}, {}, "2pl", "guessing_does_not_help"),
        (964, {"guessing": 0.25}, {}, "3pl", "guessing_helps"),
        (250, {"guessing": 0.25}, {}, "2pl", "too_few_for_guessing"),
        (964, {"guessing": 0.25}, {"guessing": np.zeros(44)}, "2pl", "no_choice_items"),
        (500, {"categories": 3}, {}, "gpcm", "partial_credit"),
    ],
)
def test_auto_picks_the_model_that_the_data_supports(persons, simulated, settings, model, reason):
    found, reasons = picked(simulate(persons, 44, **simulated).responses, **settings)
    assert found == model
    assert reason in reasons


def test_times_are_used_only_where_they_predict():
    quiz = simulate(964, 20, guessing=0.2, timed=True)
    assert picked(quiz.responses, times=quiz.times)[0] == "time"
    assert "times_do_not_help" in picked(quiz.responses, times=quiz.times[::-1])[1]
    assert "too_few_for_times" in picked(quiz.responses[:50], times=quiz.times[:50])[1]


@pytest.mark.parametrize("guessed_items", [0, 10, 20])
@pytest.mark.parametrize("seed", range(4))
def test_skipping_hopeless_models_does_not_change_the_choice(monkeypatch, guessed_items, seed):
    responses = simulate(1500, 20, seed=seed).responses
    responses[:, :guessed_items][np.random.default_rng(99).random((1500, guessed_items)) < 0.2] = 1
    screened = picked(responses)
    for screen in "may_be_guessed", "may_share_a_slope":
        monkeypatch.setattr(f"irt_module.choice.{screen}", lambda *_: True)
    assert picked(responses) == screened
