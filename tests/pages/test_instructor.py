import csv
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from nlp_service import Key, Reference
from plugin_bridge.accounts.access import Role
from plugin_bridge.operations.worker import Worker
from plugin_bridge.web.demo import prepare_demo
from tests.web_site import FOREIGN, OTHER_FOREIGN, QUESTION, RIGHT

DOWNLOADS = Path(__file__).parents[1] / "plugin_bridge" / "files" / "moodle"
MARKUP = "<img src=x onerror=alert(1)><b>{{ 7*7 }}</b> %(x)s '\"&amp;"


@pytest.fixture
def anna(sign_in):
    sign_in(Role.INSTRUCTOR, name="anna")


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def button(page, name):
    return page.get_by_role("button", name=name)


def press(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def work_is_done(page):
    expect(page.locator("#work")).to_have_count(0)
    page.wait_for_load_state()


def downloaded_rows(page, name):
    with page.expect_download() as download:
        link(page, name).click()
    return list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))


def test_an_instructor_uploads_reports_and_reads_the_item_analysis(site, page, anna, check_page):
    page.goto("/")
    check_page("quizzes-empty")
    link(page, "Upload a quiz").click()
    page.get_by_label(re.compile(r"^\s*Course")).fill("Biology")
    page.locator("[type=file]").set_input_files(DOWNLOADS / "statistics_en.csv")
    button(page, "Upload").click()
    expect(page.get_by_role("alert")).to_contain_text("statistics_en.csv")
    expect(page.get_by_label(re.compile(r"^\s*Course"))).to_have_value("Biology")
    check_page("upload")

    page.get_by_label("Name of the quiz").fill("The cell")
    names = "grades_en.csv", "responses_full_en.csv", "questions_main.xml"
    page.locator("[type=file]").set_input_files([DOWNLOADS / name for name in names])
    button(page, "Upload").click()
    expect(page.get_by_role("status")).to_contain_text("Bringing the quiz up to date")
    with Worker(site.settings, site.bridge):
        work_is_done(page)
    expect(link(page, "Set up the key")).to_have_count(2)
    expect(page.get_by_role("heading", level=1)).to_have_text("The cell")
    check_page("quiz-uploaded")

    link(page, "Item analysis").click()
    expect(page.get_by_role("row").filter(has_text="Which organelle makes ATP?")).to_be_visible()
    check_page("analysis")
    assert {"item", "a", "b"} <= set(downloaded_rows(page, "Parameters as CSV")[0])
    link(page, "Open the full report").click()
    expect(page.locator("svg:visible").first).to_be_visible()
    page.go_back()

    link(page, "Marking").click()
    page.once("dialog", lambda dialog: dialog.dismiss())
    button(page, "Delete the quiz").click()
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Delete the quiz").click()
    expect(page.get_by_role("heading", name="No quizzes yet")).to_be_visible()


def test_an_instructor_tries_answers_against_a_key_and_confirms_it(site, page, anna, check_page):
    stored = site.add_quiz(key=None)
    page.goto(f"/quizzes/{stored.quiz}")
    link(page, "Set up the key").click()
    expect(page.get_by_label("Text")).to_have_value(RIGHT)

    page.get_by_label("Try an answer").fill(RIGHT)
    expect(page.locator("#trial .badge")).to_have_text("Correct")
    button(page, "Remove").click()
    expect(page.locator("#trial")).to_contain_text("The key needs a right answer")
    button(page, "+ Right answer").click()
    page.keyboard.type(RIGHT)
    button(page, "+ Misconception").click()
    page.keyboard.type("The Earth is closer to the Sun in summer.")
    page.get_by_label("Try an answer").fill("The Earth is closer to the Sun in summer.")
    expect(page.locator("#trial")).to_contain_text("Misconception · stated")
    page.get_by_role("radio", name="Strict").check()
    page.get_by_label("Feedback may quote the key").check()
    expect(page.locator("#trial[data-stale]")).to_have_count(0)
    check_page("key")

    button(page, "Confirm the key").click()
    expect(page.get_by_text("Marking: 0 of 4 answers")).to_be_visible()
    check_page("quiz-working")
    with Worker(site.settings, site.bridge):
        work_is_done(page)
    expect(link(page, "Review 3")).to_be_visible()
    link(page, "Key").click()
    expect(page.get_by_role("radio", name="Strict")).to_be_checked()
    expect(page.get_by_label("Feedback may quote the key")).to_be_checked()
    expect(page.get_by_label("Text")).to_have_count(2)


def test_an_instructor_reviews_by_keyboard_alone(site, page, anna, check_page):
    stored = site.add_quiz([FOREIGN, FOREIGN.lower(), OTHER_FOREIGN])
    page.goto(f"/questions/{stored.item}/review")
    expect(page.get_by_text("3 answers left to review")).to_be_visible()
    first = page.locator(".sheet .prose").inner_text()
    press(page, "s")
    expect(page.locator(".sheet .prose")).not_to_have_text(first)
    if not page.get_by_text("near-identical").count():
        press(page, "s")
    check_page("review")

    press(page, "4")
    assert site.scores(stored) == [0.8, 0.8, None]
    expect(page.get_by_text("1 answer left to review")).to_be_visible()
    press(page, "u")
    assert site.scores(stored) == [None, None, None]

    page.get_by_role("checkbox").uncheck()
    page.keyboard.press("m")
    page.keyboard.type("7")
    press(page, "Enter")
    expect(page.get_by_role("alert")).to_have_text("Give a mark from 0 to 5.")
    expect(page.get_by_role("checkbox")).not_to_be_checked()
    page.get_by_placeholder("Other (M)").fill("2,5")
    press(page, "Enter")
    assert site.scores(stored) == [0.5, None, None]

    press(page, "a")
    press(page, "a")
    expect(page.get_by_role("heading", name="Nothing left to review")).to_be_visible()
    expect(page.get_by_text(re.compile("You kept [23] of 3 proposed marks"))).to_be_visible()
    check_page("review-done")


def test_typing_ten_on_a_ten_point_question_gives_ten(site, page, anna):
    stored = site.add_quiz([FOREIGN, OTHER_FOREIGN], key=None, max_mark=10)
    page.goto(f"/answers/{stored.answers[0]}")
    page.keyboard.type("10")
    press(page, "Enter")
    page.goto(f"/answers/{stored.answers[1]}")
    press(page, "z")
    assert site.scores(stored) == [1, 0]


def test_keys_work_on_a_russian_layout_and_not_while_typing(site, page, anna):
    stored = site.add_quiz([FOREIGN])
    page.goto(f"/questions/{stored.item}/review")
    page.get_by_text("Feedback for the student").click()
    page.get_by_label("Your own words").press_sequentially("a 5 s")
    page.keyboard.press("Escape")
    assert site.scores(stored) == [None]
    with page.expect_navigation():
        page.dispatch_event("body", "keydown", {"key": "ф", "code": "KeyA"})
    assert site.scores(stored) != [None]
    page.goto(f"/quizzes/{stored.quiz}/students/{stored.attempts[0]}")
    expect(page.get_by_text("a 5 s")).to_be_visible()


def test_an_instructor_releases_downloads_prints_and_withdraws(site, page, anna, worker, check_page):
    stored = site.add_quiz([RIGHT, FOREIGN])
    page.goto(f"/quizzes/{stored.quiz}/downloads")
    expect(page.get_by_text("2 answers have no mark yet")).to_be_visible()
    expect(page.get_by_text("Importing overrides the quiz grade")).to_be_visible()
    check_page("downloads")
    link(page, "Review and release marks").click()
    button(page, "Release marks").click()
    work_is_done(page)
    link(page, "Review 1").click()
    page.wait_for_load_state()
    press(page, "2")

    page.goto(f"/quizzes/{stored.quiz}/downloads")
    work_is_done(page)
    totals = {row["Email address"]: float(row["Grade"]) for row in downloaded_rows(page, "Totals as CSV")}
    assert totals == {"pupil1@example.com": pytest.approx(5, abs=0.5), "pupil2@example.com": 2}
    assert float(downloaded_rows(page, "Marks as CSV")[1]["Seasons /5.00"]) == 2

    link(page, "Students").click()
    check_page("students")
    page.get_by_label("Name or e-mail address").fill("PUPIL1")
    press(page, "Enter")
    expect(page.get_by_role("row")).to_have_count(2)
    link(page, "Seasons pupil 1").click()
    check_page("appeal")
    page.emulate_media(media="print")
    expect(page.get_by_text("Right answer · found")).to_be_visible()
    expect(page.get_by_role("banner")).to_be_hidden()
    page.emulate_media(media="screen")

    page.goto(f"/questions/{stored.item}/key")
    page.get_by_label("Text").fill("Bees collect pollen.")
    button(page, "Confirm the key").click()
    work_is_done(page)
    before = site.scores(stored)
    link(page, "See the changes").click()
    check_page("changes")
    assert before[0] > 0.75
    button(page, "Approve these changes").click()
    expect(page.get_by_text("1 change is approved")).to_be_visible()
    assert site.scores(stored)[0] != before[0]

    page.goto(f"/questions/{stored.item}/key")
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Withdraw automatic marks").click()
    expect(link(page, "Set up the key")).to_be_visible()
    assert site.scores(stored) == [None, 0.4]


def test_an_instructor_chooses_the_courses_subjects_from_the_quiz(site, page, anna):
    stored = site.add_quiz(key=None)
    page.goto(f"/quizzes/{stored.quiz}")
    link(page, "Course thesaurus").click()
    expect(page.get_by_role("main")).to_contain_text("Seasons course")


def test_markup_and_template_syntax_stay_text(site, page, sign_in):
    stored = site.add_quiz([MARKUP, f"x < y {MARKUP}"], Key(QUESTION, (Reference(MARKUP),)), label=MARKUP)
    sign_in(*Role, name="anna")
    page.on("dialog", lambda dialog: pytest.fail("a script ran"))
    quiz, question = f"/quizzes/{stored.quiz}", f"/questions/{stored.item}"
    paths = ["/quizzes", "/quizzes/upload", quiz, f"{quiz}/students", f"{quiz}/students/{stored.attempts[0]}"]
    paths += [
        f"{question}/key",
        f"{question}/answers",
        f"/answers/{stored.answers[1]}",
        "/admin",
        "/admin/audit",
    ]
    for path in paths:
        page.goto(path)
        assert page.locator("main img, main b").count() == 0, path
        assert "{{ 7*7 }}" in page.content(), path
    page.goto(f"/answers/{stored.answers[1]}")
    expect(page.locator(".sheet .prose")).to_have_text(f"x < y {MARKUP}")


def test_the_demo_opens_filled_in_both_languages(site, page, check_page):
    page.goto(prepare_demo(site.settings))
    expect(page.get_by_role("article")).to_have_count(4)
    assert "#" not in page.url
    site.work()
    page.reload()
    check_page("demo-quizzes")
    link(page, "PISA 2018 sample").click()
    check_page("demo-analysis")
    page.go_back()
    link(page, "Science: written answers").click()
    check_page("demo-quiz")
    page.get_by_role("link", name=re.compile(r"^Review \d")).first.click()
    check_page("demo-review")
    link(page, "All answers").click()
    check_page("demo-answers")

    link(page, "Русский").click()
    link(page, "Тесты").first.click()
    link(page, "Письменные ответы").click()
    check_page("demo-quiz-ru")
    page.get_by_role("link", name=re.compile(r"^Проверить \d")).first.click()
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    page.emulate_media(color_scheme="dark")
    check_page("demo-review-ru-dark")
    link(page, "Ключ").click()
    check_page("demo-key-ru-dark")
