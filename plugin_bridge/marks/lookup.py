"""Finds the quiz and the question that a command names, by the ids and names that Moodle gives them."""

from sqlalchemy.orm import Session

from plugin_bridge.database.tables import ItemRow, QuizRow
from plugin_bridge.errors import UserError
from plugin_bridge.marks import overview
from plugin_bridge.marks.teacher import Teacher

COMMAND_LINE = Teacher("command line")
MOST_NAMED = 5


def moodle_quizzes(session: Session, moodle_id: int | None = None) -> list[QuizRow]:
    """The quiz with this id in Moodle or, without an id, all that came from there."""
    known = [quiz for quiz in overview.quizzes(session) if quiz.moodle_id]
    chosen = [quiz for quiz in known if moodle_id in (None, quiz.moodle_id)]
    if moodle_id is not None and not chosen:
        others = ", ".join(f'{quiz.moodle_id} "{quiz.name}"' for quiz in known[:MOST_NAMED])
        raise UserError(
            f"Quiz {moodle_id} is not known. Switch it on in its Results > Quizmetry in Moodle, and run "
            f"`quizmetry sync`.{f' Known quizzes include {others}.' if others else ''}"
        )
    return chosen


def essay_named(session: Session, moodle_id: int, question: str) -> ItemRow:
    """The quiz's essay with this question id or name."""
    quiz = moodle_quizzes(session, moodle_id)[0]
    essays = [each.item for each in overview.questions(session, COMMAND_LINE, quiz.id)]
    named = [item for item in essays if item.name.casefold() == question.strip().casefold()]
    match [item for item in essays if item.source_id == question] or named:
        case [item]:
            return item
        case found:
            raise UserError(
                f'Quiz {moodle_id} has {len(found) or "no"} essay questions called "{question}". '
                f"Give an id from `quizmetry keys list --quiz {moodle_id}`."
            )
