"""An item analysis as stored and shown. It names no student, and a missing figure is None, never NaN."""

import json
from dataclasses import asdict, dataclass, field

lazy from pydantic import TypeAdapter

from plugin_bridge.errors import UserError

FORMAT = 1

Evidence = dict[str, int | float | tuple[int, ...] | None]
Point = tuple[float, float]


@dataclass(frozen=True)
class Finding:
    """Something to fix, or a reason for the choice of model, under ``irt_module``'s code for it."""

    code: str
    evidence: Evidence = field(default_factory=dict)


@dataclass(frozen=True)
class Option:
    """How often an option was chosen: by everyone, and by the strongest and weakest thirds."""

    text: str
    is_key: bool
    share: float | None
    strong_share: float | None
    weak_share: float | None


@dataclass(frozen=True)
class ItemAnalysis:
    id: str
    name: str
    text: str
    id_number: str
    model: str | None
    a: float | None
    b: float | None
    c: float | None
    d: float | None
    se_a: float | None
    se_b: float | None
    se_c: float | None
    se_d: float | None
    steps: tuple[float, ...]
    levels: tuple[float, ...]  # The share of the mark that each category stands for.
    without_time: tuple[float | None, float | None, float | None] | None  # The plain model's a, b and c.
    responses: int
    unanswered: int
    unmarked: int
    facility: float | None
    standard_deviation: float | None
    intended_weight: float | None
    effective_weight: float | None
    discrimination_index: float | None
    discriminative_efficiency: float | None
    infit: float | None
    outfit: float | None
    s_x2: float | None
    s_x2_p: float | None
    flags: tuple[str, ...]
    findings: tuple[Finding, ...]
    options: tuple[Option, ...]
    curve: tuple[Point, ...]  # Ability, and the expected share of the mark.
    observed: tuple[tuple[float, float, int], ...]  # Ability, share of the mark, and how many students.

    @property
    def difficulty(self) -> float | None:
        """As students met it. The time model's ``b`` is the difficulty given unlimited time."""
        return self.without_time[1] if self.without_time else self.b

    @property
    def mean_mark(self) -> float | None:
        """Over every marked response. ``facility``, as in Moodle, skips attempts that await a mark."""
        students = sum(count for _, _, count in self.observed)
        return (
            sum(share * count for _, share, count in self.observed) / students if students else self.facility
        )


@dataclass(frozen=True)
class Study:
    """Abilities scaled to a teacher's marks, for students who took no part in the calibration."""

    model: str
    converged: bool
    anomalous: int
    calibrated_on: int
    compared: int
    intercept: float
    slope: float
    mean_deviation: float | None
    deviation_90: float | None
    raw_mean_deviation: float | None
    correlation: float | None
    points: tuple[Point, ...]  # The teacher's mark and ours, for a sample of those compared.
    anomalous_points: tuple[Point, ...]


@dataclass(frozen=True)
class Analysis:
    name: str
    model: str
    converged: bool
    iterations: int
    log_likelihood: float
    reliability: float | None
    persons: int
    later_attempts: int
    unusual_persons: int
    fully_marked: int
    mean_score: float | None
    internal_consistency: float | None
    reasons: tuple[Finding, ...]
    findings: tuple[Finding, ...]  # Of the quiz as a whole.
    items: tuple[ItemAnalysis, ...]
    ability_counts: tuple[tuple[float, int], ...]  # The middle of a band of ability, and the students in it.
    information: tuple[Point, ...]
    study: Study | None = None

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)}, ensure_ascii=False, allow_nan=False)

    @classmethod
    def from_json(cls, text: str) -> Analysis:
        stored = json.loads(text)
        if stored["format"] > FORMAT:
            raise UserError("This analysis was stored by a newer release. Upgrade Quizmetry to open it.")
        return TypeAdapter(cls).validate_python(stored)


def figure(value: float | None) -> float | None:
    """A number as it is stored: to six places, and None where it does not exist."""
    return None if value is None or not abs(value) < float("inf") else round(float(value), 6)
