"""How far a quiz's marking has come, as the pages show it. All of it is read from the database."""

from collections import Counter
from dataclasses import dataclass

from plugin_bridge.database.tables import FailureRow, ItemRow
from plugin_bridge.errors import NotFound
from plugin_bridge.marks import overview
from plugin_bridge.marks.answers import AnswerState
from plugin_bridge.marks.overview import Agreement, Question
from plugin_bridge.sync.failures import failures
from plugin_bridge.web.context import database
from plugin_bridge.web.permissions import Visit


@dataclass(frozen=True)
class Progress:
    visit: Visit
    questions: list[Question]
    failures: list[FailureRow]

    @property
    def counts(self) -> Counter[AnswerState]:
        return sum((Counter(question.counts) for question in self.questions), Counter())

    @property
    def total(self) -> int:
        return sum(question.total for question in self.questions)

    @property
    def agreement(self) -> Agreement:
        each = [question.agreement for question in self.questions]
        return Agreement(
            sum(one.compared for one in each),
            sum(one.accepted for one in each),
            sum(one.close for one in each),
        )

    @property
    def is_working(self) -> bool:
        """A failure is shown in place of a bar that would never fill."""
        return self.visit.quiz.is_working and not self.failures

    def of(self, item: ItemRow) -> Question:
        """An old version of a question is listed only while it has answers."""
        for question in self.questions:
            if question.item.id == item.id:
                return question
        raise NotFound


def quiz_progress(visit: Visit) -> Progress:
    questions = overview.questions(database(), visit.teacher, visit.quiz.id) if visit.may_mark else []
    return Progress(visit, questions, failures(database(), visit.quiz.id, limit=3))
