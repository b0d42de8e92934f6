"""A mark that no teacher sees must be one that a student could not fairly dispute."""

import pytest

from nlp_service import Key, Reference, TeacherMark

HEART = Key(
    "What does the heart do?",
    (Reference("The heart pumps blood through the vessels to carry oxygen around the body."),),
)
LUNGS = Key(
    "Что делают лёгкие?",
    (Reference("Лёгкие насыщают кровь кислородом и выводят из организма углекислый газ."),),
)
TREE = Key(
    "Where does a tree get most of its mass?",
    (
        Reference("Carbon dioxide from the air.", "point"),
        Reference("Photosynthesis turns it into sugar.", "point"),
        Reference("Water is taken up by the roots.", "point"),
        Reference("The mass comes from the soil.", "wrong"),
    ),
)
WINTER = Key(
    "Почему зимой холоднее, чем летом?",
    (
        Reference("Из-за наклона земной оси солнечные лучи падают под меньшим углом."),
        Reference("Зимой Земля дальше от Солнца.", "wrong"),
    ),
)
WATER = Key(
    "Что нужно знать о воде?",
    (
        Reference("Вода кипит при 100 градусах.", "point"),
        Reference("Вода замерзает при 0 градусов.", "point"),
        Reference("Вода растворяет соль.", "point"),
    ),
)
RIGHT_ABOUT_LUNGS = [
    "Отдают крови кислород и забирают углекислый газ.",
    "Обогащают кровь кислородом, удаляют углекислый газ.",
    "В них кровь получает кислород и отдаёт углекислый газ.",
]
WRONG_ABOUT_LUNGS = ["Они переваривают пищу.", "Они очищают кровь от ядов."]


@pytest.mark.parametrize(
    ("key", "answers"),
    [
        (HEART, ["The heart cleans the blood.", "It makes new blood cells.", "It digests food."]),
        (LUNGS, ["Лёгкие перекачивают кровь.", *WRONG_ABOUT_LUNGS]),
    ],
)
def test_a_wrong_answer_gets_nothing_or_goes_to_review(local_marker, key, answers):
    assert {mark.score for mark in local_marker.mark(key, answers) if not mark.review} == {0}


@pytest.mark.parametrize(("for_wrong", "credited"), [(0, False), (0.3, True)])
def test_a_wrong_answer_keeps_a_little_only_if_the_teacher_gives_that(local_marker, for_wrong, credited):
    marked = [TeacherMark(each, 1) for each in RIGHT_ABOUT_LUNGS]
    marked += [TeacherMark(each, for_wrong) for each in WRONG_ABOUT_LUNGS]
    [mark] = local_marker.mark(LUNGS, ["Лёгкие перекачивают кровь."], marked)
    assert (mark.score > 0, mark.review) == (credited, False)


@pytest.mark.parametrize(
    ("key", "alone", "with_something_right"),
    [
        (
            TREE,
            "It gets its mass from the soil.",
            "The roots take up water, and the mass comes from the soil.",
        ),
        (WINTER, "Потому что Земля удаляется от Солнца.", "Ось наклонена, и зимой Земля дальше от Солнца."),
    ],
)
def test_a_misconception_gets_nothing_and_is_reviewed_beside_something_right(
    local_marker, key, alone, with_something_right
):
    marks = local_marker.mark(key, [alone, with_something_right])
    assert [(mark.score, mark.verdict, mark.review) for mark in marks] == [
        (0, "contradictory", False),
        (0, "contradictory", True),
    ]


@pytest.mark.parametrize(
    ("question", "reference", "half_right", "all_wrong"),
    [
        (
            "When did the First World War begin, and what set it off?",
            "It began in 1914 after the assassination of Franz Ferdinand.",
            "1912. The archduke was murdered in Sarajevo.",
            "1939.",
        ),
        (
            "Когда и кем было отменено крепостное право?",
            "Крепостное право отменил Александр II в 1861 году.",
            "Александр II, в 1881 году.",
            "В 1917.",
        ),
    ],
)
def test_a_wrong_number_beside_something_right_goes_to_review(
    local_marker, question, reference, half_right, all_wrong
):
    half, wrong = local_marker.mark(Key(question, (Reference(reference),)), [half_right, all_wrong])
    assert (half.review, wrong.review, wrong.score) == (True, False, 0)


@pytest.mark.parametrize(
    ("key", "listed"),
    [
        (HEART, "heart pumps blood through vessels carry oxygen around body"),
        (TREE, "photosynthesis sugar water roots carbon dioxide air"),
        (WINTER, "наклон ось солнечные лучи угол"),
    ],
)
def test_the_keys_words_without_what_joins_them_are_suspicious(local_marker, key, listed):
    assert "suspicious" in local_marker.mark(key, [listed])[0].review_reasons


def test_the_keys_phrases_in_another_order_are_not_suspicious(local_marker):
    [mark] = local_marker.mark(WINTER, ["Лучи падают под меньшим углом из-за наклона оси."])
    assert "suspicious" not in mark.review_reasons


@pytest.mark.parametrize("marked", [[], [TeacherMark("Она растворяет соль.", 0.35)]])
def test_two_points_of_three_are_two_thirds_to_moodles_precision(local_marker, marked):
    [mark] = local_marker.mark(WATER, ["Кипит при 100 градусах, а замерзает при 0 градусов."], marked)
    assert mark.score == 0.6666667
