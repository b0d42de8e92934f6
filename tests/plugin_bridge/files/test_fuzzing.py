"""Whatever is done to a file, a reader gives a sound result or a one-line message."""

import os

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plugin_bridge.errors import UserError
from plugin_bridge.files import Upload, read_downloads
from plugin_bridge.files.answers import read_scripts
from plugin_bridge.files.matrix import with_times
from plugin_bridge.files.options import read_options
from plugin_bridge.files.outside_marks import read_outside_marks
from plugin_bridge.quiz import Quiz, State
from tests.plugin_bridge.files.samples import BANK, GRADES, MOODLE, RESPONSES, as_csv, rows_of, upload

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "60"))
TOKENS = [
    *(
        "",
        "-",
        "0",
        "-1",
        "1e99",
        "nan",
        "²",
        "٣",
        "1,000",
        "99999999999999999999",
        "5%",
        "NA",
        "Total",
        "id",
        "\0",
    ),
    *(
        '"',
        ",",
        ";",
        "\n",
        "\r",
        "<",
        "<![",
        "&",
        "{",
        "} -> {",
        ": ",
        "; ",
        "'=",
        "\x1b[31m",
        "Q. 1 /0",
        "Response 1",
    ),
    *("31 February 2027", "13/13/2027", "1 January 2027 25:00", "Requires grading", "point", "wrong"),
]

grades, responses = as_csv(rows_of(GRADES)[:5]), as_csv(rows_of(RESPONSES)[:5])
bank = Upload("bank.xml", BANK[0].read_bytes())
marks = upload("name,a,b,c\nAnn,1,0,0.5\nBob,,1,-\nCy,0,1,2\n")
key = upload("item,key\na,1\nb,0\nc,2\n")
questions = upload(
    "question_id,question,reference,kind,weight,needed\n1,Why?,So,point,2,1\n1,Why?,No,wrong,,\n"
)
answers = upload("question_id,answer_id,answer,score\n1,1,Because,0.5\n1,2,,0\n")
READERS = {
    "marks": (marks, lambda file: read_downloads([file])),
    "times": (marks, lambda file: with_times(read_downloads([marks]), file)),
    "options": (marks, lambda file: read_options(file, key)),
    "key": (key, lambda file: read_options(marks, file)),
    "outside marks": (
        upload("person,mark\nAnn,3\nCy,4\n"),
        lambda file: read_outside_marks(read_downloads([marks]), file),
    ),
    "grades": (grades, lambda file: read_downloads([file])),
    "joined grades": (grades, lambda file: read_downloads([file, responses])),
    "responses": (responses, lambda file: read_downloads([grades, file, bank])),
    "essays": (responses, lambda file: read_scripts([file], [bank])),
    "xml": (bank, lambda file: read_downloads([grades, responses, file])),
    "questions": (questions, lambda file: read_scripts([answers], [file])),
    "answers": (answers, lambda file: read_scripts([file], [questions], [file])),
}


@st.composite
def spliced(draw, file):
    data = file.data
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(data)))
        insert = draw(st.sampled_from(TOKENS).map(str.encode) | st.binary(max_size=4))
        data = data[:start] + insert + data[start + draw(st.sampled_from([0, 1, 5, 40, len(data)])) :]
    return Upload(file.name, data)


@st.composite
def retyped(draw, file):
    rows = rows_of(file.data)
    for _ in range(draw(st.integers(1, 4))):
        row = rows[draw(st.integers(0, len(rows) - 1))]
        others = [cell for other in rows for cell in other]
        row[draw(st.integers(0, len(row) - 1))] = draw(
            st.sampled_from(TOKENS) | st.sampled_from(others) | st.text(max_size=6)
        )
    return as_csv(rows)


def check(read, file):
    try:
        result = read(file)
    except UserError as error:
        assert str(error).isprintable()  # noqa: PT017
        return
    if isinstance(result, Quiz):
        assert result.states.shape == result.fractions.shape == (len(result.attempts), len(result.items))
        assert len({item.id for item in result.items}) == len(result.items) > 0
        marked = np.isin(result.states, [State.ANSWERED, State.UNANSWERED])
        np.testing.assert_array_equal(np.isfinite(result.fractions), marked)
        assert (result.fractions[marked] <= 1).all()


@pytest.mark.parametrize("name", READERS)
@settings(derandomize=True, deadline=None, max_examples=EXAMPLES, database=None)
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused(name, data):
    file, read = READERS[name]
    check(read, data.draw(spliced(file) if file is bank else spliced(file) | retyped(file)))


@pytest.mark.parametrize("name", ["grades_en.xlsx", "grades_ru.ods"])
@settings(derandomize=True, deadline=None, max_examples=EXAMPLES // 6, database=None)
@given(data=st.data())
def test_a_damaged_workbook_is_read_or_refused(name, data):
    check(lambda file: read_downloads([file]), data.draw(spliced(Upload(name, (MOODLE / name).read_bytes()))))
