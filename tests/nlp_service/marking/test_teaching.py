import pytest

from nlp_service import Answer, Key, Reference, TeacherMark, open_marker
from nlp_service.evaluation import replay

KEY = Key("Зачем растению корень?", (Reference("Корень всасывает воду и удерживает растение в почве."),))
HALF_RIGHT = [
    "Он всасывает воду.",
    "Корень добывает воду.",
    "Чтобы получать воду.",
    "Через корень поступает вода.",
]
SIMILAR = "Корень нужен, чтобы брать воду."


def test_an_answer_the_teacher_marked_gets_that_mark(local_marker):
    [mark] = local_marker.mark(KEY, ["<p>он всасывает ВОДУ</p>"], [TeacherMark(HALF_RIGHT[0], 0.3)])
    assert (mark.score, mark.verdict, mark.review, mark.from_teacher) == (0.3, "incorrect", False, True)


def test_another_sign_or_attachment_is_another_answer(local_marker):
    marks = local_marker.mark(KEY, ["-5", Answer("5", has_attachment=True)], [TeacherMark("5", 1)])
    assert not any(mark.from_teacher for mark in marks)


def test_of_two_marks_for_one_answer_the_later_holds_and_is_reviewed(local_marker):
    [mark] = local_marker.mark(
        KEY, HALF_RIGHT[:1], [TeacherMark(HALF_RIGHT[0], 0), TeacherMark(HALF_RIGHT[0], 1)]
    )
    assert (mark.score, mark.review_reasons) == (1, ("teacher_disagrees",))


def test_the_teachers_strictness_carries_to_similar_answers(local_marker):
    strict, lenient = (
        local_marker.mark(KEY, [SIMILAR], [TeacherMark(each, score) for each in HALF_RIGHT])[0]
        for score in (0.2, 1)
    )
    assert strict.score < 0.5
    assert lenient.verdict == "correct"


def test_the_order_of_the_teachers_marks_does_not_matter(local_marker):
    marked = [TeacherMark(each, score) for each, score in zip(HALF_RIGHT, (0.5, 0.6, 0.4, 1), strict=True)]
    assert local_marker.mark(KEY, [SIMILAR], marked) == local_marker.mark(KEY, [SIMILAR], marked[::-1])


def test_blank_repeated_and_marked_answers_are_not_worth_marking(local_marker):
    answers = ["", HALF_RIGHT[0], HALF_RIGHT[1], HALF_RIGHT[1].upper(), HALF_RIGHT[2]]
    assert sorted(local_marker.worth_marking(KEY, answers, [TeacherMark(HALF_RIGHT[0], 0.5)])) == [2, 4]


def test_an_answer_that_many_gave_is_marked_first(local_marker):
    assert local_marker.worth_marking(KEY, [*HALF_RIGHT[:2], *["Для красоты."] * 30], count=1) == [2]


def test_replay_leaves_the_taught_answers_out(local_marker):
    replayed = replay(local_marker, KEY, [TeacherMark(each, 0.5) for each in HALF_RIGHT], taught=3)
    assert [mark.from_teacher for _, mark in replayed] == [False]


def test_marking_again_in_a_new_marker_runs_no_model(tmp_path, monkeypatch):
    first = open_marker(cache=tmp_path / "cache").mark(KEY, HALF_RIGHT[:2])
    monkeypatch.setattr(
        "nlp_service.encoders.encoder.Transformer.layers", lambda *_: pytest.fail("a model ran")
    )
    again = open_marker(cache=tmp_path / "cache")
    assert again.mark(KEY, HALF_RIGHT[:2]) == first
    assert again.mark(KEY, HALF_RIGHT[:2], [TeacherMark(HALF_RIGHT[0], 0)])[1].score < first[1].score
    assert not any("всасывает".encode() in each.read_bytes() for each in tmp_path.glob("cache*"))
