"""What the bridge notices in Moodle, and what it does about it."""

import json
from dataclasses import replace

import pytest
from sqlalchemy import update

from plugin_bridge.database.tables import SiteRow
from plugin_bridge.marks import keys, overview
from plugin_bridge.marks.teacher import Teacher
from plugin_bridge.moodle import MoodleRefused
from plugin_bridge.settings import Settings
from plugin_bridge.sync.failures import failures, retry
from plugin_bridge.sync.jobs import keep_house
from plugin_bridge.sync.loading import load_quiz
from plugin_bridge.sync.polling import poll_moodle
from plugin_bridge.sync.status import status
from tests.end_to_end.school import DOUBTFUL, EVERYONE, RIGHT, WRONG, history, origins, sit
from tests.moodle_site.site import Sitting


def pulled(school, quiz):
    return sorted(int(attempt.id) for attempt in school.do(load_quiz, school.id(quiz)).attempts)


def test_only_what_changed_is_pulled_and_an_idle_poll_is_one_call(site, school):
    course, _ = school.small_course(RIGHT, WRONG, students=3)
    [late] = sit(site, course, RIGHT, first=2)
    school.proxy.calls.clear()
    school.sync()
    assert [
        call.arguments["attempt_ids"] for call in school.proxy.calls if "attempt_ids" in call.arguments
    ] == [str(late)]
    school.proxy.calls.clear()
    assert (school.sync(), school.proxy.functions()) == ([], ["list_quizzes"])


def test_a_regrade_is_noticed_and_written_marks_survive_it(site, school):
    course, _ = school.small_course(students=1)
    site.submit(course.quiz, Sitting(course.students[0], {2: 1, course.quiz.essay_slots["en"]: RIGHT}))
    school.sync()
    school.release(course.quiz)
    school.sync()
    assert school.do(load_quiz, school.id(course.quiz)).fractions[0, 0] == 0

    edited = site.edit_question(course.quiz.questions[2], right_option=1)
    site.regrade(course.quiz)
    school.sync()
    quiz = school.do(load_quiz, school.id(course.quiz))
    ids = [int(item.id) for item in quiz.items]
    assert (course.quiz.questions[2] in ids, quiz.fractions[0, ids.index(edited)]) == (False, 1)
    assert (origins(site, course.quiz), school.states(course.quiz)) == ([["automatic"]], ["marked"])


def test_an_edited_question_keeps_its_marks_and_waits_for_its_key_to_be_confirmed(site, school):
    course, _ = school.small_course(RIGHT, students=2, practice=True)
    school.confirm(course.quiz)
    school.sync()
    site.edit_question(
        course.quiz.questions[course.quiz.essay_slots["en"]], text="Describe photosynthesis.", grader_info=""
    )
    site.regrade(course.quiz)
    sit(site, course, RIGHT, first=1)
    school.sync()
    [question] = school.questions(course.quiz)
    key = school.do(keys.draft_key, question.item.id, EVERYONE).key
    assert (question.key_state, key.question, key.references[0].text) == (
        "inherited",
        "Describe photosynthesis.",
        RIGHT,
    )
    assert origins(site, course.quiz) == [["automatic"], []]
    school.confirm(course.quiz)
    school.sync()
    assert origins(site, course.quiz) == [["automatic"], ["automatic"]]


@pytest.mark.parametrize("how", ["duplicated quiz", "copied course"])
def test_a_key_and_its_lessons_follow_a_copy_pending_confirmation(site, school, how):
    course, attempts = school.small_course(DOUBTFUL, practice=True)
    site.mark(course.teacher, attempts[0], course.quiz.essay_slots["en"], 0.75)
    school.confirm(course.quiz)
    copy = site.duplicate(course.quiz) if how == "duplicated quiz" else site.copy_course(course)
    site.switch(copy, practice=True)
    site.submit(copy, Sitting(site.add_user(copy.course_id).id, {copy.essay_slots["en"]: DOUBTFUL}))
    school.sync()
    assert (school.questions(copy)[0].key_state, history(site, copy)) == ("inherited", [[]])
    school.confirm(copy)
    school.sync()
    assert history(site, copy) == [[("automatic", 0.75)]]


def test_a_key_goes_down_to_copies_of_its_course_but_not_up_or_sideways(site, school):
    course, _ = school.small_course(RIGHT)
    copy, sibling = site.copy_course(course), site.copy_course(course)
    copy_of_copy = site.copy_course(replace(course, id=copy.course_id))
    for quiz in (copy, sibling, copy_of_copy):
        site.switch(quiz)
    school.sync()
    school.confirm(copy)

    def offered_to_a_colleague(quiz):
        return school.do(overview.questions, Teacher("moodle:0"), school.id(quiz))[0].key_state

    offers = [offered_to_a_colleague(quiz) for quiz in (copy_of_copy, course.quiz, sibling)]
    assert offers == ["inherited", "none", "none"]


def test_the_same_wording_in_another_course_inherits_nothing(school):
    first, _ = school.small_course(RIGHT)
    school.confirm(first.quiz)
    second, _ = school.small_course(RIGHT)
    assert school.questions(second.quiz)[0].key_state == "none"


def test_an_attempt_counts_only_once_it_is_finished(site, school):
    course, _ = school.small_course(students=2)
    states = "abandoned", "inprogress"
    abandoned, _ = site.submit(
        course.quiz,
        *(Sitting(*each[:1], state=each[1]) for each in zip(course.students, states, strict=True)),
    )
    school.sync()
    assert pulled(school, course.quiz) == []
    site.reopen(abandoned)
    school.sync()
    assert pulled(school, course.quiz) == [abandoned]


def test_what_is_deleted_in_moodle_is_deleted_here_even_while_switched_off(site, school):
    course, attempts = school.small_course(RIGHT, RIGHT, RIGHT, WRONG)
    site.delete_attempt(attempts[0])
    site.delete_user(course.students[1])
    school.sync()
    assert pulled(school, course.quiz) == attempts[2:]

    site.switch(course.quiz, enabled=False)
    school.sync()
    site.erase_user(course.quiz, course.students[2])
    poll_moodle(school.bridge.database, school.bridge.moodle, thorough=True)
    school.sync()
    assert [answer.text for answer, _ in school.answers(course.quiz)] == [WRONG]

    site.delete_course(course.id)
    school.sync()
    assert course.quiz.id not in [quiz.moodle_id for quiz in school.do(overview.quizzes)]


def test_expired_answers_are_deleted_and_not_pulled_again(site, school):
    course, attempts = school.small_course(RIGHT, WRONG)
    site.php(
        "$DB->set_field('quiz_attempts', 'timefinish', time() - 40 * DAYSECS, ['id' => $id]);", id=attempts[0]
    )
    site.mark(course.teacher, attempts[0], course.quiz.essay_slots["en"], 1)
    school.sync()
    school.bridge = replace(school.bridge, settings=Settings(retention_days=30))
    keep_house(school.bridge)
    site.mark(course.teacher, attempts[0], course.quiz.essay_slots["en"], 0.5)
    school.sync()
    assert [answer.text for answer, _ in school.answers(course.quiz)] == [WRONG]
    assert pulled(school, course.quiz) == attempts


def test_an_attempt_that_cannot_be_exported_stops_no_other_and_can_be_retried(site, school):
    course, _ = school.small_course(students=3)
    attempts = sit(site, course, RIGHT, RIGHT, RIGHT)

    def crash_on_the_second(call):
        if str(attempts[1]) in call.arguments["attempt_ids"].split(","):
            return 200, json.dumps({"errorcode": "codingerror"}).encode()
        return call.forward(site)

    with school.intercept("export_attempts", crash_on_the_second):
        school.sync(may_fail=True)
    [failure] = school.do(failures)
    assert (failure.step, failure.subject, pulled(school, course.quiz)) == (
        "attempt",
        str(attempts[1]),
        attempts[::2],
    )
    school.do(retry, "user:admin", failure.id)
    school.sync()
    assert (school.do(failures), pulled(school, course.quiz)) == ([], attempts)


def test_a_site_in_maintenance_is_reported_and_caught_up_with_afterwards(site, school):
    course, _ = school.small_course(RIGHT)
    school.release(course.quiz)
    settings = Settings(moodle_url=site.url)
    with site.maintenance():
        school.sync(may_fail=True)
    assert school.do(status, settings).warnings == ("moodle_unreachable",)
    assert "maintenance" in school.do(failures)[0].cause
    school.sync()
    assert (origins(site, course.quiz), school.do(status, settings).warnings) == ([["automatic"]], ())


def test_a_database_refuses_another_site(school):
    school.sync()
    school.do(lambda session: session.execute(update(SiteRow).values(identifier="another")))
    with pytest.raises(MoodleRefused, match="another site"):
        poll_moodle(school.bridge.database, school.bridge.moodle)
