"""Each release leaves a dump of a small school's database in ``released``. Never edit one."""

import csv
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from plugin_bridge.accounts.access import Role
from plugin_bridge.operations.backups import restore
from tests.web_site import RIGHT, Site

DUMPS = sorted(Path(__file__).with_name("released").glob("*.sql"))
assert DUMPS


@pytest.fixture(params=DUMPS, ids=lambda dump: dump.stem)
def site(request, database_url, tmp_path):
    with closing(sqlite3.connect(tmp_path / "backup")) as backup:
        backup.executescript(request.param.read_text("utf-8"))
    with Site(database_url=database_url) as site:
        restore(site.bridge.database, tmp_path / "backup")
        yield site


def test_what_a_release_stored_opens_whole(site):
    pages = site.client()
    assert pages.post("/sign-in", data={"name": "anna", "password": "a released password"}).status_code == 303
    pages.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {site.token(*Role, name='anna')}"

    assert pages.get("/api/v1/questions/1/key").json["key"]["references"][0]["text"] == RIGHT
    answers = pages.get("/api/v1/questions/1/answers").json["answers"]
    assert [answer["state"] for answer in answers] == ["marked", "teacher", "review"]
    assert (answers[1]["mark"]["score"], answers[1]["mark"]["feedback"]) == (0.6, "Напишите по-английски.")
    assert "Right answer" in pages.get("/quizzes/1/students/1").text

    marks = list(csv.reader(pages.get("/quizzes/2/downloads/marks.csv").text.splitlines()))
    assert [float(cell) for cell in marks[1][3:]] == [1, 0.5, 0]
    assert pages.get("/api/v1/quizzes/2/analysis").json["persons"] == len(marks) - 1 == 12
    assert "<svg" in pages.get("/quizzes/2/report").text

    [fact] = pages.get("/api/v1/thesaurus/facts").json["facts"]
    assert fact["phrases"] == ["The axis is tilted.", "The axis is inclined."]
    assert [change["action"] for change in pages.get("/api/v1/thesaurus/changes").json["changes"]] == ["add"]
    assert "Seasons" in pages.get("/admin/audit?action=key_confirmed").text
