import subprocess
import sys

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.stats import pearsonr
from sklearn.metrics import cohen_kappa_score

from nlp_service.evaluation import score_agreement
from nlp_service.grouping import group_answers
from nlp_service.key_points import split_points
from nlp_service.marking.texts import read_text
from nlp_service.plain_text import plain_text

PIECES = [
    "<p>",
    "</p>",
    "<br>",
    "&#0;",
    "&#xD800;",
    "<!--",
    "İ",
    "е\u0301",
    "\u200b",
    "\n",
    ". ",
    "1.",
    "a",
    "Ё",
    "…",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4)).map("".join), st.sampled_from(["en", "ru"]))
def test_every_sentence_has_a_place_in_the_plain_text(typed, language):
    text = read_text(typed, language)
    assert len(text.spans) == len(text.sentences)
    assert all(0 <= start <= end <= len(text.plain) for start, end in text.spans)
    assert text.sentences or not text.words


@pytest.mark.parametrize("typed", ["if a<b and c>d", "List<String> names", "x &y; z", "AT&T"])
def test_brackets_and_ampersands_in_plain_text_stay(typed):
    assert plain_text(typed) == typed


TAGS = ["<p>", "</p>", "<b>" * 300, "</b>", "<br>", "<td>", "<ul><li>", "</html>", "</body>", "<span a='>'>"]
WORDS = st.text(st.characters(categories=["L"]), min_size=1, max_size=5)


@given(st.lists(st.tuples(st.sampled_from(TAGS), WORDS)))
def test_no_word_is_lost_to_formatting_however_deep_or_unbalanced(pieces):
    typed = "<p></p>" + "".join(f"{tag} {word} " for tag, word in pieces)
    assert plain_text(typed).split() == [word for _, word in pieces]


@given(
    st.lists(st.sampled_from([*PIECES, "<", "<![", "<?", "&#", "9" * 5000, "<s>"]) | st.text()).map("".join)
)
@example("<p>&#" + "9" * 5000 + ";</p>")
def test_any_text_gives_lines_without_control_characters(typed):
    assert all(line == line.strip() != "" and "\0" not in line for line in plain_text(typed).splitlines())


def test_scripts_and_struck_out_words_are_not_part_of_the_answer():
    assert plain_text("<p>It is <s>not</s> hot<script>alert(1)</script></p>") == "It is hot"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("5", "-5"),
        ("1.5 V", "15 V"),
        ("a < b", "a > b"),
        ("a - b", "a + b"),
        ("x != y", "x = y"),
        ("nitrate", "nitrite"),
        ("typical", "atypical"),
    ],
)
def test_answers_that_differ_in_meaning_are_not_grouped(one, other):
    assert group_answers([one, one, other]) == [[0, 1], [2]]


def test_a_numbered_list_with_wrapped_lines_is_split_into_its_items():
    reference = (
        "1.Switches only follow their flow tables and so they do not have to\nroute. \n"
        "2) It costs 1.5 times less."
    )
    assert split_points(reference) == [
        "Switches only follow their flow tables and so they do not have to route.",
        "It costs 1.5 times less.",
    ]


def test_agreement_matches_scipy_and_scikit_learn():
    teacher, marker = [0, 1, 2, 3, 4, 4, 2, 0], [1, 1, 4, 3, 4, 2, 2, 4]
    found = score_agreement(
        [each / 4 for each in teacher], [each / 4 for each in marker], [False] * 7 + [True]
    )
    assert found.pearson == pytest.approx(pearsonr(teacher, marker).statistic)
    assert found.kappa == pytest.approx(cohen_kappa_score(teacher, marker, weights="quadratic"))
    assert (found.automatic, found.within, found.overmarked) == (7 / 8, 4 / 8, 1 / 5)


def test_opening_a_marker_loads_no_model_library():
    code = "import sys, nlp_service; nlp_service.open_marker().version()"
    code += "; print({'torch', 'spacy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
