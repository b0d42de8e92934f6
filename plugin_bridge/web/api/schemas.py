"""The bodies of requests and replies. A score is a share of the question's full mark, from 0 to 1."""

from datetime import datetime
from typing import Self

from apiflask.fields import UploadFile
from pydantic import BaseModel, ConfigDict, Field

from nlp_service import Key, Mark
from plugin_bridge.database.tables import AnswerRow, Origin, QuizRow
from plugin_bridge.marks import overview, release
from plugin_bridge.marks.answers import AnswerState
from plugin_bridge.marks.keys import KeySource
from plugin_bridge.marks.review import LARGEST_GROUP, LONGEST_FEEDBACK
from plugin_bridge.web.forms import LONGEST_NAME
from plugin_bridge.web.progress import Progress


class Input(BaseModel):
    """A misspelt field is refused, so that it cannot be taken for a default."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Window(BaseModel):
    offset: int = Field(default=0, ge=0, le=10**9)
    limit: int = Field(default=50, ge=1, le=200)


class AnswerFilter(Window):
    state: AnswerState | None = None


class Files(Input):
    course: str = Field(min_length=1, max_length=LONGEST_NAME)
    name: str = Field(
        default="", max_length=LONGEST_NAME, description="By default, taken from the files' names."
    )
    files: list[UploadFile] = Field(
        description="Moodle's Grades and Responses reports and its XML, as downloaded."
    )


class KeyToConfirm(Input):
    key: Key
    paraphrases: bool = Field(default=False, description="Whether the right answers all say the same thing.")


class Trial(Input):
    key: Key
    answer: str


class Decision(Input):
    answer_ids: list[int] = Field(min_length=1, max_length=LARGEST_GROUP)
    score: float = Field(ge=0, le=1)
    feedback: str | None = Field(default=None, max_length=LONGEST_FEEDBACK)
    replaces: int | None = Field(
        default=None, description="The id of a teacher's mark that this may replace."
    )


class Approval(Input):
    digest: str = Field(description="That of the preview which is approved.")


class Count(BaseModel):
    answers: int = Field(description="How many answers this touched.")


class Quiz(BaseModel):
    id: int
    name: str
    course: str
    created_at: datetime
    working: bool = Field(description="Whether marking or analysis has yet to catch up with the last change.")

    @classmethod
    def of(cls, quiz: QuizRow, **more: object) -> Self:
        fields = {"id": quiz.id, "name": quiz.name, "course": quiz.course.name, "created_at": quiz.created_at}
        return cls.model_validate({**fields, "working": quiz.is_working, **more})


class Uploaded(Quiz):
    left_out: list[str] = Field(description="The columns of a plain table that hold no marks.")


class Quizzes(BaseModel):
    quizzes: list[Quiz]


class Question(BaseModel):
    id: int
    name: str
    text: str
    max_mark: float
    key_state: overview.KeyState
    counts: dict[str, int] = Field(description="Answers by state.")
    agreement: overview.Agreement


class QuizProgress(Quiz):
    questions: list[Question] = Field(description="The essay questions.")
    failures: list[str]

    @classmethod
    def of_progress(cls, progress: Progress) -> Self:
        questions = [
            Question(
                id=each.item.id,
                name=each.item.name,
                text=each.item.text,
                max_mark=each.item.max_mark,
                key_state=each.key_state,
                counts={state.value: count for state, count in each.counts.items()},
                agreement=each.agreement,
            )
            for each in progress.questions
        ]
        causes = [failure.cause for failure in progress.failures]
        return cls.of(progress.visit.quiz, questions=questions, failures=causes)


class KeyDraft(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    question: str
    key: Key | None
    source: KeySource = Field(description='Marking is on only where this is "confirmed".')
    paraphrases: bool


class Proposal(BaseModel):
    proposal: Mark


class StandingMark(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: int
    score: float | None
    feedback: str | None
    origin: Origin
    author: str | None
    given_at: datetime


class Answer(BaseModel):
    id: int
    student: str
    text: str
    state: AnswerState
    proposal: Mark | None
    mark: StandingMark | None

    @classmethod
    def of(cls, answer: AnswerRow, state: AnswerState) -> Self:
        return cls(
            id=answer.id,
            student=answer.attempt.person,
            text=answer.text,
            state=state,
            proposal=answer.explanation,
            mark=StandingMark.model_validate(answer.standing) if answer.standing else None,
        )


class Answers(BaseModel):
    answers: list[Answer]


class ReviewQueue(BaseModel):
    groups: list[list[Answer]] = Field(description="Near-identical answers, the most useful group first.")
    remaining: int


class Change(BaseModel):
    answer_id: int
    before: float
    after: float | None = Field(description="Null if the mark is erased and the answer goes to review.")


class Preview(BaseModel):
    changes: list[Change]
    total: int
    digest: str

    @classmethod
    def of(cls, preview: release.Preview) -> Self:
        changes = [
            Change(answer_id=one.answer.id, before=one.before, after=one.after) for one in preview.changes
        ]
        return cls(changes=changes, total=preview.total, digest=preview.digest)
