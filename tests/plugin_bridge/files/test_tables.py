import io
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plugin_bridge.errors import UserError
from plugin_bridge.files import Upload, cells, read_table, table_bytes
from plugin_bridge.files.writing import write_files
from tests.plugin_bridge.files.samples import MOODLE, rows_of, upload

CLEAN = "fact_id,phrase\n11.1,NULL\n11.10,Вода идёт в клетку\n"
VALUES = [("11.1", "NULL"), ("11.10", "Вода идёт в клетку")]


def read(source):
    return [(row["fact_id"], row["phrase"]) for row in read_table(source, ("fact_id", "phrase")).rows()]


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return Upload("book.xlsx", file.getvalue())


def repacked(data, member, change):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return Upload("book", file.getvalue())


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",\r\n,,\r\n"),
        CLEAN.replace("fact_id,phrase", "Fact ID,PHRASE "),
        CLEAN.replace("ё", "е\u0308"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("phrase\n", "phrase\n-------,------\n"),
        CLEAN.replace(" ", "\xa0"),
        f"```csv\n{CLEAN}```\n",
        "Biology, autumn term\n\n" + CLEAN,
    ],
)
def test_a_table_reads_the_same_however_it_was_typed(text):
    assert read(upload(text)) == VALUES


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_russian_survives_each_encoding_that_excel_saves(encoding):
    assert read(Upload("facts.csv", CLEAN.encode(encoding))) == VALUES


@pytest.mark.parametrize(
    ("phrase", "encoding"),
    [
        *((phrase, "utf-8") for phrase in ("Ok 👩‍💻 −1", "£", "№", "€10", "<meta charset=cp1251>é")),
        *((phrase, "cp1252") for phrase in ("Noë’s café", "20°C – “so”…", "5 µm")),
        *((phrase, "cp1251") for phrase in ("Иванов", "Ким", "Ли Ян", "Вода идёт в клетку")),
    ],
)
def test_one_cell_outside_ascii_is_not_garbled(phrase, encoding):
    text = "fact_id,phrase\n" + "1,Plain words\n" * 100 + f"2,{phrase}\n"
    assert read(Upload("facts.csv", text.encode(encoding)))[-1] == ("2", phrase)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_russian_far_below_english_is_not_garbled(encoding):
    text = "fact_id,phrase\n0,It’s so\n" + "1,Plain words in English\n" * 30_000 + "2,Вода идёт в клетку\n"
    assert read(Upload("facts.csv", text.encode(encoding)))[-1] == ("2", "Вода идёт в клетку")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "cp1251"])
def test_options_that_are_russian_letters_are_not_garbled(encoding):
    rows = [(str(number), "АБВГ"[number % 4]) for number in range(20)]
    text = "fact_id;phrase\n" + "\n".join(map(";".join, rows))
    assert read(Upload("facts.csv", text.encode(encoding))) == rows


def test_a_picture_is_refused():
    with pytest.raises(UserError, match="is not CSV, XLSX or ODS"):
        read(Upload("facts.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256))))


@pytest.mark.parametrize("written", ["1435.5", "1435,5", "1,435.5", "1.435,5", "1\xa0435,5", "143550%"])
def test_a_number_is_the_same_however_it_is_grouped(written):
    assert cells.number(written) == 1435.5


def test_a_workbook_is_searched_for_the_sheet_with_the_table():
    assert read(workbook([["Notes"]], [[], [None, "fact_id", "phrase"], [None, 7, 0.1 + 0.2]])) == [
        ("7", "0.3")
    ]


def test_two_sheets_that_both_fit_are_refused():
    with pytest.raises(UserError, match="both hold such a table"):
        read(workbook(*[[["fact_id", "phrase"], [1, "a"]]] * 2))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "is empty"),
        ("fact_id,phrase\n", "no rows"),
        ("fact_id,words\n1,a\n", 'no column "phrase"'),
        ("fact_id,phrase,Phrase\n1,a,b\n", "two columns"),
        ("fact_id,phrase\n1,a\n2,b, c\n", "row 3: there are more cells"),
        ('fact_id,phrase\n1,"never closed\n2,b\n', "row 2: a quotation mark"),
        ("fact_id,phrase" + "\n" * 1_100_000, "empty rows together"),
        ("PK\x03\x04 and no more", "damaged"),
        ("fact_id,phrase" + ",x" * 20_000 + "\n1,a\n", "16,384 columns"),
        ("fact_id,phrase" + ",x" * 16_000 + "\n" + "1,a\n" * 1000, "10,000,000 cells"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_table_is_refused_with_its_cause(text, cause):
    with pytest.raises(UserError, match=cause):
        read(upload(text))


def test_a_zip_bomb_is_refused_before_it_is_unpacked():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as bomb:
        bomb.writestr("content.xml", bytes(201 * 2**20))
    with pytest.raises(UserError, match="unpacked, is over the limit of 200 MB"):
        read(Upload("bomb.ods", file.getvalue()))


def test_a_tiny_workbook_with_a_far_cell_cannot_exhaust_memory():
    far = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    book = workbook([["fact_id", "phrase"], [1, "a"]])
    with pytest.raises(UserError, match="too large"):
        read(repacked(book.data, "xl/worksheets/sheet1.xml", lambda xml: xml.replace(b"</sheetData>", far)))


def test_repeated_rows_of_an_ods_cannot_exhaust_memory():
    repeated = (
        b'<table:table-row table:number-rows-repeated="1000000"><table:table-cell office:value-type="float" '
        b'office:value="1" table:number-columns-repeated="90"/></table:table-row></table:table>'
    )
    book = (MOODLE / "grades_ru.ods").read_bytes()
    with pytest.raises(UserError, match="too large"):
        read(repacked(book, "content.xml", lambda xml: xml.replace(b"</table:table>", repeated)))


def test_a_formula_is_written_as_text():
    rows = [["=1+1", "@SUM(A1)", "\t-2+3", "-5", -0.5]]
    assert rows_of(table_bytes(list("abcde"), rows))[1] == ["'=1+1", "'@SUM(A1)", "'\t-2+3", "-5", "-0.5"]
    sheet = openpyxl.load_workbook(io.BytesIO(table_bytes(list("abcde"), rows, "xlsx"))).active
    assert [(cell.value, cell.data_type) for cell in sheet[2][::4]] == [("=1+1", "s"), (-0.5, "n")]


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_ids_come_back_as_they_were_written(format):
    rows = [
        (id, "x") for id in ("11.10", "007", "=A1", "'=A1", "-1", "'-1", "+7 900", "1e5", "Ёж", "'t Hooft")
    ]
    assert read(Upload("ids", table_bytes(["fact_id", "phrase"], rows, format))) == rows


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(st.lists(st.text(st.characters(exclude_categories=["Cs"]), min_size=1), min_size=1, max_size=5))
def test_any_text_survives_writing_and_reading(texts):
    rows = [(str(number), cells.text(text)) for number, text in enumerate(texts)]
    assert read(Upload("texts.csv", table_bytes(["fact_id", "phrase"], rows))) == rows


def test_a_failed_write_leaves_the_old_files_as_they_were(tmp_path):
    (tmp_path / "items.csv").write_text("old")
    (tmp_path / "report.html").mkdir()
    with pytest.raises(UserError, match="is a folder"):
        write_files({tmp_path / "items.csv": b"new", tmp_path / "report.html": b"new"})
    assert (tmp_path / "items.csv").read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["items.csv", "report.html"]
