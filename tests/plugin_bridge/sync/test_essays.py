import pytest

from plugin_bridge import moodle
from plugin_bridge.database import now
from plugin_bridge.marks import overview
from plugin_bridge.sync.essays import store_essays
from tests.plugin_bridge.marks.classroom import ANNA, RIGHT


@pytest.mark.parametrize(
    ("origin", "reference", "stands", "unwritten"),
    [(moodle.MarkOrigin.AUTOMATIC, "from-before-a-restore", 1, 1), (moodle.MarkOrigin.TEACHER, "", 0.2, 0)],
)
def test_an_unwritten_teachers_mark_gives_way_only_to_a_teachers(
    classroom, origin, reference, stands, unwritten
):
    room = classroom(RIGHT)
    room.give([0], 1)

    def pull(session):
        answer, _ = overview.answer(session, ANNA, room.answer_ids[0])
        essay = moodle.Essay(RIGHT, False, 3, origin, reference)
        response = moodle.Response(1, 5, moodle.ResponseState.ANSWERED, 1, 0.2, essay=essay)
        attempt = moodle.Attempt(1, 1, 1, now(), now(), "stamp", (response,))
        store_essays(session, {5: answer.item}, [(answer.attempt, attempt)])

    room.do(pull)
    room.do(pull)
    assert (room.scores(), room.question().unwritten) == ([stands], unwritten)
