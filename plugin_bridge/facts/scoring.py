"""``spc`` of stored answers under a course's facts, for suggestions and for previews of a change."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy.orm import Session

from nlp_service.parsing import Parse, resolve_pronouns
from nlp_service.plain_text import plain_text
from nlp_service.records import MAX_ANSWER_CHARACTERS
from plugin_bridge.facts import courses, index
from plugin_bridge.facts.parses import parse_facts, parse_texts, parse_unstored
from plugin_bridge.marks.corpus import KeyedQuestion
from thesaurus.facts import Thesaurus

FACTS_PER_QUESTION = 200


@dataclass(frozen=True)
class Setting:
    """A question's right references and answers as parses, and the facts that bear on them."""

    references: list[Parse]
    answers: list[Parse]
    thesaurus: Thesaurus


def right_references(question: KeyedQuestion) -> list[str]:
    return [reference.text for reference in question.key.references if reference.kind != "wrong"]


def setting_of(session: Session, question: KeyedQuestion, answers: Sequence[str]) -> Setting:
    """The links of answers and private facts are never stored, so deleting one leaves nothing behind."""
    references = right_references(question)
    texts = [
        plain_text(text)[:MAX_ANSWER_CHARACTERS] for text in (question.key.question, *references, *answers)
    ]
    asked, *parses = parse_texts(texts, question.language)
    parses = [resolve_pronouns(parse, asked) for parse in parses]
    scope = courses.course_scope(question.course, question.language)
    shared = index.nearest(session, scope, " ".join(texts[1:]), FACTS_PER_QUESTION)
    thesaurus = Thesaurus(parse_facts(session, shared))
    for name, phrases in courses.private_phrases(session, question.course, question.language).items():
        thesaurus.add(parse_unstored(name, phrases, question.language))
    return Setting(parses[: len(references)], parses[len(references) :], thesaurus)
