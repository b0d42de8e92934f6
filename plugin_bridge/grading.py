"""Marks a teacher's files of written answers, and measures their agreement with the teacher's own marks."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from nlp_service import Answer, FactPhrases, Mark, Marker, TeacherMark, verdict_for
from nlp_service.evaluation import Agreement, agreement, replay
from plugin_bridge.files import cells
from plugin_bridge.files.answers import Scripts, WrittenAnswer
from plugin_bridge.files.writing import Cell

BATCH = 256
COLUMNS = (
    "question_id",
    "answer_id",
    "score",
    "verdict",
    "confidence",
    "review",
    "spc",
    "feedback",
    "review_reasons",
)

Marked = tuple[WrittenAnswer, Mark]
Advance = Callable[[int], object]


@dataclass(frozen=True)
class Trial:
    """Answers that the teacher has marked, marked again after learning from ``taught`` others a question."""

    taught: int
    marked: list[Marked]

    @property
    def agreement(self) -> Agreement:
        return agreement([answer.score or 0 for answer, _ in self.marked], [mark for _, mark in self.marked])

    def points(self, review: bool) -> list[tuple[float, float]]:
        return [(answer.score or 0, mark.score) for answer, mark in self.marked if mark.review == review]

    def worst(self, count: int) -> list[Marked]:
        """The widest disagreements among the marks that would have reached students unseen."""
        gaps = [
            (abs(mark.score - (answer.score or 0)), answer, mark)
            for answer, mark in self.marked
            if not mark.review
        ]
        gaps.sort(key=lambda gap: -gap[0])
        return [(answer, mark) for gap, answer, mark in gaps[:count] if round(gap, 6) > 0.2]


def mark_scripts(
    marker: Marker, scripts: Scripts, facts: Sequence[FactPhrases], advance: Advance
) -> list[Marked]:
    """A mark for each answer, in order."""
    lessons = _lessons(scripts)
    marks: dict[WrittenAnswer, Mark] = {}
    for question_id, answers in _by_question(scripts.answers).items():
        taught = _teacher_marks(lessons.get(question_id, []))
        for start in range(0, len(answers), BATCH):
            batch = answers[start : start + BATCH]
            written = [Answer(answer.text, answer.has_attachment) for answer in batch]
            marks.update(
                zip(batch, marker.mark(scripts.keys[question_id], written, taught, facts), strict=True)
            )
            advance(len(batch))
    own = {_identity(answer): answer.score for answer in scripts.marked}
    return [(answer, _kept(marks[answer], own.get(_identity(answer)))) for answer in scripts.answers]


def _identity(answer: WrittenAnswer) -> tuple[str, str, str]:
    """Ids recur from year to year, so the text counts too, but not as a spreadsheet may have respelled it."""
    return answer.question_id, answer.id, cells.keyword(cells.plain_number(answer.text))


def _kept(mark: Mark, teachers: float | None) -> Mark:
    """An answer keeps its teacher's mark, even if the same words got another mark elsewhere."""
    if teachers is None:
        return mark
    if teachers != mark.score:
        mark = replace(mark, score=teachers, verdict=verdict_for(teachers), feedback="")
    return replace(mark, confidence=1, review=False, review_reasons=())


def run_trials(
    marker: Marker, scripts: Scripts, facts: Sequence[FactPhrases], taught: int, advance: Advance
) -> list[Trial]:
    """One trial with no help from the teacher, and one with it where a question has marks to spare."""
    trials = {count: Trial(count, []) for count in (0, taught)}
    for question_id, answers in _lessons(scripts).items():
        for trial in trials.values():
            if len(answers) > trial.taught:
                marks = replay(
                    marker, scripts.keys[question_id], _teacher_marks(answers), facts, trial.taught
                )
                trial.marked.extend((answers[position], mark) for position, mark in marks)
        advance(len(answers))
    return [trial for trial in trials.values() if trial.marked]


def mark_row(answer: WrittenAnswer, mark: Mark) -> list[Cell]:
    return [
        answer.question_id,
        answer.id,
        round(mark.score, 7),  # Moodle's own precision, so that 2 points of 3 make 2.00.
        mark.verdict,
        round(mark.confidence, 4),
        str(mark.review).lower(),
        round(mark.spc, 4),
        mark.feedback,
        ";".join(mark.review_reasons),
    ]


def _by_question(answers: Iterable[WrittenAnswer]) -> dict[str, list[WrittenAnswer]]:
    grouped = defaultdict(list)
    for answer in answers:
        grouped[answer.question_id].append(answer)
    return grouped


def _lessons(scripts: Scripts) -> dict[str, list[WrittenAnswer]]:
    """A mark earned with an attachment says nothing of the words beside it."""
    return _by_question(answer for answer in scripts.marked if not answer.has_attachment)


def _teacher_marks(answers: Iterable[WrittenAnswer]) -> list[TeacherMark]:
    return [TeacherMark(answer.text, answer.score or 0) for answer in answers]
