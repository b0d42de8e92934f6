import pytest
from sqlalchemy import delete, select

from plugin_bridge.database.tables import AnswerRow
from plugin_bridge.errors import NotFound
from plugin_bridge.facts import courses, store
from plugin_bridge.facts.impact import impact
from plugin_bridge.facts.suggestions import accept, accept_privately, settle, suggestions
from plugin_bridge.facts.tables import ParseRow, SettledSuggestionRow, SuggestionRow
from tests.plugin_bridge.facts.school import SECRET, add_course


@pytest.fixture
def course(session):
    course = add_course(session)
    store.add_fact(session, "Earth", "en", ["river", "stream"], "anna")
    courses.choose_subjects(session, course, ["Earth"])
    return course


def listed(session, course):
    return [(each.words, each.answers) for each in suggestions(session, [course])]


def test_right_answers_that_spc_missed_are_suggested_with_the_commonest_first(session, course):
    assert listed(session, course) == [(("melts", "thaws"), 3), (("melts", "shrinks"), 1)]
    assert suggestions(session, [course])[0].phrases == (
        "The sun melts the glacier.",
        "The sun thaws the glacier.",
    )


@pytest.mark.parametrize(
    "answer",
    [
        "The sun thaws the glacier in the warm afternoon.",
        "The sun melts the glasier.",
        "The sun thaws it.",
        "The sun melts a huge old sheet of ice.",
    ],
    ids=["says more", "slip", "pronoun", "long wording"],
)
def test_an_answer_that_is_more_than_the_key_in_other_words_suggests_nothing(session, answer):
    assert listed(session, add_course(session, answers=[(answer, 1.0)])) == []


def test_a_suggestion_is_offered_to_a_subject_in_its_language(session, course):
    store.add_fact(session, "Asia", "ru", ["река", "поток"], "anna")
    courses.choose_subjects(session, course, ["Asia", "Earth"])
    assert {each.subject for each in suggestions(session, [course])} == {"Earth"}


def test_a_settled_suggestion_does_not_return(session, course):
    thaws, shrinks = suggestions(session, [course])
    assert accept(session, [course], thaws.id, "Earth", "anna", ["melt", "thaw"]).phrases == ("melt", "thaw")
    settle(session, [course], shrinks.id)
    assert listed(session, course) == []
    with pytest.raises(NotFound):
        accept(session, [course], shrinks.id, "Earth", "anna")


def test_what_a_fact_already_covers_is_not_suggested(session, course):
    assert len(listed(session, course)) == 2
    store.add_fact(
        session, "Earth", "en", ["The sun melts the glacier.", "The sun thaws the glacier."], "anna"
    )
    assert listed(session, course) == [(("melts", "shrinks"), 1)]


def test_an_instructor_keeps_a_suggestion_private(session, course):
    thaws = suggestions(session, [course])[0]
    accept_privately(session, course, thaws.id, "teacher", thaws.phrases)
    assert thaws.phrases in courses.snapshot(session, course, "en").facts.values()
    assert len(store.list_facts(session)) == 1


def test_another_courses_suggestion_cannot_be_reached_by_its_id(session, course):
    thaws = suggestions(session, [course])[0]
    other = add_course(session, "user:other", answers=[])
    assert suggestions(session, [other]) == suggestions(session, []) == []
    with pytest.raises(NotFound):
        accept(session, [other], thaws.id, "Earth", "anna")


def test_a_deleted_answer_leaves_no_words_behind(session, course):
    assert listed(session, course)
    session.execute(delete(AnswerRow))
    assert session.scalars(select(SuggestionRow)).all() == []
    assert not any("thaw" in links or SECRET in links for links in session.scalars(select(ParseRow.links)))


def test_a_forgotten_course_leaves_nothing_behind_and_others_alone(session, course):
    other = add_course(session, "user:other", answers=[])
    courses.open_to_editors(session, course, True)
    thaws = suggestions(session, [course])[0]
    accept_privately(session, course, thaws.id, "teacher", thaws.phrases)
    courses.forget_course(session, course)
    assert courses.course_thesaurus(session, course) == courses.CourseThesaurus([], False, [])
    assert session.scalars(select(SettledSuggestionRow)).all() == []
    assert len(courses.private_facts(session, other)) == 1


def test_a_preview_counts_the_answers_but_quotes_only_an_open_course(session, course):
    draft = store.draft_fact(session, None, ["melt", "thaw", "freeze"], "earth")
    closed = impact(session, draft)
    assert (closed.total, closed.checked, closed.raised, closed.lowered, closed.answers) == (7, 7, 4, 0, ())
    courses.open_to_editors(session, course, True)
    assert {(each.text, each.count, each.teacher_score) for each in impact(session, draft).answers} == {
        ("The sun thaws the glacier.", 2, 1.0),
        ("The sun thawed the glacier", 1, 1.0),
        ("The sun freezes the glacier.", 1, 0.0),
    }
    assert len(store.list_facts(session)) == 1


def test_a_preview_of_a_deletion_shows_the_answers_that_would_lose(session, course):
    fact = store.add_fact(session, "Earth", "en", ["melt", "thaw"], "anna")
    effect = impact(session, store.draft_fact(session, fact.id, []), limit=2)
    assert effect.checked < effect.total
    assert (effect.raised, effect.lowered) == (0, 3)


def test_a_subject_that_no_course_uses_affects_nothing(session, course):
    assert impact(session, store.draft_fact(session, None, ["melt", "thaw"], "Physics")).total == 0
