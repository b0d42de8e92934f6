from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlp_service import NlpError
from nlp_service.parsing import LANGUAGES, read_conllu

RELATIONS = ["root", "nsubj", "conj", "acl:relcl", "xcomp", "obj", "case", "cop", "_"]
ROWS = st.tuples(
    st.sampled_from(["1", "2", "1-2", "2.1"]),
    *[st.sampled_from(["ice", "that", "not", "лёд", ""]) | st.text(max_size=3)] * 2,
    st.sampled_from(["NOUN", "VERB", "ADP", "_"]),
    st.just("_"),
    st.sampled_from(["_", "Voice=Pass", "=", "Case=Ins|"]),
    st.sampled_from(["0", "0", "1", "2", "3", "-1", "_"]),
    st.sampled_from(RELATIONS),
).map("\t".join)


@given(st.lists(ROWS | st.text(max_size=5), max_size=4), st.sampled_from(LANGUAGES))
def test_any_rows_give_words_within_the_text_or_a_message(rows, language):
    with suppress(NlpError):
        for parse in read_conllu("\n".join(["# text = ice that лёд", *rows]), language):
            assert all(0 <= word.start <= word.end <= len(parse.text) for word in parse.words)


@pytest.mark.parametrize(("heads", "cause"), [((2, 1), "cycle"), ((0, 3), "outside")])
def test_heads_that_make_no_tree_are_refused(heads, cause):
    rows = [f"{at}\tice\tice\tNOUN\t_\t_\t{head}\tconj" for at, head in enumerate(heads, start=1)]
    with pytest.raises(NlpError, match=f"Sentence 1.*{cause}"):
        list(read_conllu("\n".join(["# text = ice ice", *rows]), "en"))


def test_windows_line_ends_change_nothing(treebanks):
    treebank = (treebanks / "en.conllu").read_text()
    assert list(read_conllu(treebank.replace("\n", "\r\n"), "en")) == list(read_conllu(treebank, "en"))
