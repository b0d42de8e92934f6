"""The tables of quizzes, answers, keys and marks."""

from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import uuid4

from sqlalchemy import BigInteger, CheckConstraint, Enum, ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from nlp_service.records import Key, Mark, from_json
from plugin_bridge.database.base import Base, now

# Ids appear in links and in the audit log, so SQLite must not hand out a deleted row's id again.
NEVER_REUSE_IDS = {"sqlite_autoincrement": True}


class Origin(StrEnum):
    AUTOMATIC = "automatic"
    PAGES = "pages"  # A teacher gave or accepted it in Quizmetry.
    MOODLE = "moodle"  # A teacher gave it in Moodle.


def _part_of(column: str) -> Mapped[int]:
    return mapped_column(ForeignKey(column, ondelete="CASCADE"), index=True)


class SiteRow(Base):
    """The one Moodle site that this database mirrors."""

    __tablename__ = "site"

    id: Mapped[int] = mapped_column(primary_key=True)
    identifier: Mapped[str | None]
    url: Mapped[str | None]
    cursor: Mapped[str] = mapped_column(default="")
    polled_at: Mapped[datetime | None]
    token_expires_at: Mapped[datetime | None]
    failure: Mapped[str | None]


class CourseRow(Base):
    """A course in Moodle, or one that a teacher named when uploading files."""

    __tablename__ = "courses"
    __table_args__ = (UniqueConstraint("owner", "name"), NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    moodle_id: Mapped[int | None] = mapped_column(BigInteger, unique=True)
    owner: Mapped[str | None]
    name: Mapped[str]
    # Moodle's id of its original, of that one's original, and so on.
    copied_from: Mapped[list[int]] = mapped_column(default=list)


class QuizRow(Base):
    __tablename__ = "quizzes"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    course_id: Mapped[int] = _part_of("courses.id")
    moodle_id: Mapped[int | None] = mapped_column(BigInteger, unique=True)
    name: Mapped[str]
    max_grade: Mapped[float | None]
    created_at: Mapped[datetime] = mapped_column(default=now)
    enabled: Mapped[bool] = mapped_column(default=True)
    closed: Mapped[bool] = mapped_column(default=False)  # For every student, as of the last poll.
    write_at_once: Mapped[bool] = mapped_column(default=False)

    # Moodle's side: its revision when last polled, the one last pulled, and the counts last shown there.
    moodle_revision: Mapped[str | None]
    pulled_revision: Mapped[str | None]
    pushed_summary: Mapped[str | None]

    # Our side: a count of changes, and what the last job started from.
    revision: Mapped[int] = mapped_column(default=1)
    synced_revision: Mapped[int] = mapped_column(default=0)
    synced_with: Mapped[str | None]  # The versions of the model and thesaurus.
    synced_at: Mapped[datetime | None]
    due_since: Mapped[datetime | None]

    # Counts changes to items and responses alone: all that an analysis depends on.
    responses_revision: Mapped[int] = mapped_column(default=0)

    course: Mapped[CourseRow] = relationship(lazy="joined", innerjoin=True)

    @property
    def is_working(self) -> bool:
        """Whether a job has still to take up the latest change."""
        return self.enabled and (
            self.revision != self.synced_revision or self.moodle_revision != self.pulled_revision
        )


class AnalysisRow(Base):
    __tablename__ = "analyses"

    quiz_id: Mapped[int] = mapped_column(ForeignKey("quizzes.id", ondelete="CASCADE"), primary_key=True)
    responses_revision: Mapped[int]
    made_at: Mapped[datetime]
    content: Mapped[str | None] = mapped_column(deferred=True)
    obstacle: Mapped[str | None]  # Why there is no content, or why Moodle did not get it.
    pool: Mapped[str | None]  # The quizzes and revisions whose joint fit is in the question bank.


class ItemRow(Base):
    """One version of a question, as one quiz uses it."""

    __tablename__ = "items"
    __table_args__ = (UniqueConstraint("quiz_id", "source_id"), NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    quiz_id: Mapped[int] = _part_of("quizzes.id")
    source_id: Mapped[str] = mapped_column(index=True)  # Moodle's question id, or the upload's item id.
    entry: Mapped[str] = mapped_column(index=True)  # The same for all versions of a question.
    stamp: Mapped[str] = mapped_column(index=True)  # The same for all copies of a version.
    lineage: Mapped[list[str]]  # The stamps of all its versions.
    version: Mapped[int]
    current: Mapped[bool]  # New attempts get this version.
    presented: Mapped[bool] = mapped_column(default=False)
    position: Mapped[int]
    name: Mapped[str]
    text: Mapped[str]
    question_type: Mapped[str]
    max_mark: Mapped[float]
    options: Mapped[list[str]]
    right_option: Mapped[int | None]
    grader_info: Mapped[str]
    id_number: Mapped[str]

    key_id: Mapped[int | None]  # Marking is off without a confirmed key.
    parent_id: Mapped[int | None] = mapped_column(ForeignKey("items.id", ondelete="SET NULL"), index=True)

    quiz: Mapped[QuizRow] = relationship()
    key: Mapped[KeyRow | None] = relationship(
        primaryjoin="foreign(ItemRow.key_id) == KeyRow.id", viewonly=True
    )


class KeyRow(Base):
    """A key as a teacher confirmed it. A change adds a row, since marks name the key they came from."""

    __tablename__ = "keys"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    item_id: Mapped[int] = _part_of("items.id")
    content: Mapped[dict[str, Any]]
    paraphrases: Mapped[bool]  # Whether the teacher confirmed that the right answers mean the same.
    author: Mapped[str]
    confirmed_at: Mapped[datetime] = mapped_column(default=now)

    @property
    def key(self) -> Key:
        return from_json(Key, self.content)


class AttemptRow(Base):
    __tablename__ = "attempts"
    __table_args__ = (
        UniqueConstraint("quiz_id", "source_id"),
        Index(None, "quiz_id", "person"),
        NEVER_REUSE_IDS,
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    quiz_id: Mapped[int] = mapped_column(ForeignKey("quizzes.id", ondelete="CASCADE"))
    source_id: Mapped[str]
    stamp: Mapped[str]  # Moodle's, which differs after any change to the attempt.
    person: Mapped[str]
    number: Mapped[int]  # Orders one person's attempts.
    name: Mapped[str]
    email: Mapped[str]
    # A download names no zone, so an upload's times are kept as Moodle showed them.
    started: Mapped[datetime | None]
    finished: Mapped[datetime | None]
    responses: Mapped[dict[str, Any]] = mapped_column(deferred=True)  # As ``sync.responses`` lays them out.


class MarkRow(Base):
    """A mark that stands or once stood, with all that it came from. Together they are the audit record."""

    __tablename__ = "marks"
    __table_args__ = (CheckConstraint("score >= 0 AND score <= 1", name="score"), NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    answer_id: Mapped[int] = _part_of("answers.id")
    origin: Mapped[Origin] = mapped_column(
        Enum(
            Origin, native_enum=False, length=16, values_callable=lambda kinds: [kind.value for kind in kinds]
        )
    )
    score: Mapped[float | None]  # None if a teacher cleared the mark in Moodle, or left only a comment.
    feedback: Mapped[str]
    author: Mapped[str | None]
    author_moodle_id: Mapped[int | None] = mapped_column(BigInteger)
    given_at: Mapped[datetime] = mapped_column(default=now)
    written_at: Mapped[datetime | None]
    token: Mapped[str] = mapped_column(default=lambda: uuid4().hex)  # Names this mark in Moodle.

    # What the marker said at the time, under which key.
    key_id: Mapped[int | None]
    proposed_score: Mapped[float | None]
    proposal: Mapped[dict[str, Any] | None] = mapped_column(deferred=True)

    # For undo: the event that gave this mark, and the mark that stood before it.
    decision_id: Mapped[int | None] = mapped_column(index=True)
    previous_id: Mapped[int | None]

    @property
    def explanation(self) -> Mark | None:
        """The marker's reasons, with the versions of its model, parser and thesaurus."""
        return from_json(Mark, self.proposal) if self.proposal else None


class AnswerRow(Base):
    """A written answer, with the mark proposed for it, the one that stands, and the one in Moodle."""

    __tablename__ = "answers"
    __table_args__ = (UniqueConstraint("attempt_id", "slot"), NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    attempt_id: Mapped[int] = mapped_column(ForeignKey("attempts.id", ondelete="CASCADE"))
    item_id: Mapped[int] = _part_of("items.id")
    slot: Mapped[int]
    text: Mapped[str]
    has_attachment: Mapped[bool]
    step: Mapped[int]  # Its latest step in Moodle. A write names it, and so fails if a teacher came first.
    reference: Mapped[str] = mapped_column(default="")  # That of our write, if it made Moodle's mark.
    released: Mapped[bool] = mapped_column(default=False)
    held: Mapped[bool] = mapped_column(default=False)  # Its mark was erased; the next is a teacher's.

    basis: Mapped[str | None]  # A hash of all that the proposal depends on.
    proposal: Mapped[dict[str, Any] | None] = mapped_column(deferred=True)
    proposed_score: Mapped[float | None]
    proposed_feedback: Mapped[str | None]
    doubtful: Mapped[bool] = mapped_column(default=False)
    review_rank: Mapped[int | None]  # Near-identical answers share a rank.

    standing_id: Mapped[int | None]
    written_id: Mapped[int | None]

    attempt: Mapped[AttemptRow] = relationship()
    item: Mapped[ItemRow] = relationship()
    standing: Mapped[MarkRow | None] = relationship(
        primaryjoin="foreign(AnswerRow.standing_id) == MarkRow.id", viewonly=True
    )
    marks: Mapped[list[MarkRow]] = relationship(order_by=MarkRow.id, viewonly=True)

    @property
    def explanation(self) -> Mark | None:
        """What the marker says of this answer now."""
        return from_json(Mark, self.proposal) if self.proposal else None


class EventRow(Base):
    """A line of the audit log. It never holds a student's words."""

    __tablename__ = "events"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime] = mapped_column(default=now, index=True)
    actor: Mapped[str] = mapped_column(index=True)
    action: Mapped[str]
    quiz_id: Mapped[int | None] = mapped_column(ForeignKey("quizzes.id", ondelete="SET NULL"), index=True)
    detail: Mapped[str]

    quiz: Mapped[QuizRow | None] = relationship(lazy="joined")


class FailureRow(Base):
    """Something that a job could not do, kept until it succeeds."""

    __tablename__ = "failures"
    __table_args__ = (UniqueConstraint("quiz_id", "step", "subject"), NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    quiz_id: Mapped[int] = mapped_column(ForeignKey("quizzes.id", ondelete="CASCADE"))
    step: Mapped[str]
    subject: Mapped[str]  # Which attempt or question; empty for the whole step.
    cause: Mapped[str]
    tries: Mapped[int]
    first_at: Mapped[datetime] = mapped_column(default=now)
    retry_at: Mapped[datetime]

    quiz: Mapped[QuizRow] = relationship(lazy="joined", innerjoin=True)
