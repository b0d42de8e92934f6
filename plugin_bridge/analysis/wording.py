"""Findings and the choice of model in plain words, for a teacher with no statistics."""

from dataclasses import dataclass
from typing import Any

from plugin_bridge.analysis.records import Analysis, Finding, ItemAnalysis
from plugin_bridge.translation import current_language, gettext_noop, number, percent, use_language
from plugin_bridge.translation import gettext as _


@dataclass(frozen=True)
class Problem:
    title: str
    advice: str
    tone: str


PROBLEMS = {  # The most urgent first.
    "miskeyed": Problem(
        gettext_noop("Probably miskeyed"),
        gettext_noop(
            "Check which answer is set as the right one. If it is wrong, correct it and regrade the quiz."
        ),
        "bad",
    ),
    "not_discriminating": Problem(
        gettext_noop("Does not tell strong from weak"),
        gettext_noop("Look for unclear wording, a second defensible answer, or a topic outside the course."),
        "warn",
    ),
    "too_hard": Problem(
        gettext_noop("Too hard for this class"),
        gettext_noop("Check the key, and whether the topic was taught."),
        "warn",
    ),
    "too_easy": Problem(
        gettext_noop("Too easy for this class"),
        gettext_noop("Keep it as a warm-up or a check of essentials. It says little about who knows more."),
        "info",
    ),
    "misfit": Problem(
        gettext_noop("Behaves oddly"),
        gettext_noop(
            "See on its chart which students do better or worse than expected, and reread it as they would."
        ),
        "info",
    ),
    "dead_distractor": Problem(
        gettext_noop("An option fools no one"),
        gettext_noop("Replace the option with a mistake that students really make."),
        "info",
    ),
    "too_few_responses": Problem(
        gettext_noop("Too few responses to say"),
        gettext_noop(
            "Not even a wrong key can be told from chance yet. "
            "Check the keys yourself, and look again when more students have answered."
        ),
        "plain",
    ),
}

# ``irt_module`` raises the alarm at well under even odds, since a missed miskey costs students marks.
POSSIBLE_MISKEY = Problem(gettext_noop("May be miskeyed"), PROBLEMS["miskeyed"].advice, "bad")

MODEL_NAMES = {
    "rasch": gettext_noop("Rasch model: questions differ in difficulty only"),
    "2pl": gettext_noop("Two-parameter model: difficulty and discrimination"),
    "3pl": gettext_noop("Three-parameter model: difficulty, discrimination and guessing"),
    "gpcm": gettext_noop("Generalised partial credit model"),
    "grm": gettext_noop("Graded response model"),
    "time": gettext_noop("Three-parameter model with response times"),
}

REASONS = {
    "equal_slopes": gettext_noop(
        "The questions tell students apart about equally well, so difficulty is enough."
    ),
    "slopes_differ": gettext_noop("Some questions tell students apart clearly better than others."),
    "too_few_for_slopes": gettext_noop(
        "There is too little data to estimate each question's discrimination."
    ),
    "too_few_for_guessing": gettext_noop(
        "Guessing needs about %(needed)s responses a question, and there are %(responses)s."
    ),
    "no_choice_items": gettext_noop("No question can be answered by guessing."),
    "guessing_helps": gettext_noop("Allowing for lucky guesses explains the responses better."),
    "guessing_does_not_help": gettext_noop(
        "Allowing for lucky guesses does not explain the responses better."
    ),
    "partial_credit": gettext_noop("Questions with partial marks (%(items)s) get a step for each level."),
    "times_help": gettext_noop("Time spent helps to predict responses that were held back, so it is used."),
    "times_do_not_help": gettext_noop(
        "Time spent does not help to predict responses that were held back, so it is not used."
    ),
    "too_few_for_times": gettext_noop(
        "Time spent needs about %(needed)s responses a question, and there are %(responses)s."
    ),
}

HARDLY_BETTER = gettext_noop("Strong students do hardly better than weak ones (correlation %(correlation)s).")
WORSE = gettext_noop("Strong students do worse than weak ones (correlation %(correlation)s).")
EVIDENCE = {
    "not_converged": gettext_noop(
        "The calculation did not settle in %(iterations)s rounds. "
        "Do not rely on these figures; try a simpler model."
    ),
    "disconnected": gettext_noop(
        "The questions fall into %(groups)s groups that no student links, "
        "so difficulties compare only within a group."
    ),
    "miskeyed": HARDLY_BETTER,
    "not_discriminating": HARDLY_BETTER,
    "too_hard": gettext_noop("Students earned %(facility)s of the mark on average."),
    "too_easy": gettext_noop("Students earned %(facility)s of the mark on average."),
    "misfit": gettext_noop("Its results stray from the expected curve by more than chance would explain."),
    "dead_distractor": gettext_noop("Almost no one chose %(options)s."),
    "too_few_responses": gettext_noop("Marked responses: %(responses)s. About %(needed)s are needed."),
}
STRONG_CHOSE = gettext_noop(
    "Of the strongest students, %(strong_option_share)s chose %(option)s, "
    "and %(strong_key_share)s the key, %(key)s."
)


def describe(finding: Finding, item: ItemAnalysis | None = None, language: str | None = None) -> str:
    """A finding's evidence, as a sentence."""
    with use_language(language or current_language()):
        sentence = STRONG_CHOSE if "option" in finding.evidence else EVIDENCE[finding.code]
        correlation = finding.evidence.get("correlation")
        if sentence == HARDLY_BETTER and isinstance(correlation, float) and round(correlation, 2) < 0:
            sentence = WORSE
        return _(sentence) % {name: _shown(name, value, item) for name, value in finding.evidence.items()}


def explain_reason(reason: Finding) -> str:
    return _(REASONS[reason.code]) % {
        name: _shown(name, value, None) for name, value in reason.evidence.items()
    }


def problem_of(finding: Finding) -> Problem:
    probability = finding.evidence.get("probability")
    return POSSIBLE_MISKEY if isinstance(probability, float) and probability < 0.5 else PROBLEMS[finding.code]


def problems(analysis: Analysis) -> list[tuple[Problem, list[tuple[int, Finding]]]]:
    """The findings by kind, the most urgent first, each with its item's position."""
    order = PROBLEMS["miskeyed"], POSSIBLE_MISKEY, *PROBLEMS.values()
    found: dict[Problem, list[tuple[int, Finding]]] = {problem: [] for problem in order}
    for position, item in enumerate(analysis.items):
        for finding in item.findings:
            found[problem_of(finding)].append((position, finding))
    return [(problem, cases) for problem, cases in found.items() if cases]


def doubtful(analysis: Analysis) -> int:
    """How many questions need a teacher's attention."""
    tones = ({PROBLEMS[finding.code].tone for finding in item.findings} for item in analysis.items)
    return sum("bad" in tone or "warn" in tone for tone in tones)


def unjudged(analysis: Analysis) -> int:
    """How many questions have too few responses for any fault to show."""
    return sum("too_few_responses" in item.flags for item in analysis.items)


def reliability_note(analysis: Analysis) -> str:
    if unjudged(analysis) == len(analysis.items):
        return _("too few responses to judge")
    return judge_reliability(analysis.reliability)


def judge_reliability(reliability: float | None) -> str:
    if reliability is None:
        return ""
    if reliability >= 0.8:
        return _("good enough to grade by")
    return _("fair for a class test") if reliability >= 0.6 else _("low: do not grade by this quiz alone")


def _shown(name: str, value: Any, item: ItemAnalysis | None) -> str:
    if item and name in ("option", "key", "options"):
        positions = value if name == "options" else [value]
        return ", ".join(_("“%(text)s”") % {"text": item.options[position].text} for position in positions)
    if isinstance(value, tuple):
        return number(len(value))
    if name == "facility" or name.endswith("_share"):
        return percent(value)
    return number(value, 2 if name == "correlation" else 0)
