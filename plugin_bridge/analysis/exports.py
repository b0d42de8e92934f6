"""An analysis as tables for other programs."""

import json
import math
from dataclasses import asdict

import numpy as np

from irt_module.models.base import D
from plugin_bridge.analysis.calibration import Scores
from plugin_bridge.analysis.records import Analysis, ItemAnalysis
from plugin_bridge.analysis.wording import explain_reason
from plugin_bridge.files.writing import Cell, minute, numbers, table_bytes
from plugin_bridge.quiz import Quiz

PARAMETERS = "model", "a", "b", "c", "d", "se_a", "se_b", "se_c", "se_d"
STATISTICS = (
    "responses",
    "unanswered",
    "unmarked",
    "facility",
    "standard_deviation",
    "intended_weight",
    "effective_weight",
    "discrimination_index",
    "discriminative_efficiency",
    "infit",
    "outfit",
    "s_x2",
    "s_x2_p",
    "name",
    "text",
)
CATQUIZ_COLUMNS = (
    "componentid componentname label status model difficulty discrimination guessing json "
    "catscalename parentscalenames"
)
CATQUIZ_UPDATED_MANUALLY = 4


def items_csv(analysis: Analysis) -> bytes:
    parameters = [name for name in PARAMETERS if analysis.model == "time" or name not in ("d", "se_d")]
    rows = (
        [
            item.id,
            *(getattr(item, name) for name in parameters),
            ";".join(item.flags),
            json.dumps(item.steps) if len(item.steps) > 1 else "",
            *(getattr(item, name) for name in STATISTICS),
        ]
        for item in analysis.items
    )
    return table_bytes(["item", *parameters, "flags", "steps", *STATISTICS], rows)


def persons_csv(quiz: Quiz, scores: Scores) -> bytes:
    columns: dict[str, list[Cell] | list[str]] = {
        "person": [attempt.label or attempt.person for attempt in quiz.attempts],
        "ability": numbers(scores.ability),
        "se": numbers(scores.se),
        "fit": numbers(scores.fit),
        "flags": np.where(scores.unusual, "unusual", "").tolist(),
    }
    if quiz.attempts[0].started:
        columns["name"] = [attempt.name for attempt in quiz.attempts]
        columns["started"] = [minute(attempt.started) for attempt in quiz.attempts]
    return table_bytes(list(columns), zip(*columns.values(), strict=True))


def summary_json(analysis: Analysis) -> bytes:
    summary = {
        "model": analysis.model,
        "converged": analysis.converged,
        "log_likelihood": analysis.log_likelihood,
        "iterations": analysis.iterations,
        "persons": analysis.persons,
        "items": len(analysis.items),
        "reliability": analysis.reliability,
        "internal_consistency": analysis.internal_consistency,
        "why_this_model": list(map(explain_reason, analysis.reasons)),
        "findings": [
            *({"item": None, **asdict(finding)} for finding in analysis.findings),
            *({"item": item.id, **asdict(finding)} for item in analysis.items for finding in item.findings),
        ],
    }
    if analysis.study:
        summary["study"] = {
            name: value for name, value in vars(analysis.study).items() if "points" not in name
        }
    return json.dumps(summary, indent=2).encode()


def catquiz_csv(analysis: Analysis) -> bytes:
    """The import format of Moodle's ``local_catquiz``, which finds each question by its ID number.

    Only items fit to be given in an adaptive test are listed, and none from a fit that did not converge.
    """
    scale = analysis.name.replace("|", " ")  # Without a parent, the plugin makes a new scale for every row.
    rows = (
        [
            0,
            "question",
            item.id_number or item.name,
            CATQUIZ_UPDATED_MANUALLY,
            *parameters,
            f"{scale}: questions",
            scale,
        ]
        for item in analysis.items
        if analysis.converged and "miskeyed" not in item.flags and (parameters := _catquiz_parameters(item))
    )
    return table_bytes(CATQUIZ_COLUMNS.split(), rows)


def _catquiz_parameters(item: ItemAnalysis) -> list[Cell] | None:
    """Its logistic has no D, and it has no model with times."""
    a, b, c = item.without_time or (item.a, item.b, item.c)
    if a is None or b is None or a <= 0:
        return None
    slope = round(D * a, 4)
    if len(item.steps) <= 1:
        return ["mixedraschbirnbaum" if c else "raschbirnbaum", b, slope, c or 0, ""]
    model, field = (
        ("grmgeneralized", "difficulties") if item.model == "grm" else ("pcmgeneralized", "intercepts")
    )
    # It counts a mark in the first category whose key is not below it, and its lowest category is 0.
    keys = [f"{math.ceil(round(max(level, 0) * 1000, 2)) / 1000:.3f}" for level in item.levels]
    if item.without_time or keys[0] != "0.000" or len(set(keys)) < len(keys):
        return None
    return [model, b, slope, 0, json.dumps({field: dict(zip(keys, (0, *item.steps), strict=True))})]
