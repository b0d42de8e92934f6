"""What Moodle and the bridge tell each other. Field names are those of the web-service functions."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Annotated

from pydantic import AfterValidator

from plugin_bridge.files.moodle_text import plain_text

# Moodle sends HTML whatever the editor was; the records hold plain text.
Text = Annotated[str, AfterValidator(plain_text)]


@dataclass(frozen=True, slots=True)
class Quiz:
    """A quiz that a teacher has switched on, now or in the past."""

    id: int
    course_id: int
    module_id: int  # The id in the quiz's address, /mod/quiz/view.php?id=…
    name: str
    course_name: str
    copied_from: tuple[int, ...]  # The course that its own was copied from, that one's original, and so on.
    enabled: bool  # While it is off, only ``attempt_stamps`` answers, so that deletions still reach us.
    practice: bool  # The teacher chose to have confident marks written at once.
    closed: bool  # The closing time has passed for everyone, extensions included.
    max_grade: float
    revision: str  # Differs after any change to the fields above, the attempts or the questions.


@dataclass(frozen=True, slots=True)
class Poll:
    cursor: str
    changed: bool  # If not, ``quizzes`` is empty and says nothing.
    quizzes: tuple[Quiz, ...]
    site_id: str  # Tells one Moodle from another, whose ids would mean other things.
    token_expires: datetime | None = None


@dataclass(frozen=True, slots=True)
class Option:
    id: int
    text: Text
    fraction: float


@dataclass(frozen=True, slots=True)
class Question:
    """One version of a bank question."""

    id: int
    entry_id: int  # Shared by all versions of the question.
    version: int
    stamp: str  # Kept when the version is copied with its course or quiz.
    lineage: tuple[str, ...]  # The stamps of all versions of the question, newest first.
    name: str
    text: Text
    question_type: str
    max_mark: float
    current: bool  # A slot of the quiz names this version, or it is the newest of a randomly drawn question.
    id_number: str = ""
    grader_info: Text = ""
    options: tuple[Option, ...] = ()  # Only where a student picks exactly one.


class ResponseState(StrEnum):
    ANSWERED = "answered"
    UNANSWERED = "unanswered"
    NOT_MARKED = "not_marked"


class MarkOrigin(StrEnum):
    NONE = "none"  # Never marked, or our mark was withdrawn.
    AUTOMATIC = "automatic"
    TEACHER = "teacher"  # In Moodle or in our pages. The fraction is None if they only commented.


@dataclass(frozen=True, slots=True)
class Essay:
    text: Text
    has_files: bool  # Attachments or embedded media, which the text does not show.
    step: int  # The number of the latest step: what a write must expect.
    origin: MarkOrigin
    reference: str = ""  # That of the write which made the latest mark; empty if it was made in Moodle.
    teacher_id: int | None = None
    comment: Text = ""


@dataclass(frozen=True, slots=True)
class Response:
    slot: int
    question_id: int
    state: ResponseState
    max_mark: float
    fraction: float | None = None  # May be negative.
    option_id: int | None = None
    seconds: int | None = None  # Only where the question had a page to itself and the log is whole.
    essay: Essay | None = None


@dataclass(frozen=True, slots=True)
class Attempt:
    """A finished attempt that is no preview, by a user who has not been deleted."""

    id: int
    user_id: int
    number: int
    started: datetime
    finished: datetime
    stamp: str
    responses: tuple[Response, ...]


@dataclass(frozen=True, slots=True)
class MarkWrite:
    """Sets an essay's mark, provided that its question and its latest step are still the ones given."""

    attempt_id: int
    slot: int
    question_id: int
    step: int
    fraction: float | None  # None withdraws an automatic mark.
    comment: str | None  # Plain text. None repeats the last one written in Moodle, with its links and files.
    reference: str  # Up to 64 of A-Z a-z 0-9 _ -; new for each decision, and the same on each retry of it.
    teacher_id: int | None = None  # Makes it that teacher's own mark.
    replaces: str = ""  # The reference of a teacher's mark given in our pages, to undo it.


class Outcome(StrEnum):
    WRITTEN = "written"  # By this call or by an earlier one with the same reference.
    TEACHER_MARKED = "teacher_marked"  # A teacher's mark is there, and it stays.
    STALE = "stale"  # The answer has moved on: read the attempt again.
    GONE = "gone"
    REFUSED = "refused"  # It can never succeed as it is; the message says why.
    FAILED = "failed"  # Nothing was written; try again later.


@dataclass(frozen=True, slots=True)
class MarkResult:
    attempt_id: int
    slot: int
    outcome: Outcome
    step: int | None = None  # The step that holds the mark, if it is written.
    message: str = ""


@dataclass(frozen=True, slots=True)
class Finding:
    kind: str
    en: str
    ru: str


@dataclass(frozen=True, slots=True)
class ItemResult:
    """The parameters of a question version (D = 1.7), and what one quiz shows about it."""

    question_id: int
    model: str
    responses: int
    a: float | None = None
    b: float | None = None
    c: float | None = None
    d: float | None = None
    se_a: float | None = None
    se_b: float | None = None
    se_c: float | None = None
    findings: tuple[Finding, ...] = ()


@dataclass(frozen=True, slots=True)
class Waiting:
    """How many of a quiz's written answers wait for each action of a teacher."""

    key: int = 0
    review: int = 0
    release: int = 0


@dataclass(frozen=True, slots=True)
class Health:
    release: str
    plugin_version: int
    time: datetime
    missing_capabilities: tuple[str, ...]
    is_admin: bool
    enabled_quizzes: int
    logs_enabled: bool
    bank_enabled: bool
    bridge_url: str
    link_check: str  # HMAC-SHA256 of a fixed text, to compare link secrets without sending one.
    token_expires: datetime | None = None
