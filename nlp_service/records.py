"""What goes into marking and what comes out. Every record is frozen and converts to JSON."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal, get_args

from pydantic import Field, TypeAdapter, ValidationError

from nlp_service.errors import NlpError

Language = Literal["en", "ru"]
Kind = Literal["answer", "point", "wrong"]
Strictness = Literal["lenient", "standard", "strict"]
Verdict = Literal["correct", "partial", "contradictory", "incorrect"]
Finding = Literal["found", "missing", "contradicted"]
ReviewReason = Literal[
    "unsure", "language", "formula", "code", "attachment", "too_long", "suspicious", "teacher_disagrees"
]

LANGUAGES: tuple[Language, ...] = get_args(Language)
CORRECT_FROM = 0.75
PARTIAL_FROM = 0.4
# Two marks this near agree. In floating point, a gap of exactly 0.2 can come out a hair above it.
CLOSE = 0.2 + 1e-9
MAX_ANSWER_WORDS = 2_000
MAX_ANSWER_CHARACTERS = 30_000
# With markup, which may hold a pasted picture.
MAX_RAW_CHARACTERS = 200_000
MAX_REFERENCES = 50
MAX_KEY_CHARACTERS = 30_000
MAX_FACT_CHARACTERS = 60_000
# The answers worth marking are chosen among this many.
CHOICE_POOL = 1_000


@dataclass(frozen=True)
class Reference:
    """A whole right answer, one key point, or a known misconception."""

    text: str
    kind: Kind = "answer"
    weight: float = 1.0

    def __post_init__(self) -> None:
        if not self.text.replace("\0", "").strip():
            raise NlpError("A reference is empty. Write its text or remove it.")
        if self.kind not in get_args(Kind):
            raise NlpError(f'"{self.kind}" is not a kind of reference. Use answer, point or wrong.')
        if not (math.isfinite(self.weight) and self.weight > 0):
            raise NlpError(f"{self.weight} is not a weight. Use a number above 0.")


@dataclass(frozen=True)
class Key:
    """How one question is marked.

    ``needed`` is how many points earn the full mark (all of them by default). ``language`` is
    that of the references unless set. With ``reveal``, feedback may quote the key.
    """

    question: str
    references: Annotated[tuple[Reference, ...], Field(max_length=MAX_REFERENCES, fail_fast=True)]
    needed: int | None = None
    strictness: Strictness = "standard"
    language: Language | None = None
    reveal: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "references", tuple(self.references))
        points = len(self.of_kind("point"))
        if not points and not self.of_kind("answer"):
            raise NlpError("The key has no right answer and no key point. Add one.")
        if self.needed is not None and not 1 <= self.needed <= points:
            raise NlpError(
                f"The key needs {self.needed} of its {points} points. Change needed, or add points."
            )
        if self.strictness not in get_args(Strictness):
            raise NlpError(f'"{self.strictness}" is not a strictness. Use lenient, standard or strict.')
        if self.language not in (None, *LANGUAGES):
            raise NlpError(f'"{self.language}" is not a language that can be marked. Use en or ru.')
        if len(self.references) > MAX_REFERENCES:
            raise NlpError(f"The key has {len(self.references)} references. Keep to {MAX_REFERENCES}.")
        if len(self.question) + sum(len(each.text) for each in self.references) > MAX_KEY_CHARACTERS:
            raise NlpError(f"The question and key are over {MAX_KEY_CHARACTERS:,} characters. Shorten them.")

    def of_kind(self, kind: Kind) -> tuple[Reference, ...]:
        return tuple(each for each in self.references if each.kind == kind)


@dataclass(frozen=True)
class Answer:
    """A student's answer, as plain text or editor HTML."""

    text: str
    has_attachment: bool = False


@dataclass(frozen=True)
class TeacherMark:
    """A score from 0 to 1 that a teacher gave or confirmed."""

    answer: str
    score: float

    def __post_init__(self) -> None:
        if not 0 <= self.score <= 1:
            raise NlpError(f"{self.score} is not a teacher's mark. Use a number from 0 to 1.")


@dataclass(frozen=True)
class FactPhrases:
    """A fact of the thesaurus: phrases that mean the same."""

    id: str
    phrases: Annotated[tuple[str, ...], Field(fail_fast=True)]

    def __post_init__(self) -> None:
        object.__setattr__(self, "phrases", tuple(self.phrases))
        if sum(map(len, self.phrases)) + len(self.phrases) > MAX_FACT_CHARACTERS:
            raise NlpError(f"A fact is over {MAX_FACT_CHARACTERS:,} characters. Shorten its phrases.")


@dataclass(frozen=True)
class Reason:
    """What the answer does with one part of the key. A misconception that it states is ``found``.

    ``sentence`` is the student's own, ``Mark.text[start:end]``; it is empty when the part is missing.
    """

    point: str
    kind: Kind
    finding: Finding
    sentence: str = ""
    start: int = 0
    end: int = 0


@dataclass(frozen=True)
class WordMatch:
    """One object of ``spc``: the word ``Mark.text[start:end]`` and what supports it in the key."""

    start: int
    end: int
    score: float
    condition: int | None = None
    key_word: str = ""


@dataclass(frozen=True)
class Mark:
    """The mark of one answer.

    ``confidence`` estimates the chance that the teacher would agree. ``text`` is the answer as
    plain text, which all spans point into. ``from_teacher`` says that the teacher has marked the
    same answer.
    """

    score: float
    verdict: Verdict
    confidence: float
    review: bool
    review_reasons: tuple[ReviewReason, ...]
    spc: float
    feedback: str
    language: Language
    text: str
    reasons: tuple[Reason, ...]
    matches: tuple[WordMatch, ...]
    from_teacher: bool
    model: str
    parser: str
    thesaurus: str


def as_answer(answer: str | Answer) -> Answer:
    """An answer as a record, keeping just enough of a huge one to show that it is over the limit.

    >>> as_answer("By reference.")
    Answer(text='By reference.', has_attachment=False)
    """
    given = Answer(answer) if isinstance(answer, str) else answer
    return Answer(given.text[: MAX_RAW_CHARACTERS + 1], given.has_attachment)


def verdict_for(score: float, contradicts: bool = False) -> Verdict:
    """The verdict that goes with a score, so that the two never disagree.

    >>> verdict_for(0.9), verdict_for(0.5), verdict_for(0.1), verdict_for(0.1, contradicts=True)
    ('correct', 'partial', 'incorrect', 'contradictory')
    """
    if score >= CORRECT_FROM:
        return "correct"
    if score >= PARTIAL_FROM:
        return "partial"
    return "contradictory" if contradicts else "incorrect"


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def to_json(record: object) -> dict[str, Any]:
    """A record as plain dicts and lists.

    >>> to_json(TeacherMark("By reference.", 1.0))
    {'answer': 'By reference.', 'score': 1.0}
    """
    kind: type = type(record)
    return dict(_adapter(kind).dump_python(record, mode="json"))


def from_json[Record](kind: type[Record], data: object) -> Record:
    """The record that :func:`to_json` wrote.

    >>> from_json(Answer, {"text": "By reference."})
    Answer(text='By reference.', has_attachment=False)
    """
    hashable: type = kind
    try:
        record: Record = _adapter(hashable).validate_python(data)
    except ValidationError as error:
        problem = error.errors()[0]
        where = ".".join(map(str, (kind.__name__, *problem["loc"])))
        raise NlpError(f"{where}: {problem['msg'].removeprefix('Value error, ')}") from None
    return record
