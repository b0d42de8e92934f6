"""Suggested facts, from answers that a teacher marked right and ``spc`` did not.

A suggestion quotes an exam key. Every function here takes the courses that the person who asks may see.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from nlp_service.records import CORRECT_FROM
from plugin_bridge.errors import NotFound, UserError
from plugin_bridge.facts import courses, store
from plugin_bridge.facts.inserts import insert_new
from plugin_bridge.facts.parses import Progress, to_the_end
from plugin_bridge.facts.records import Phrases, StoredFact, checked_phrases, version_of
from plugin_bridge.facts.scoring import right_references, setting_of
from plugin_bridge.facts.tables import SettledSuggestionRow, SuggestionRow
from plugin_bridge.marks.corpus import KeyedQuestion, StoredAnswer, keyed_questions, stored_answers
from plugin_bridge.translation import gettext as _
lazy from plugin_bridge.facts.paraphrases import find_paraphrase

EXAMINED_AT_ONCE = 100

Missed = dict[KeyedQuestion, list[StoredAnswer]]


@dataclass(frozen=True)
class Suggestion:
    """The key's sentence and an answer's, which differ in ``words``. ``answers`` counts those that agree.

    ``subject`` is one that the course uses, if any: a likely place for the fact.
    """

    id: int
    course: str
    question: str
    language: str
    subject: str
    phrases: Phrases
    words: Phrases
    answers: int
    signature: str


def suggestions(
    session: Session, visible: Collection[str], progress: Progress = to_the_end
) -> list[Suggestion]:
    """What is still to settle, the best attested first. Answers that are new are examined on the way."""
    missed = _missed(session, visible)
    examined = dict(session.execute(select(SuggestionRow.answer_id, SuggestionRow.basis)).all())
    new = {}
    for question, answers in missed.items():
        current = _bases(session, question)
        new[question] = [answer for answer in answers if examined.get(answer.id) not in current]
    total = sum(map(len, missed.values()))
    done = total - sum(map(len, new.values()))
    for question, answers in new.items():
        for start in range(0, len(answers), EXAMINED_AT_ONCE):
            progress(done, total)
            _examine(session, question, batch := answers[start : start + EXAMINED_AT_ONCE])
            done += len(batch)
    return _unsettled(session, missed)


def accept(
    session: Session,
    visible: Collection[str],
    suggestion_id: int,
    subject: str,
    author: str,
    phrases: Iterable[str] | None = None,
) -> StoredFact:
    """Makes it a shared fact, in the suggested words or in the editor's own."""
    suggestion = settle(session, visible, suggestion_id)
    wording = suggestion.phrases if phrases is None else phrases
    return store.add_fact(session, subject, suggestion.language, wording, author)


def accept_privately(
    session: Session, course: str, suggestion_id: int, author: str, phrases: Iterable[str]
) -> None:
    suggestion = settle(session, [course], suggestion_id)
    name = f"suggestion {suggestion.signature[:8]}"
    if len(wording := checked_phrases(phrases)) < 2:
        raise UserError(_("One phrase teaches the marker nothing yet. Add another way to say it."))
    courses.keep_private_fact(session, course, name, suggestion.language, wording, author)


def settle(session: Session, visible: Collection[str], suggestion_id: int) -> Suggestion:
    """Takes a suggestion off the list for good. By itself, this rejects it."""
    for found in _unsettled(session, _missed(session, visible)):
        if found.id == suggestion_id:
            insert_new(
                session, SettledSuggestionRow, [{"course": found.course, "signature": found.signature}]
            )
            return found
    raise NotFound(_("There is no such suggestion. Somebody may have settled it already."))


def _missed(session: Session, visible: Collection[str]) -> Missed:
    return {
        question: [
            answer
            for answer in stored_answers(session, question.item_id)
            if (answer.teacher_score or 0) >= CORRECT_FROM > (answer.spc or 0)
        ]
        for question in keyed_questions(session, visible)
    }


def _bases(session: Session, question: KeyedQuestion) -> tuple[str, str]:
    """What it depends on that an answer suggests nothing, and that it suggests something.

    Only the second changes with the facts, since a new fact may cover a suggestion.
    """
    key = version_of([question.language, *right_references(question)])
    return key, f"{key} {courses.snapshot_version(session, question.course, question.language)}"


def _examine(session: Session, question: KeyedQuestion, answers: list[StoredAnswer]) -> None:
    nothing, something = _bases(session, question)
    texts = list(dict.fromkeys(answer.text for answer in answers))
    setting = setting_of(session, question, texts)
    rows = {text: {"basis": nothing, "signature": None, "phrases": (), "words": ()} for text in texts}
    for text, parse in zip(texts, setting.answers, strict=True):
        if found := find_paraphrase(parse, setting.references, setting.thesaurus):
            rows[text] = {"basis": something, **asdict(found)}
    session.execute(delete(SuggestionRow).where(SuggestionRow.answer_id.in_(answer.id for answer in answers)))
    insert_new(session, SuggestionRow, [{"answer_id": answer.id, **rows[answer.text]} for answer in answers])
    session.commit()


def _unsettled(session: Session, missed: Missed) -> list[Suggestion]:
    question_of = {answer.id: question for question, answers in missed.items() for answer in answers}
    settled = {(row.course, row.signature) for row in session.scalars(select(SettledSuggestionRow))}
    groups: defaultdict[tuple[str, str], list[SuggestionRow]] = defaultdict(list)
    for row in session.scalars(select(SuggestionRow).where(SuggestionRow.signature.is_not(None))):
        if row.signature and row.answer_id in question_of:
            groups[question_of[row.answer_id].course, row.signature].append(row)
    found = []
    for course, signature in groups.keys() - settled:
        first = min(groups[course, signature], key=lambda row: row.answer_id)
        question = question_of[first.answer_id]
        found.append(
            Suggestion(
                id=first.answer_id,
                course=course,
                question=question.name,
                language=question.language,
                subject=_likely_subject(session, question),
                phrases=tuple(first.phrases),
                words=tuple(first.words),
                answers=len(groups[course, signature]),
                signature=signature,
            )
        )
    return sorted(found, key=lambda each: (-each.answers, sum(map(len, each.words)), each.id))


def _likely_subject(session: Session, question: KeyedQuestion) -> str:
    """The course's first subject, but one with facts in the question's language before one without."""
    rows = courses.chosen_subjects(session, question.course)
    return next((row.name for row in rows if question.language in row.digests), rows[0].name if rows else "")
