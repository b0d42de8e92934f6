import pytest

from nlp_service import TeacherMark
from plugin_bridge.database.tables import ItemRow
from plugin_bridge.errors import NotFound, UserError
from plugin_bridge.marks import corpus, overview, release, review
from plugin_bridge.marks.lessons import lessons
from plugin_bridge.marks.teacher import Teacher
from tests.plugin_bridge.marks.classroom import ALSO_DOUBTFUL, ANNA, DOUBTFUL, RIGHT, WRONG

BORIS = Teacher("user:boris")
TUTOR = Teacher("user:tutor", students=frozenset({"1", "2"}))


def queued(room, teacher=ANNA, **page):
    queue = room.do(review.review_queue, teacher, room.item_id, **{"limit": 10, **page})
    return [[room.answer_ids.index(answer.id) for answer in group] for group in queue.groups]


def taught(room):
    return room.do(lambda session: lessons(session, session.get(ItemRow, room.item_id)))


def test_doubtful_answers_wait_in_groups_and_are_not_released(classroom):
    room = classroom(RIGHT, DOUBTFUL, ALSO_DOUBTFUL, DOUBTFUL.lower()).confirm().release()
    assert room.states() == ["marked", "review", "review", "review"]
    assert sorted(queued(room)) == [[1, 3], [2]]
    assert queued(room, limit=1) + queued(room, offset=1, limit=1) == queued(room)
    queue = room.do(review.review_queue, ANNA, room.item_id)
    assert (queue.remaining, len(queue.groups)) == (3, 1)
    assert [each.id for each in room.do(review.similar, ANNA, room.answer_ids[3])] == room.answer_ids[3:0:-2]


def test_undo_takes_back_whole_decisions_the_latest_first(classroom):
    room = classroom(DOUBTFUL, DOUBTFUL, RIGHT).confirm().release()
    automatic = room.scores()[2]
    room.give([0, 1], 0.5)
    room.give([2], 0.25)
    assert room.scores() == [0.5, 0.5, 0.25]
    assert room.do(review.undo, BORIS, room.quiz_id) == []
    assert room.do(review.undo, ANNA, room.quiz_id) == room.answer_ids[2:]
    assert room.do(review.undo, ANNA, room.quiz_id) == room.answer_ids[:2]
    assert (room.scores(), room.states()) == ([None, None, automatic], ["review", "review", "marked"])
    assert not room.do(review.can_undo, ANNA, room.quiz_id)


def test_an_older_page_cannot_undo_a_later_decision(classroom):
    room = classroom(RIGHT, WRONG)
    room.give([0], 1)
    shown = room.do(review.can_undo, ANNA, room.quiz_id)
    room.give([1], 0)
    with pytest.raises(UserError, match="no longer your last"):
        room.do(review.undo, ANNA, room.quiz_id, shown)
    assert room.scores() == [1, 0]


def test_undo_leaves_a_colleagues_later_mark(classroom):
    room = classroom(DOUBTFUL, DOUBTFUL).confirm()
    room.give([0, 1], 0.5)
    room.give([1], 1, BORIS, replaces=room.answers()[1][0].standing_id)
    room.do(review.undo, ANNA, room.quiz_id)
    assert room.scores() == [None, 1]


def test_undo_does_not_bring_back_a_withdrawn_mark(classroom):
    room = classroom(RIGHT).confirm().release()
    room.give([0], 0.5)
    room.do(release.withdraw, ANNA, room.item_id)
    room.confirm()
    room.do(review.undo, ANNA, room.quiz_id)
    assert room.scores() == [None]


def test_a_page_opened_before_a_colleague_marked_cannot_overwrite_them(classroom):
    room = classroom(DOUBTFUL, DOUBTFUL).confirm()
    room.give([1], 1, BORIS)
    with pytest.raises(UserError, match="since the page was opened"):
        room.give([0, 1], 0)
    assert room.scores() == [None, 1]


def test_only_teachers_marks_are_learned_from(classroom):
    room = classroom(RIGHT, (WRONG, 0.25), DOUBTFUL, DOUBTFUL).confirm().release()
    assert taught(room) == [TeacherMark(WRONG, 0.25)]
    room.give([2], 0.5)
    room.work()
    assert taught(room) == [TeacherMark(WRONG, 0.25), TeacherMark(DOUBTFUL, 0.5)]
    assert (room.states()[3], room.scores()[3]) == ("marked", 0.5)
    assert [each.teacher_score for each in room.do(corpus.stored_answers, room.item_id)] == [
        None,
        0.5,
        0.25,
        None,
    ]


def test_the_markers_feedback_goes_only_with_its_own_score(classroom):
    room = classroom(RIGHT, RIGHT, RIGHT).confirm()
    proposed = room.answers()[0][0].explanation
    room.give([0], proposed.score)
    room.give([1], 0)
    room.give([2], 0, feedback="Copied.")
    room.give([2], 0.25, replaces=room.answers()[2][0].standing_id)
    assert proposed.feedback
    assert [answer.standing.feedback for answer, _ in room.answers()] == [proposed.feedback, "", "Copied."]


def test_agreement_compares_each_mark_with_what_was_proposed_before_it(classroom):
    room = classroom(RIGHT, RIGHT, RIGHT, (WRONG, 0)).confirm()
    proposed = room.answers()[0][0].proposed_score
    for student, score in enumerate([proposed, proposed - 0.2, 0]):
        room.give([student], score)
    room.work()
    assert room.question().agreement == overview.Agreement(compared=3, accepted=1, close=2)


@pytest.mark.parametrize("score", [-0.1, 1.1, float("nan")])
def test_a_mark_out_of_range_is_refused(classroom, score):
    with pytest.raises(UserError, match="between zero and"):
        classroom(RIGHT).give([0], score)


def test_a_tutor_sees_and_marks_only_their_groups(classroom):
    room = classroom(DOUBTFUL, DOUBTFUL, RIGHT, RIGHT).confirm()
    assert (queued(room, TUTOR), room.question(TUTOR).total) == ([[1]], 2)
    assert [each.person for each in room.do(overview.students, TUTOR, room.quiz_id, "ёЛКИН")] == ["1", "2"]
    assert room.do(overview.student_answers, TUTOR, room.quiz_id, "0") == []
    assert room.question(Teacher("user:new", students=frozenset())).total == 0
    with pytest.raises(NotFound):
        room.give([0, 1], 1, TUTOR)
    with pytest.raises(NotFound):
        room.do(overview.answer, TUTOR, room.answer_ids[0])
    assert room.release(TUTOR).states() == ["review", "review", "marked", "ready"]


def test_one_decision_cannot_reach_into_another_quiz(classroom):
    first, second = classroom(RIGHT), classroom(RIGHT)
    with pytest.raises(NotFound):
        first.do(review.give_mark, ANNA, first.answer_ids + second.answer_ids, 1)
    with pytest.raises(NotFound):
        first.do(review.give_mark, ANNA, [*first.answer_ids, 10**30], 1)
